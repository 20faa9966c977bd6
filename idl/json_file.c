#include "idl/json_file.h"

#include <stdlib.h>
#include <string.h>

#include "idl/input.h"

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK)

struct reader {
    const char *text;
    size_t size;
    size_t at;
    size_t line; /* of `at` */
    const char *file;
    struct diag *diag;
};

static void advance(struct reader *r, size_t to)
{
    for (; r->at < to; r->at++)
        r->line += r->text[r->at] == '\n';
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static void skip_space(struct reader *r)
{
    while (r->at < r->size && is_space(r->text[r->at]))
        advance(r, r->at + 1);
}

static void report(const struct reader *r, const char *cause)
{
    size_t column = 1;
    for (size_t i = r->at; i > 0 && r->text[i - 1] != '\n'; i--)
        column += (r->text[i - 1] & 0xC0) != 0x80; /* a UTF-8 continuation byte is no new column */
    char place[64];
    snprintf(place, sizeof place, "line %zu, column %zu", r->line, column);
    diag_error(r->diag, r->file, place, "%s", cause);
}

/* The habit of another language or of a word processor that the text at the reader shows, or NULL. */
static const char *foreign_habit(const struct reader *r)
{
    static const char comment[] =
        "JSON has no comments; remove this one (a schema takes \"$doc\" and \"doc\")";
    static const char quotes[] = "JSON strings need straight double quotes (\")";
    static const char special[] =
        "JSON has no such number; write \"NaN\", \"Infinity\" or \"-Infinity\" in quotes";
    static const char words[] = "JSON spells these words true, false and null";
    static const struct {
        const char *start, *cause;
    } habits[] = {
        {"//", comment},
        {"/*", comment},
        {"#", comment},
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
        size_t size = strlen(habits[i].start);
        if (size <= r->size - r->at && memcmp(r->text + r->at, habits[i].start, size) == 0)
            return habits[i].cause;
    }
    return NULL;
}

/* Where the token ends that starts at `at`. It is looser than JSON, so that it takes a mistake whole. */
static size_t token_end(const struct reader *r, size_t at)
{
    size_t end = at + 1;
    if (r->text[at] == '"') {
        while (end < r->size && r->text[end] != '"')
            end += r->text[end] == '\\' ? 2 : 1;
        return end < r->size ? end + 1 : r->size;
    }
    if (is_space(r->text[at]) || strchr("[]{},:", r->text[at]))
        return end;
    while (end < r->size && !is_space(r->text[end]) && !strchr("[]{},:\"", r->text[end]))
        end++;
    return end;
}

/* jansson gives the place after a mistake. Moves to its start, or to the comma that a bracket makes one. */
static bool find_mistake(struct reader *r, size_t after)
{
    struct reader previous = *r;
    while (r->at < r->size && token_end(r, r->at) < after) {
        if (!is_space(r->text[r->at]))
            previous = *r;
        advance(r, token_end(r, r->at));
    }
    bool trailing_comma = r->at < r->size && previous.text[previous.at] == ',' &&
                          (r->text[r->at] == ']' || r->text[r->at] == '}');
    if (trailing_comma)
        *r = previous;
    return trailing_comma;
}

static void report_duplicate(const struct reader *r)
{
    struct arena *arena = arena_new();
    report(r, arena_printf(arena, "duplicate key %.*s; rename or remove one",
                           (int)(token_end(r, r->at) - r->at), r->text + r->at));
    arena_free(arena);
}

static const char *explain(const struct reader *r, const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_numeric_overflow:
        return strstr(error->text, "integer")
                   ? "this integer is too large for the JSON parser; put it in quotes, or for a float add .0"
                   : "this number is too large even for an f64";
    case json_error_invalid_utf8:
        return "this is not UTF-8; save the file as UTF-8";
    case json_error_stack_overflow:
        return "arrays and objects are nested too deeply";
    case json_error_premature_end_of_input:
        return "the file ends inside a value; a closing bracket or quote is missing";
    default:
        break;
    }
    if (foreign_habit(r))
        return foreign_habit(r);
    if (strstr(error->text, "string or '}' expected"))
        return "expected a key in double quotes";
    if (strstr(error->text, "'}' expected") || strstr(error->text, "']' expected"))
        return "expected a comma or the closing bracket before this";
    return error->text;
}

