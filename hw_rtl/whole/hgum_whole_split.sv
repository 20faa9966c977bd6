// Sends each packet to one of two receivers, by a selector at a fixed place in it: side 0 is the pipeline, and side 1
// the engine. It tells each choice on `turn`, in the packets' order. A packet that ends before its selector may go to
// either side, since both refuse it.
`ifndef HGUM_WHOLE_SPLIT_SV
`define HGUM_WHOLE_SPLIT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_split #(
    parameter int BYTES = 16,  // of the bus
    parameter int ID_BITS = 1,
    parameter int SELECTOR_AT = 0,  // in bytes from the packet's start
    parameter int SELECTOR_BYTES = 1
) (
    input wire clk,
    input wire rst_n,

    input  wire                s_axis_tvalid,
    output logic               s_axis_tready,
    input  wire  [8*BYTES-1:0] s_axis_tdata,
    input  wire  [  BYTES-1:0] s_axis_tkeep,
    input  wire                s_axis_tlast,
    input  wire                s_axis_tuser,
    input  wire  [ID_BITS-1:0] s_axis_tid,

    output logic [8*SELECTOR_BYTES-1:0] selector,  // as on the wire
    input  wire                         side,      // that it stands for, in the same cycle

    output logic [        1:0] m_axis_tvalid,  // by side
    input  wire  [        1:0] m_axis_tready,
    output logic [8*BYTES-1:0] m_axis_tdata,
    output logic [  BYTES-1:0] m_axis_tkeep,
    output logic               m_axis_tlast,
    output logic               m_axis_tuser,
    output logic [ID_BITS-1:0] m_axis_tid,

    output logic turn_valid,  // only while ready
    input  wire  turn_ready,  // falls only after a turn
    output logic turn
);
  localparam int WORDS = (SELECTOR_AT + SELECTOR_BYTES + BYTES - 1) / BYTES;  // up to the selector's end
  localparam int WORD_BITS = $clog2(WORDS + 1);
  localparam int SLACK = 4;  // words that come while a choice makes its way
  localparam int DEPTH = 1 << $clog2(WORDS + SLACK);

  logic [WORD_BITS-1:0] seen_q;  // the packet's words so far, up to WORDS
  logic chooses_q;
  wire takes = s_axis_tvalid && s_axis_tready;
  wire is_early = seen_q != WORD_BITS'(WORDS);

  always_ff @(posedge clk) begin
    if (takes) seen_q <= s_axis_tlast ? '0 : seen_q + WORD_BITS'(is_early);
    chooses_q <= takes && is_early && (s_axis_tlast || seen_q == WORD_BITS'(WORDS - 1));
    for (int i = 0; i < SELECTOR_BYTES; i++) begin
      if (takes && 32'(seen_q) == (SELECTOR_AT + i) / BYTES && s_axis_tkeep[(SELECTOR_AT+i)%BYTES]) begin
        selector[8*i+:8] <= s_axis_tdata[8*((SELECTOR_AT+i)%BYTES)+:8];
      end
    end
    if (!rst_n) {seen_q, chooses_q, selector} <= '0;
  end

  logic has_word, has_side, unused_room;
  logic started_q;  // a word of the packet has left
  wire offers = has_word && has_side && (started_q || turn_ready);
  wire gives = offers && m_axis_tready[turn];

  hgum_fifo #(
      .WIDTH(9 * BYTES + ID_BITS + 2),
      .DEPTH(DEPTH)
  ) words (
      .clk,
      .rst_n,
      .in_valid (s_axis_tvalid),
      .in_ready (s_axis_tready),
      .in_data  ({s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser, s_axis_tid}),
      .out_valid(has_word),
      .out_ready(gives),
      .out_data ({m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser, m_axis_tid})
  );

  // It has room for more packets than `words` has.
  hgum_fifo #(
      .WIDTH(1),
      .DEPTH(2 * DEPTH)
  ) sides (
      .clk,
      .rst_n,
      .in_valid (chooses_q),
      .in_ready (unused_room),
      .in_data  (side),
      .out_valid(has_side),
      .out_ready(gives && m_axis_tlast),
      .out_data (turn)
  );

  assign m_axis_tvalid = {offers && turn, offers && !turn};
  assign turn_valid = gives && !started_q;

  always_ff @(posedge clk) begin
    if (gives) started_q <= !m_axis_tlast;
    if (!rst_n) started_q <= 1'b0;
  end
endmodule

`default_nettype wire
`endif
