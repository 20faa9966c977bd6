#include "gen/link/link.h"

#include <inttypes.h>

#include "gen/text/names.h"
#include "hgum_error.h"

#define ADDRESS_BITS 8U
#define PACKET_SIZE_BITS 16U

static const char *const shared_cores[] = {"hgum_skid.sv", "hgum_keep_count.sv", "hgum_beat_out.sv", NULL};

/* Each after those that it uses. */
static const char *const link_cores[] = {
    "hgum_ram.sv",        "hgum_fifo.sv",    "hgum_link_pkg.sv",   "hgum_link_table.sv", "hgum_link_cut.sv",
    "hgum_link_noise.sv", "hgum_link_tx.sv", "hgum_link_parse.sv", "hgum_link_rx.sv",    NULL};

static const char *const library[] = {"hgum_bytes.h",
                                      "hgum_error.h",
                                      "hgum_packet.h",
                                      "hgum_packet.c",
                                      "hgum_packet_reader.c",
                                      "hgum_link.h",
                                      "hgum_link_private.h",
                                      "hgum_link.c",
                                      "hgum_link_address.c",
                                      "hgum_link_backlog.c",
                                      "hgum_link_datagrams.c",
                                      "hgum_link_device.c",
                                      "hgum_link_receive.c",
                                      "hgum_link_send.c",
                                      "hgum_link_udp.c",
                                      "hgum_link_wait.c",
                                      NULL};

static void ship_all(struct output *output, const char *const *names)
{
    for (; *names != NULL; names++)
        output_ship(output, *names);
}

void ship_repack(struct output *output)
{
    ship_all(output, shared_cores);
    output_ship(output, "hgum_byte_rotate.sv");
    output_ship(output, "hgum_repack.sv");
}

void ship_link_cores(struct output *output)
{
    ship_all(output, shared_cores);
    ship_all(output, link_cores);
}

static struct axis link_axis(const struct design *design, enum stream_side side)
{
    struct axis axis = plain_axis(design->options.bus_bytes, true);

    if (side == STREAM_OUT) {
        axis_add(&axis, "tuser", PACKET_SIZE_BITS);
        axis_add(&axis, "tid", ADDRESS_BITS);
        axis_add(&axis, "tdest", ADDRESS_BITS);
    }
    return axis;
}

void emit_link_ports(struct writer *w, const struct design *design, enum stream_side side)
{
    emit_axis_ports(w, link_axis(design, side), side == STREAM_IN ? "s_axis" : "m_axis", side);
}

void connect_link(struct writer *w, const struct design *design, enum stream_side side)
{
    const char *link = side == STREAM_IN ? "s_axis" : "m_axis";

    connect_axis(w, link_axis(design, side), link, link);
}

static void begin_core(struct writer *w, const struct design *design, const char *core)
{
    line(w, "%s #(", core);
    indent(w);
    line(w, ".BUS_BYTES(%u),", design->options.bus_bytes);
    line(w, ".FINGERPRINT(32'h%08" PRIx32 "),", design->schema->fingerprint);
}

/* `id` is the tid on the engine's side, at the core's width. */
static void end_core(struct writer *w, const struct design *design, enum stream_side link_side,
                     const char *id)
{
    const char *engine = link_side == STREAM_IN ? "m_axis" : "s_axis";

    begin_connections(w, "core");
    connect_link(w, design, link_side);
    connect_axis(w, bus_axis(design->options.bus_bytes, 0), engine, engine);
    line(w, ".%s_tid(%s),", engine, id);
    line(w, ".error(error)");
    end_list(w);
    outdent(w);
    verilog_end(w);
}

/* It names a module that does not exist, so that every tool stops there. A comparison would make Verilator
 * warn of a sized value. */
static void emit_destination_check(struct writer *w)
{
    line(w, "generate");
    line(w, "    if (|(DESTINATION >> %u)) begin : bad_destination", ADDRESS_BITS);
    line(w, "        DESTINATION_must_be_from_0_to_255 stop ();");
    line(w, "    end");
    line(w, "endgenerate");
    blank(w);
}

