// The bit that a one-hot select names. It keeps its hierarchy, where synthesis would make a deeper tree of it.
`ifndef HGUM_WHOLE_SELECT_SV
`define HGUM_WHOLE_SELECT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_select #(
    parameter int CHOICES = 8
) (
    input  wire  [CHOICES-1:0] choices,
    input  wire  [CHOICES-1:0] select,
    output logic               chosen
);
  assign chosen = |(choices & select);
endmodule

`default_nettype wire
`endif
