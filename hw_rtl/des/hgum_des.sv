// The deserializer: packets in, tokens out. It knows no schema; a generated wrapper gives it a ROM, the ROM's tables
// and sizes. A list in a parameter has its first row in the lowest bits.
//
// docs/architecture.md has a picture of the stages. The skid buffer's registered ready, `go`, stalls them all.
`ifndef HGUM_DES_SV
`define HGUM_DES_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des #(
    parameter int VERSION = hgum_pkg::VERSION,  // of the wrapper
    parameter bit FRAMED = 0,  // reads framed, not prefix
    parameter bit LISTS = 1,  // the schema has any
    parameter bit ONE_WIRE = 0,  // the schema has "$wire"
    parameter bit PADDING = 0,  // bytes may follow a message
    parameter int BUS_BYTES = 16,  // of a beat
    parameter int TOKEN_BYTES = 16,  // of a token, and so of the words inside
    parameter bit FIELD_TOKENS = 0,  // a Fixed's start shows its count
    parameter int TAG_BITS = 4,  // of tdest
    parameter int ID_BITS = 1,  // of tid, which goes from a packet to its tokens

    // The ROM
    parameter int ADDR_BITS = 4,
    parameter bit LATE_FETCH = 0,  // see hgum_des_route
    parameter bit LATE_END = 1,  // see hgum_des_control
    parameter [2**ADDR_BITS-1:0] VACANT = 0,  // that column, which is needed before its entry is read
    parameter bit STARTS_BARE = 0,  // the first entry takes no bytes
    parameter int GRAIN = 1,  // every step starts at a multiple of this
    parameter int WIDEST = 16,  // bytes that a step shows or reads; at least a count's

    // The tables of hgum_rom.h
    parameter int PLACES = 1,
    parameter [8*PLACES-1:0] OFFSETS = 0,
    parameter [8*PLACES-1:0] WIDTHS = 4,
    parameter [PLACES-1:0] BIG_ENDIAN = 0,
    parameter int SHAPES = 1,
    parameter [16*SHAPES-1:0] SIZES = 1,
    parameter [16*SHAPES-1:0] LANES = 16,
    parameter [2*SHAPES-1:0] COUNTINGS = 0,
    parameter int ARMS = 1,
    parameter [32*ARMS-1:0] SELECTORS = 0,
    parameter [16*ARMS-1:0] MAPS = 1,
    parameter [8*ARMS-1:0] VARIANTS = 1,
    parameter int MAP_BITS = 1,

    // What entries read at each place: see hgum_des_peek
    parameter [PLACES-1:0] HEADERS = 0,
    parameter [PLACES-1:0] OPENING = {PLACES{1'b1}},
    parameter [PLACES-1:0] SWEEPING = {PLACES{1'b1}},
    parameter [PLACES-1:0] SELECTING = {PLACES{1'b1}},
    parameter int SELECTOR_BITS = 8,

    // The counters, and the bits of each
    parameter int LEVELS = 1,  // of containers whose elements have entries
    parameter [8*LEVELS-1:0] LEVEL_BITS = 8'(hgum_pkg::COUNT_BITS),
    parameter [LEVELS-1:0] FIXED_LEVELS = 0,  // those that some Fixed opens
    parameter int VECTOR_BITS = hgum_pkg::COUNT_BITS,  // of a sweep's count
    parameter int LENGTHS = 1,  // of nested Sizeds
    parameter [8*LENGTHS-1:0] LENGTH_BITS = 8'd16,
    parameter int ORIGINS = 1,  // see hgum_des_origins
    parameter int ODDS = 1,  // see hgum_odd_gaps
    parameter [8*ODDS-1:0] ODD_ALIGNS = 0,  // 0 if the schema has none
    parameter int PADDING_BITS = 0,  // hold the most padding; 0 if the schema has none to skip
    parameter int SUMS = 0,  // one more than the depth of the deepest List or Rest that has a bound
    parameter int BOUND_BITS = 0,  // hold every limit

    parameter int USER_BITS = hgum_pkg::TUSER_COUNT + $clog2(TOKEN_BYTES) + 1
) (
    input wire aclk,
    input wire aresetn,

    // The streams: see docs/ports.md and docs/tokens.md
    input  wire                    s_axis_tvalid,
    output logic                   s_axis_tready,
    input  wire  [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire  [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,
    input  wire                    s_axis_tuser,
    input  wire  [    ID_BITS-1:0] s_axis_tid,

    output logic                     m_tok_tvalid,
    input  wire                      m_tok_tready,
    output logic [8*TOKEN_BYTES-1:0] m_tok_tdata,
    output logic                     m_tok_tlast,
    output logic [     TAG_BITS-1:0] m_tok_tdest,
    output logic [    USER_BITS-1:0] m_tok_tuser,
    output logic [      ID_BITS-1:0] m_tok_tid,

    output logic [hgum_pkg::ERROR_BITS-1:0] error,  // a bad message's code, for one cycle

    // With `rom_read`, `rom_entry` is to be that at `rom_next` from the next cycle on. With LATE_FETCH, it may be
    // told to take that at `rom_other` instead.
    output logic                 rom_read,
    output logic [ADDR_BITS-1:0] rom_next,
    output logic [ADDR_BITS-1:0] rom_other,
    output logic                 rom_takes_other,
    output logic [ADDR_BITS-1:0] rom_addr,         // where the walk stands
    input wire hgum_des_entry_t  rom_entry
);
  localparam int BYTES = TOKEN_BYTES;
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int FINE_BITS = LANE_BITS == 2 ? 1 : LANE_BITS > 6 ? LANE_BITS - 4 : LANE_BITS - 2;
  localparam int PLACE_BITS = PLACES > 1 ? $clog2(PLACES) : 1;
  localparam bit FRAMES = FRAMED && LISTS;
  localparam bit EAGER = FRAMES && BUS_BYTES < BYTES;
  // The low bits of a count must outlast three full steps: see hgum_des_upper.
  localparam int LOW_BYTES = BYTES > 64 ? 2 : 1;
  localparam [PLACES-1:0] FRAME_HEADERS = FRAMES ? HEADERS : '0;
  // Filler has any length, and is skipped as a sweep of one more shape.
  localparam int STEP_GRAIN = FRAMES ? 1 : GRAIN;
  localparam int SWEEP_SHAPES = FRAMES ? SHAPES + 1 : SHAPES;
  localparam int SWEEP_BITS =
      FRAMES && VECTOR_BITS < hgum_pkg::FRAME_COUNT_BITS ? hgum_pkg::FRAME_COUNT_BITS : VECTOR_BITS;
  localparam bit HAS_NUL = (COUNTINGS & {SHAPES{hgum_pkg::COUNTS_NUL}}) != '0;
  localparam [16*SHAPES+15:0] SWEEP_SIZES = {16'd1, SIZES}, SWEEP_LANES = {16'(BYTES), LANES};
  localparam [2*SHAPES+1:0] SWEEP_COUNTINGS = {hgum_pkg::COUNTS_ELEMENTS, COUNTINGS};

  generate
    if (VERSION != hgum_pkg::VERSION) begin : g_mismatch
      hgum_wrapper_and_cores_are_from_different_versions_run_hgum_gen_again mismatch ();
    end
  endgenerate

  wire clk = aclk, rst_n = aresetn;
  logic go;

  logic in_valid, in_ready, in_empty, in_open, in_last, in_bad, in_ragged;
  logic [8*BYTES-1:0] in_data;
  logic [BYTES-1:0] in_nonzero, in_many;
  logic [LANE_BITS-1:0] in_top;
  logic [ID_BITS-1:0] in_id;

  hgum_des_input #(
      .BUS_BYTES(BUS_BYTES),
      .BYTES(BYTES),
      .ID_BITS(ID_BITS),
      .EAGER(EAGER)
  ) bus (
      .clk,
      .rst_n,
      .s_axis_tvalid,
      .s_axis_tready,
      .s_axis_tdata,
      .s_axis_tkeep,
      .s_axis_tlast,
      .s_axis_tuser,
      .s_axis_tid,
      .valid(in_valid),
      .ready(in_ready),
      .data(in_data),
      .nonzero(in_nonzero),
      .many(in_many),
      .top(in_top),
      .empty(in_empty),
      .open(in_open),
      .last(in_last),
      .bad(in_bad),
      .ragged(in_ragged),
      .id(in_id)
  );

  logic word_empty, word_open, word_last, word_grew, word_bad, word_ragged;
  logic [8*BYTES-1:0] word_data;
  logic [BYTES-1:0] word_nonzero, word_many;
  logic [LANE_BITS-1:0] word_top, from, data_from, to;
  logic [ID_BITS-1:0] word_id;
  logic asks, at_start, crosses, fire, cut, takes_word, present, end_is_known, has_more;

  hgum_des_window #(
      .BUS_BYTES(BUS_BYTES),
      .BYTES(BYTES),
      .ID_BITS(ID_BITS),
      .STARTS_BARE(STARTS_BARE),
      .EAGER(EAGER)
  ) words (
      .*
  );

  logic at_entry, leading, sweeping, sweep_full_crosses, sweep_huge;
  logic [LANE_BITS:0] entry_bytes, lead_bytes, sweep_room;
  logic [8*LOW_BYTES-1:0] sweep_low;

  hgum_des_handshake #(
      .LANE_BITS(LANE_BITS),
      .GRAIN_BITS($clog2(STEP_GRAIN)),
      .LOW_BITS(8 * LOW_BYTES),
      .ROOM_BITS(SWEEP_BITS == 0 ? 0 : HAS_NUL ? LANE_BITS + 1 : LANE_BITS),
      .LEADS(PADDING_BITS > 0),
      .EAGER(EAGER)
  ) handshake (
      .*
  );

  logic [8*(WIDEST+2**FINE_BITS-1)-1:0] coarse;
  logic [8*WIDEST-1:0] data_1;

  hgum_des_align #(
      .BYTES(BYTES),
      .WIDEST(WIDEST),
      .GRAIN(STEP_GRAIN),
      .FINE_BITS(FINE_BITS)
  ) align (
      .clk,
      .go,
      .window({in_data, word_data}),
      .from(data_from),
      .coarse,
      .data_1
  );

  logic [4:0] peek_few;
  logic [8*LOW_BYTES-1:0] peek_low;
  logic [SELECTOR_BITS-1:0] peek_selector;
  logic peek_nonzero, peek_big, peek_filler;

  hgum_des_peek #(
      .BYTES(BYTES),
      .WIDEST(WIDEST),
      .GRAIN(STEP_GRAIN),
      .FINE_BITS(FINE_BITS),
      .LOW_BYTES(LOW_BYTES),
      .SELECTOR_BITS(SELECTOR_BITS),
      .PLACES(PLACES),
      .OFFSETS(OFFSETS),
      .WIDTHS(WIDTHS),
      .BIG_ENDIAN(BIG_ENDIAN),
      .HEADERS(FRAME_HEADERS),
      .OPENING(OPENING),
      .SWEEPING(SWEEPING | FRAME_HEADERS),  // any header may be filler's
      .SELECTING(SELECTING)
  ) peek (
      .from,
      .place(PLACE_BITS'(rom_entry.place)),
      .is_list(rom_entry.list),
      .coarse,
      .window({in_data, word_data}),
      .window_nonzero({in_nonzero, word_nonzero}),
      .window_many({in_many, word_many}),
      .nonzero(peek_nonzero),
      .few(peek_few),
      .low(peek_low),
      .big(peek_big),
      .selector(peek_selector),
      .filler(peek_filler)
  );

  hgum_des_entry_t entry_1;
  logic valid_1, own_1, sweep_1, header_1, final_1, crossed_1, cut_1, last_1, unsure_1;
  logic nonzero_1, many_1, big_1, filler_1;
  logic [LANE_BITS:0] lanes_1, bytes_1;
  logic [LANE_BITS-1:0] from_1, to_1;
  logic valid_2;
  logic [LEVELS:0] count_for;
  logic [hgum_pkg::COUNT_BITS-1:0] count, left;

  hgum_des_control #(
      .FRAMED(FRAMES),
      .BYTES(BYTES),
      .FINE_BITS(FINE_BITS),
      .GRAIN(STEP_GRAIN),
      .LATE_FETCH(LATE_FETCH),
      .LATE_END(LATE_END),
      .ADDR_BITS(ADDR_BITS),
      .VACANT(VACANT),
      .LOW_BITS(8 * LOW_BYTES),
      .SELECTOR_BITS(SELECTOR_BITS),
      .LEVELS(LEVELS),
      .FIXED_LEVELS(FIXED_LEVELS),
      .LEVEL_BITS(LEVEL_BITS),
      .SWEEP_BITS(SWEEP_BITS),
      .SHAPES(SWEEP_SHAPES),
      .SIZES(SWEEP_SIZES[16*SWEEP_SHAPES-1:0]),
      .LANES(SWEEP_LANES[16*SWEEP_SHAPES-1:0]),
      .COUNTINGS(SWEEP_COUNTINGS[2*SWEEP_SHAPES-1:0]),
      .ARMS(ARMS),
      .SELECTORS(SELECTORS),
      .MAPS(MAPS),
      .VARIANTS(VARIANTS),
      .MAP_BITS(MAP_BITS),
      .ORIGINS(ORIGINS),
      .ODDS(ODDS),
      .ODD_ALIGNS(ODD_ALIGNS),
      .PADDING_BITS(PADDING_BITS)
  ) control (
      .*,
      .entry(rom_entry)
  );

  logic tok_valid, tok_last;
  logic [8*BYTES-1:0] tok_data;
  logic [TAG_BITS-1:0] tok_tag;
  logic [USER_BITS-1:0] tok_user;
  logic [ID_BITS-1:0] tok_id;

  hgum_des_verdict #(
      .FRAMED(FRAMES),
      .PADDING(PADDING),
      .FIELD_TOKENS(FIELD_TOKENS),
      .BYTES(BYTES),
      .WIDEST(WIDEST),
      .TAG_BITS(TAG_BITS),
      .ID_BITS(ID_BITS),
      .LEVELS(LEVELS),
      .PLACES(PLACES),
      .OFFSETS(OFFSETS),
      .WIDTHS(WIDTHS),
      .BIG_ENDIAN(BIG_ENDIAN),
      .ONE_WIRE(ONE_WIRE),
      .BOUND_BITS(BOUND_BITS),
      .SUMS(SUMS),
      .SHAPES(SHAPES),
      .SIZES(SIZES),
      .COUNTINGS(COUNTINGS),
      .LENGTHS(LENGTHS),
      .LENGTH_BITS(LENGTH_BITS)
  ) verdict (
      .*,
      .measures(LENGTHS'(rom_entry.measures)),
      .valid(tok_valid),
      .data(tok_data),
      .last(tok_last),
      .tag(tok_tag),
      .user(tok_user),
      .id(tok_id)
  );

  hgum_skid #(
      .WIDTH(8 * BYTES + 1 + TAG_BITS + USER_BITS + ID_BITS)
  ) skid (
      .clk,
      .rst_n,
      .in_valid (tok_valid),
      .in_ready (go),
      .in_data  ({tok_data, tok_last, tok_tag, tok_user, tok_id}),
      .out_valid(m_tok_tvalid),
      .out_ready(m_tok_tready),
      .out_data ({m_tok_tdata, m_tok_tlast, m_tok_tdest, m_tok_tuser, m_tok_tid})
  );
endmodule

`default_nettype wire
`endif
