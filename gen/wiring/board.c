#include "gen/wiring/board.h"

#include <string.h>

#include "gen/link/link.h"
#include "gen/rtl/verilog.h"
#include "gen/wiring/header.h"
#include "gen/wiring/signals.h"
#include "hgum_error.h"

/* A signal of the bus between a link module and the kernel. */
struct bus_signal {
    const char *name;
    unsigned bits;
    const char *otherwise; /* its value if the kernel does not give it; NULL if the kernel must */
};

#define BUS_SIGNALS 7U

struct emitter {
    struct arena *arena;
    struct writer *w;
    const struct board *board;
    struct header header;
    struct bus_signal bus[BUS_SIGNALS];
    size_t bus_count;
};

static const char *const streams[][2] = {{"s_axis", "link_request"}, {"m_axis", "link_reply"}};

static bool has_port(const struct emitter *e, const char *stream, const struct bus_signal *signal)
{
    const char *name = arena_printf(e->arena, "%s_%s", stream, signal->name);

    for (size_t i = 0; i < e->header.ports.count; i++)
        if (strcmp(e->header.ports.items[i].name, name) == 0)
            return true;
    return e->header.has_whole_bus;
}

static bool has_needed_ports(const struct emitter *e, struct diag *diag)
{
    for (size_t side = 0; side < 2; side++) {
        for (const struct bus_signal *signal = e->bus; signal < e->bus + e->bus_count; signal++) {
            if (signal->otherwise || has_port(e, streams[side][0], signal))
                continue;
            diag_error(diag, e->board->kernel, NULL, "%s_%s is missing", streams[side][0], signal->name);
            return false;
        }
    }
    return true;
}

static void emit_parameters(const struct emitter *e)
{
    const struct header_list own = e->header.parameters;

    for (const struct header_item *item = own.items; item < own.items + own.count; item++) {
        if (strcmp(item->name, "BUS_BYTES") == 0)
            line(e->w, "%s = %u,", item->declaration, e->board->request->options.bus_bytes);
        else
            line(e->w, "%s%s,", item->declaration, item->value);
    }
    line(e->w, "parameter LINK_HAS_TLAST = 1,  // 0 if the link has no tlast, or raises it inside packets");
    line(e->w, "parameter LINK_ADDRESS = 0,  // this end's");
    if (e->board->reply->options.id_bits == 0)
        line(e->w, "parameter LINK_DESTINATION = 0,");
    line(e->w, "parameter LINK_PACKET_BYTES = 8192,  // the largest to send, with its header");
    line(e->w, "parameter LINK_FLUSH_CYCLES = 64  // of silence, after which a packet goes as it is");
}

static void emit_ports(const struct emitter *e)
{
    const struct header_list own = e->header.ports;

    for (const struct header_item *item = own.items; item < own.items + own.count; item++)
        if (!is_kernel_port(item->name))
            line(e->w, "%s,", item->declaration);
    emit_clock_ports(e->w, "s_axis:m_axis");
    emit_link_ports(e->w, e->board->request, STREAM_IN);
    emit_link_ports(e->w, e->board->reply, STREAM_OUT);
    blank(e->w);
    line(e->w, "// Each holds an error code for one cycle, and is else 0.");
    line(e->w, "output wire [%d:0] link_rx_error,", HGUM_ERROR_BITS - 1);
    line(e->w, "output wire [%d:0] link_tx_error", HGUM_ERROR_BITS - 1);
}

static void declare_streams(const struct emitter *e)
{
    for (size_t side = 0; side < 2; side++) {
        for (const struct bus_signal *signal = e->bus; signal < e->bus + e->bus_count; signal++) {
            const char *name = arena_printf(e->arena, "%s_%s", streams[side][1], signal->name);
            line(e->w, "wire [%u:0] %s;", signal->bits - 1, name);
            if (has_port(e, streams[side][0], signal))
                continue;
            if (side == 0)
                line(e->w, "wire link_unused_%s = ^%s;", signal->name, name);
            else
                line(e->w, "assign %s = %s;", name, signal->otherwise);
        }
    }
}

