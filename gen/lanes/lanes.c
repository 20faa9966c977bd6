#include "gen/lanes/lanes.h"

#include "gen/rtl/verilog.h"

void ship_lane_cores(struct output *output)
{
    static const char *const cores[] = {"hgum_mux.sv",           "hgum_skid.sv",      "hgum_ram.sv",
                                        "hgum_fifo.sv",          "hgum_lane_fifo.sv", "hgum_lane_output.sv",
                                        "hgum_request_queue.sv", "hgum_spreader.sv",  "hgum_lane_turns.sv",
                                        "hgum_reply_queue.sv",   "hgum_collector.sv"};

    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++)
        output_ship(output, cores[i]);
}

static struct axis lane_axis(const struct design *design)
{
    return bus_axis(lane_bytes(design->options.bus_bytes), design->options.id_bits);
}

/* Each port holds that signal of every lane. */
static void emit_lane_ports(struct writer *w, const struct design *design, const char *name,
                            enum stream_side side)
{
    const struct axis lane = lane_axis(design);

    for (const struct axis_signal *s = lane.signals; s < lane.signals + lane.count; s++)
        line(w, "%s wire [%u:0] %s_%s,", axis_direction(s, side), design->options.lanes * s->bits - 1, name,
             s->name);
}

static void emit_header(struct writer *w, const struct design *design)
{
    const unsigned lanes = design->options.lanes;

    line(w, "module %s_lanes #(", design->options.name);
    indent(w);
    line(w, "parameter OVERLAP = 0,  // 1 is faster, but keeps the order only if no lane stays silent");
    line(w, "parameter MANY_REPLIES = 0,  // 1 if a request may have more than one");
    line(w, "parameter PATIENCE = 65536,  // the silent cycles after which a lane has no reply to give");
    line(w, "parameter FIFO_BYTES = 65536  // before each lane, and again after it");
    outdent(w);
    begin_ports(w, "s_axis:m_axis");
    emit_bus_ports(w, design, "s_axis", STREAM_IN);
    blank(w);
    line(w, "// Requests to %u lanes of %u bytes, with lane 0 in each signal's lowest bits.", lanes,
         lane_bytes(design->options.bus_bytes));
    emit_lane_ports(w, design, "m_lane", STREAM_OUT);
    blank(w);
    line(w, "// Their replies.");
    emit_lane_ports(w, design, "s_lane", STREAM_IN);
    blank(w);
    emit_bus_ports(w, design, "m_axis", STREAM_OUT);
    blank(w);
    line(w, "output wire [%u:0] skipped,  // for a cycle: the lane stayed silent on a request", lanes - 1);
    line(w, "output wire [%u:0] strayed  // for a cycle: it gave a reply that no request waited for",
         lanes - 1);
    end_list(w);
}

/* From the parameters that both cores have to the ports that both have. */
static void emit_shared(struct writer *w, const struct design *design, const char *instance, const char *bus,
                        const char *lanes)
{
    const struct design_options *options = &design->options;

    line(w, ".LANES(%u),", options->lanes);
    line(w, ".BUS_BYTES(%u),", options->bus_bytes);
    line(w, ".LANE_BYTES(%u),", lane_bytes(options->bus_bytes));
    line(w, ".ID_BITS(%u),", at_least(options->id_bits, 1));
    line(w, ".DEPTH(DEPTH)");
    begin_connections(w, instance);
    connect_bus(w, design, bus, bus);
    connect_axis(w, lane_axis(design), lanes, lanes);
}

static void end_core(struct writer *w)
{
    line(w, ".allowed(allowed),");
    line(w, ".begins(begins),");
    line(w, ".feeding(feeding)");
    end_list(w);
}

static void emit_spreader(struct writer *w, const struct design *design)
{
    line(w, "hgum_spreader #(");
    indent(w);
    emit_shared(w, design, "spreader", "s_axis", "m_lane");
    if (design->options.id_bits == 0) {
        line(w, ".s_axis_tid(1'b0),");
        line(w, ".m_lane_tid(unused_lane_tid),");
    }
    end_core(w);
}

static void emit_collector(struct writer *w, const struct design *design)
{
    line(w, "hgum_collector #(");
    indent(w);
    line(w, ".OVERLAP(OVERLAP != 0),");
    line(w, ".MANY_REPLIES(MANY_REPLIES != 0),");
    line(w, ".PATIENCE(PATIENCE),");
    emit_shared(w, design, "collector", "m_axis", "s_lane");
    if (design->options.id_bits == 0) {
        line(w, ".s_lane_tid(%u'd0),", design->options.lanes);
        line(w, ".m_axis_tid(unused_tid),");
    }
    line(w, ".skipped(skipped),");
    line(w, ".strayed(strayed),");
    end_core(w);
}

void emit_lanes(struct arena *arena, struct output *output, const struct design *design)
{
    const struct design_options *options = &design->options;

    ship_lane_cores(output);

    struct writer *w =
        verilog_begin(arena, output, design, "lanes",
                      "Spreads packets over copies of a kernel, and collects their replies in order.");
    emit_header(w, design);
    indent(w);
    line(w, "localparam WORDS = (FIFO_BYTES + %u) / %u;", options->bus_bytes - 1, options->bus_bytes);
    line(w, "localparam DEPTH = WORDS > 8 ? 1 << $clog2(WORDS) : 8;");
    blank(w);
    line(w, "wire [%u:0] allowed, begins, feeding;", options->lanes - 1);
    if (options->id_bits == 0) {
        line(w, "wire [%u:0] unused_lane_tid;", options->lanes - 1);
        line(w, "wire unused_tid;");
    }
    blank(w);
    emit_spreader(w, design);
    blank(w);
    emit_collector(w, design);
    outdent(w);
    verilog_end(w);
}
