// Checks one Sized: its steps must write exactly the bytes that its length gives.
`ifndef HGUM_SER_LENGTH_SV
`define HGUM_SER_LENGTH_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_length #(
    parameter int BITS = 33,  // that hold the most bytes which a length can give
    parameter int STEP_BITS = 5  // that hold a step's bytes
) (
    input wire clk,
    input wire rst_n,

    input wire                 step,
    input wire [STEP_BITS-1:0] bytes,  // that it writes
    input wire                 opens,  // the Sized starts after them
    input wire                 seals,  // it ends after them
    input wire                 wraps,  // so does the message

    input wire [hgum_pkg::COUNT_BITS-1:0] length,  // as on the wire, where it opens
    input wire [hgum_pkg::COUNT_BITS-1:0] plus,    // signed: how much more the length is than the bytes

    output logic wrong,      // this step passes the end, or seals before it
    output logic wants_more  // the steps before this one have not reached the end
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;
  localparam int KEPT_BITS = BITS > STEP_BITS ? BITS + 1 : STEP_BITS + 1;  // with a sign

  logic [KEPT_BITS-1:0] left_q;  // the bytes still to come
  logic open_q, low_above;

  wire [COUNT_BITS+1:0] minuend = {2'b00, length};
  wire [COUNT_BITS+1:0] subtrahend = {{2{plus[COUNT_BITS-1]}}, plus};

  hgum_above #(.BITS(STEP_BITS)) compare (.a(bytes), .b(left_q[STEP_BITS-1:0]), .above(low_above));

  wire near = left_q[KEPT_BITS-1:STEP_BITS] == '0;
  wire passes = left_q[KEPT_BITS-1] || (near && low_above);
  wire reaches = near && left_q[STEP_BITS-1:0] == bytes;

  assign wrong = open_q && (passes || (seals && !reaches));
  assign wants_more = open_q && left_q != '0;

  always_ff @(posedge clk) begin
    if (step) begin
      left_q <= (open_q ? left_q : minuend[KEPT_BITS-1:0]) - (open_q ? KEPT_BITS'(bytes) : subtrahend[KEPT_BITS-1:0]);
      open_q <= !wraps && (opens || (open_q && !seals));
    end
    if (!rst_n) open_q <= 1'b0;
  end

  wire unused = &{1'b0, minuend, subtrahend};
endmodule

`default_nettype wire
`endif
