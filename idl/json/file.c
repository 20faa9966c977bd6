#include "idl/json/file.h"

#include <stdlib.h>
#include <string.h>

#include "base/input.h"
#include "idl/json/fault.h"

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES)
#define SPACE " \t\r\n"
#define DIGITS "0123456789"
#define LITERAL_MARK '\xFF'
#define I64_DIGITS 18 /* as many as always fit */

struct reader {
    const char *text, *end; /* a NUL is at the end */
    char *parsed;           /* what jansson gets: the text, with 0 for each number that it would refuse */
    const char *at;
    const char *file;
    struct diag *diag;
};

/* The next number outside a string, or the text's end. */
static const char *next_number(const char *at, size_t *size)
{
    for (at += strcspn(at, "\"-" DIGITS); *at == '"'; at += strcspn(at, "\"-" DIGITS)) {
        for (at++; *at && *at != '"'; at++)
            at += *at == '\\' && at[1];
        at += *at == '"';
    }
    *size = strspn(at, "+-.eE" DIGITS);
    return at;
}

static bool is_plain(const char *number, size_t size)
{
    return size <= I64_DIGITS && strspn(number, "-" DIGITS) == size && strncmp(number, "-0", 2) != 0;
}

/* Spaces keep every other byte in its place, for the errors. */
static void zero_huge_numbers(char *text)
{
    size_t size = 0;
    for (char *at = text; *(at = (char *)next_number(at, &size)); at += size) {
        json_error_t error = {0};
        json_t *number = is_plain(at, size) ? NULL : json_loadb(at, size, JSON_DECODE_ANY, &error);
        if (json_error_code(&error) == json_error_numeric_overflow && (size_t)error.position == size)
            ((char *)memset(at, ' ', size))[size - 1] = '0';
        json_decref(number);
    }
}

static json_t *new_literal(const char *number, size_t size)
{
    char *text = allocated(malloc(size + 1));
    text[0] = LITERAL_MARK;
    memcpy(text + 1, number, size);
    json_t *literal = allocated(json_stringn_nocheck(text, size + 1));
    free(text);
    return literal;
}

/* A tree keeps the text's order, so its numbers are those from `at` on. Returns a new reference. */
static json_t *with_literals(json_t *value, const char **at)
{
    if (json_is_number(value)) {
        size_t size = 0;
        const char *number = next_number(*at, &size);
        *at = number + size;
        if (!is_plain(number, size))
            return new_literal(number, size);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, with_literals(json_array_get(value, i), at));
    for (void *key = json_object_iter(value); key; key = json_object_iter_next(value, key))
        json_object_iter_set_new(value, key, with_literals(json_object_iter_value(key), at));
    return json_incref(value);
}

static json_t *refuse(const struct reader *r, const char *cause, json_t *unfinished)
{
    json_report(r->text, r->at, cause, r->file, r->diag);
    json_decref(unfinished);
    return NULL;
}

/* Leaves the reader just after the value. */
static json_t *next_value(struct reader *r)
{
    json_error_t error;
    json_t *tree = json_loadb(r->parsed + (r->at - r->text), (size_t)(r->end - r->at), PARSE_FLAGS, &error);
    if (!tree) {
        json_report_error(r->text, r->at, &error, r->file, r->diag);
        return NULL;
    }
    const char *numbers = r->at;
    json_t *value = with_literals(tree, &numbers);
    json_decref(tree);
    r->at += error.position;
    return value;
}

static json_t *read_one(struct reader *r)
{
    json_t *value = next_value(r);
    r->at += strspn(r->at, SPACE);
    return !value || !*r->at ? value
                             : refuse(r, "more follows the value; this file must hold just one", value);
}

/* Files that were joined with cat may have a byte-order mark each. False at the text's end. */
static bool skip_to_value(struct reader *r)
{
    r->at += strspn(r->at, SPACE);
    while (input_mark_bytes(r->at) > 0) {
        r->at += input_mark_bytes(r->at);
        r->at += strspn(r->at, SPACE);
    }
    return *r->at != '\0';
}

static json_t *read_many(struct reader *r)
{
    json_t *values = allocated(json_array());
    json_int_t line = 1;
    for (const char *counted = r->text; skip_to_value(r);) {
        for (; counted < r->at; counted++)
            line += *counted == '\n';
        json_t *value = next_value(r);
        if (!value) {
            json_decref(values);
            return NULL;
        }
        json_array_append_new(values, allocated(json_pack("[Io]", line, value)));
        r->at += strspn(r->at, " \t\r");
        if (*r->at && *r->at != '\n')
            return refuse(r, "more follows the value; write one value a line, with no commas between",
                          values);
    }
    return values;
}

/* A NUL must follow the text. */
static json_t *parse(const char *text, size_t size, const char *file, struct diag *diag,
                     json_t *(*read)(struct reader *))
{
    if (size >= 2 &&
        (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 || !text[0] != !text[1])) {
        diag_error(diag, file, NULL, "this is UTF-16 or binary data; save JSON as UTF-8");
        return NULL;
    }
    struct reader r = {.end = text + size, .file = file, .diag = diag};
    r.text = text + input_mark_bytes(text);
    r.at = r.text + strlen(r.text);
    if (r.at < r.end)
        return refuse(&r, "a NUL byte, which JSON never holds; is this binary data?", NULL);
    r.at = r.text;
    if (!skip_to_value(&r)) {
        diag_error(diag, file, NULL, "empty, where JSON was expected");
        return NULL;
    }
    r.parsed = allocated(strdup(r.text));
    zero_huge_numbers(r.parsed);
    json_t *result = read(&r);
    free(r.parsed);
    return result;
}

static json_t *load(const char *path, struct diag *diag, json_t *(*read)(struct reader *))
{
    struct bytes bytes;
    if (!input_read(path, INPUT_MAX_MIB, &bytes, diag))
        return NULL;
    json_t *result = parse((const char *)bytes.data, bytes.size, input_name(path), diag, read);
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
    char *ended = memcpy(allocated(calloc(size + 1, 1)), text, size);
    json_t *result = parse(ended, size, file, diag, read_one);
    free(ended);
    return result;
}

const char *literal_text(const json_t *value)
{
    const char *text = json_string_value(value);
    return text && *text == LITERAL_MARK ? text + 1 : NULL;
}

const char *string_text(const json_t *value)
{
    return literal_text(value) ? NULL : json_string_value(value);
}

bool json_is_word(const json_t *value, const char *word)
{
    return json_is_string(value) && json_string_length(value) == strlen(word) &&
           strcmp(json_string_value(value), word) == 0;
}

const char *json_kind(const json_t *value)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return kinds[literal_text(value) ? JSON_REAL : json_typeof(value)];
}
