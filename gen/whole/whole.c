#include "gen/whole/whole.h"

#include "gen/link/link.h"
#include "gen/ports/emitters.h"
#include "gen/whole/fork.h"
#include "gen/whole/frame.h"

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

void ship_step_cores(struct output *output)
{
    output_ship(output, "hgum_whole_store.sv");
    output_ship(output, "hgum_whole_offer.sv");
    output_ship(output, "hgum_whole_pick.sv");
}

void emit_engine_ports(struct output *output, const struct channels *channels)
{
    if (channels->steps)
        ship_step_cores(output);
    emit_receiver(output, channels);
    emit_sender(output, channels);
}

void ship_whole_cores(struct output *output)
{
    /* Each after those that it uses. */
    static const char *const cores[] = {
        "hgum_add.sv",           "hgum_skid.sv",        "hgum_keep_count.sv",   "hgum_whole_gate.sv",
        "hgum_whole_stages.sv",  "hgum_whole_mask.sv",  "hgum_whole_input.sv",  "hgum_whole_gather.sv",
        "hgum_whole_verdict.sv", "hgum_whole_leap.sv",  "hgum_whole_digits.sv", "hgum_whole_above.sv",
        "hgum_whole_any.sv",     "hgum_whole_words.sv", "hgum_whole_select.sv", "hgum_whole_cut.sv",
        "hgum_whole_again.sv",   "hgum_whole_item.sv",  "hgum_whole_tally.sv",  "hgum_whole_heads.sv",
        "hgum_whole_tail.sv",    "hgum_whole_join.sv",  "hgum_whole_pack.sv",
    };

    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++)
        output_ship(output, cores[i]);
}

void ship_fork_cores(struct output *output)
{
    static const char *const cores[] = {"hgum_fifo.sv", "hgum_whole_split.sv", "hgum_whole_turns.sv",
                                        "hgum_whole_deal.sv", "hgum_whole_merge.sv"};

    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++)
        output_ship(output, cores[i]);
}

static void emit_fork(struct output *output, const struct whole *whole)
{
    ship_fork_cores(output);
    emit_engine_ports(output, whole->fork->sides[BY_ENGINE]);
    emit_whole_ports(output, whole->fork->pipeline);
    emit_fork_receiver(output, whole);
    emit_fork_sender(output, whole);
}

void emit_whole_ports(struct output *output, const struct whole *whole)
{
    if (whole->fork) {
        emit_fork(output, whole);
        return;
    }
    ship_whole_cores(output);
    if (whole->channels->design->options.partial_beats)
        ship_repack(output);
    emit_whole_receiver(output, whole);
    emit_whole_sender(output, whole);
}
