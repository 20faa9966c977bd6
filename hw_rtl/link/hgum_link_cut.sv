// The transmitter's buffer: cuts messages into bodies of up to MAX_WORDS, and describes each once it is whole,
// since a header gives the length first. A body also ends when the input has been quiet for FLUSH_CYCLES and
// nothing else waits to go, so that bytes which a serializer flushes are not held here.
`ifndef HGUM_LINK_CUT_SV
`define HGUM_LINK_CUT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_link_cut #(
    parameter int BUS_BYTES = 16,
    parameter int MAX_WORDS = 510,  // of a body
    parameter int FLUSH_CYCLES = 64
) (
    input wire clk,
    input wire rst_n,

    // The messages' beats
    input  wire                    in_valid,
    output logic                   in_ready,
    input  wire  [8*BUS_BYTES-1:0] in_data,
    input  wire  [  BUS_BYTES-1:0] in_keep,
    input  wire                    in_last,
    input  wire                    in_bad,   // tuser: the message is aborted
    input  wire  [            7:0] in_peer,  // its destination

    // Each whole body
    output logic        body_valid,
    input  wire         body_ready,
    output logic [15:0] body_length,  // in bytes
    output logic [ 2:0] body_marks,   // bits FIRST, LAST and ABORT of hgum_link_pkg
    output logic [ 7:0] body_peer,    // its destination

    // A body's words: one even if it is empty.
    output logic                   word_valid,
    input  wire                    word_ready,
    output logic [8*BUS_BYTES-1:0] word_data,

    output logic partial_beat  // for a cycle: one came inside a message, which is then aborted
);
  localparam int LANE_BITS = $clog2(BUS_BYTES);
  localparam int WORD_BITS = $clog2(MAX_WORDS + 1);
  localparam int QUIET_BITS = $clog2(FLUSH_CYCLES + 1);
  // A few spare words let the next body be whole when this one has gone. Behind a long body the wait is too
  // small a share to double the RAM for.
  localparam int DEPTH = 1 << $clog2(MAX_WORDS < 500 ? MAX_WORDS + 8 : MAX_WORDS);

  logic word_room, body_room;
  logic [LANE_BITS:0] kept;
  logic solid;

  hgum_keep_count #(
      .BYTES(BUS_BYTES)
  ) counter (
      .keep (in_keep),
      .count(kept),
      .solid
  );

  logic [WORD_BITS-1:0] words_q;  // of the open body
  logic [QUIET_BITS-1:0] quiet_q;  // cycles since a beat was offered
  logic first_q;  // the open body is its message's first
  logic bad_q;  // an earlier beat has spoilt the message

  // The body that closed last, on its way into the queue.
  logic closed_q;
  logic [WORD_BITS-1:0] closed_words_q;
  logic [LANE_BITS:0] closed_bytes_q;
  logic [2:0] marks_q;
  logic [7:0] peer_q;

  assign in_ready = word_room && body_room;

  wire take = in_valid && in_ready;
  wire partial = !solid || !(in_last || in_keep[BUS_BYTES-1]);
  wire bad = bad_q || in_bad || partial;
  wire quiet = quiet_q == QUIET_BITS'(FLUSH_CYCLES);
  wire flush = quiet && words_q != '0 && !in_valid && !body_valid;
  wire close = flush || (take && (in_last || words_q == WORD_BITS'(MAX_WORDS - 1)));
  wire ends = in_valid && in_last;

  always_ff @(posedge clk) begin
    quiet_q <= in_valid ? '0 : quiet_q + QUIET_BITS'(!quiet);
    partial_beat <= take && partial && !bad_q && rst_n;
    if (take) begin
      words_q <= words_q + 1'b1;
      bad_q   <= bad && !in_last;
      peer_q  <= in_peer;
    end
    if (body_room) begin
      closed_q <= close;
      closed_words_q <= words_q;
      closed_bytes_q <= !in_valid ? '0 : in_last && solid ? kept : (LANE_BITS + 1)'(BUS_BYTES);
      marks_q <= {ends && bad, ends, first_q};
      if (close) begin
        words_q <= '0;
        first_q <= ends;
      end
    end
    if (!rst_n) begin
      words_q  <= '0;
      quiet_q  <= '0;
      first_q  <= 1'b1;
      bad_q    <= 1'b0;
      closed_q <= 1'b0;
    end
  end

  wire [15:0] length = (16'(closed_words_q) << LANE_BITS) + 16'(closed_bytes_q);
  wire adds_nothing = in_last && in_keep == '0 && words_q != '0;

  hgum_fifo #(
      .WIDTH(8 * BUS_BYTES),
      .DEPTH(DEPTH)
  ) words (
      .clk,
      .rst_n,
      .in_valid (in_valid && body_room && !adds_nothing),
      .in_ready (word_room),
      .in_data,
      .out_valid(word_valid),
      .out_ready(word_ready),
      .out_data (word_data)
  );

  hgum_fifo #(
      .WIDTH(16 + 3 + 8),
      .DEPTH(32)
  ) bodies (
      .clk,
      .rst_n,
      .in_valid (closed_q),
      .in_ready (body_room),
      .in_data  ({length, marks_q, peer_q}),
      .out_valid(body_valid),
      .out_ready(body_ready),
      .out_data ({body_length, body_marks, body_peer})
  );
endmodule

`default_nettype wire
`endif
