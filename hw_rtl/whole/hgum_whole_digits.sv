// The first level of hgum_whole_above: compares each two bits. It keeps its hierarchy, so that each result is one LUT.
`ifndef HGUM_WHOLE_DIGITS_SV
`define HGUM_WHOLE_DIGITS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_digits #(
    parameter int DIGITS = 2
) (
    input  wire  [2*DIGITS-1:0] a,
    input  wire  [2*DIGITS-1:0] b,
    output logic [  DIGITS-1:0] more,  // by digit: a > b
    output logic [  DIGITS-1:0] no_less  // and a >= b
);
  genvar i;
  generate
    for (i = 0; i < DIGITS; i = i + 1) begin : g_digit
      assign more[i] = a[2*i+:2] > b[2*i+:2];
      assign no_less[i] = a[2*i+:2] >= b[2*i+:2];
    end
  endgenerate
endmodule

`default_nettype wire
`endif
