// Turns steps into tokens, and decides whether their message is good.
//
// From a message's first fault on, its tokens are dropped, and its last one is replaced by the error. So that the
// last token can carry the verdict, it waits in two places. In stage 3, a token stays while only silent steps follow
// that may end the message. In stage 2, the last step stays until the packet has ended; nothing is behind it then,
// since the next message cannot start.
`ifndef HGUM_DES_VERDICT_SV
`define HGUM_DES_VERDICT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des_verdict #(
    parameter bit FRAMED = 0,  // Lists have frame headers
    parameter bit PADDING = 0,  // bytes may follow a message
    parameter bit FIELD_TOKENS = 0,  // a Fixed's start shows its count
    parameter int BYTES = 16,  // of a word and of a token
    parameter int WIDEST = 16,  // bytes that a step shows or reads
    parameter int TAG_BITS = 4,  // of tdest
    parameter int ID_BITS = 1,  // of tid
    parameter int LEVELS = 1,  // of the stack
    parameter int PLACES = 1,  // see hgum_des_number
    parameter [8*PLACES-1:0] OFFSETS = 0,
    parameter [8*PLACES-1:0] WIDTHS = 4,
    parameter [PLACES-1:0] BIG_ENDIAN = 0,
    parameter bit ONE_WIRE = 0,  // see hgum_des_check
    parameter int BOUND_BITS = 0,
    parameter int SUMS = 0,
    parameter int SHAPES = 1,  // see hgum_des_rest
    parameter [16*SHAPES-1:0] SIZES = 1,
    parameter [2*SHAPES-1:0] COUNTINGS = 0,
    parameter int LENGTHS = 1,  // see hgum_des_lengths
    parameter [8*LENGTHS-1:0] LENGTH_BITS = 8'd16,
    parameter int USER_BITS = hgum_pkg::TUSER_COUNT + $clog2(BYTES) + 1
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // every stage moves

    // Stage 1: a step, in the cycle after it fired. hgum_des_control says what each signal means.
    input wire                     valid_1,
    input wire hgum_des_entry_t    entry_1,
    input wire                     own_1,
    input wire                     sweep_1,
    input wire                     header_1,
    input wire                     final_1,
    input wire [  $clog2(BYTES):0] lanes_1,
    input wire [  $clog2(BYTES):0] bytes_1,
    input wire [$clog2(BYTES)-1:0] from_1,
    input wire [$clog2(BYTES)-1:0] to_1,
    input wire                     crossed_1,
    input wire                     cut_1,
    input wire                     last_1,
    input wire                     unsure_1,
    input wire                     nonzero_1,
    input wire                     many_1,
    input wire                     big_1,
    input wire                     filler_1,
    input wire [     8*WIDEST-1:0] data_1,  // see hgum_des_align

    // The word in which that step ended: see hgum_des_window
    input wire [$clog2(BYTES)-1:0] word_top,
    input wire                     word_empty,
    input wire                     word_grew,
    input wire                     word_last,
    input wire                     word_bad,
    input wire                     word_ragged,
    input wire [      ID_BITS-1:0] word_id,

    // Stage 2
    output logic valid_2,

    // Back to the walk
    input  wire  [             LENGTHS-1:0] measures,   // one-hot, or 0
    output logic [hgum_pkg::COUNT_BITS-1:0] left,       // of that length
    output logic [                LEVELS:0] count_for,  // the levels, and above them the sweep, that wait for `count`
    output logic [hgum_pkg::COUNT_BITS-1:0] count,

    // Stage 3: the token
    output logic                            valid,
    output logic [             8*BYTES-1:0] data,
    output logic                            last,
    output logic [            TAG_BITS-1:0] tag,
    output logic [           USER_BITS-1:0] user,
    output logic [             ID_BITS-1:0] id,
    output logic [hgum_pkg::ERROR_BITS-1:0] error   // for one cycle
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int SIZE_BITS = LANE_BITS + 1;
  localparam int PLACE_BITS = PLACES > 1 ? $clog2(PLACES) : 1;
  localparam int SHAPE_BITS = SHAPES > 1 ? $clog2(SHAPES) : 1;

  // Stage 1: the step against the packet's end

  logic past_top_1;
  logic drained_q;  // an endless sweep has taken the packet's last byte, and gone past it

  hgum_above #(.BITS(LANE_BITS)) compare (.a(to_1), .b(word_top), .above(past_top_1));

  wire passes_end_1 = cut_1 || word_empty || past_top_1;
  wire endless_1 = sweep_1 && entry_1.probes;
  wire is_bound_1 = !endless_1 && !drained_q;

  // An endless sweep's steps are full, so the last are cut down to the bytes that the packet had.
  wire [SIZE_BITS:0] end_1 = {1'b0, crossed_1 && !cut_1, word_top} - (SIZE_BITS + 1)'(word_empty);
  wire [SIZE_BITS:0] had_1 = end_1 - (SIZE_BITS + 1)'(from_1);
  wire [SIZE_BITS-1:0] taken_1 = !(endless_1 && passes_end_1) ? bytes_1 : had_1[SIZE_BITS] ? '0 : had_1[SIZE_BITS-1:0];

  // A header stands for its List's end only if it is the empty one.
  wire continues_1 = header_1 && entry_1.kind == hgum_pkg::END && (nonzero_1 || filler_1);
  wire gives_1 = own_1 ? !entry_1.silent && !continues_1 : sweep_1 && !entry_1.skips && !filler_1;

  logic [COUNT_BITS-1:0] read_1;
  logic too_wide_1;

  hgum_des_number #(
      .WIDEST(WIDEST),
      .PLACES(PLACES),
      .OFFSETS(OFFSETS),
      .WIDTHS(WIDTHS),
      .BIG_ENDIAN(BIG_ENDIAN)
  ) reader (
      .place(PLACE_BITS'(entry_1.place)),
      .data(data_1),
      .number(read_1),
      .too_wide(too_wide_1)
  );

  // A short container may be over before its count gets to stage 2, and the counter in use again.
  wire [LEVELS:0] awaits_1 = {big_1 && (entry_1.sweeps || filler_1), many_1 ? LEVELS'(entry_1.opens) : {LEVELS{1'b0}}};

  // Stage 2: its number and its lengths

  hgum_des_entry_t entry_2;
  logic own_2, header_2, filler_2, nonzero_2, gives_2, final_2, last_2, unsure_2, waits_2;
  logic bad_2, ragged_2, short_2, long_2;
  logic [SIZE_BITS-1:0] sweep_lanes_2, bytes_2;
  logic [ID_BITS-1:0] id_2;
  logic [8*WIDEST-1:0] data_2;
  logic [COUNT_BITS-1:0] number_2;
  logic [hgum_pkg::FRAME_LEVEL_BITS-1:0] level_2;
  logic too_wide_2;

  wire load_2 = go && !waits_2;

  always_ff @(posedge clk) begin
    if (load_2) begin
      {valid_2, entry_2, own_2, header_2, id_2} <= {valid_1, entry_1, own_1, header_1, word_id};
      {filler_2, nonzero_2, gives_2, final_2} <= {header_1 && filler_1, nonzero_1, gives_1, final_1};
      {last_2, unsure_2, sweep_lanes_2, bytes_2} <= {last_1, unsure_1, lanes_1, taken_1};
      waits_2 <= valid_1 && last_1 && !word_last;
      {data_2, number_2, too_wide_2} <= {data_1, read_1, too_wide_1};
      level_2 <= read_1[COUNT_BITS-1:hgum_pkg::FRAME_COUNT_BITS];
      if (header_1) number_2[COUNT_BITS-1:hgum_pkg::FRAME_COUNT_BITS] <= '0;
      count_for <= valid_1 && own_1 && !cut_1 ? awaits_1 : '0;
      {bad_2, ragged_2} <= {word_bad, word_ragged};
      short_2 <= is_bound_1 && passes_end_1;
      long_2 <= !PADDING && is_bound_1 && last_1 && to_1 != word_top;
      if (valid_1) drained_q <= ONE_WIRE && !is_bound_1 && !last_1;
    end else if (go) begin
      waits_2 <= !word_last;
      {bad_2, ragged_2} <= {word_bad, word_ragged};
      long_2 <= long_2 || (!PADDING && word_grew);
    end
    if (!rst_n) {valid_2, waits_2, count_for, drained_q} <= '0;
  end

  logic [SIZE_BITS-1:0] rest_lanes_2;
  logic [COUNT_BITS-1:0] left_2;
  logic rest_uneven_2, bad_number_2, bad_level_2, overrun_3;

  wire passes_2 = load_2 && valid_2;
  wire in_rest_2 = gives_2 && !own_2 && (entry_2.probes || entry_2.measures != '0);
  // An empty string with a zero byte has a sweep of no bytes, and so has a Rest that the packet's end has cut.
  wire has_token_2 = gives_2 && !(ONE_WIRE && !own_2 && bytes_2 == '0);
  wire uneven_2 = in_rest_2 && rest_uneven_2;
  wire unfilled_2 = entry_2.fills != '0 && left_2 != '0;
  wire [SIZE_BITS-1:0] lanes_2 = own_2 ? SIZE_BITS'(entry_2.lanes) : in_rest_2 ? rest_lanes_2 : sweep_lanes_2;

  hgum_des_rest #(
      .SIZE_BITS(SIZE_BITS),
      .SHAPES(SHAPES),
      .SIZES(SIZES),
      .COUNTINGS(COUNTINGS)
  ) rest (
      .shape (SHAPE_BITS'(entry_2.shape)),
      .bytes (bytes_2),
      .lanes (rest_lanes_2),
      .uneven(rest_uneven_2)
  );

  hgum_des_check #(
      .ONE_WIRE(ONE_WIRE),
      .BOUND_BITS(BOUND_BITS),
      .SUMS(FRAMED || ONE_WIRE ? SUMS : 0),
      .SIZE_BITS(SIZE_BITS)
  ) check (
      .clk,
      .entry(entry_2),
      .own(own_2),
      .header(header_2),
      .filler(filler_2),
      .nonzero(nonzero_2),
      .lanes(rest_lanes_2),
      .number(number_2),
      .level(level_2),
      .too_wide(too_wide_2),
      .passes(passes_2),
      .bad_number(bad_number_2),
      .bad_level(bad_level_2)
  );

  hgum_des_lengths #(
      .LENGTHS(LENGTHS),
      .LENGTH_BITS(LENGTH_BITS),
      .SIZE_BITS(SIZE_BITS)
  ) lengths (
      .clk,
      .passes_2,
      .bytes_2,
      .lengths_2(LENGTHS'(entry_2.lengths)),
      .begins_2(LENGTHS'(entry_2.begins)),
      .number_2,
      .plus_2(entry_2.literal),
      .measures,
      .left,
      .measures_2(LENGTHS'(entry_2.measures | entry_2.fills)),
      .left_2,
      .overrun_3
  );

  assign count = entry_2.constant ? entry_2.literal : entry_2.measures != '0 ? left_2 : number_2;

  // Stage 3: the token, and the message's first fault

  logic valid_3, holds_3, flawed_3, bad_3, ragged_3, short_3, level_3, number_3, overran_3;
  logic [hgum_pkg::ERROR_BITS-1:0] fault_3, code_3;
  logic [8*WIDEST-1:0] data_3;
  logic [WIDEST-1:0] shown_3;
  logic [TAG_BITS-1:0] tag_3;
  logic [USER_BITS-1:0] user_3;

  // tuser outranks an earlier fault, since an aborted message is cut short too.
  always_comb begin
    if (bad_3) code_3 = hgum_pkg::E_BAD_PACKET;
    else if (ragged_3) code_3 = hgum_pkg::E_PARTIAL_BEAT;
    else if (short_3) code_3 = hgum_pkg::E_TRUNCATED;
    else if (level_3) code_3 = hgum_pkg::E_FRAME_LEVEL;
    else if (number_3) code_3 = fault_3;
    else if (overran_3 || overrun_3) code_3 = hgum_pkg::E_LENGTH;
    else code_3 = hgum_pkg::E_TRAILING;
  end

  wire failed_3 = flawed_3 || level_3 || number_3 || overrun_3;
  wire failed_before = failed_3 && !last;
  wire owes_token = has_token_2 || holds_3;
  // A string that is only its zero byte has a sweep to come, but no token from it.
  wire starts_nul_2 = ONE_WIRE && own_2 && entry_2.sweeps && entry_2.not_zero;
  wire may_be_last_2 = unsure_2 || (starts_nul_2 && entry_2.may_end && number_2 == 1);
  wire [SIZE_BITS-1:0] shown_2 = own_2 ? SIZE_BITS'(entry_2.shown) : bytes_2;
  // Among field tokens, a Fixed's start shows its count.
  wire shows_literal = FIELD_TOKENS && entry_2.constant && entry_2.kind == hgum_pkg::START;

  always_ff @(posedge clk) begin
    if (go) valid_3 <= passes_2 && (last_2 || (owes_token && !may_be_last_2));
    if (go && !holds_3) begin
      {data_3, shown_3} <= {data_2, ~({WIDEST{1'b1}} << shown_2)};
      if (shows_literal) data_3[COUNT_BITS-1:0] <= entry_2.literal;
      {tag_3, id} <= {TAG_BITS'(own_2 ? entry_2.tag : entry_2.vector_tag), id_2};
      user_3 <= '0;
      user_3[hgum_pkg::TUSER_KIND+:2] <= own_2 ? entry_2.kind : hgum_pkg::VECTOR;
      user_3[hgum_pkg::TUSER_FINAL] <= final_2;
      user_3[hgum_pkg::TUSER_COUNT+:SIZE_BITS] <= lanes_2;
    end
    if (passes_2) begin
      last <= last_2;
      holds_3 <= owes_token && may_be_last_2 && !last_2;
      flawed_3 <= failed_before || bad_2 || ragged_2 || short_2 || long_2;
      bad_3 <= bad_2;
      overran_3 <= ONE_WIRE && !last && (overran_3 || overrun_3);
      if (!failed_before) begin
        {ragged_3, short_3, level_3} <= {ragged_2, short_2, bad_level_2};
        number_3 <= bad_number_2 || uneven_2 || unfilled_2;
        fault_3 <= !uneven_2 ? entry_2.fault : entry_2.probes ? hgum_pkg::E_TRUNCATED : hgum_pkg::E_LENGTH;
      end
    end
    error <= go && valid_3 && last && failed_3 ? code_3 : hgum_pkg::E_OK;
    if (!rst_n) {last, valid_3, holds_3, error} <= {3'b100, hgum_pkg::E_OK};
  end

  assign valid = valid_3 && (last || !failed_3);
  assign tag   = failed_3 ? '0 : tag_3;
  assign user  = failed_3 ? USER_BITS'(1) << hgum_pkg::TUSER_ERROR : user_3;

  genvar i;
  generate
    for (i = 0; i < BYTES; i = i + 1) begin : g_lane
      if (i < WIDEST) begin : g_used
        assign data[8*i+:8] = failed_3 ? (i == 0 ? 8'(code_3) : 8'd0) : shown_3[i] ? data_3[8*i+:8] : 8'd0;
      end else begin : g_unused
        assign data[8*i+:8] = 8'd0;
      end
    end
  endgenerate

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n) assert (!(waits_2 && valid_1));
  end
`endif
endmodule

`default_nettype wire
`endif
