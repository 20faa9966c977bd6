// Counts the elements in a container's vector tokens, and compares them with its count or bound a cycle later.
`ifndef HGUM_SER_TALLY_SV
`define HGUM_SER_TALLY_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_tally #(
    parameter int BITS = hgum_pkg::COUNT_BITS,  // that hold every target
    parameter int STEP_BITS = 5                 // that hold a vector's elements
) (
    input  wire                             clk,
    input  wire                             opens,     // a container starts
    input  wire                             from_one,  // the count includes a NUL, which has no token
    input  wire                             reopens,   // opens, in the same cycle as the first step
    input  wire  [hgum_pkg::COUNT_BITS-1:0] target,    // its count or bound
    input  wire                             step,      // a vector is taken
    input  wire  [           STEP_BITS-1:0] elements,  // that the step adds
    output logic [hgum_pkg::COUNT_BITS-1:0] index,     // the elements so far
    output logic                            reached,   // they equal the target
    output logic                            passed     // the latest step took them above it
);
  localparam int KEPT_BITS = BITS > STEP_BITS ? BITS : STEP_BITS + 1;

  logic [KEPT_BITS-1:0] target_q, index_q;
  logic was_near_q, low_above;

  hgum_above #(.BITS(STEP_BITS)) compare (.a(index_q[STEP_BITS-1:0]), .b(target_q[STEP_BITS-1:0]), .above(low_above));

  // A step is too small to jump over the target's upper bits, so only the low ones need a comparator.
  wire near = index_q[KEPT_BITS-1:STEP_BITS] == target_q[KEPT_BITS-1:STEP_BITS];
  assign reached = near && index_q[STEP_BITS-1:0] == target_q[STEP_BITS-1:0];
  assign passed  = near ? low_above : was_near_q;

  always_ff @(posedge clk) begin
    if (opens || reopens) target_q <= target[KEPT_BITS-1:0];
    if (opens) index_q <= KEPT_BITS'(from_one);
    else if (step) index_q <= (reopens ? '0 : index_q) + KEPT_BITS'(elements);
    if (step) was_near_q <= near && !reopens;
  end

  assign index = hgum_pkg::COUNT_BITS'(index_q);

  wire unused = &{1'b0, target};
endmodule

`default_nettype wire
`endif
