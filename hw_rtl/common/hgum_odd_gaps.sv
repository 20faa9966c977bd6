// Padding up to an alignment that is no power of two, as before a 3-byte number in an Aligned. The low bits of a
// place do not tell that, so each origin counts its bytes modulo each such alignment.
`ifndef HGUM_ODD_GAPS_SV
`define HGUM_ODD_GAPS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_odd_gaps #(
    parameter int SIZE_BITS = 5,  // that hold a step's bytes
    parameter int ORIGINS = 1,  // that padding is measured from
    parameter int ODDS = 1,  // the items of ODD_ALIGNS
    parameter [8*ODDS-1:0] ODD_ALIGNS = 8'd3  // those alignments, the first in the lowest bits
) (
    input wire clk,

    input wire                 step,     // a step passes
    input wire [SIZE_BITS-1:0] bytes,    // that it moves
    input wire [  ORIGINS-1:0] anchors,  // the origins that lie after them

    // The padding that is asked for
    input wire [ORIGINS-1:0] origin,  // one-hot, or 0 for none
    input wire [        7:0] most,    // its alignment, less one

    output logic       is_odd,    // that is one of ODD_ALIGNS; else the gaps are 0
    output logic [7:0] gap,       // before `bytes`
    output logic [7:0] next_gap   // after them
);
  localparam int ROWS = 2 ** SIZE_BITS;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [8*ROWS-1:0] remainders(input integer align);
    for (integer n = 0; n < ROWS; n = n + 1) remainders[8*n+:8] = 8'(n % align);
  endfunction
  /* verilator lint_on VARHIDDEN */

  logic [8*ORIGINS*ODDS-1:0] gaps, next_gaps;
  logic [ORIGINS*ODDS-1:0] asked;

  genvar a, o;
  generate
    for (a = 0; a < ODDS; a = a + 1) begin : g_align
      localparam int ALIGN = {24'd0, ODD_ALIGNS[8*a+:8]};
      localparam int BITS = $clog2(ALIGN);
      localparam [8*ROWS-1:0] REMAINDERS = remainders(ALIGN);
      wire [BITS-1:0] taken = REMAINDERS[{bytes, 3'd0}+:BITS];

      for (o = 0; o < ORIGINS; o = o + 1) begin : g_origin
        logic [BITS-1:0] gap_q;
        wire [BITS:0] rest = {1'b0, gap_q} - {1'b0, taken};
        wire [BITS-1:0] gap_d = rest[BITS-1:0] + (rest[BITS] ? BITS'(ALIGN) : '0);

        always_ff @(posedge clk) if (step) gap_q <= anchors[o] ? '0 : gap_d;

        assign gaps[8*(ORIGINS*a+o)+:8] = 8'(gap_q);
        assign next_gaps[8*(ORIGINS*a+o)+:8] = 8'(gap_d);
        assign asked[ORIGINS*a+o] = origin[o] && most == 8'(ALIGN - 1);
      end
    end
  endgenerate

  hgum_one_hot_mux #(.WIDTH(8), .CHOICES(ORIGINS * ODDS)) pick (.choices(gaps), .select(asked), .chosen(gap));
  hgum_one_hot_mux #(.WIDTH(8), .CHOICES(ORIGINS * ODDS)) pick_next (.choices(next_gaps), .select(asked), .chosen(next_gap));

  assign is_odd = asked != '0;
endmodule

`default_nettype wire
`endif
