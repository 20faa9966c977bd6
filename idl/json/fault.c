#include "idl/json/fault.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static bool continues_character(char c)
{
    return (c & 0xC0) == 0x80;
}

static const char *foreign_habit(const char *at)
{
    static const char comments[] =
        "JSON has no comments; remove this one (a schema takes \"$doc\" and \"doc\")";
    static const char quotes[] = "JSON strings need straight double quotes (\")";
    static const char special[] =
        "JSON has no such number; write \"NaN\", \"Infinity\" or \"-Infinity\" in quotes";
    static const char words[] = "JSON spells these words true, false and null";
    static const char *const habits[][2] = {
        {"//", comments},
        {"/*", comments},
        {"#", comments},
        {"'", quotes},
        {"\xE2\x80\x9C", quotes},
        {"NaN", special},
        {"Infinity", special},
        {"-Infinity", special},
        {"True", words},
        {"False", words},
        {"None", words},
        {"```", "this is Markdown's fence, not JSON; remove it"},
        {"0x", "JSON has no hex numbers; put this one in quotes"},
        {"\xC2\xA0", "a no-break space; replace it with a plain one"},
        {"\xE2\x88\x92", "this minus sign is U+2212; JSON's is the plain hyphen (-)"},
    };
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        if (starts_with(at, habits[i][0]))
            return habits[i][1];
    }
    if (*at == ',' && at[1 + strspn(at + 1, " \t\r\n")] && strchr("]}", at[1 + strspn(at + 1, " \t\r\n")]))
        return "JSON allows no trailing comma; remove it";
    return NULL;
}

void json_report(const char *text, const char *at, const char *cause, const char *file, struct diag *diag)
{
    size_t line = 1;
    size_t column = 1;
    for (; text < at; text++) {
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + !continues_character(*text);
    }
    char place[64];
    snprintf(place, sizeof place, "line %zu, column %zu", line, column);
    diag_error(diag, file, place, "%s", foreign_habit(at) ? foreign_habit(at) : cause);
}

/* jansson stops after a mistake. This is the start of that word, or the comma before that bracket. */
static const char *mistake_before(const char *value, const char *end)
{
    const char *at = end > value ? end - 1 : value;
    const char *before = at;
    while (before > value && isspace((unsigned char)before[-1]))
        before--;
    if ((*at == ']' || *at == '}') && before > value && before[-1] == ',')
        return before - 1;
    while (at > value &&
           (continues_character(*at) || (isalnum((unsigned char)*at) && isalnum((unsigned char)at[-1]))))
        at--;
    return at;
}

void json_report_error(const char *text, const char *value, const json_error_t *error, const char *file,
                       struct diag *diag)
{
    const char *end = value + error->position;
    switch (json_error_code(error)) {
    case json_error_invalid_utf8:
        json_report(text, end, "this is not UTF-8; save the file as UTF-8", file, diag);
        break;
    case json_error_stack_overflow:
        json_report(text, end, "arrays and objects are nested too deeply", file, diag);
        break;
    case json_error_premature_end_of_input:
        json_report(text, end, "the file ends inside a value; a closing bracket or quote is missing", file,
                    diag);
        break;
    default:
        json_report(text, mistake_before(value, end), error->text, file, diag);
    }
}
