/* The stages from a design to the channels of the typed ports around its engines. */
#include "gen/ports/joins.h"

struct channels *channels_plan(struct arena *arena, const struct design *design, const bool *skips)
{
    const bool joins = design->options.whole && has_beat_to_join(design->schema);
    struct channels *steps = plain_channels(arena, design, joins);
    struct channels *channels = joins ? join_steps(steps, skips) : steps;

    find_witnesses(steps);
    return channels;
}

const struct channels *channels_build(struct arena *arena, const struct design *design, struct diag *diag)
{
    const unsigned errors = diag->errors;
    struct channels *channels = channels_plan(arena, design, NULL);

    name_ports(channels, diag);
    return diag->errors == errors ? channels : NULL;
}