/* From its name on. */
static void emit_link_module(const struct emitter *e, enum stream_side link_side)
{
    const bool is_rx = link_side == STREAM_IN;
    const char *name = is_rx ? "link_rx" : "link_tx";

    line(e->w, ") %s (", name);
    indent(e->w);
    line(e->w, ".aclk(aclk),");
    line(e->w, ".aresetn(aresetn),");
    connect_link(e->w, e->board->request, link_side);
    connect_bus(e->w, e->board->request, streams[is_rx][0], streams[!is_rx][1]);
    line(e->w, ".error(%s_error)", name);
    outdent(e->w);
    line(e->w, ");");
}

static void emit_kernel(const struct emitter *e)
{
    const struct header *header = &e->header;
    const char *overrides = "";

    for (size_t i = 0; i < header->parameters.count; i++) {
        const struct header_item *item = &header->parameters.items[i];
        if (strncmp(item->declaration, "localparam", strlen("localparam")) != 0)
            overrides = arena_printf(e->arena, "%s%s.%s(%s)", overrides, *overrides ? ", " : "", item->name,
                                     item->name);
    }
    line(e->w, "%s %skernel (", e->board->kernel,
         *overrides ? arena_printf(e->arena, "#(%s) ", overrides) : "");
    indent(e->w);
    for (size_t i = 0; i < header->ports.count; i++)
        if (!is_kernel_port(header->ports.items[i].name))
            line(e->w, ".%s(%s),", header->ports.items[i].name, header->ports.items[i].name);
    for (size_t side = 0; side < 2; side++)
        for (const struct bus_signal *signal = e->bus; signal < e->bus + e->bus_count; signal++)
            if (has_port(e, streams[side][0], signal))
                line(e->w, ".%s_%s(%s_%s),", streams[side][0], signal->name, streams[side][1], signal->name);
    line(e->w, ".aclk(aclk),");
    line(e->w, ".aresetn(aresetn)");
    outdent(e->w);
    line(e->w, ");");
}

static void emit_body(const struct emitter *e)
{
    declare_streams(e);
    blank(e->w);
    line(e->w, "%s_link_rx #(", e->board->request->options.name);
    line(e->w, "    .HAS_TLAST(LINK_HAS_TLAST)");
    emit_link_module(e, STREAM_IN);
    blank(e->w);
    emit_kernel(e);
    blank(e->w);
    line(e->w, "%s_link_tx #(", e->board->reply->options.name);
    line(e->w, "    .ADDRESS(LINK_ADDRESS),");
    if (e->board->reply->options.id_bits == 0)
        line(e->w, "    .DESTINATION(LINK_DESTINATION),");
    line(e->w, "    .PACKET_BYTES(LINK_PACKET_BYTES),");
    line(e->w, "    .FLUSH_CYCLES(LINK_FLUSH_CYCLES)");
    emit_link_module(e, STREAM_OUT);
}

bool emit_board(struct arena *arena, struct output *output, const struct board *board, struct diag *diag)
{
    const struct design_options *options = &board->request->options;
    struct emitter e = {
        .arena = arena,
        .board = board,
        .bus = {{"tvalid", 1, NULL},
                {"tready", 1, NULL},
                {"tdata", 8 * options->bus_bytes, NULL},
                {"tkeep", options->bus_bytes, options->bus_bytes == 1 ? "'1" : NULL},
                {"tlast", 1, NULL},
                {"tuser", 1, "'0"},
                {"tid", options->id_bits, "'0"}},
        .bus_count = BUS_SIGNALS - (options->id_bits == 0),
    };

    if (!header_read(arena, board->files, board->kernel, &e.header, diag) || !has_needed_ports(&e, diag))
        return false;
    e.w = output_file(output, arena_printf(arena, "%s" BOARD_ENDING ".sv", board->kernel));
    comment(e.w,
            "The top for a board: the kernel between the link's receiver and transmitter. The streams carry "
            "the link's packets.\nGenerated by hgum. Do not edit.");
    line(e.w, "`default_nettype none");
    line(e.w, ANY_TIMESCALE);
    blank(e.w);
    line(e.w, "module %s" BOARD_ENDING " %s%s#(", board->kernel, e.header.imports,
         *e.header.imports ? " " : "");
    indent(e.w);
    emit_parameters(&e);
    outdent(e.w);
    line(e.w, ") (");
    indent(e.w);
    emit_ports(&e);
    outdent(e.w);
    line(e.w, ");");
    indent(e.w);
    emit_body(&e);
    outdent(e.w);
    verilog_end(e.w);
    return true;
}
