// Gives each message's first beat to one of two senders: side 0 is the pipeline, and side 1 the engine. An abort goes
// to the side that has a message under way, or else to the pipeline. It tells each choice on `turn`.
//
// A first beat waits until both sides could take it, so that no ready depends on the beat.
`ifndef HGUM_WHOLE_DEAL_SV
`define HGUM_WHOLE_DEAL_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_deal (
    input  wire  first_valid,
    output logic first_ready,
    input  wire  side,         // that the first beat is for
    input  wire  abort_valid,
    output logic abort_ready,
    output logic idle,

    // By side.
    output logic [1:0] side_first_valid,
    input  wire  [1:0] side_first_ready,
    output logic [1:0] side_abort_valid,
    input  wire  [1:0] side_abort_ready,
    input  wire  [1:0] side_idle,

    output logic turn_valid,  // only while ready
    input  wire  turn_ready,
    output logic turn
);
  wire pipeline_may_abort = side_idle[1] && (!side_idle[0] || turn_ready);
  wire starts = first_valid && first_ready && !abort_valid;

  assign idle = &side_idle;
  assign first_ready = &side_first_ready && turn_ready;
  assign abort_ready = side_idle[1] ? pipeline_may_abort && side_abort_ready[0] : side_abort_ready[1];
  assign side_first_valid = {starts && side, starts && !side};
  assign side_abort_valid = {abort_valid && !side_idle[1], abort_valid && pipeline_may_abort};
  assign turn_valid = starts || (idle && abort_valid && abort_ready);
  assign turn = side_first_valid[1];
endmodule

`default_nettype wire
`endif
