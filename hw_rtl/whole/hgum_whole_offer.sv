// The handshake of the stage in which a receiver gathers its engine's steps into beats. It offers a beat once that
// has its last step, and each verdict after its message's beats. A beat that a bad verdict cuts short is dropped.
//
// A step and a verdict come together only if the verdict is good and the step starts the next message.
`ifndef HGUM_WHOLE_OFFER_SV
`define HGUM_WHOLE_OFFER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_offer #(
    parameter int ID_BITS = 1
) (
    input wire clk,
    input wire rst_n,

    input  wire                step_valid,
    output logic               step_ready,
    input  wire                step_closes,  // it is valid, and the last of its beat
    input  wire  [ID_BITS-1:0] step_id,
    output logic               is_fresh,     // a step would be taken, as the first of its beat

    input  wire                             verdict_valid,
    output logic                            verdict_ready,
    input  wire  [hgum_pkg::ERROR_BITS-1:0] verdict_error,
    input  wire  [             ID_BITS-1:0] verdict_id,

    output logic               beat_valid,
    output logic               first_valid,  // the same for a message's first beat, which must not overtake a verdict
    input  wire                beat_ready,  // the kernel takes the beat, if it is on offer
    output logic [ID_BITS-1:0] beat_id,

    output logic                            done_valid,
    input  wire                             done_ready,
    output logic [hgum_pkg::ERROR_BITS-1:0] done_error,
    output logic [             ID_BITS-1:0] done_tid
);
  logic partial_q;  // some of a beat's steps have come
  logic bad_q;  // done_error is not 0

  wire done_frees = !done_valid || done_ready;
  wire verdict_moves = verdict_valid && verdict_ready;

  assign first_valid = beat_valid && done_frees && !bad_q;
  assign step_ready = !beat_valid || (first_valid && beat_ready);
  assign verdict_ready = step_ready && done_frees;
  assign is_fresh = step_ready && !partial_q;

  always_ff @(posedge clk) begin
    if (done_frees) begin
      {done_valid, done_tid} <= {verdict_moves, verdict_id};
      done_error <= verdict_moves ? verdict_error : '0;
      bad_q <= verdict_moves && verdict_error != '0;
    end
    if (verdict_moves) partial_q <= 1'b0;
    if (step_ready) {beat_valid, beat_id} <= {step_closes, step_id};
    if (step_ready && step_valid) partial_q <= !step_closes;
    if (!rst_n) {done_valid, done_error, bad_q, beat_valid, partial_q} <= '0;
  end
endmodule

`default_nettype wire
`endif
