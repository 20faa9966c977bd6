// One lane's replies: beats go in, are matched to the lane's requests, and leave as bus words. Each beat is written
// straight to its slice of a word, so no register has to gather the word. A packet may be longer than the FIFO.
`ifndef HGUM_REPLY_QUEUE_SV
`define HGUM_REPLY_QUEUE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_reply_queue #(
    parameter int LANE_BYTES = 16,  // of a slice
    parameter int SLICES = 4,  // of a bus word
    parameter int ID_BITS = 1,
    parameter int DEPTH = 1024,  // in bus words; a power of two
    // See hgum_lane_turns.
    parameter bit OVERLAP = 1'b0,
    parameter bit MANY_REPLIES = 1'b0,
    parameter int PATIENCE = 65536
) (
    input wire clk,
    input wire rst_n,

    // The lane's beats
    input  wire                     in_valid,
    output logic                    in_ready,
    input  wire  [8*LANE_BYTES-1:0] in_data,
    input  wire  [  LANE_BYTES-1:0] in_keep,
    input  wire                     in_last,
    input  wire                     in_bad,
    input  wire  [     ID_BITS-1:0] in_id,

    // The oldest word, read as from hgum_lane_fifo. Its flags are those that hgum_lane_turns gave its last beat.
    input  wire                           go,
    input  wire                           drops,
    output wire                           out_valid,
    output wire                           out_last,
    output wire                           out_bad,
    output wire                           out_blank,
    output wire                           out_stray,
    output wire                           out_ends_turn,
    output wire [            ID_BITS-1:0] out_id,
    output wire [8*LANE_BYTES*SLICES-1:0] data_2,         // not zero past `keep_2`
    output wire [  LANE_BYTES*SLICES-1:0] keep_2,

    // See hgum_lane_turns.
    output wire allowed,
    input  wire begins,
    input  wire feeding,
    output wire skipped,
    output wire strayed
);
  localparam int BEAT_BITS = 9 * LANE_BYTES;

  // The beat waits in a register, so that no path runs from the lane to a block RAM.
  logic valid_q, empty_q, last_q, bad_q;
  logic [8*LANE_BYTES-1:0] data_q;
  logic [LANE_BYTES-1:0] keep_q;
  logic [ID_BITS-1:0] id_q;

  always_ff @(posedge clk) begin
    if (in_ready) begin
      {valid_q, empty_q, last_q, bad_q} <= {in_valid, in_keep == '0, in_last, in_bad};
      {data_q, keep_q, id_q} <= {in_data, in_keep, in_id};
    end
    if (!rst_n) valid_q <= 1'b0;
  end

  logic valid, last, bad, blank, stray, ends_turn;

  hgum_lane_turns #(
      .OVERLAP(OVERLAP),
      .MANY_REPLIES(MANY_REPLIES),
      .PATIENCE(PATIENCE)
  ) turns (
      .*,
      .offers(in_valid),
      .has_room(in_ready),
      .in_valid(valid_q),
      .in_empty(empty_q),
      .in_last(last_q),
      .in_bad(bad_q),
      .out_valid(valid),
      .out_last(last),
      .out_bad(bad),
      .out_blank(blank),
      .out_stray(stray),
      .out_ends_turn(ends_turn)
  );

  logic [SLICES-1:0] unfilled_q;  // the slices from the next beat's upwards
  logic [BEAT_BITS*SLICES-1:0] word, word_2;

  wire [SLICES-1:0] above_next = SLICES'({unfilled_q, 1'b0});
  wire [SLICES-1:0] next_slice = unfilled_q & ~above_next;
  wire moves = valid && in_ready;
  wire ends_word = last || next_slice[SLICES-1];

  always_ff @(posedge clk) begin
    if (moves) unfilled_q <= ends_word ? '1 : above_next;
    if (!rst_n) unfilled_q <= '1;
  end

  // A beat also empties the slices above its own, in case it is the word's last.
  genvar i;
  generate
    for (i = 0; i < SLICES; i = i + 1) begin : g_slice
      assign word[BEAT_BITS*i+:BEAT_BITS] = {next_slice[i] ? keep_q : LANE_BYTES'(0), data_q};
      assign {keep_2[LANE_BYTES*i+:LANE_BYTES], data_2[8*LANE_BYTES*i+:8*LANE_BYTES]} = word_2[BEAT_BITS*i+:BEAT_BITS];
    end
  endgenerate

  hgum_lane_fifo #(
      .SLICE_BITS(BEAT_BITS),
      .SLICES(SLICES),
      .FLAG_BITS(5 + ID_BITS),
      .DEPTH(DEPTH)
  ) fifo (
      .*,
      .has_room(in_ready),
      .writes(valid_q ? unfilled_q : SLICES'(0)),
      .in_word(word),
      .commits(moves && ends_word),
      .in_flags({id_q, bad, last, blank, stray, ends_turn}),
      .out_flags({out_id, out_bad, out_last, out_blank, out_stray, out_ends_turn})
  );
endmodule

`default_nettype wire
`endif
