/* model.c of a new project, whose messages are blank: numbers are zero, containers are empty, and an Enum or
 * a Union has its first choice. */
#include <inttypes.h>

#include "cli/new/project.h"
#include "hgum_bytes.h"

/* MAX_MESSAGE of the host. */
#define MOST_BYTES ((uint64_t)16 << 20)
#define BYTES_A_LINE 8

/* What follows the selector of a blank Optional or Union, or NULL. */
static const struct type *first_variant(const struct type *type)
{
    return type->kind == TYPE_UNION ? type->members[0].type : NULL;
}

/* Stops counting past MOST_BYTES. */
static uint64_t blank_size(const struct type *type)
{
    uint64_t size = 0;

    if (type->fixed_size)
        size = type->size;
    else if (type->kind == TYPE_FIXED)
        size = type->length * blank_size(type->elem);
    else if (type->kind != TYPE_STRUCT)
        size = number_bytes(type) + (first_variant(type) ? blank_size(first_variant(type)) : 0);
    else
        for (size_t i = 0; i < type->member_count; i++)
            size += blank_size(type->members[i].type);
    return size > MOST_BYTES ? MOST_BYTES + 1 : size;
}

/* Writes a blank value over zeros, as on prefix, and returns its end. */
static uint8_t *put_blank(uint8_t *at, const struct type *type)
{
    if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->member_count; i++)
            at = put_blank(at, type->members[i].type);
        return at;
    }
    if (type->kind == TYPE_FIXED) {
        for (uint32_t i = 0; i < type->length; i++)
            at = put_blank(at, type->elem);
        return at;
    }
    if (first_variant(type))
        return put_blank(at + number_bytes(type), first_variant(type));
    if (type->kind == TYPE_ENUM)
        hgum_store_uint(at, type->members[0].value, (unsigned)type->size);
    return at + blank_size(type);
}

/* A zeroed struct is the blank message, unless some Enum starts at another value. */
static void emit_blank(struct template *t, const struct side *side, size_t size)
{
    uint8_t *bytes = arena_alloc(t->arena, size, 1);
    size_t shown = 0;

    put_blank(bytes, side->schema->message);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == 0)
            continue;
        if (shown == 0)
            verbatim(t->w, arena_printf(t->arena, "    static const uint8_t blank[%zu] = {", size));
        verbatim(t->w, arena_printf(t->arena, "%s[%zu] = %u,", shown++ % BYTES_A_LINE ? " " : "\n        ", i,
                                    bytes[i]));
    }
    if (shown == 0) {
        line(t->w, "    (void)%s;", side->name);
        return;
    }
    verbatim(t->w, "\n    };\n");
    line(t->w, "    %s_decode(%s, HGUM_PREFIX, blank, sizeof blank, NULL, 0);", side->name, side->name);
}

bool emit_model(struct arena *arena, struct output *output, const struct side *request,
                const struct side *reply, struct diag *diag)
{
    const struct side *const sides[] = {request, reply};
    struct template t = template_open(arena, output, "model.c", "new_model.c.in");

    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        const struct schema *schema = sides[i]->schema;
        const uint64_t size = blank_size(schema->message);
        if (size > MOST_BYTES) {
            diag_error(diag, schema->path, schema->message_name,
                       "even a blank message is above the %" PRIu64 " MiB that a new project's host holds",
                       MOST_BYTES >> 20);
            return false;
        }
        template_advance(&t);
        emit_blank(&t, sides[i], size);
    }
    template_advance(&t);
    return true;
}
