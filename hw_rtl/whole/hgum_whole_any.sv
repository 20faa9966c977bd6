// The OR of bits that come late. It keeps its hierarchy, where synthesis would make a chain of it.
`ifndef HGUM_WHOLE_ANY_SV
`define HGUM_WHOLE_ANY_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_any #(
    parameter int BITS = 8
) (
    input  wire  [BITS-1:0] bits,
    output logic            any
);
  assign any = |bits;
endmodule

`default_nettype wire
`endif
