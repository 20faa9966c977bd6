// The OR of the words under a mask, where that is urgent. The module keeps its hierarchy, so that synthesis makes it
// as shallow as it can be, and not as small.
`ifndef HGUM_GATHER_SV
`define HGUM_GATHER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_gather #(
    parameter int WIDTH = 8,  // of a word
    parameter int WORDS = 4,
    parameter [WIDTH*WORDS-1:0] USED = {WIDTH*WORDS{1'b1}}  // the other bits count as 0, and cost no logic
) (
    input  wire  [WIDTH*WORDS-1:0] words,  // the first in the lowest bits
    input  wire  [      WORDS-1:0] mask,
    output logic [      WIDTH-1:0] gathered
);
  hgum_one_hot_mux #(.WIDTH(WIDTH), .CHOICES(WORDS)) mux (.choices(words & USED), .select(mask), .chosen(gathered));
endmodule

`default_nettype wire
`endif