/* jansson reads -0 as the integer 0, which would lose a float's sign. Parses again if there is one. */
static json_t *keep_negative_zeros(const struct reader *r, size_t end, json_t *value)
{
    char *text = NULL;
    size_t size = 0;
    size_t copied = r->at;
    for (size_t at = r->at, next = 0; at < end; at = next) {
        next = token_end(r, at);
        if (next - at != 2 || memcmp(r->text + at, "-0", 2) != 0)
            continue;
        text = text ? text : allocated(calloc(2, end - r->at));
        memcpy(text + size, r->text + copied, next - copied);
        size += next - copied;
        text[size++] = '.';
        text[size++] = '0';
        copied = next;
    }
    if (!text)
        return value;
    memcpy(text + size, r->text + copied, end - copied);
    json_decref(value);
    value = allocated(json_loadb(text, size + end - copied, PARSE_FLAGS, NULL));
    free(text);
    return value;
}

static json_t *next_value(struct reader *r)
{
    json_error_t error;
    json_t *value = json_loadb(r->text + r->at, r->size - r->at, PARSE_FLAGS, &error);
    size_t end = r->at + (size_t)error.position;
    if (!value) {
        if (find_mistake(r, end + (json_error_code(&error) == json_error_invalid_utf8)))
            report(r, "JSON allows no trailing comma; remove it");
        else if (json_error_code(&error) == json_error_duplicate_key)
            report_duplicate(r);
        else
            report(r, explain(r, &error));
        return NULL;
    }
    value = keep_negative_zeros(r, end, value);
    advance(r, end);
    return value;
}

static bool start(struct reader *r)
{
    if (r->size >= 2 && (memcmp(r->text, "\xFF\xFE", 2) == 0 || memcmp(r->text, "\xFE\xFF", 2) == 0 ||
                         (r->text[0] == '\0') != (r->text[1] == '\0'))) {
        diag_error(r->diag, r->file, NULL, "this is UTF-16 or binary data; save JSON as UTF-8");
        return false;
    }
    if (r->size >= 3 && memcmp(r->text, "\xEF\xBB\xBF", 3) == 0) {
        r->text += 3;
        r->size -= 3;
    }
    const char *nul = memchr(r->text, '\0', r->size);
    if (nul) {
        advance(r, (size_t)(nul - r->text));
        report(r, "a NUL byte, which JSON never holds; is this binary data?");
        return false;
    }
    skip_space(r);
    if (r->at == r->size)
        diag_error(r->diag, r->file, NULL, "empty, where JSON was expected");
    return r->at < r->size;
}

static json_t *refuse_rest(const struct reader *r, json_t *so_far, const char *cause)
{
    report(r, foreign_habit(r) ? foreign_habit(r) : cause);
    json_decref(so_far);
    return NULL;
}

static json_t *read_one(struct reader *r)
{
    json_t *value = start(r) ? next_value(r) : NULL;
    skip_space(r);
    if (value && r->at < r->size)
        return refuse_rest(r, value, "more follows the value; this file must hold just one");
    return value;
}

static json_t *read_many(struct reader *r)
{
    json_t *values = start(r) ? allocated(json_array()) : NULL;
    while (values && r->at < r->size) {
        size_t first_line = r->line;
        json_t *value = next_value(r);
        if (!value) {
            json_decref(values);
            return NULL;
        }
        json_array_append_new(values, allocated(json_pack("[Io]", (json_int_t)first_line, value)));
        size_t last_line = r->line;
        skip_space(r);
        if (r->at < r->size && r->line == last_line)
            return refuse_rest(r, values,
                               "more follows the value; write one value a line, with no commas between");
    }
    return values;
}

static json_t *load(const char *path, struct diag *diag, json_t *(*read)(struct reader *))
{
    struct bytes bytes;
    if (!input_read(path, INPUT_MAX_MIB, &bytes, diag))
        return NULL;
    json_t *result =
        read(&(struct reader){(const char *)bytes.data, bytes.size, 0, 1, input_name(path), diag});
    free(bytes.data);
    return result;
}

json_t *json_file_load(const char *path, struct diag *diag)
{
    return load(path, diag, read_one);
}

json_t *json_file_load_values(const char *path, struct diag *diag)
{
    return load(path, diag, read_many);
}

json_t *json_text_load(const char *text, size_t size, const char *file, struct diag *diag)
{
    return read_one(&(struct reader){text, size, 0, 1, file, diag});
}

const char *json_kind(const json_t *value)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return kinds[json_typeof(value)];
}