static void emit_transmitter(struct arena *arena, struct output *output, const struct design *design)
{
    const unsigned id_bits = design->options.id_bits;
    struct writer *w = verilog_begin(arena, output, design, "link_tx",
                                     "The link's transmitter: a serializer's messages in, packets out.");

    line(w, "module %s_link_tx #(", design->options.name);
    indent(w);
    line(w, "parameter ADDRESS = 0,  // this end's");
    if (id_bits == 0)
        line(w, "parameter DESTINATION = 0,");
    line(w, "parameter PACKET_BYTES = 8192,  // the largest, with its header");
    line(w, "parameter FLUSH_CYCLES = 64  // of silence, after which a packet goes as it is");
    outdent(w);
    begin_ports(w, "s_axis:m_axis");
    emit_bus_ports(w, design, "s_axis", STREAM_IN);
    blank(w);
    line(w, "// tuser is the packet's size in bytes; tid and tdest are its source and destination.");
    emit_link_ports(w, design, STREAM_OUT);
    blank(w);
    line(w, "output wire [%d:0] error", HGUM_ERROR_BITS - 1);
    end_list(w);
    indent(w);
    if (id_bits == 0)
        emit_destination_check(w);
    if (id_bits > ADDRESS_BITS)
        line(w, "wire unused_tid = ^s_axis_tid[%u:%u];", id_bits - 1, ADDRESS_BITS);
    begin_core(w, design, "hgum_link_tx");
    line(w, ".PEER_BITS(%u),", id_bits == 0 ? 1 : ADDRESS_BITS);
    line(w, ".ADDRESS(ADDRESS),");
    line(w, ".PACKET_BYTES(PACKET_BYTES),");
    line(w, ".FLUSH_CYCLES(FLUSH_CYCLES)");
    end_core(w, design, STREAM_OUT, id_bits == 0 ? "DESTINATION[7:0]" : "s_axis_tid[7:0]");
}

static void emit_receiver_id(struct writer *w, unsigned id_bits)
{
    line(w, "wire [15:0] addresses;  // the destination above the source");
    if (id_bits < 2 * ADDRESS_BITS)
        line(w, "wire unused_addresses = ^addresses[15:%u];", id_bits);
    if (id_bits > 2 * ADDRESS_BITS)
        line(w, "assign m_axis_tid = {%u'd0, addresses};", id_bits - 2 * ADDRESS_BITS);
    else if (id_bits > 0)
        line(w, "assign m_axis_tid = addresses[%u:0];", id_bits - 1);
    blank(w);
}

static void emit_receiver(struct arena *arena, struct output *output, const struct design *design)
{
    struct writer *w = verilog_begin(arena, output, design, "link_rx",
                                     "The link's receiver: packets in, messages for a deserializer out.");

    line(w, "module %s_link_rx #(", design->options.name);
    line(w, "    parameter HAS_TLAST = 1  // 0 if the link has no tlast, or raises it inside packets");
    begin_ports(w, "s_axis:m_axis");
    line(w, "// Tie tkeep high if the link has none.");
    emit_link_ports(w, design, STREAM_IN);
    blank(w);
    emit_bus_ports(w, design, "m_axis", STREAM_OUT);
    blank(w);
    line(w, "output wire [%d:0] error", HGUM_ERROR_BITS - 1);
    end_list(w);
    indent(w);
    emit_receiver_id(w, design->options.id_bits);
    begin_core(w, design, "hgum_link_rx");
    line(w, ".HAS_TLAST(HAS_TLAST != 0)");
    end_core(w, design, STREAM_IN, "addresses");
}

static void emit_setter(struct writer *w, const struct design *design, const char *verb)
{
    line(w, "static inline void %s_link_%ss(hgum_link_config *config)", design->options.name, verb);
    line(w, "{");
    line(w, "    config->%s_fingerprint = 0x%08" PRIx32 "U;", verb, design->schema->fingerprint);
    line(w, "    config->word_bytes = %u;", design->options.bus_bytes);
    line(w, "}");
    blank(w);
}

static void emit_header(struct arena *arena, struct output *output, const struct design *design)
{
    const char *guard = arena_printf(arena, "HGUM_LINK_FOR_%s_H", design->options.name);
    struct writer *w = output_file(output, arena_printf(arena, "%s_link.h", design->options.name));

    emit_banner(arena, w, design,
                "Sets a link up to send or to receive this message, on the hardware's bus.");
    line(w, "#ifndef %s", guard);
    line(w, "#define %s", guard);
    blank(w);
    line(w, "#include \"hgum_link.h\"");
    blank(w);
    line(w, "/* The wire on which a kernel sends this message to a host. */");
    line(w, "#define %s_LINK_KERNEL_WIRE %s", name_upper(arena, design->options.name),
         design->schema->one_wire ? "HGUM_PREFIX" : "HGUM_SUFFIX");
    blank(w);
    emit_setter(w, design, "send");
    emit_setter(w, design, "receive");
    line(w, "#endif");
}

void emit_link(struct arena *arena, struct output *output, const struct design *design, struct diag *diag)
{
    const unsigned id_bits = design->options.id_bits;

    if (id_bits > 0 && id_bits < ADDRESS_BITS) {
        diag_error(diag, "--id-bits", NULL, "%u bits cannot hold a link's address; give %u or more, or none",
                   id_bits, ADDRESS_BITS);
        return;
    }
    ship_link_cores(output);
    ship_all(output, library);
    emit_transmitter(arena, output, design);
    emit_receiver(arena, output, design);
    emit_header(arena, output, design);
}
