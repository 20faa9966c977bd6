// The serializer's control stage: turns tokens into *steps*, one a cycle. A step takes a ROM entry, with its token
// if it has one, or ends a List, or does a frame's housekeeping.
//
// Stage 0 holds a token beside its entry, walks on and counts. Stage 1 says what that step writes and what is
// wrong with it. A signal that ends in _0 or _1 belongs to the step in that stage.
`ifndef HGUM_SER_STEPS_SV
`define HGUM_SER_STEPS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_ser_entry_t;
`endif

module hgum_ser_steps #(
    parameter bit SUFFIX = 1,  // the wire
    parameter bit FRAMES = 0,  // the wire is framed, and the message has a List
    parameter int BYTES = 16,  // of a token
    parameter int MAX_LANES = 16,  // the most elements of a vector
    parameter int PAD_STEPS = 1,  // see hgum_ser_frames
    parameter int BUFFER_DEPTH = 0,  // the same

    // These and the ports of the same names are as in hgum_ser.
    parameter bit ONE_WIRE = 0,
    parameter bit MAY_BE_EMPTY = 0,
    parameter bit CODED_ERRORS = 0,
    parameter int ID_BITS = 1,
    parameter int ADDR_BITS = 4,
    parameter int LEVELS = 1,
    parameter [8*LEVELS-1:0] LEVEL_BITS = 8'(hgum_pkg::COUNT_BITS),
    parameter int VECTOR_BITS = hgum_pkg::COUNT_BITS,
    parameter int SIZE_SLOTS = 1,
    parameter [16*SIZE_SLOTS-1:0] SIZES = 1,
    parameter int COUNT_SLOTS = 1,
    parameter int CHOICE_SLOTS = 1,
    parameter int BOUND_BITS = 0,
    parameter int ORIGINS = 1,
    parameter int ALIGN_BITS = 1,
    parameter int ODDS = 1,  // see hgum_odd_gaps
    parameter [8*ODDS-1:0] ODD_ALIGNS = 0,  // 0 if the schema has none
    parameter int LENGTHS = 1,
    parameter [8*LENGTHS-1:0] LENGTH_BITS = 8'd1,
    parameter int USER_BITS = hgum_pkg::TUSER_COUNT + $clog2(BYTES) + 1,
    parameter int TRAILER_BITS = hgum_pkg::COUNT_BITS + hgum_pkg::SELECTOR_BITS
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // stage 1's step is taken, and both stages move on

    input  wire                                                 s_tok_tvalid,
    output logic                                                s_tok_tready,
    input  wire  [                                 8*BYTES-1:0] s_tok_tdata,
    input  wire                                                 s_tok_tlast,
    input  wire  [                               USER_BITS-1:0] s_tok_tuser,
    input  wire  [                                 ID_BITS-1:0] s_tok_tid,
    input  wire  [    (hgum_pkg::COUNT_BITS+2)*COUNT_SLOTS-1:0] counts,
    input  wire  [(hgum_pkg::SELECTOR_BITS+2)*CHOICE_SLOTS-1:0] arms,

    output logic                 rom_read,
    output logic [ADDR_BITS-1:0] rom_next,
    output logic [ADDR_BITS-1:0] rom_addr,
    input  wire  hgum_ser_entry_t entry,

    // hgum_ser_piece says what these mean.
    output logic                                  valid_1,
    output logic                                  wraps_1,
    output logic                                  ends_1,
    output logic [                   8*BYTES-1:0] data_1,
    output logic [               $clog2(BYTES):0] bytes_1,
    output logic                                  zeros_1,
    output logic [                   ID_BITS-1:0] id_1,
    output logic [                           2:0] room_0,
    output logic                                  yields_0,
    output logic [                           1:0] slack_1,
    output logic [                           2:0] trailer_bytes_1,
    output logic [              TRAILER_BITS-1:0] trailer_1,
    output logic                                  ends_list_1,
    output logic                                  reserves_1,
    output logic                                  opens_1,
    output logic                                  closes_1,
    output logic                                  fills_1,
    output logic                                  pads_1,
    output logic [               $clog2(BYTES):0] elements_1,
    output logic [hgum_pkg::FRAME_LEVEL_BITS-1:0] depth_1,
    output logic [                           2:0] faults_1,
    output logic                                  whole_1,
    output logic [      hgum_pkg::ERROR_BITS-1:0] code_2
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;
  localparam int SELECTOR_BITS = hgum_pkg::SELECTOR_BITS;
  localparam int SIZE_BITS = $clog2(BYTES) + 1;
  localparam int SIZE_SLOT_BITS = SIZE_SLOTS > 1 ? $clog2(SIZE_SLOTS) : 1;

  // ---- Stage 0: the token and the walk ----

  logic tok_valid, tok_ready, tok_last, tok_is_end;
  logic [8*BYTES-1:0] tok_data;
  logic [USER_BITS-1:0] tok_user;
  logic [ID_BITS-1:0] tok_id;
  logic [COUNT_BITS-1:0] count;
  logic [SELECTOR_BITS-1:0] arm;
  logic count_refused, count_some, count_many, arm_refused, arm_has_steps;

  hgum_ser_token #(
      .WIDTH(8 * BYTES + USER_BITS + ID_BITS + 2),
      .COUNT_SLOTS(COUNT_SLOTS),
      .CHOICE_SLOTS(CHOICE_SLOTS)
  ) held (
      .*,
      .in_valid(s_tok_tvalid),
      .in_ready(s_tok_tready),
      .in_token({s_tok_tdata, s_tok_tuser, s_tok_tid, s_tok_tlast, s_tok_tuser[hgum_pkg::TUSER_KIND+:2] == hgum_pkg::END}),
      .in_counts(counts),
      .in_arms(arms),
      .valid(tok_valid),
      .ready(tok_ready),
      .token({tok_data, tok_user, tok_id, tok_last, tok_is_end}),
      .count_slot(entry.count_slot),
      .choice_slot(entry.choice_slot)
  );

  wire [SIZE_BITS-1:0] tok_elements = tok_user[hgum_pkg::TUSER_COUNT+:SIZE_BITS];
  wire tok_final = tok_user[hgum_pkg::TUSER_FINAL];
  wire is_vector = entry.kind == hgum_pkg::VECTOR;

  logic at_start, at_head, in_fixed, after_last, restarts, advances, ends_list, is_done, cuts;
  logic holds, reserves, opens, closes, fills, pads;
  logic [LEVELS-1:0] more, next_element;

  hgum_ser_walk #(
      .ADDR_BITS(ADDR_BITS),
      .LEVELS(LEVELS)
  ) walk (
      .*
  );

  generate
    if (FRAMES) begin : g_frames
      hgum_ser_frames #(
          .BUFFER_DEPTH(BUFFER_DEPTH),
          .PAD_STEPS(PAD_STEPS)
      ) frames (
          .*,
          .head_gathers(entry.gathers),
          .tok_flush(tok_user[hgum_pkg::TUSER_FLUSH])
      );
    end else begin : g_no_frames
      assign {holds, reserves, opens, closes, fills, pads} = '0;
    end
  endgenerate

  wire takes_entry = advances && !ends_list;
  wire awaited = (entry.awaits[LEVELS-1:0] & more) == '0;  // the containers that the entry closes are complete

  // A step can leave one trailer, so one with its own cannot yield its last bytes.
  assign room_0 = takes_entry ? entry.room : '1;
  assign yields_0 = entry.yields && !(awaited && entry.trailer_bytes != '0);

  // ---- Stage 0: the counters ----

  // A List's target is its bound. With none, only suffix has a count that it could outgrow.
  wire [COUNT_BITS-1:0] count_or_most = entry.counted || !SUFFIX ? count : hgum_pkg::COUNT_MAX;
  wire [COUNT_BITS-1:0] target = entry.constant ? entry.literal : count_or_most;
  wire [1:0] first_index = entry.counted ? {count_many, count_some && !count_many} : entry.first_index;

  logic [COUNT_BITS*LEVELS-1:0] indexes;
  logic [COUNT_BITS-1:0] tally;
  logic [SIZE_BITS-1:0] vector_bytes;
  logic tally_reached, tally_passed, overflows;

  genvar l;
  generate
    for (l = 0; l < LEVELS; l = l + 1) begin : g_level
      hgum_ser_level #(
          .BITS({24'd0, LEVEL_BITS[8*l+:8]})
      ) level (
          .clk,
          .opens(go && entry.opens[l]),
          .target,
          .first_index,
          .step (next_element[l]),
          .index(indexes[COUNT_BITS*l+:COUNT_BITS]),
          .more (more[l])
      );
    end
  endgenerate

  hgum_ser_tally #(
      .BITS(VECTOR_BITS),
      .STEP_BITS(SIZE_BITS)
  ) vector (
      .clk,
      .opens(go && entry.tallies),
      .from_one(entry.nul),
      .reopens(go && is_vector && entry.constant && !in_fixed),
      .target,
      .step(go && takes_entry && is_vector),
      .elements(tok_elements),
      .index(tally),
      .reached(tally_reached),
      .passed(tally_passed)
  );

  hgum_ser_sizes #(
      .BYTES(BYTES),
      .MAX_LANES(MAX_LANES),
      .SIZE_SLOTS(SIZE_SLOTS),
      .SIZES(SIZES)
  ) sizes (
      .slot(entry.size_slot[SIZE_SLOT_BITS-1:0]),
      .count(tok_elements),
      .bytes(vector_bytes),
      .overflows
  );

  // ---- Stage 1 ----

  hgum_ser_entry_t entry_1;
  logic completes_1;  // its trailer or `seals` are due
  logic may_end_1;  // the bytes before it may be a whole message, as far as the levels know
  logic [SIZE_BITS-1:0] token_bytes_1;  // that it writes, unless it is padding

  // For hgum_ser_check, which says what they mean
  logic takes_token_1, takes_entry_1, begins_1, cuts_1, flagged_1, misfit_1, final_1, number_refused_1;
  logic [COUNT_BITS-1:0] count_1;

  // What its trailer is made of, as the entry's columns of these names say
  logic [LEVELS-1:0] reads_1;
  logic reads_tally_1, enclosed_1;
  logic [SELECTOR_BITS-1:0] selector_1, outer_selector_1;

  wire begins = takes_entry && at_head;  // a List's element
  wire [SIZE_BITS-1:0] entry_bytes = SUFFIX ? entry.suffix_bytes[SIZE_BITS-1:0] : entry.bytes[SIZE_BITS-1:0];
  wire [SIZE_BITS-1:0] own_bytes = is_vector ? vector_bytes : entry_bytes;
  wire [SIZE_BITS-1:0] list_elements = is_vector && entry.list ? tok_elements : SIZE_BITS'(1);
  wire [SIZE_BITS-1:0] header_bytes = FRAMES ? SIZE_BITS'(hgum_pkg::COUNT_BYTES) : '0;

  always_ff @(posedge clk) begin
    if (go) begin
      valid_1 <= !restarts && (advances || cuts || opens || closes || fills || pads);
      {takes_token_1, takes_entry_1, begins_1, cuts_1} <= {tok_valid && tok_ready, takes_entry, begins, cuts};
      {ends_list_1, reserves_1, opens_1, closes_1, fills_1, pads_1} <= {advances && ends_list, reserves, opens, closes, fills, pads};
      completes_1 <= advances && is_done && awaited;
      may_end_1 <= entry.may_end && (entry.loops[LEVELS-1:0] & more) == '0;

      {entry_1, data_1, count_1, final_1} <= {entry, tok_data, count, tok_final};
      token_bytes_1 <= ends_list || opens || closes ? header_bytes : own_bytes;
      elements_1 <= begins ? list_elements : '0;
      if (tok_valid && (at_start || !after_last)) id_1 <= tok_id;

      if (ends_list) begin
        {reads_1, reads_tally_1, selector_1} <= {entry.heads[LEVELS-1:0], is_vector && entry.list, SELECTOR_BITS'(0)};
        {enclosed_1, outer_selector_1} <= {entry.exit_enclosed, entry.exit_selector};
      end else begin
        {reads_1, reads_tally_1} <= {entry.reads[LEVELS-1:0], entry.reads_tally};
        selector_1 <= entry.selects ? arm : entry.selector;
        {enclosed_1, outer_selector_1} <= {entry.enclosed, entry.outer_selector};
      end

      flagged_1 <= tok_user[hgum_pkg::TUSER_ERROR];
      misfit_1 <= tok_user[hgum_pkg::TUSER_KIND+:2] != entry.kind || (is_vector && (overflows || tok_elements == '0));
      number_refused_1 <= entry.selects ? arm_refused : (entry.counted || entry.measures != '0) && count_refused;
    end
    if (!rst_n) valid_1 <= 1'b0;
  end

  assign wraps_1 = cuts_1 || at_start;
  assign ends_1  = cuts_1 || (at_start && after_last);
  assign zeros_1 = entry_1.pads;
  assign depth_1 = entry_1.depth;
  assign slack_1 = entry_1.slack;

  logic [COUNT_BITS-1:0] level_count;

  hgum_one_hot_mux #(.WIDTH(COUNT_BITS), .CHOICES(LEVELS)) pick (.choices(indexes), .select(reads_1), .chosen(level_count));

  // A count, or a selector in the top byte. The selector of a variant that ends with it comes after that.
  wire [COUNT_BITS-1:0] number = level_count | (reads_tally_1 ? tally : '0) | {selector_1, (COUNT_BITS - SELECTOR_BITS)'(0)};
  wire [2:0] exit_bytes = entry_1.exit_enclosed ? 3'(TRAILER_BITS / 8) : 3'(hgum_pkg::COUNT_BYTES);
  wire [2:0] done_bytes = completes_1 ? entry_1.trailer_bytes : '0;

  assign trailer_1 = enclosed_1 ? {outer_selector_1, number} : {number, SELECTOR_BITS'(0)};
  assign trailer_bytes_1 = ends_list_1 ? exit_bytes : done_bytes;

  logic wrong_length, length_wants_more;

  generate
    if (ONE_WIRE) begin : g_regions
      wire [LENGTHS-1:0] done_seals = completes_1 ? entry_1.seals[LENGTHS-1:0] : '0;

      hgum_ser_regions #(
          .BYTES(BYTES),
          .ORIGINS(ORIGINS),
          .ALIGN_BITS(ALIGN_BITS),
          .ODDS(ODDS),
          .ODD_ALIGNS(ODD_ALIGNS),
          .LENGTHS(LENGTHS),
          .LENGTH_BITS(LENGTH_BITS)
      ) regions (
          .clk,
          .rst_n,
          .step(go && valid_1),
          .wraps(wraps_1),
          .takes_entry(takes_entry_1),
          .entry(entry_1),
          .token_bytes(token_bytes_1),
          .length(count_1),
          .seals(ends_list_1 ? entry_1.exit_seals[LENGTHS-1:0] : done_seals),
          .bytes(bytes_1),
          .wrong_length,
          .wants_more(length_wants_more)
      );
    end else begin : g_no_regions
      assign {bytes_1, wrong_length, length_wants_more} = {token_bytes_1, 2'b00};
    end
  endgenerate

  assign whole_1 = may_end_1 && !length_wants_more;

  hgum_ser_check #(
      .SUFFIX(SUFFIX),
      .ONE_WIRE(ONE_WIRE),
      .MAY_BE_EMPTY(MAY_BE_EMPTY),
      .CODED_ERRORS(CODED_ERRORS),
      .BOUND_BITS(BOUND_BITS)
  ) check (
      .*,
      .valid(valid_1),
      .entry(entry_1),
      .wraps(wraps_1),
      .cuts(cuts_1),
      .writes(bytes_1 != '0),
      .takes_token(takes_token_1),
      .takes_entry(takes_entry_1),
      .begins(begins_1),
      .flagged(flagged_1),
      .flag_code(data_1[hgum_pkg::ERROR_BITS-1:0]),
      .misfit(misfit_1),
      .is_final(final_1),
      .count(count_1),
      .number_refused(number_refused_1),
      .list_overfull((entry_1.heads[LEVELS-1:0] & ~more) != '0),
      .faults(faults_1),
      .code(code_2)
  );

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && !restarts) begin
      assert (3'(advances) + 3'(cuts) + 3'(opens) + 3'(closes) + 3'(fills) <= 3'd1);  // one step a cycle
    end
  end
`endif
endmodule

`default_nettype wire
`endif
