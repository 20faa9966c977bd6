// Offers hgum_whole_cut a word again until it is done with it, so that no stall reaches the words' queue in the same
// cycle. It keeps its hierarchy, so that the choice is one LUT.
`ifndef HGUM_WHOLE_AGAIN_SV
`define HGUM_WHOLE_AGAIN_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_again #(
    parameter int WIDTH = 8
) (
    input  wire              clk,
    input  wire  [      1:0] is_done,  // if either
    input  wire  [WIDTH-1:0] fresh,  // from the queue
    output logic [WIDTH-1:0] offered  // that, or the word before
);
  logic [WIDTH-1:0] kept_q;

  assign offered = is_done != '0 ? fresh : kept_q;
  always_ff @(posedge clk) if (is_done != '0) kept_q <= fresh;
endmodule

`default_nettype wire
`endif
