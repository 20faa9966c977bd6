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
  localparam int BITS = 8 * (ROWS > 1 ? 2 * BYTES : ITEM_BYTES);

  logic [BITS-1:0] rows;  // an even one, and above it an odd one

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

  // In blocks, as Verilator refuses a longer generate loop.
  genvar first, i;
  generate
    for (first = 0; first < ROWS; first = first + 1024) begin : g_block
      for (i = first; i < ROWS && i < first + 1024; i = i + 1) begin : g_row
        localparam int ROW_BITS = 8 * (i + 1 < ROWS ? BYTES : ITEM_BYTES - BYTES * i);
        always_ff @(posedge clk) begin
          if (write && words[i+:2] != '0) item[8*BYTES*i+:ROW_BITS] <= rows[8*BYTES*(i%2)+:ROW_BITS];
        end
      end
    end
  endgenerate

  wire unused = &{1'b0, rows};
endmodule

`default_nettype wire
`endif
