#include "tests/idl/round_trip.h"

#include <stdlib.h>
#include <string.h>

#include "idl/json_file.h"
#include "idl/json_print.h"

static bool survives_wire(const struct type *type, const json_t *value, const json_t *reread, hgum_wire wire)
{
    struct diag diag = {.out = stderr};
    struct bytes first = {0};
    struct bytes second = {0};
    bool same = value_encode(type, value, wire, &first, "value", &diag) &&
                value_encode(type, reread, wire, &second, "text", &diag) && first.size == second.size &&
                first.size >= type->size && memcmp(first.data, second.data, first.size) == 0;
    json_t *decoded = same ? value_decode(type, first.data, first.size, wire, "bytes", &diag) : NULL;
    same = json_equal(decoded, value);
    json_decref(decoded);
    free(first.data);
    free(second.data);
    return same;
}

bool survives_round_trips(const struct type *type, const json_t *value)
{
    struct arena *arena = arena_new();
    const char *text = json_text(arena, value);
    json_t *reread = json_text_load(text, strlen(text), "text", &(struct diag){.out = stderr});
    bool same = reread && survives_wire(type, value, reread, HGUM_PREFIX) &&
                survives_wire(type, value, reread, HGUM_SUFFIX) &&
                survives_wire(type, value, reread, HGUM_FRAMED);
    if (!same)
        fprintf(stderr, "no round trip for %s\n", text);
    json_decref(reread);
    arena_free(arena);
    return same;
}

struct diag silent_diag(void)
{
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : allocated(fopen("/dev/null", "w"));
    return (struct diag){.out = nowhere};
}

const struct type *type_of_everything(void)
{
    static struct arena *arena;
    static const struct schema *schema;
    if (!arena) {
        arena = arena_new();
        const char *path = arena_printf(arena, "%s/tests/idl/data/everything.json", getenv("HGUM_SOURCE"));
        schema = schema_load(arena, path, NULL, &(struct diag){.out = stderr});
    }
    if (!schema)
        abort();
    return schema->message;
}
