// Chooses between two outcomes, worked out beforehand, by the flags of hgum_des_peek. Those come last in their cycle,
// which synthesis cannot see, so the module keeps its hierarchy: they then pass through one LUT.
`ifndef HGUM_DES_DECIDE_SV
`define HGUM_DES_DECIDE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_des_decide #(
    parameter int WIDTH = 4,  // of an outcome
    parameter [WIDTH-1:0] USED = {WIDTH{1'b1}},  // the other bits are 0, and cost no logic
    parameter bit FRAMED = 0,  // `filler` can be set
    parameter [WIDTH-1:0] IF_FILLER = 0  // the outcome then, whatever the count
) (
    input  wire              nonzero,
    input  wire              filler,
    input  wire  [WIDTH-1:0] if_nonzero,
    input  wire  [WIDTH-1:0] if_zero,
    output logic [WIDTH-1:0] outcome
);
  assign outcome = USED & (FRAMED && filler ? IF_FILLER : nonzero ? if_nonzero : if_zero);
endmodule

`default_nettype wire
`endif
