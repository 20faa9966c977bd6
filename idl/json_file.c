#include "idl/json_file.h"

#include <stdlib.h>
#include <string.h>

#include "idl/input.h"
#include "idl/json_reader.h"

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK)

/* jansson reads -0 as the integer 0, which would lose a float's sign. Parses again if there is one. */
static json_t *keep_negative_zeros(const struct json_reader *r, size_t end, json_t *value)
{
    char *text = NULL;
    size_t size = 0;
    size_t copied = r->at;
    for (size_t at = r->at, next = 0; at < end; at = next) {
        next = reader_token_end(r, at);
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
    value = keep_negative_zeros(r, end, value);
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

static json_t *refuse_rest(const struct json_reader *r, json_t *so_far, const char *cause)
{
    reader_report(r, cause);
    json_decref(so_far);
    return NULL;
}

static json_t *read_one(struct json_reader *r)
{
    json_t *value = start(r) ? next_value(r) : NULL;
    reader_skip_space(r);
    if (value && r->at < r->size)
        return refuse_rest(r, value, "more follows the value; this file must hold just one");
    return value;
}

static json_t *read_many(struct json_reader *r)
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
        reader_skip_space(r);
        if (r->at < r->size && r->line == last_line)
            return refuse_rest(r, values,
                               "more follows the value; write one value a line, with no commas between");
    }
    return values;
}

static json_t *salvage(const char *text, size_t size, const char *file, struct diag *diag,
                       json_t *(*read)(struct json_reader *))
{
    struct json_reader r = {.text = text, .size = size, .line = 1, .column = 1, .file = file, .diag = diag};
    json_t *result = read(&r);
    free(r.mended);
    return result;
}

static json_t *parse(const char *text, size_t size, const char *file, struct diag *diag,
                     json_t *(*read)(struct json_reader *))
{
    unsigned errors_before = diag->errors;
    json_t *result = salvage(text, size, file, diag, read);
    if (diag->errors == errors_before)
        return result;
    json_decref(result);
    return NULL;
}

static json_t *load(const char *path, struct diag *diag, json_t *(*read)(struct json_reader *))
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
    return parse(text, size, file, diag, read_one);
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
    return kinds[json_typeof(value)];
}
