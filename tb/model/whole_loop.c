#include "tb/model/whole_loop.h"

#include <inttypes.h>

#include "base/program.h"
#include "gen/ports/module.h"
#include "gen/rtl/verilog.h"
#include "hgum_error.h"

/* A receiver and a sender, and the bus and the wire of each. */
struct echo {
    const char *name, *from, *to;
    bool reads_framed, writes_framed, is_taped;
};

typedef void port_printer(struct writer *w, const char *side, const char *name, uint64_t bits);

static void each_port(struct writer *w, const struct channels *all, const char *side, port_printer *print)
{
    for (size_t c = 0; c < all->count; c++) {
        const struct channel *channel = all->list[c];
        if (channel->is_hidden)
            continue;
        print(w, side, channel->valid, 1);
        print(w, side, channel->ready, 1);
        for (const struct named_port *port = channel_ports(all->arena, channel); port->name; port++)
            print(w, side, port->name, port->bits);
    }
}

static void declare(struct writer *w, const char *side, const char *name, uint64_t bits)
{
    line(w, "wire [%" PRIu64 ":0] %s_%s;", bits - 1, side, name);
}

static void connect(struct writer *w, const char *side, const char *name, uint64_t bits)
{
    (void)bits;
    line(w, "    .%s(%s_%s),", name, side, name);
}

/* Without a tid, one spare bit stands in for it. */
static unsigned tid_bits(const struct channels *all)
{
    return all->design->options.id_bits != 0 ? all->design->options.id_bits : 1;
}

static void declare_side(struct writer *w, const struct channels *all, const char *side)
{
    each_port(w, all, side, declare);
    declare(w, side, "abort_valid", 1);
    declare(w, side, "abort_ready", 1);
    line(w, "wire [%u:0] tid_%s;", tid_bits(all) - 1, side);
}

/* The wires of one side, for each port of the tape. An abort counts as a channel. */
struct bundle {
    struct words valids, readies, values;
    uint64_t bits; /* of the values */
};

static struct bundle bundle_of(const struct channels *all, const char *side)
{
    struct arena *arena = all->arena;
    struct bundle bundle = {.bits = tid_bits(all)};

    words_add(arena, &bundle.valids, arena_printf(arena, "%s_abort_valid", side), NULL);
    words_add(arena, &bundle.readies, arena_printf(arena, "%s_abort_ready", side), NULL);
    words_add(arena, &bundle.values, arena_printf(arena, "tid_%s", side), NULL);
    for (size_t c = 0; c < all->count; c++) {
        const struct channel *channel = all->list[c];
        if (channel->is_hidden)
            continue;
        words_add(arena, &bundle.valids, arena_printf(arena, "%s_%s", side, channel->valid), NULL);
        words_add(arena, &bundle.readies, arena_printf(arena, "%s_%s", side, channel->ready), NULL);
        for (const struct named_port *port = channel_ports(arena, channel); port->name; port++) {
            words_add(arena, &bundle.values, arena_printf(arena, "%s_%s", side, port->name), NULL);
            bundle.bits += port->bits;
        }
    }
    return bundle;
}

static void connect_bundle(struct writer *w, struct arena *arena, const char *end, struct bundle bundle)
{
    line(w, "    .%s_valid(%s),", end, side_by_side(arena, bundle.valids.items, bundle.valids.count));
    line(w, "    .%s_ready(%s),", end, side_by_side(arena, bundle.readies.items, bundle.readies.count));
    line(w, "    .%s_ports(%s),", end, side_by_side(arena, bundle.values.items, bundle.values.count));
}

static void emit_tape(struct writer *w, const struct channels *all)
{
    const struct bundle given = bundle_of(all, "port");

    declare_side(w, all, "taped");
    line(w, "hgum_tape #(%zu, %" PRIu64 ") tape (", given.valids.count, given.bits);
    connect_bundle(w, all->arena, "in", given);
    connect_bundle(w, all->arena, "out", bundle_of(all, "taped"));
    line(w, "    .aclk, .aresetn, .parted, .records, .plays, .verdict(done_valid && done_ready));");
}

/* A verdict holds the next message back, so no beat can pass its abort. */
static void emit_echo(struct writer *w, const struct channels *all, struct echo echo)
{
    const struct design *design = all->design;
    const bool has_id = design->options.id_bits != 0;
    const char *side = echo.is_taped ? "taped" : "port";

    line(w, "if (1) begin : %s", echo.name);
    indent(w);
    declare_side(w, all, "port");
    line(w, "wire done_valid;");
    line(w, "wire done_ready = !port_abort_valid || port_abort_ready;");
    line(w, "wire [%d:0] done_error;", HGUM_ERROR_BITS - 1);
    line(w, "assign port_abort_valid = done_valid && done_error != 0;");
    if (has_id)
        line(w, "wire [%u:0] tid, done_tid;", design->options.id_bits - 1);
    line(w, "assign tid_port = %s;", has_id ? "port_abort_valid ? done_tid : tid" : "1'b0");
    line(w, "%s_receiver #(.FRAMED(%d)) receiver (", design->options.name, echo.reads_framed);
    each_port(w, all, "port", connect);
    connect_bus(w, design, "s_axis", echo.from);
    line(w, "    %s.aclk, .aresetn, .done_valid, .done_error, .done_ready);",
         has_id ? ".tid, .done_tid, " : "");
    if (echo.is_taped)
        emit_tape(w, all);
    line(w, "%s_sender #(.FRAMED(%d)) sender (", design->options.name, echo.writes_framed);
    each_port(w, all, side, connect);
    connect(w, side, "abort_valid", 1);
    connect(w, side, "abort_ready", 1);
    if (has_id)
        line(w, "    .tid(tid_%s),", side);
    connect_bus(w, design, "m_axis", echo.to);
    line(w, "    .aclk, .aresetn, .flush(1'b0), .idle(), .error());");
    outdent(w);
    line(w, "end");
}

static void emit_two_echoes(struct writer *w, const struct channels *all)
{
    const struct design_options *options = &all->design->options;

    line(w, "wire link_tvalid, link_tready, link_tlast, link_tuser;");
    line(w, "wire [%u:0] link_tdata;", 8 * options->bus_bytes - 1);
    line(w, "wire [%u:0] link_tkeep;", options->bus_bytes - 1);
    if (options->id_bits != 0)
        line(w, "wire [%u:0] link_tid;", options->id_bits - 1);
    emit_echo(w, all, (struct echo){"to_framed", "s_axis", "link", .writes_framed = true});
    emit_echo(w, all, (struct echo){"to_suffix", "link", "m_axis", .reads_framed = true});
}

void emit_whole_loop(struct writer *w, const struct channels *all, enum loop_form form)
{
    line(w, "module " WHOLE_LOOP_TOP " (");
    emit_bus_ports(w, all->design, "s_axis", STREAM_IN);
    emit_bus_ports(w, all->design, "m_axis", STREAM_OUT);
    line(w, "input wire aclk, aresetn%s);", form == LOOP_TAPED ? ", parted, records, plays" : "");
    indent(w);
    if (form == LOOP_TWICE)
        emit_two_echoes(w, all);
    else
        emit_echo(w, all, (struct echo){"echo", "s_axis", "m_axis", .is_taped = form == LOOP_TAPED});
    outdent(w);
    line(w, "endmodule");
}
