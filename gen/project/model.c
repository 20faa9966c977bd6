/* model.c of a new project, whose messages are blank. */
#include "gen/project/project.h"

#define BYTES_A_LINE 8

/* Room for the few elements that a length may force on a blank message. */
#define ELEMENT_MEMORY ((size_t)1 << 20)

/* A zeroed struct is the blank message, unless some Enum starts at another value or a format asks for more.
 */
static void emit_blank(struct template *t, const struct side *side)
{
    const struct bytes bytes = side->blank->bytes;
    const bool has_elements = side->schema->layout->has_length || side->schema->layout->size == 0;
    size_t shown = 0;

    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] == 0 && !(has_elements && i == 0))
            continue;
        if (shown == 0)
            verbatim(t->w, arena_printf(t->arena, "    static const uint8_t blank[%zu] = {", bytes.size));
        verbatim(t->w, arena_printf(t->arena, "%s[%zu] = %u,", shown++ % BYTES_A_LINE ? " " : "\n        ", i,
                                    bytes.data[i]));
    }
    if (shown == 0) {
        line(t->w, "    (void)%s;", side->name);
        return;
    }
    verbatim(t->w, "\n    };\n");
    if (has_elements)
        line(t->w, "    static uint8_t memory[%zu];", ELEMENT_MEMORY);
    line(t->w, "    %s_decode(%s, HGUM_PREFIX, blank, sizeof blank, %s);", side->name, side->name,
         has_elements ? "memory, sizeof memory" : "NULL, 0");
}

void emit_model(struct arena *arena, struct output *output, const struct side *request,
                const struct side *reply)
{
    struct template t = template_open(arena, output, "model.c", "new_model.c.in");

    template_advance(&t);
    emit_blank(&t, request);
    template_advance(&t);
    emit_blank(&t, reply);
    template_advance(&t);
}
