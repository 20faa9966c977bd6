#include "tb/model/whole_loop.h"

#include <inttypes.h>

#include "gen/rtl/verilog.h"
#include "hgum_error.h"

typedef void port_printer(struct writer *w, const char *name, uint64_t bits);

static void each_port(struct writer *w, const struct channels *all, port_printer *print)
{
    for (size_t c = 0; c < all->count; c++) {
        const struct channel *channel = all->list[c];
        if (channel->is_hidden)
            continue;
        print(w, channel->valid, 1);
        print(w, channel->ready, 1);
        for (const struct named_port *port = channel_ports(all->arena, channel); port->name; port++)
            print(w, port->name, port->bits);
    }
}

static void declare(struct writer *w, const char *name, uint64_t bits)
{
    line(w, "wire [%" PRIu64 ":0] port_%s;", bits - 1, name);
}

static void connect(struct writer *w, const char *name, uint64_t bits)
{
    (void)bits;
    line(w, "    .%s(port_%s),", name, name);
}

/* A verdict holds the next message back, so no beat can pass its abort. */
static void emit_echo(struct writer *w, const struct channels *all, bool is_first)
{
    const struct design *design = all->design;
    const bool has_id = design->options.id_bits != 0;

    line(w, "if (1) begin : %s", is_first ? "to_framed" : "to_suffix");
    indent(w);
    each_port(w, all, declare);
    line(w, "wire done_valid, abort_ready;");
    line(w, "wire [%d:0] done_error;", HGUM_ERROR_BITS - 1);
    line(w, "wire abort_valid = done_valid && done_error != 0;");
    if (has_id)
        line(w, "wire [%u:0] tid, done_tid;", design->options.id_bits - 1);
    line(w, "%s_receiver #(.FRAMED(%d)) receiver (", design->options.name, !is_first);
    each_port(w, all, connect);
    connect_bus(w, design, "s_axis", is_first ? "s_axis" : "link");
    line(w, "    %s.aclk, .aresetn, .done_valid, .done_error, .done_ready(!abort_valid || abort_ready));",
         has_id ? ".tid, .done_tid, " : "");
    line(w, "%s_sender #(.FRAMED(%d)) sender (", design->options.name, is_first);
    each_port(w, all, connect);
    connect_bus(w, design, "m_axis", is_first ? "link" : "m_axis");
    line(w, "    %s.aclk, .aresetn, .abort_valid, .abort_ready, .flush(1'b0), .idle(), .error());",
         has_id ? ".tid(abort_valid ? done_tid : tid), " : "");
    outdent(w);
    line(w, "end");
}

void emit_whole_loop(struct writer *w, const struct channels *all)
{
    const struct design *design = all->design;
    const struct design_options *options = &design->options;

    line(w, "module " WHOLE_LOOP_TOP " (");
    emit_bus_ports(w, design, "s_axis", STREAM_IN);
    emit_bus_ports(w, design, "m_axis", STREAM_OUT);
    line(w, "input wire aclk, aresetn);");
    indent(w);
    line(w, "wire link_tvalid, link_tready, link_tlast, link_tuser;");
    line(w, "wire [%u:0] link_tdata;", 8 * options->bus_bytes - 1);
    line(w, "wire [%u:0] link_tkeep;", options->bus_bytes - 1);
    if (options->id_bits != 0)
        line(w, "wire [%u:0] link_tid;", options->id_bits - 1);
    emit_echo(w, all, true);
    emit_echo(w, all, false);
    outdent(w);
    line(w, "endmodule");
}
