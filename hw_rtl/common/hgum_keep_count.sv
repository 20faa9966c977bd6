// Counts the bytes of a beat. The count is right only if they are solid: in the lowest lanes, with no hole.
`ifndef HGUM_KEEP_COUNT_SV
`define HGUM_KEEP_COUNT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_keep_count #(
    parameter int BYTES = 16  // of a beat
) (
    input  wire  [      BYTES-1:0] keep,
    output logic [$clog2(BYTES):0] count,
    output logic                   solid  // there is no hole
);
  localparam int BITS = $clog2(BYTES) + 1;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // The lanes at which a count ends that has this bit set
  function automatic [BYTES-1:0] lanes_with(input integer place);
    for (integer lane = 0; lane < BYTES; lane = lane + 1) lanes_with[lane] = ((lane + 1) >> place) % 2 == 1;
  endfunction
  /* verilator lint_on VARHIDDEN */

  wire [BYTES-1:0] above = BYTES'({1'b0, keep} >> 1);

  // An OR over the one lane where the bytes end is far smaller than an adder tree.
  genvar i;
  generate
    for (i = 0; i < BITS; i = i + 1) begin : g_bit
      localparam [BYTES-1:0] LANES = lanes_with(i);
      assign count[i] = |(keep & ~above & LANES);
    end
  endgenerate

  assign solid = (~keep & above) == '0;
endmodule

`default_nettype wire
`endif
