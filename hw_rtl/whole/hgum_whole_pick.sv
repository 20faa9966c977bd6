// One port of a beat that a sender scatters to its engine: the twin of hgum_whole_store. It keeps the port as the
// beat is taken, and shows one word of it. A place that the port lacks shows zeros.
`ifndef HGUM_WHOLE_PICK_SV
`define HGUM_WHOLE_PICK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_pick #(
    parameter int ROWS = 1,  // for these three, see hgum_whole_store
    parameter int ROW_BITS = 8,
    parameter int WORD_BITS = 8,
    parameter bit IS_FIRST = 0,  // the first word goes to the engine in the cycle that the beat is taken
    parameter int WORDS = (ROW_BITS + WORD_BITS - 1) / WORD_BITS  // follows from the others
) (
    input wire clk,

    input wire                     holds,  // the beat has been taken, and the port has moved on
    input wire [ROWS*ROW_BITS-1:0] port,

    input  wire  [ $clog2(ROWS+1)-1:0] row,
    input  wire  [$clog2(WORDS+1)-1:0] word,
    output logic [      WORD_BITS-1:0] data
);
  localparam int PADDED_BITS = WORDS * WORD_BITS;
  localparam int FIRST_BITS = WORD_BITS < ROW_BITS ? WORD_BITS : ROW_BITS;

  logic [ROWS*ROW_BITS-1:0] port_q;
  always_ff @(posedge clk) if (!holds) port_q <= port;

  logic [PADDED_BITS-1:0] chosen;

  /* verilator lint_off WIDTHCONCAT */  // a field may be wider than 8,192 bits
  always @* begin
    chosen = '0;
    for (int r = 0; r < ROWS; r++) begin
      if (32'(row) == r) chosen[ROW_BITS-1:0] = port_q[r*ROW_BITS+:ROW_BITS];
    end
    if (IS_FIRST && row == '0) chosen[FIRST_BITS-1:0] = port[FIRST_BITS-1:0];
    data = '0;
    for (int w = 0; w < WORDS; w++) data = data | ({WORD_BITS{32'(word) == w}} & chosen[w*WORD_BITS+:WORD_BITS]);
  end
  /* verilator lint_on WIDTHCONCAT */
endmodule

`default_nettype wire
`endif
