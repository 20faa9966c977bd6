/* The wrappers that make the two fixed cores into one schema's engines. */
#include <inttypes.h>

#include "gen/link/link.h"
#include "gen/rtl/rtl.h"
#include "gen/rtl/verilog.h"
#include "hgum_error.h"
#include "hgum_wire.h"

/* Each after those that it uses. */
static const char *const cores[] = {
    "hgum_above.sv",
    "hgum_add.sv",
    "hgum_mux.sv",
    "hgum_one_hot_mux.sv",
    "hgum_odd_gaps.sv",
    "hgum_priority_mux.sv",
    "hgum_gather.sv",
    "hgum_late_mux.sv",
    "hgum_rom.sv",
    "hgum_rom_pair.sv",
    "hgum_differ.sv",
    "hgum_skid.sv",
    "hgum_ram.sv",
    "hgum_byte_rotate.sv",
    "hgum_limit.sv",
    "hgum_keep_count.sv",
    "hgum_des_shift_step.sv",
    "hgum_des_shift.sv",
    "hgum_des_scale.sv",
    "hgum_des_input.sv",
    "hgum_des_window.sv",
    "hgum_des_handshake.sv",
    "hgum_des_origins.sv",
    "hgum_des_map.sv",
    "hgum_des_rest.sv",
    "hgum_des_lengths.sv",
    "hgum_des_upper.sv",
    "hgum_des_level.sv",
    "hgum_des_sweep.sv",
    "hgum_des_pick.sv",
    "hgum_des_number.sv",
    "hgum_des_fetch.sv",
    "hgum_des_from.sv",
    "hgum_des_decide.sv",
    "hgum_des_peek.sv",
    "hgum_des_stack.sv",
    "hgum_des_route.sv",
    "hgum_des_control.sv",
    "hgum_des_align.sv",
    "hgum_des_check.sv",
    "hgum_des_verdict.sv",
    "hgum_des.sv",
    "hgum_ser_token.sv",
    "hgum_ser_walk.sv",
    "hgum_ser_frames.sv",
    "hgum_ser_level.sv",
    "hgum_ser_tally.sv",
    "hgum_ser_sizes.sv",
    "hgum_ser_length.sv",
    "hgum_ser_regions.sv",
    "hgum_ser_check.sv",
    "hgum_ser_steps.sv",
    "hgum_ser_trailer.sv",
    "hgum_ser_header.sv",
    "hgum_ser_piece.sv",
    "hgum_frame_buffer.sv",
    "hgum_ser_turn.sv",
    "hgum_ser_pack.sv",
    "hgum_ser_append.sv",
    "hgum_narrow.sv",
    "hgum_widen.sv",
    "hgum_ser.sv",
};

struct wrapper {
    struct arena *arena;
    struct writer *w;
    const struct design *design;
    const struct rom *rom;
};

static bool gathers_frames(const struct rom *ser)
{
    const struct ser_entry *entries = ser->entries;

    for (size_t i = 0; i < ser->count; i++)
        if (entries[i].gathers)
            return true;
    return false;
}

static uint64_t tail_words(const struct layout *message)
{
    return message->fixed_size ? 0 : (message->tail + HGUM_COUNT_BYTES - 1) / HGUM_COUNT_BYTES + 1;
}

static void emit_list(const struct wrapper *e, const char *count_name, const char *name, unsigned bits,
                      const unsigned *values, unsigned count)
{
    line(e->w, ".%s(%u),", count_name, at_least(count, 1));
    emit_list_parameter(e->arena, e->w, name, bits, count > 0 ? values : &(unsigned){1}, at_least(count, 1));
}

