// Where two numbers differ, by groups of three bits. It keeps its hierarchy: a group then takes one 6-input LUT,
// where synthesis would spend more on `==`.
`ifndef HGUM_DIFFER_SV
`define HGUM_DIFFER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_differ #(
    parameter int BITS = 24,
    parameter int GROUPS = (BITS + 2) / 3
) (
    input  wire  [  BITS-1:0] a,
    input  wire  [  BITS-1:0] b,
    output logic [GROUPS-1:0] differs  // all clear only if they are equal
);
  wire [BITS-1:0] either = a ^ b;
  wire [3*GROUPS-1:0] bits = (3 * GROUPS)'(either);

  assign differs = bits[0+:GROUPS] | bits[GROUPS+:GROUPS] | bits[2*GROUPS+:GROUPS];
endmodule

`default_nettype wire
`endif
