#include "gen/whole/whole.h"

#include "gen/link/link.h"
#include "gen/ports/ports.h"
#include "gen/whole/fork.h"
#include "gen/whole/frame.h"
#include "gen/wiring/wiring.h"

/* Each after those that it uses. */
static const char *const pipeline_cores[] = {
    "hgum_add.sv",
    "hgum_one_hot_mux.sv",
    "hgum_gather.sv",
    "hgum_skid.sv",
    "hgum_keep_count.sv",
    "hgum_whole_gate.sv",
    "hgum_whole_stages.sv",
    "hgum_whole_mask.sv",
    "hgum_whole_input.sv",
    "hgum_whole_gather.sv",
    "hgum_whole_verdict.sv",
    "hgum_whole_leap.sv",
    "hgum_whole_digits.sv",
    "hgum_whole_above.sv",
    "hgum_whole_any.sv",
    "hgum_whole_words.sv",
    "hgum_whole_cut.sv",
    "hgum_whole_again.sv",
    "hgum_whole_item.sv",
    "hgum_whole_tally.sv",
    "hgum_whole_heads.sv",
    "hgum_whole_tail.sv",
    "hgum_whole_join.sv",
    "hgum_whole_pack.sv",
    NULL,
};
static const char *const step_cores[] = {"hgum_whole_store.sv", "hgum_whole_offer.sv", "hgum_whole_pick.sv",
                                         NULL};
static const char *const fork_cores[] = {"hgum_fifo.sv",       "hgum_whole_split.sv", "hgum_whole_turns.sv",
                                         "hgum_whole_deal.sv", "hgum_whole_merge.sv", NULL};

const struct whole *whole_ports(struct arena *arena, const struct design *design, struct diag *diag)
{
    const struct schema *schema = design->schema;
    const unsigned errors = diag->errors;

    if (design->options.tokens.field_tokens)
        return NULL;
    if (!design->options.whole && !is_one_field_run(schema->layout))
        return NULL;

    const struct whole *whole = whole_plan(arena, design, schema->layout);
    if (whole->obstacle)
        whole = fork_plan(arena, design, diag);
    else
        name_ports(whole->channels, diag);
    return diag->errors != errors ? NULL : whole;
}

const struct channels *typed_ports(struct arena *arena, const struct design *design, struct diag *diag)
{
    const unsigned errors = diag->errors;
    const struct whole *whole = whole_ports(arena, design, diag);

    if (diag->errors != errors)
        return NULL;
    return whole ? whole->channels : channels_build(arena, design, diag);
}

static void ship(struct output *output, const char *const *cores)
{
    for (; *cores; cores++)
        output_ship(output, *cores);
}

void ship_whole_cores(struct output *output)
{
    ship(output, pipeline_cores);
    ship(output, step_cores);
    ship(output, fork_cores);
}

static void emit_around_engines(struct output *output, const struct channels *channels)
{
    if (channels->steps)
        ship(output, step_cores);
    emit_receiver(output, channels);
    emit_sender(output, channels);
}

static void emit_pipelines(struct output *output, const struct whole *whole)
{
    ship(output, pipeline_cores);
    if (whole->channels->design->options.partial_beats)
        ship_repack(output);
    emit_whole_receiver(output, whole);
    emit_whole_sender(output, whole);
}

static void emit_fork(struct output *output, const struct whole *whole)
{
    ship(output, fork_cores);
    emit_around_engines(output, whole->fork->sides[BY_ENGINE]);
    emit_pipelines(output, whole->fork->pipeline);
    emit_fork_receiver(output, whole);
    emit_fork_sender(output, whole);
}

bool emit_typed_ports(struct arena *arena, struct output *output, const struct design *design,
                      struct diag *diag)
{
    if (design->options.tokens.field_tokens)
        return true;

    const unsigned errors = diag->errors;
    const struct whole *whole = whole_ports(arena, design, diag);
    if (diag->errors != errors)
        return false;

    const struct channels *channels = whole ? whole->channels : channels_build(arena, design, diag);
    if (!channels)
        return false;
    if (whole)
        (whole->fork ? emit_fork : emit_pipelines)(output, whole);
    else
        emit_around_engines(output, channels);
    emit_port_constants(output, channels, diag);
    emit_wiring(output, channels, diag);
    return diag->errors == errors;
}
