#include "gen/wiring/wiring.h"

#include <inttypes.h>
#include <string.h>

#include "gen/rtl/verilog.h"
#include "gen/wiring/signals.h"

static void emit_bus(struct arena *arena, struct output *output, const struct design *design)
{
    struct writer *w =
        output_file(output, arena_printf(arena, "%s" BUS_INCLUDE_ENDING, design->options.name));
    struct output *draft = output_new(arena);
    struct writer *ports = output_file(draft, "ports");

    emit_clock_ports(ports, "s_axis:m_axis");
    emit_bus_ports(ports, design, "s_axis", STREAM_IN);
    emit_bus_ports(ports, design, "m_axis", STREAM_OUT);
    const char *text = generated_text(draft, "ports");
    emit_banner(
        arena, w, design,
        "A kernel's clock, reset and two streams. Include this file at the end of its list of ports.");
    line(w, "%.*s", (int)(strrchr(text, ',') - text), text);
}

static const char *type_of(struct arena *arena, const struct declaration *d)
{
    return d->bits == 0
               ? ""
               : arena_printf(arena, "%s[%" PRIu64 ":0] ", d->is_signed ? "signed " : "", d->bits - 1);
}

/* Named by their side, so that a kernel may answer with the schema that it receives. */
static void emit_constants(struct writer *w, struct output *output, const struct channels *channels,
                           const char *side)
{
    struct arena *arena = channels->arena;
    const char *name = channels->design->options.name;
    struct declarations all = {0};

    line(w, "`ifdef HGUM_FRAMED");
    line(w, "`undef HGUM_FRAMED");
    line(w, "localparam integer %s_FRAMED = 1;", side);
    line(w, "`else");
    line(w, "localparam integer %s_FRAMED = 0;", side);
    line(w, "`endif");
    add_constants(arena, &all, generated_text(output, arena_printf(arena, "%s_ports.vh", name)), "");
    for (const struct declaration *d = all.items; d < all.items + all.count; d++) {
        const char *words = d->name + strlen(name);
        if (d->bits == 0)
            line(w, "localparam integer %s%s = %" PRIu64 ";", side, words, d->value);
        else
            line(w, "localparam %s%s%s = %" PRIu64 "'d%" PRIu64 ";", type_of(arena, d), side, words, d->bits,
                 d->value & UINT64_MAX >> (64 - d->bits));
    }
}

/* The module's comments on its ports come along. */
static void emit_lead(struct writer *w, const char *lead)
{
    for (lead += strspn(lead, " "); *lead != '\0'; lead += strspn(lead, " ")) {
        const size_t length = strcspn(lead, "\n");
        line(w, "%.*s", (int)length, lead);
        lead += length + 1;
    }
}

static void declare_signals(struct arena *arena, struct writer *w, const struct signals *signals)
{
    const struct declarations ports = signals->ports;

    for (const struct declaration *d = ports.items; d < ports.items + ports.count; d++) {
        if (d->kind == DECLARES_PARAMETER || is_kernel_port(d->name) ||
            strcmp(d->new_name, SHARED_READY) == 0)
            continue;
        emit_lead(w, d->lead);
        line(w, "%s %s%s;%s", d->kind == DECLARES_INPUT ? "logic" : "wire ", type_of(arena, d), d->new_name,
             d->remark);
    }
    if (signals->alias_count == 0)
        return;
    blank(w);
    line(w, "// The valid of the beat that carries each of these, whichever channel that is.");
    line(w, "// A beat may carry every variant of a Union, so look at the variant too.");
    for (const struct alias *alias = signals->aliases; alias < signals->aliases + signals->alias_count;
         alias++)
        line(w, "wire %s = %s;", alias->name, signal_for(signals, alias->valid));
}

static void emit_side(struct output *output, const struct channels *channels, bool is_sender,
                      struct diag *diag)
{
    struct arena *arena = channels->arena;
    const char *name = channels->design->options.name;
    const char *role = is_sender ? "sender" : "receiver";
    const struct signals signals = signals_of(output, channels, is_sender, diag);
    const char *side = name_upper(arena, signals.prefix);
    const struct declaration *end = signals.ports.items + signals.ports.count;
    struct writer *w = output_file(output, arena_printf(arena, "%s_%s.vh", name, role));

    emit_banner(
        arena, w, channels->design,
        arena_printf(arena,
                     "The %s, with a signal for each of its ports. Include this file inside a kernel.\n"
                     "The kernel must drive each `logic`, and may read any `wire`.",
                     role));
    line(w, "/* verilator lint_save */");
    line(w, "/* verilator lint_off UNUSEDPARAM */");
    line(w, "/* verilator lint_off UNUSEDSIGNAL */");
    emit_constants(w, output, channels, side);
    if (!is_sender) {
        blank(w);
        line(w, "logic " SHARED_READY ";  // takes the beat on offer, on any channel but done");
    }
    declare_signals(arena, w, &signals);
    line(w, "/* verilator lint_restore */");
    blank(w);
    line(w, "%s_%s #(.FRAMED(%s_FRAMED)) %s (", name, role, side, role);
    for (const struct declaration *d = signals.ports.items; d < end; d++)
        if (d->kind != DECLARES_PARAMETER)
            line(w, "    .%s(%s)%s", d->name, d->new_name, d + 1 < end ? "," : "");
    line(w, ");");
}

void emit_wiring(struct output *output, const struct channels *channels, struct diag *diag)
{
    emit_bus(channels->arena, output, channels->design);
    emit_side(output, channels, false, diag);
    emit_side(output, channels, true, diag);
}
