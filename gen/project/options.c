/* The options under which a new project generates its ports. */
#include "gen/project/project.h"
#include "gen/whole/fork.h"

/* A tail may need a port that is not 0: a Fixed its elements, a Rest X_empty, and a Sized X_bytes. */
static bool tails_take_zeros(const struct whole *whole)
{
    for (size_t i = 0; i < whole->tail_count; i++) {
        const enum counting counting = whole->tails[i]->shape->layout->counting;
        if (counting == COUNT_CONSTANT || counting == COUNT_TO_END || whole->tails[i]->in_length)
            return false;
    }
    return true;
}

/* Whether the starting kernel can send its blank message on the ports that --whole makes, where it gives each
 * length and variant as 0. */
static bool suits_blank(const struct side *plain, const struct channels *channels, const struct whole *whole)
{
    const bool has_engine = !whole || whole->fork;

    if (!whole && !channels->steps)
        return true;
    if (whole && !tails_take_zeros(whole->fork ? whole->fork->pipeline : whole))
        return false;
    return blank_is_least(plain->blank, plain->channels) &&
           !(has_engine && plain->schema->layout->has_length);
}

void choose_whole(struct arena *arena, struct side *reply, struct diag *diag)
{
    struct design *design = arena_alloc(arena, 1, sizeof *design);

    *design = *reply->channels->design;
    design->options.whole = true;

    const struct channels *channels = typed_ports(arena, design, diag);
    if (channels && suits_blank(reply, channels, whole_ports(arena, design, diag)))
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
