// One level of the serializer's stack: counts a container's elements against its count or bound.
//
// An Array's or Fixed's index runs one element ahead, so that `more` is a register and right after every step. A
// List's does not, and its `more` says whether the element that began last was within the bound. Either index
// stops at the target, and so is the container's count once that has ended.
`ifndef HGUM_SER_LEVEL_SV
`define HGUM_SER_LEVEL_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_level #(
    parameter int BITS = hgum_pkg::COUNT_BITS  // that hold every target
) (
    input  wire                             clk,
    input  wire                             opens,        // a container starts
    input  wire  [hgum_pkg::COUNT_BITS-1:0] target,       // its count or bound
    input  wire  [                     1:0] first_index,  // the count, or 2 if that is less; 0 for a List
    input  wire                             step,         // another element begins
    output logic [hgum_pkg::COUNT_BITS-1:0] index,        // after the last element, their count
    output logic                            more          // another element is to come
);
  logic [BITS-1:0] target_q, index_q;

  wire short_of_target = index_q != target_q;

  always_ff @(posedge clk) begin
    if (opens) begin
      {target_q, index_q, more} <= {target[BITS-1:0], BITS'(first_index), first_index[1]};
    end else if (step) begin
      more <= short_of_target;
      if (short_of_target) index_q <= index_q + 1'b1;
    end
  end

  assign index = hgum_pkg::COUNT_BITS'(index_q);

  wire unused = &{1'b0, target};
endmodule

`default_nettype wire
`endif
