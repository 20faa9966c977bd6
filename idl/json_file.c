#include "idl/json_file.h"

#include <stdlib.h>
#include <string.h>

#include "idl/input.h"
#include "idl/json_literal.h"
#include "idl/json_reader.h"

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK)

#define MAX_BAD_LINES 1000

/* A literal passes through jansson as a string that starts with a NUL. Users' strings that do get another. */
#define ESCAPE "\"\\u0000"

static void unescape(json_t *value)
{
    const char *text = json_string_value(value);
    if (json_string_length(value) > 1 && text[0] == '\0') {
        if (text[1] != '\0')
            make_literal(value);
        else
            json_string_setn_nocheck(value, text + 1, json_string_length(value) - 1);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        unescape(json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        unescape(json_object_iter_value(at));
}

/* jansson reads -0 as the integer 0, which would lose a float's sign. */
static bool is_minus_zero(const char *token, size_t size)
{
    return size == 2 && memcmp(token, "-0", 2) == 0;
}

/* Mending blanks comments and commas, which must stay so, and zeroes numbers, which must not. */
static const char *written_token(const struct json_reader *r, size_t at)
{
    return (r->text[at] == '0' ? r->original : r->text) + at;
}

static bool has_lossy_number(const struct json_reader *r, size_t end)
{
    for (size_t at = r->at, next = 0; at < end; at = next) {
        next = reader_token_end(r, at);
        if (is_minus_zero(written_token(r, at), next - at) || needs_literal(written_token(r, at), next - at))
            return true;
    }
    return false;
}

static json_t *parse_without_loss(const struct json_reader *r, size_t end)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = allocated(open_memstream(&text, &size));
    for (size_t at = r->at, next = 0; at < end; at = next) {
        next = reader_token_end(r, at);
        const char *token = written_token(r, at);
        int length = (int)(next - at);
        if (is_minus_zero(token, next - at))
            fputs("-0.0", out);
        else if (needs_literal(token, next - at))
            fprintf(out, ESCAPE "%.*s\"", length, token);
        else if (strncmp(token, ESCAPE, strlen(ESCAPE)) == 0)
            fprintf(out, ESCAPE "%.*s", length - 1, token + 1);
        else
            fwrite(token, 1, next - at, out);
    }
    fclose(out);
    json_t *value = allocated(json_loadb(allocated(text), size, PARSE_FLAGS, NULL));
    free(text);
    unescape(value);
    return value;
}

static json_t *next_value(struct json_reader *r)
{
    json_error_t error;
    size_t flags = PARSE_FLAGS | (r->mended ? 0 : JSON_REJECT_DUPLICATES);
    json_t *value = json_loadb(r->text + r->at, r->size - r->at, flags, &error);
    if (!value) {
        if (!reader_recover(r, &error))
            return NULL;
        reader_skip_space(r);
        return r->at < r->size ? next_value(r) : NULL;
    }
    size_t end = r->at + (size_t)error.position;
    if (has_lossy_number(r, end)) {
        json_decref(value);
        value = parse_without_loss(r, end);
    }
    reader_advance(r, end);
    return value;
}

static bool start(struct json_reader *r)
{
    if (r->size >= 2 && (memcmp(r->text, "\xFF\xFE", 2) == 0 || memcmp(r->text, "\xFE\xFF", 2) == 0 ||
                         (r->text[0] == '\0') != (r->text[1] == '\0'))) {
        diag_error(r->diag, r->file, NULL, "this is UTF-16 or binary data; save JSON as UTF-8");
        return false;
    }
    if (r->size >= 3 && memcmp(r->text, "\xEF\xBB\xBF", 3) == 0) {
        r->text += 3;
        r->original += 3;
        r->size -= 3;
    }
    const char *nul = memchr(r->text, '\0', r->size);
    if (nul) {
        reader_advance(r, (size_t)(nul - r->text));
        reader_report(r, "a NUL byte, which JSON never holds; is this binary data?");
        return false;
    }
    reader_skip_space(r);
    if (r->at == r->size)
        diag_error(r->diag, r->file, NULL, "empty, where JSON was expected");
    return r->at < r->size;
}

static json_t *read_one(struct json_reader *r)
{
    json_t *value = start(r) ? next_value(r) : NULL;
    if (!value)
        return NULL;
    reader_skip_comments(r);
    if (r->at == r->size)
        return value;
    reader_report(r, "more follows the value; this file must hold just one");
    json_decref(value);
    return NULL;
}

static void skip_line(struct json_reader *r)
{
    reader_advance(r, r->at + strcspn(r->text + r->at, "\n"));
    reader_skip_space(r);
}

/* An array or object may take many lines, so the next one is that which opens in the same way. */
static void skip_bad_value(struct json_reader *r)
{
    const struct json_reader bad = *r;
    char bracket = bad.text[bad.at];
    do
        skip_line(r);
    while (r->at < r->size && strchr("[{", bracket) && (r->text[r->at] != bracket || r->column > bad.column));
}

static bool read_line(struct json_reader *r, json_t *values)
{
    size_t first_line = r->line;
    json_t *value = next_value(r);
    if (!value) {
        skip_bad_value(r);
        return false;
    }
    json_array_append_new(values, allocated(json_pack("[Io]", (json_int_t)first_line, value)));
    size_t last_line = r->line;
    reader_skip_comments(r);
    if (r->at == r->size || r->line > last_line)
        return true;
    reader_report(r, "more follows the value; write one value a line, with no commas between");
    skip_line(r);
    return false;
}

static json_t *read_many(struct json_reader *r)
{
    json_t *values = start(r) ? allocated(json_array()) : NULL;
    if (!values)
        return NULL;
    reader_skip_comments(r);
    for (unsigned bad_lines = 0; r->at < r->size;) {
        if (!read_line(r, values) && ++bad_lines == MAX_BAD_LINES) {
            diag_error(r->diag, r->file, NULL, "stopped after %d bad lines", MAX_BAD_LINES);
            break;
        }
        reader_skip_comments(r);
    }
    return values;
}

static json_t *salvage(const char *text, size_t size, const char *file, struct diag *diag,
                       json_t *(*read)(struct json_reader *))
{
    char *ended = memcpy(allocated(calloc(size + 1, 1)), text, size);
    struct json_reader r = {
        .text = ended, .original = ended, .size = size, .line = 1, .column = 1, .file = file, .diag = diag};
    json_t *result = read(&r);
    free(r.mended);
    free(ended);
    return result;
}

static json_t *unless_faulty(json_t *value, const struct diag *diag, unsigned errors_before)
{
    if (diag->errors == errors_before)
        return value;
    json_decref(value);
    return NULL;
}

static json_t *load(const char *path, struct diag *diag, json_t *(*read)(struct json_reader *))
{
    struct bytes bytes;
    if (!input_read(path, INPUT_MAX_MIB, &bytes, diag))
        return NULL;
    json_t *result = salvage((const char *)bytes.data, bytes.size, input_name(path), diag, read);
    free(bytes.data);
    return result;
}

json_t *json_file_load(const char *path, struct diag *diag)
{
    unsigned errors_before = diag->errors;
    return unless_faulty(json_file_salvage(path, diag), diag, errors_before);
}

json_t *json_file_salvage(const char *path, struct diag *diag)
{
    return load(path, diag, read_one);
}

json_t *json_file_load_values(const char *path, struct diag *diag)
{
    return load(path, diag, read_many);
}

json_t *json_text_load(const char *text, size_t size, const char *file, struct diag *diag)
{
    unsigned errors_before = diag->errors;
    return unless_faulty(json_text_salvage(text, size, file, diag), diag, errors_before);
}

json_t *json_text_salvage(const char *text, size_t size, const char *file, struct diag *diag)
{
    return salvage(text, size, file, diag, read_one);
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
