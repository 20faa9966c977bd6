#include "idl/json_reader.h"

#include <stdlib.h>
#include <string.h>

#include "idl/json_literal.h"

#define SPACE " \t\r\n"

static const char no_comments[] =
    "JSON has no comments; remove this one (a schema takes \"$doc\" and \"doc\")";

void reader_advance(struct json_reader *r, size_t to)
{
    for (; r->at < to; r->at++) {
        char c = r->text[r->at];
        r->line += c == '\n';
        r->column = c == '\n' ? 1 : r->column + ((c & 0xC0) != 0x80); /* a UTF-8 character is one column */
    }
}

void reader_skip_space(struct json_reader *r)
{
    while (r->at < r->size && strchr(SPACE, r->text[r->at]))
        reader_advance(r, r->at + 1);
}

size_t reader_token_end(const struct json_reader *r, size_t at)
{
    size_t end = at + 1;
    if (r->text[at] == '"') {
        while (end < r->size && r->text[end] != '"' && r->text[end] != '\n')
            end += r->text[end] == '\\' && r->text[end + 1] != '\n' ? 2 : 1;
        return end < r->size ? end + 1 : r->size;
    }
    if (strchr(SPACE "[]{},:", r->text[at]))
        return end;
    while (end < r->size && !strchr(SPACE "[]{},:\"/#", r->text[end]))
        end++;
    return end;
}

static bool is_at(const struct json_reader *r, const char *text)
{
    return strlen(text) <= r->size - r->at && memcmp(r->text + r->at, text, strlen(text)) == 0;
}

static bool is_at_comment(const struct json_reader *r)
{
    return is_at(r, "//") || is_at(r, "/*") || is_at(r, "#");
}

static const char *foreign_habit(const struct json_reader *r)
{
    static const char quotes[] = "JSON strings need straight double quotes (\")";
    static const char special[] =
        "JSON has no such number; write \"NaN\", \"Infinity\" or \"-Infinity\" in quotes";
    static const char words[] = "JSON spells these words true, false and null";
    static const struct {
        const char *start, *cause;
    } habits[] = {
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
    };
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        if (is_at(r, habits[i].start))
            return habits[i].cause;
    }
    return is_at_comment(r) ? no_comments : NULL;
}

void reader_report(const struct json_reader *r, const char *cause)
{
    char place[64];
    snprintf(place, sizeof place, "line %zu, column %zu", r->line, r->column);
    diag_error(r->diag, r->file, place, "%s", foreign_habit(r) ? foreign_habit(r) : cause);
}

static const char *explain(const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_numeric_overflow: /* mending has zeroed every well-formed one */
        return "this is not a number";
    case json_error_invalid_utf8:
        return "this is not UTF-8; save the file as UTF-8";
    case json_error_stack_overflow:
        return "arrays and objects are nested too deeply";
    case json_error_premature_end_of_input:
        return "the file ends inside a value; a closing bracket or quote is missing";
    default:
        break;
    }
    if (strstr(error->text, "string or '}' expected"))
        return "expected a key in double quotes";
    if (strstr(error->text, "':' expected"))
        return "expected a colon before this, after the key";
    if (strstr(error->text, "unexpected token") || strstr(error->text, "invalid token"))
        return "expected a value here: a number, a string in double quotes, true, false, null, [...] or "
               "{...}";
    if (strstr(error->text, "unexpected newline"))
        return "this string has no closing quote on its line; write a line break as \\n";
    if (strstr(error->text, "'}' expected") || strstr(error->text, "']' expected"))
        return "expected a comma or the closing bracket before this";
    return error->text;
}

/* Whether `previous`, the token before the one here, is a comma with nothing after it. */
static bool follows_trailing_comma(const struct json_reader *r, const struct json_reader *previous)
{
    return is_at(previous, ",") && (is_at(r, "]") || is_at(r, "}"));
}

static void mend_comment(struct json_reader *r)
{
    reader_report(r, no_comments);
    size_t start = r->at;
    bool is_block = is_at(r, "/*");
    reader_advance(r, start + (is_block ? 2 : 1));
    while (r->at < r->size && !is_at(r, is_block ? "*/" : "\n"))
        reader_advance(r, r->at + 1);
    if (is_at(r, "*/"))
        reader_advance(r, r->at + 2);
    for (size_t i = start; i < r->at; i++)
        r->mended[i] = r->text[i] == '\n' ? '\n' : ' ';
}

/* `keys` holds the keys so far of the object that the key here is in. */
static void check_key(const struct json_reader *r, json_t *keys)
{
    size_t size = reader_token_end(r, r->at) - r->at;
    json_t *key = json_loadb(r->text + r->at, size, JSON_DECODE_ANY, NULL);
    if (json_is_string(key) && json_object_get(keys, json_string_value(key))) {
        struct arena *arena = arena_new();
        reader_report(
            r, arena_printf(arena, "duplicate key %.*s; rename or remove one", (int)size, r->text + r->at));
        arena_free(arena);
    } else if (json_is_string(key)) {
        json_object_set_new(keys, json_string_value(key), json_null());
    }
    json_decref(key);
}

/* Spaces take the place of what it removes, so that later errors keep their lines and columns. */
static void mend(struct json_reader r)
{
    json_t *objects = allocated(json_array()); /* the keys of each open one */
    for (struct json_reader previous = r; r.at < r.size; reader_skip_space(&r)) {
        size_t depth = json_array_size(objects);
        if (is_at_comment(&r)) {
            mend_comment(&r);
            continue;
        }
        if (follows_trailing_comma(&r, &previous)) {
            reader_report(&previous, "JSON allows no trailing comma; remove it");
            r.mended[previous.at] = ' ';
        }
        if (is_at(&r, "{"))
            json_array_append_new(objects, allocated(json_object()));
        else if (depth > 0 && is_at(&r, "}"))
            json_array_remove(objects, depth - 1);
        else if (depth > 0 && is_at(&r, ":"))
            check_key(&previous, json_array_get(objects, depth - 1));
        size_t size = reader_token_end(&r, r.at) - r.at;
        if (needs_literal(r.text + r.at, size)) {
            memset(r.mended + r.at, '0', size);
            r.mended[r.at + 1] = '.';
        }
        previous = r;
        reader_advance(&r, r.at + size);
    }
    json_decref(objects);
}

static void mend_the_rest(struct json_reader *r)
{
    r->mended = memcpy(allocated(malloc(r->size + 1)), r->text, r->size + 1);
    mend(*r);
    r->text = r->mended;
}

void reader_skip_comments(struct json_reader *r)
{
    reader_skip_space(r);
    if (!r->mended && is_at_comment(r))
        mend_the_rest(r);
    reader_skip_space(r);
}

bool reader_recover(struct json_reader *r, const json_error_t *error)
{
    /* jansson gives the place after a mistake, but before a byte that is not UTF-8. */
    size_t after = r->at + (size_t)error->position + (json_error_code(error) == json_error_invalid_utf8);
    struct json_reader mistake = *r;
    struct json_reader previous = *r;
    while (mistake.at < r->size && reader_token_end(r, mistake.at) < after) {
        previous = mistake;
        reader_advance(&mistake, reader_token_end(r, mistake.at));
        reader_skip_space(&mistake);
    }

    if (!r->mended && (is_at_comment(&mistake) || follows_trailing_comma(&mistake, &previous) ||
                       json_error_code(error) == json_error_duplicate_key ||
                       json_error_code(error) == json_error_numeric_overflow)) {
        mend_the_rest(r);
        return true;
    }
    reader_report(&mistake, explain(error));
    return false;
}
