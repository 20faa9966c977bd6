/* Settles the ports' names. Fields come first, so that a field called `a_count` keeps that name. */
#include "gen/ports/channels.h"

#include <string.h>

/* The ports and signals that the receiver or the sender has under any schema. */
static const char fixed_names[] =
    "aclk aresetn FRAMED engine tid error flush idle abort_valid abort_ready "
    "done_valid done_ready done_error done_tid done_q done_tid_q done_clear "
    "s_axis_tvalid s_axis_tready s_axis_tdata s_axis_tkeep s_axis_tlast s_axis_tuser s_axis_tid "
    "m_axis_tvalid m_axis_tready m_axis_tdata m_axis_tkeep m_axis_tlast m_axis_tuser m_axis_tid "
    "tok_tvalid tok_tready tok_tdata tok_tlast tok_tdest tok_tuser tok_tid tok_tid_q tok_started_q tok_moves "
    "tok_restart tok_bad tok_flawed tok_piece_q tok_offers tok_completes tok_waits tok_item ";

static const char step_prefix[] = "step_";

/* Adds `name` to a scope that ignores case. False if it is there already. */
static bool claim_folded(struct arena *arena, struct scope *folded, const char *name)
{
    /* The prefix keeps it clear of reserved words. */
    const char *key = arena_printf(arena, "n_%s", name_upper(arena, name));
    const bool is_new = scope_is_free(folded, key);

    if (is_new)
        scope_claim(folded, key, NULL, NULL);
    return is_new;
}

const char *claim_in_any_case(const struct channels *all, struct scope *scope, struct scope *folded,
                              const char *wanted)
{
    const char *name;

    do
        name = scope_claim(scope, wanted, all->design->schema->path, NULL);
    while (!claim_folded(all->arena, folded, name));
    return name;
}

static const char *claim_name(struct channels *all, const char *wanted, const char *file, const char *place)
{
    if (all->are_steps && strncmp(wanted, step_prefix, strlen(step_prefix)) != 0)
        wanted = arena_printf(all->arena, "%s%s", step_prefix, wanted);

    const char *name = scope_claim(all->scope, wanted, file, place);

    all->has_twins |= !claim_folded(all->arena, all->folded, name);
    return name;
}

static const char *claim(struct channels *all, const char *stem, const char *suffix)
{
    return claim_name(all, arena_printf(all->arena, "%s_%s", stem, suffix), all->design->schema->path, NULL);
}

static void claim_fixed_names(struct channels *all)
{
    for (const char *word = fixed_names; *word; word += strcspn(word, " ") + 1)
        claim_name(all, arena_printf(all->arena, "%.*s", (int)strcspn(word, " "), word),
                   all->design->schema->path, NULL);
    /* Verilator refuses a port that has its module's name. */
    claim(all, all->design->options.name, "receiver");
    claim(all, all->design->options.name, "sender");
}

static void name_fields(struct channels *all, struct channel *channel)
{
    for (struct field *field = channel->fields; field < channel->fields + channel->field_count; field++) {
        if (!field->name || field->role == FIELD_NUMBER)
            continue;
        field->name = claim_name(all, field->name, field->type->file, field->type->place);
        if (!channel->stem && field->role == FIELD_VALUE)
            channel->stem = field->name;
    }
}

static void name_container(struct channels *all, struct scope *stems, struct part *part)
{
    part->stem = scope_claim(stems, part->stem, part->container->type->file, part->container->type->place);
    if (part->number)
        part->number = claim(all, part->stem, part->number);
    if (part->end_token)
        part->end = claim(all, part->stem, "end");
    else
        part->last = claim(all, part->stem, "last");
}

static void name_numbers(struct channels *all, struct channel *channel)
{
    for (struct field *field = channel->fields; field < channel->fields + channel->field_count; field++) {
        if (field->role == FIELD_NUMBER && field->segment == channel->part->segment)
            field->name = channel->part->number;
        else if (field->role == FIELD_NUMBER && field->name)
            field->name = claim_name(all, field->name, field->type->file, field->type->place);
    }
}

static void name_channel(struct channels *all, struct scope *constants, struct channel *channel)
{
    const char *container = channel->part->stem;

    if (channel->kind == CHANNEL_ELEMENTS) {
        channel->stem = container;
        channel->count = claim(all, container, "count");
        const char *wanted = arena_printf(all->arena, "%s_LANES_%s", all->design->options.name, container);
        channel->lanes_constant =
            scope_claim(constants, name_upper(all->arena, wanted), all->design->schema->path, NULL);
    } else if (!channel->stem) {
        channel->stem =
            channel->part->container ? arena_printf(all->arena, "%s_start", container) : container;
    }
    name_numbers(all, channel);
    channel->valid = claim(all, channel->stem, "valid");
    channel->ready = claim(all, channel->stem, "ready");
}

static void name_channels(struct channels *channels, struct diag *diag)
{
    struct scope *stems = scope_new(channels->arena, LANGUAGE_VERILOG, diag);
    struct scope *constants = scope_new(channels->arena, LANGUAGE_VERILOG, diag);

    for (size_t i = 0; i < channels->count; i++)
        name_fields(channels, channels->list[i]);
    for (size_t i = 0; i < channels->part_count; i++)
        if (channels->parts[i]->container)
            name_container(channels, stems, channels->parts[i]);
    for (size_t i = 0; i < channels->count; i++)
        name_channel(channels, constants, channels->list[i]);
}

void name_ports(struct channels *channels, struct diag *diag)
{
    channels->scope = scope_new(channels->arena, LANGUAGE_VERILOG, diag);
    channels->folded = scope_new(channels->arena, LANGUAGE_VERILOG, diag);
    claim_fixed_names(channels);
    name_channels(channels, diag);
    name_steps(channels, diag);
}

void name_steps(struct channels *channels, struct diag *diag)
{
    struct channels *steps = channels->steps;

    if (!steps)
        return;
    steps->scope = channels->scope;
    steps->folded = channels->folded;
    name_channels(steps, diag);
    channels->has_twins |= steps->has_twins;
}
