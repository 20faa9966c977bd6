// An engine never hangs, whatever it is given. Time runs while its output is ready.
`default_nettype none

module hgum_progress_rules #(
    parameter int READY_BOUND = 12,
    parameter int IDLE_BOUND  = 16  // no less than READY_BOUND
) (
    input wire aclk,
    input wire aresetn,
    input wire in_valid,
    input wire in_ready,
    input wire in_last,
    input wire out_valid,
    input wire out_ready,
    input wire out_last,
    input wire out_bad
);
  wire takes = in_valid && in_ready;
  wire gives = out_valid && out_ready;

  logic in_open_q, out_open_q;  // the stream is inside a message
  logic owes_q;  // a message has begun at the input since one last ended at the output
  logic gave_bad_q;

  // A bit for each cycle since the input last moved. Proofs are far quicker with this than with a counter.
  logic [IDLE_BOUND-1:0] still_q;

  always_ff @(posedge aclk) begin
    if (takes) in_open_q <= !in_last;
    if (gives) out_open_q <= !out_last;
    if (gives && out_last) {owes_q, gave_bad_q} <= {1'b0, out_bad};
    if (takes && !in_open_q) owes_q <= 1'b1;
    still_q <= out_ready && !takes ? {still_q[IDLE_BOUND-2:0], 1'b1} : '0;
    if (!aresetn) {in_open_q, out_open_q, owes_q, gave_bad_q, still_q} <= '0;
  end

  always_comb begin
    if (aresetn && still_q[READY_BOUND-1]) takes_input : assert (in_ready);
    if (aresetn && still_q[IDLE_BOUND-1]) begin
      returns_to_idle : assert (in_open_q || !(out_valid || out_open_q || owes_q));
      cover (!in_open_q && gave_bad_q);
    end
    if (aresetn) begin
      cover (gives && out_last && out_bad);
      cover (gives && out_last && !out_bad && gave_bad_q);
    end
  end
endmodule

`default_nettype wire