static void emit_shared_parameters(const struct wrapper *e)
{
    const struct design_options *options = &e->design->options;
    const struct tree *tree = e->design->tree;
    const struct rom *rom = e->rom;

    line(e->w, ".FRAMED(FRAMED != 0),");
    line(e->w, ".LISTS(1'b%d),", e->design->schema->layout->has_frames);
    line(e->w, ".BUS_BYTES(%u),", options->bus_bytes);
    line(e->w, ".TOKEN_BYTES(%u),", options->tokens.token_bytes);
    line(e->w, ".FIELD_TOKENS(1'b%d),", options->tokens.field_tokens);
    line(e->w, ".GRAIN(%u),", rom->grain);
    line(e->w, ".TAG_BITS(%u),", tree->tag_bits);
    line(e->w, ".ID_BITS(%u),", at_least(options->id_bits, 1));
    line(e->w, ".ADDR_BITS(%u),", rom->addr_bits);
    emit_list(e, "LEVELS", "LEVEL_BITS", 8, rom->level_bits, rom->levels);
    if (tree->odd_count > 0)
        emit_list(e, "ODDS", "ODD_ALIGNS", 8, tree->odd_aligns, tree->odd_count);
    line(e->w, ".VECTOR_BITS(%u),", rom->vector_bits);
    line(e->w, ".BOUND_BITS(%u),", rom->bound_bits);
    line(e->w, ".VERSION(%d)", HGUM_ROM_VERSION);
}

static struct wrapper begin_wrapper(struct arena *arena, struct output *output, const struct design *design,
                                    enum engine engine)
{
    const bool des = engine == ENGINE_DES;
    const char *suffix = des ? "des" : "ser";
    const struct rom *rom = des ? design->des : design->ser;
    const struct axis bus = bus_axis(design->options.bus_bytes, design->options.id_bits);
    struct writer *w = verilog_begin(arena, output, design, suffix,
                                     des ? "The deserializer: packets in, tokens out."
                                         : "The serializer: tokens in, packets out.");

    line(w, "module %s_%s #(", design->options.name, suffix);
    line(w, "    parameter FRAMED = 0%s // 0 %s, 1 framed", des ? " " : ", ",
         des ? "reads prefix" : "writes suffix");
    if (!des)
        line(w,
             "    parameter CODED_ERRORS = 0  // for %s_sender: a token with the error flag holds its code",
             design->options.name);
    begin_ports(w, des ? "s_axis:m_tok" : "s_tok:m_axis");
    emit_axis_ports(w, des ? bus : token_axis(design), des ? "s_axis" : "s_tok", STREAM_IN);
    blank(w);
    emit_axis_ports(w, des ? token_axis(design) : bus, des ? "m_tok" : "m_axis", STREAM_OUT);
    blank(w);
    if (!des)
        line(w, "output wire [%u:0] buffer_fill,", bits_for(design->buffer_depth - 1) - 1);
    line(w, "output wire [%d:0] error,", HGUM_ERROR_BITS - 1);
    line(w, "output wire [%u:0] rom_addr", rom->addr_bits - 1);
    end_list(w);
    indent(w);
    line(w, "/* verilator lint_off UNUSEDPARAM */");
    line(w, "localparam [31:0] FINGERPRINT = 32'h%08" PRIx32 ";", design->schema->fingerprint);
    line(w, "/* verilator lint_on UNUSEDPARAM */");
    blank(w);
    emit_rom(arena, w, rom);
    blank(w);
    if (design->options.id_bits == 0)
        line(w, "wire unused_tid;");
    return (struct wrapper){arena, w, design, rom};
}

static void begin_core(const struct wrapper *e)
{
    emit_shared_parameters(e);
    begin_connections(e->w, "core");
}

static void end_wrapper(const struct wrapper *e, const char *in, const char *out)
{
    if (e->design->options.id_bits == 0) {
        line(e->w, ".%s_tid(1'b0),", in);
        line(e->w, ".%s_tid(unused_tid),", out);
    }
    line(e->w, ".error(error),");
    line(e->w, ".rom_read(rom_read),");
    line(e->w, ".rom_next(rom_next),");
    line(e->w, ".rom_addr(rom_addr),");
    line(e->w, ".rom_entry(rom_entry)");
    end_list(e->w);
    outdent(e->w);
    verilog_end(e->w);
}

void emit_repack(struct writer *w, const struct design *design)
{
    const struct design_options *options = &design->options;

    line(w, "wire full_tvalid, full_tready, full_tlast, full_tuser;");
    line(w, "wire [%u:0] full_tdata;", 8 * options->bus_bytes - 1);
    line(w, "wire [%u:0] full_tkeep;", options->bus_bytes - 1);
    if (options->id_bits > 0)
        line(w, "wire [%u:0] full_tid;", options->id_bits - 1);
    else
        line(w, "wire unused_full_tid;");
    blank(w);
    line(w, "hgum_repack #(.BUS_BYTES(%u), .ID_BITS(%u)) repack (", options->bus_bytes,
         at_least(options->id_bits, 1));
    indent(w);
    connect_bus(w, design, "s_axis", "s_axis");
    connect_bus(w, design, "m_axis", "full");
    if (options->id_bits == 0) {
        line(w, ".s_axis_tid(1'b0),");
        line(w, ".m_axis_tid(unused_full_tid),");
    }
    line(w, ".aclk(aclk),");
    line(w, ".aresetn(aresetn)");
    end_list(w);
    blank(w);
}

