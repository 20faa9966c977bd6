#include <stdlib.h>

#include "idl/json/number.h"
#include "idl/value/json.h"

static void print_text(void *out, const uint8_t *bytes, size_t size)
{
    json_t *text = allocated(json_stringn_nocheck((const char *)bytes, size));
    json_dumpf(text, out, JSON_ENCODE_ANY);
    json_decref(text);
}

/* A name has no control character. */
static void print_name(FILE *out, const char *name)
{
    putc('"', out);
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            putc('\\', out);
        putc(*name, out);
    }
    putc('"', out);
}

static void print_leaf(void *out, const struct layout *leaf, const uint8_t *bytes, const struct member *name)
{
    if (name)
        print_name(out, name->name);
    else if (leaf->type->kind == TYPE_BOOL)
        fputs(*bytes ? "true" : "false", out);
    else if (leaf->type->kind == TYPE_FLOAT)
        float_print(out, bytes, leaf->size);
    else
        integer_print(out, bytes, leaf->size, leaf->type->kind == TYPE_INT);
}

static void print_null(void *out)
{
    fputs("null", out);
}

static void print_open(void *out, const struct layout *layout)
{
    putc(layout->kind == LAYOUT_REPEAT ? '[' : '{', out);
}

static void print_next(void *out, const struct member *member, size_t index)
{
    if (index > 0)
        fputs(", ", out);
    if (member) {
        print_name(out, member->name);
        fputs(": ", out);
    }
}

static void print_close(void *out, const struct layout *layout, size_t count)
{
    (void)count;
    putc(layout->kind == LAYOUT_REPEAT ? ']' : '}', out);
}

static bool is_utf8(const uint8_t *bytes, size_t size)
{
    json_t *text = json_stringn((const char *)bytes, size);
    json_decref(text);
    return text != NULL;
}

bool value_check(struct reading *reading, const struct layout *layout)
{
    reading->is_text = is_utf8;
    return value_read(reading, layout);
}

void value_report(const struct value_fault *fault, const char *file, struct diag *diag)
{
    struct arena *arena = arena_new();
    diag_error(diag, file, arena_printf(arena, "byte %zu, %s", fault->offset, fault->path), "%s",
               fault->cause);
    arena_free(arena);
}

void value_print(FILE *out, const struct layout *layout, struct bytes message, hgum_wire wire)
{
    static const struct sink printer = {print_leaf, print_text,  print_null, print_open,
                                        print_next, print_close, NULL};
    value_read(&(struct reading){.wire = wire, .in = message, .sink = &printer, .state = out}, layout);
}

const char *value_text(struct arena *arena, const struct layout *layout, struct bytes message, hgum_wire wire)
{
    struct arena_stream stream;
    value_print(arena_stream_open(&stream), layout, message, wire);
    return arena_stream_close(arena, &stream);
}

bool value_decode(FILE *out, const struct layout *layout, struct bytes message, hgum_wire wire,
                  const char *file, struct diag *diag)
{
    struct reading reading = {.arena = arena_new(), .wire = wire, .in = message};
    const bool good = value_check(&reading, layout);
    if (good) {
        /* A value is many small writes, each of which would take the lock anew. */
        flockfile(out);
        value_print(out, layout, message, wire);
        putc('\n', out);
        funlockfile(out);
    } else {
        value_report(&reading.fault, file, diag);
    }
    arena_free(reading.arena);
    return good;
}
