// Gives a packet as beats: its parsed head, and then the items of its tail, each with byte 0 lowest.
`ifndef HGUM_WHOLE_TAIL_SV
`define HGUM_WHOLE_TAIL_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_tail #(
    parameter int KINDS = 2,  // of tail, with 0 for none
    // See hgum_whole_tally.
    parameter logic [KINDS-1:0] IS_RUN = 0,
    parameter logic [KINDS-1:0] HAS_COUNT = 0,
    parameter logic [KINDS-1:0] HAS_ROOM = 0,
    parameter logic [KINDS-1:0] BY_COUNT = 0,
    parameter logic [KINDS-1:0] BY_ROOM = 0,
    parameter logic [KINDS-1:0] FILLS = 0,
    parameter logic [KINDS-1:0] STOPS = 0,
    parameter int BYTES = 8,  // of a word
    parameter int DEPTH = 16,  // words that may wait for their head
    parameter int HEADS = 16,  // heads that may wait for their words
    parameter bit HEADLESS = 0,  // the head has no bytes
    // See hgum_whole_cut.
    parameter logic [8*KINDS-1:0] NEEDS = 0,  // a byte for each kind
    parameter int MOST_NEEDS = 2,
    parameter int PEEK_BYTES = 2,
    parameter int ITEM_BYTES = 52,  // the most that an item needs
    parameter int SIZE_BITS = 17,
    parameter int COUNT_BITS = 16,  // of a tail's items
    parameter int TOTAL_BITS = 18,  // its top bit is worth more than any head needs
    parameter int FIELD_BITS = 8  // of the head's ports, which only pass through
) (
    input wire clk,
    input wire rst_n,

    output logic                   has_room,  // for a word
    input  wire                    word_moves,  // see hgum_whole_input
    input  wire  [    8*BYTES-1:0] word_data,
    input  wire  [$clog2(BYTES):0] word_count,
    input  wire                    word_last,
    input  wire  [            1:0] word_marks,

    // A head for each packet, some cycles after its last byte.
    input wire                           head_valid,
    input wire                           head_is_bad,  // the next two then mean nothing
    input wire [$clog2(DEPTH*BYTES)-1:0] head_top,     // its last byte's place
    input wire [      $clog2(KINDS)-1:0] head_kind,

    // The rest of it, a cycle later.
    input wire [hgum_pkg::ERROR_BITS-1:0] head_fault,
    input wire [          COUNT_BITS-1:0] head_count,
    input wire [          TOTAL_BITS-1:0] head_room,
    input wire [          TOTAL_BITS-1:0] head_needs,
    input wire                            head_is_open,
    input wire [          FIELD_BITS-1:0] head_fields,

    // See hgum_whole_cut.
    output logic [$clog2(KINDS)-1:0] peek_kind,
    output logic [ 8*PEEK_BYTES-1:0] peek,
    input  wire  [    SIZE_BITS-1:0] peek_rest,

    output logic                            valid,
    input  wire                             moves,     // see hgum_whole_stages: a beat is taken if either
    input  wire                             gap,
    output logic                            is_head,
    output logic                            is_item,
    output logic                            is_last,  // the message's last beat
    output logic                            is_short,  // the item lacks some of its bytes
    output logic                            ends,  // the packet
    output logic [       $clog2(KINDS)-1:0] kind,
    output logic [          FIELD_BITS-1:0] fields,
    output logic [        8*ITEM_BYTES-1:0] item,
    output logic [           SIZE_BITS-1:0] size,  // of the item
    output logic [                     1:0] marks,
    output logic [hgum_pkg::ERROR_BITS-1:0] fault
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int KIND_BITS = $clog2(KINDS);
  localparam int START_BITS = $clog2(DEPTH) + LANE_BITS + 1 + KIND_BITS;
  localparam int ROWS = (ITEM_BYTES + BYTES - 1) / BYTES;
  localparam int SKIP_BITS = $clog2(DEPTH);
  localparam logic [LANE_BITS:0] WORD = (LANE_BITS + 1)'(BYTES);

  logic advance, cuts, steps, counts, writes_item, step_valid_q, wants_item, next_valid;

  hgum_whole_gate #(
      .COUNT(5)
  ) gate (
      .moves,
      .gap   ({5{gap || !valid}}),
      .wanted({2'b11, next_valid, step_valid_q, step_valid_q && wants_item}),
      .enable({advance, cuts, steps, counts, writes_item})
  );

  // ---- A head waits ----

  logic has_head_room, has_word_room, first_valid, first_ready, step_ends, step_is_open;
  logic [SKIP_BITS-1:0] first_skips;
  logic [LANE_BITS:0] first_bytes;
  logic [KIND_BITS-1:0] first_kind;
  logic [hgum_pkg::ERROR_BITS-1:0] step_fault;
  logic [COUNT_BITS-1:0] step_count;
  logic [TOTAL_BITS-1:0] step_room, step_needs;

  wire [LANE_BITS:0] head_lane = head_top[LANE_BITS:0] & (WORD - 1'b1);
  wire [LANE_BITS:0] head_bytes = HEADLESS ? '0 : head_lane + 1'b1;
  wire [START_BITS-1:0] head_start = {head_top[LANE_BITS+:SKIP_BITS], head_bytes, head_kind};
  wire [START_BITS-1:0] bad_start = START_BITS'(1) << KIND_BITS;  // as a head of one byte, with no tail
  assign has_room = has_head_room && has_word_room;

  hgum_whole_heads #(
      .DEPTH(HEADS),
      .START_BITS(START_BITS),
      .RULE_BITS(hgum_pkg::ERROR_BITS + COUNT_BITS + 2 * TOTAL_BITS + 1),
      .FIELD_BITS(FIELD_BITS)
  ) heads (
      .clk,
      .rst_n,
      .has_room    (has_head_room),
      .packet_ends (word_moves && word_last),
      .write       (head_valid),
      .write_start (head_start & {START_BITS{!head_is_bad}} | bad_start & {START_BITS{head_is_bad}}),
      .write_rules ({head_fault, head_count, head_room, head_needs, head_is_open}),
      .write_fields(head_fields),
      .start_valid (first_valid),
      .start_ready (first_ready),
      .start       ({first_skips, first_bytes, first_kind}),
      .advance,
      .step_ends   (step_valid_q && step_ends),
      .rules       ({step_fault, step_count, step_room, step_needs, step_is_open}),
      .fields
  );

  // ---- A word is read ----

  logic read_valid, read_ready, read_last;
  logic [8*BYTES-1:0] read_data;
  logic [LANE_BITS:0] read_count, read_start_q;
  logic [1:0] read_marks;
  logic [KIND_BITS-1:0] read_kind_q;
  logic [8*PEEK_BYTES-1:0] behind_q;
  logic [TOTAL_BITS-1:0] before_q;  // the packet's bytes before the word

  hgum_whole_words #(
      .WIDTH(8 * BYTES + LANE_BITS + 3),
      .DEPTH(DEPTH)
  ) queue (
      .clk,
      .rst_n,
      .has_room  (has_word_room),
      .write     (word_moves),
      .write_data({word_data, !word_last ? WORD : word_marks == '0 ? word_count : {LANE_BITS + 1{1'b0}}, word_marks}),
      .write_last(word_last),
      .head_valid(first_valid),
      .head_ready(first_ready),
      .head_skips(first_skips),
      .valid     (read_valid),
      .ready     (read_ready),
      .data      ({read_data, read_count, read_marks}),
      .last      (read_last)
  );

  wire [LANE_BITS:0] start_bytes = first_ready ? first_bytes : read_start_q;
  wire [KIND_BITS-1:0] start_kind = first_ready ? first_kind : read_kind_q;

  always_ff @(posedge clk) begin
    {read_start_q, read_kind_q} <= {start_bytes, start_kind};
    if (read_valid && read_ready) begin
      behind_q <= (8 * PEEK_BYTES)'({read_data, behind_q} >> 8 * BYTES);
      if (!before_q[TOTAL_BITS-1]) before_q <= before_q + TOTAL_BITS'(BYTES);
    end
    if (first_ready) before_q <= TOTAL_BITS'(first_skips) << LANE_BITS;
  end

  logic [1:0] is_done;
  logic next_last;
  logic [8*BYTES-1:0] next_data;
  logic [8*PEEK_BYTES-1:0] next_behind;
  logic [LANE_BITS:0] next_count;
  logic [1:0] next_marks;
  logic [TOTAL_BITS-1:0] next_before;

  hgum_whole_again #(
      .WIDTH(8 * (BYTES + PEEK_BYTES) + LANE_BITS + 4 + KIND_BITS + TOTAL_BITS)
  ) again (
      .clk,
      .is_done,
      .fresh  ({read_data, behind_q, read_count, read_last, read_marks, read_kind_q, before_q}),
      .offered({next_data, next_behind, next_count, next_last, next_marks, peek_kind, next_before})
  );

  assign read_ready = is_done != '0;
  assign next_valid = read_valid || !read_ready;

  // ---- It is cut ----

  logic step_is_head, step_completes, step_is_short;
  logic [16*BYTES-1:0] window;
  logic [LANE_BITS:0] rotation;
  logic [ROWS:0] words;
  logic [SIZE_BITS-1:0] step_size;
  logic [KIND_BITS-1:0] step_kind;
  logic [TOTAL_BITS-1:0] step_total;
  logic [1:0] step_marks;

  hgum_whole_cut #(
      .BYTES(BYTES),
      .HEADLESS(HEADLESS),
      .MOST_NEEDS(MOST_NEEDS),
      .PEEK_BYTES(PEEK_BYTES),
      .SIZE_BITS(SIZE_BITS),
      .ROWS(ROWS)
  ) cut (
      .clk,
      .rst_n,
      .start_bytes,
      .start_needs (NEEDS[8*start_kind+:8]),
      .word_valid  (next_valid),
      .word_is_done(is_done),
      .word_data   (next_data),
      .word_behind (next_behind),
      .word_count  (next_count),
      .word_last   (next_last),
      .needs       (NEEDS[8*peek_kind+:8]),
      .peek,
      .peek_rest,
      .advance     (cuts),
      .steps,
      .window,
      .rotation,
      .words,
      .is_head     (step_is_head),
      .completes   (step_completes),
      .is_short    (step_is_short),
      .size        (step_size),
      .ends        (step_ends)
  );

  always_ff @(posedge clk) begin
    if (advance) begin
      step_valid_q <= next_valid;
      {step_kind, step_total, step_marks} <= {peek_kind, next_before + TOTAL_BITS'(next_count), next_marks};
    end
    if (!rst_n) step_valid_q <= 1'b0;
  end

  // ---- The item is counted and gathered ----

  logic gives;

  hgum_whole_tally #(
      .KINDS(KINDS),
      .IS_RUN(IS_RUN),
      .HAS_COUNT(HAS_COUNT),
      .HAS_ROOM(HAS_ROOM),
      .BY_COUNT(BY_COUNT),
      .BY_ROOM(BY_ROOM),
      .FILLS(FILLS),
      .STOPS(STOPS),
      .SIZE_BITS(SIZE_BITS),
      .COUNT_BITS(COUNT_BITS),
      .TOTAL_BITS(TOTAL_BITS)
  ) tally (
      .clk,
      .head_fault   (step_fault),
      .kind         (step_kind),
      .count        (step_count),
      .room         (step_room),
      .needs        (step_needs),
      .is_open      (step_is_open),
      .step         (counts),
      .is_head      (step_is_head),
      .completes    (step_completes),
      .is_short     (step_is_short),
      .size         (step_size),
      .ends         (step_ends),
      .total        (step_total),
      .wants_item,
      .gives,
      .beat_is_head (is_head),
      .beat_is_item (is_item),
      .beat_is_last (is_last),
      .beat_is_short(is_short),
      .beat_size    (size),
      .fault
  );

  hgum_whole_item #(
      .BYTES(BYTES),
      .ITEM_BYTES(ITEM_BYTES)
  ) gather (
      .clk,
      .write(writes_item),
      .window,
      .rotation,
      .words,
      .item
  );

  always_ff @(posedge clk) begin
    if (advance) begin
      valid <= step_valid_q && gives;
      {ends, kind, marks} <= {step_ends, step_kind, step_marks};
    end
    if (!rst_n) valid <= 1'b0;
  end
endmodule

`default_nettype wire
`endif