static void emit_des(struct arena *arena, struct output *output, const struct design *design)
{
    const struct wrapper e = begin_wrapper(arena, output, design, ENGINE_DES);

    if (design->options.partial_beats)
        emit_repack(e.w, design);
    line(e.w, "hgum_des #(");
    indent(e.w);
    emit_des_parameters(arena, e.w, design);
    begin_core(&e);
    connect_bus(e.w, design, "s_axis", design->options.partial_beats ? "full" : "s_axis");
    connect_tokens(e.w, design, "m_tok", "m_tok");
    line(e.w, ".rom_other(rom_other),");
    line(e.w, ".rom_takes_other(rom_takes_other),");
    end_wrapper(&e, "s_axis", "m_tok");
}

static void emit_one_wire_parameters(const struct wrapper *e)
{
    const struct ser_tables *tables = &e->rom->ser;

    line(e->w, ".ONE_WIRE(1'b1),");
    line(e->w, ".MAY_BE_EMPTY(1'b%d),", e->design->schema->layout->size == 0);
    line(e->w, ".SURPLUS_WORDS(32'd%" PRIu64 "),", tables->end_padding / HGUM_COUNT_BYTES + 1);
    line(e->w, ".ORIGINS(%u),", at_least(tables->origins, 1));
    line(e->w, ".ALIGN_BITS(%u),", at_least(tables->align_bits, 1));
    emit_list(e, "LENGTHS", "LENGTH_BITS", 8, tables->length_bits, tables->lengths);
}

static void emit_suffix_parameters(const struct wrapper *e)
{
    const struct ser_tables *tables = &e->rom->ser;

    line(e->w, ".TAIL_WORDS(32'd%" PRIu64 "),", tail_words(e->design->schema->layout));
    line(e->w, ".TRAILER_BYTES(%u),", at_least(tables->trailer_bytes, 1));
    line(e->w, ".APPENDS(1'b%d),", tables->appends);
}

static void emit_ser(struct arena *arena, struct output *output, const struct design *design)
{
    const struct wrapper e = begin_wrapper(arena, output, design, ENGINE_SER);

    emit_ser_numbers(arena, e.w, e.rom);
    line(e.w, "hgum_ser #(");
    indent(e.w);
    line(e.w, ".CODED_ERRORS(CODED_ERRORS != 0),");
    emit_list(&e, "SIZE_SLOTS", "SIZES", 16, e.rom->ser.sizes, e.rom->ser.size_count);
    line(e.w, ".GATHERS(1'b%d),", gathers_frames(e.rom));
    line(e.w, ".BUFFER_DEPTH(%u),", design->buffer_depth);
    line(e.w, ".COUNT_SLOTS(%u),", at_least(e.rom->ser.counts.count, 1));
    line(e.w, ".CHOICE_SLOTS(%u),", at_least(e.rom->ser.choices.count, 1));
    if (design->schema->one_wire)
        emit_one_wire_parameters(&e);
    else
        emit_suffix_parameters(&e);
    begin_core(&e);
    connect_tokens(e.w, design, "s_tok", "s_tok");
    connect_bus(e.w, design, "m_axis", "m_axis");
    line(e.w, ".buffer_fill(buffer_fill),");
    line(e.w, ".counts(counts),");
    line(e.w, ".arms(arms),");
    end_wrapper(&e, "s_tok", "m_axis");
}

void ship_engine_cores(struct output *output)
{
    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++)
        output_ship(output, cores[i]);
}

void emit_engines(struct arena *arena, struct output *output, const struct design *design)
{
    ship_engine_cores(output);
    if (design->options.partial_beats)
        ship_repack(output);
    emit_des(arena, output, design);
    emit_ser(arena, output, design);
}
