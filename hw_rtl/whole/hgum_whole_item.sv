// Gathers an item from the steps of hgum_whole_cut into one register, with byte 0 lowest. A step finishes one row
// of it and starts the next, whose other bytes mean nothing.
`ifndef HGUM_WHOLE_ITEM_SV
`define HGUM_WHOLE_ITEM_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_item #(
    parameter int BYTES = 8,  // of a word, and of a row
    parameter int ITEM_BYTES = 52,
    parameter int ROWS = (ITEM_BYTES + BYTES - 1) / BYTES  // follows from the others
) (
    input  wire                     clk,
    input  wire                     write,
    input  wire  [    16*BYTES-1:0] window,  // for these three, see hgum_whole_cut
    input  wire  [ $clog2(BYTES):0] rotation,
    input  wire  [          ROWS:0] words,
    output logic [8*ITEM_BYTES-1:0] item
);
  localparam int ROW_BITS = 8 * (ROWS > 1 ? BYTES : ITEM_BYTES);
  localparam int BITS = ROWS > 1 ? 2 * ROW_BITS : ROW_BITS;

  logic [BITS-1:0] rows;  // an even one, and above it an odd one
  logic [ROWS*ROW_BITS-1:0] item_q;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // The widest step comes first, so that a short item needs less of each later one.
  function automatic [BITS-1:0] turned(input [16*BYTES-1:0] bytes, input [$clog2(BYTES):0] by);
    logic [16*BYTES-1:0] all;
    all = bytes;
    for (int step = $clog2(BYTES); step >= 0; step--) begin
      if (by[step]) all = all >> (8 << step) | all << (16 * BYTES - (8 << step));
    end
    turned = all[BITS-1:0];
  endfunction
  /* verilator lint_on VARHIDDEN */

  assign rows = turned(window, rotation);

  // Not a generate loop: Verilator's time on one grows with the square of its length.
  always_ff @(posedge clk) begin
    for (int i = 0; i < ROWS; i++) begin
      if (write && words[i+:2] != '0) item_q[ROW_BITS*i+:ROW_BITS] <= rows[ROW_BITS*(i%2)+:ROW_BITS];
    end
  end
  assign item = item_q[8*ITEM_BYTES-1:0];

  wire unused = &{1'b0, rows, item_q};
endmodule

`default_nettype wire
`endif
