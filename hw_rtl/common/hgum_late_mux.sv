// A two-way multiplexer with an input that comes late in its cycle. Synthesis cannot see that through hierarchy, and
// might bury the input under other logic. So this keeps its hierarchy too, and every input passes through one LUT.
`ifndef HGUM_LATE_MUX_SV
`define HGUM_LATE_MUX_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_late_mux #(
    parameter int WIDTH = 8
) (
    input  wire              select,
    input  wire  [WIDTH-1:0] if_set,
    input  wire  [WIDTH-1:0] if_clear,
    output logic [WIDTH-1:0] chosen
);
  assign chosen = select ? if_set : if_clear;
endmodule

`default_nettype wire
`endif
