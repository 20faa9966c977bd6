// One lane's requests: a FIFO of bus words, which leave a slice at a time. A packet starts to leave as soon as
// its first word is in, so it may be longer than the FIFO.
`ifndef HGUM_REQUEST_QUEUE_SV
`define HGUM_REQUEST_QUEUE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_request_queue #(
    parameter int LANE_BYTES = 16,  // of a slice
    parameter int SLICES = 4,  // of a bus word
    parameter int ID_BITS = 1,
    parameter int DEPTH = 1024  // in bus words; a power of two
) (
    input wire clk,
    input wire rst_n,

    // The bus's beats
    input  wire                            in_valid,
    output logic                           in_ready,
    input  wire  [8*LANE_BYTES*SLICES-1:0] in_data,
    input  wire  [  LANE_BYTES*SLICES-1:0] in_keep,
    input  wire  [             SLICES-1:0] in_stops,  // its lowest set bit is the last slice to send
    input  wire                            in_last,
    input  wire                            in_bad,
    input  wire  [            ID_BITS-1:0] in_id,

    // The lane's beats
    output logic                    out_valid,
    input  wire                     out_ready,
    output logic [8*LANE_BYTES-1:0] out_data,
    output logic [  LANE_BYTES-1:0] out_keep,
    output logic                    out_last,
    output logic                    out_bad,
    output logic [     ID_BITS-1:0] out_id,

    input  wire  allowed,  // a request may begin
    output logic begins,   // one does, and its first slice is on its way
    output logic feeding   // one has begun, and the lane has not taken all of it
);
  localparam int SLICE_BITS = SLICES > 1 ? $clog2(SLICES) : 1;
  localparam int BEAT_BITS = 9 * LANE_BYTES;

  logic [BEAT_BITS*SLICES-1:0] in_word, word_2;

  genvar i;
  generate
    for (i = 0; i < SLICES; i = i + 1) begin : g_slice
      assign in_word[BEAT_BITS*i+:BEAT_BITS] = {in_keep[LANE_BYTES*i+:LANE_BYTES], in_data[8*LANE_BYTES*i+:8*LANE_BYTES]};
    end
  endgenerate

  // The oldest word
  logic valid, last, bad;
  logic [SLICES-1:0] stops;
  logic [ID_BITS-1:0] id;

  logic [SLICE_BITS-1:0] slice_q;  // its next to leave
  logic inside_q;  // a packet
  logic go, busy;

  wire may_send = inside_q || allowed;
  wire sends = go && may_send && valid;
  wire ends_word = stops[slice_q];

  assign begins  = sends && !inside_q;
  assign feeding = inside_q || busy;

  always_ff @(posedge clk) begin
    if (sends) begin
      slice_q  <= ends_word ? '0 : slice_q + 1'b1;
      inside_q <= !(last && ends_word);
    end
    if (!rst_n) {slice_q, inside_q} <= '0;
  end

  hgum_lane_fifo #(
      .SLICE_BITS(BEAT_BITS * SLICES),
      .FLAG_BITS(SLICES + 2 + ID_BITS),
      .DEPTH(DEPTH)
  ) fifo (
      .clk,
      .rst_n,
      .has_room(in_ready),
      .writes(in_valid),
      .in_word,
      .commits(in_valid && in_ready),
      .in_flags({in_id, in_bad, in_last, in_stops}),
      .go,
      .out_valid(valid),
      .out_flags({id, bad, last, stops}),
      .drops(may_send && ends_word),
      .word_2
  );

  hgum_lane_output #(
      .WIDTH(BEAT_BITS),
      .CHOICES(SLICES),
      .NOTE_BITS(2 + ID_BITS)
  ) beats (
      .clk,
      .rst_n,
      .go,
      .busy,
      .valid(may_send && valid),
      .select(slice_q),
      .note({id, bad && ends_word, last && ends_word}),
      .choices_2(word_2),
      .out_valid,
      .out_ready,
      .out_chosen({out_keep, out_data}),
      .out_note({out_id, out_bad, out_last})
  );
endmodule

`default_nettype wire
`endif
