// One LUT for each bit, for signals that come late or have far to go, such as the enables of a stage's registers. It
// keeps its hierarchy, where synthesis would chain the logic to save area.
`ifndef HGUM_WHOLE_GATE_SV
`define HGUM_WHOLE_GATE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_gate #(
    parameter int COUNT = 1
) (
    input  wire              moves,   // for an enable: the pipeline's last item leaves
    input  wire  [COUNT-1:0] gap,     // the stage or a later one is empty
    input  wire  [COUNT-1:0] wanted,  // the bits that may be set
    output logic [COUNT-1:0] enable
);
  assign enable = (gap | {COUNT{moves}}) & wanted;
endmodule

`default_nettype wire
`endif
