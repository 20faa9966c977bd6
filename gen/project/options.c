/* The options under which a new project generates its ports. */
#include "gen/project/project.h"
#include "gen/whole/fork.h"

/* Whether the starting kernel can send its blank message on these ports. On those that --whole makes, it
 * gives each length and variant as 0, which a given format may not allow. */
static bool suits_blank(const struct channels *channels, const struct whole *whole)
{
    const struct schema *schema = channels->design->schema;

    if (whole && whole->fork)
        whole = whole->fork->pipeline;
    for (size_t i = 0; whole && i < whole->tail_count; i++)
        if (whole->tails[i]->shape->layout->counting == COUNT_CONSTANT)
            return false;
    return !schema->one_wire || is_one_field_run(schema->layout) || (!whole && !channels->steps);
}

void choose_whole(struct arena *arena, struct side *reply, struct diag *diag)
{
    struct design *design = arena_alloc(arena, 1, sizeof *design);

    *design = *reply->channels->design;
    design->options.whole = true;

    const struct channels *channels = typed_ports(arena, design, diag);
    if (channels && suits_blank(channels, whole_ports(arena, design, diag)))
        reply->channels = channels;
}

void emit_makefile(struct arena *arena, struct output *output, const struct side *reply)
{
    struct template t = template_open(arena, output, "Makefile", "new_Makefile");

    template_advance(&t);
    line(t.w, "OPTIONS = --bus-bytes $(BUS_BYTES)%s",
         reply->channels->design->options.whole ? " --whole" : "");
    template_advance(&t);
}
