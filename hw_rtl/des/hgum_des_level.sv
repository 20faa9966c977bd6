// One level of the stack: where a container's element starts, and whether another follows.
//
// The count comes in three parts, each before it can matter: `plural` with `opens`, its low bits a cycle later, and
// the rest with `count_valid`. Whether the walk steps on may be known only late, so few registers wait for that.
`ifndef HGUM_DES_LEVEL_SV
`define HGUM_DES_LEVEL_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_level #(
    parameter bit LATE = 0,  // the two bits of `steps` can differ
    parameter bit FRAMED = 0,  // see hgum_des_decide
    parameter int BITS = hgum_pkg::COUNT_BITS,  // of the whole count
    parameter int ADDR_BITS = 4  // of the ROM
) (
    input wire clk,

    input wire                            opens,         // a container starts at this level
    input wire [           ADDR_BITS-1:0] child,         // the element's first entry
    input wire                            plural,        // the peeked count is above one
    input wire                            is_fixed,      // the count is not that, but a Fixed's
    input wire                            fixed_plural,  // which is above one
    input wire [                     2:0] few_1,         // the count's low bits, a cycle after `opens`
    input wire                            many_1,        // it has others
    input wire                            count_valid,   // comes only if it has
    input wire [hgum_pkg::COUNT_BITS-1:0] count,

    // The walk goes on to the next element, for a peeked number that is nonzero and for one that is 0
    input wire [1:0] steps,
    input wire       nonzero,
    input wire       filler,

    output logic [ADDR_BITS-1:0] loop,  // `child`, kept
    output logic                 more   // an element follows this one
);
  logic [2:0] left_q;  // the low bits of the elements left, with this one, but for the last cycle's step
  logic [2:0] lowered;
  logic fixed_q, peeked_more_q, fixed_more_q;  // apart, so that `plural` passes no multiplexer
  logic opened_q, stepped_q, many, step, stops;

  hgum_add #(.BITS(3)) subtract (.a(left_q), .b({3{stepped_q}}), .sum(lowered));

  wire [2:0] left = opened_q ? few_1 : lowered;
  wire two_left = opened_q ? {many_1, few_1} == 4'd2 : !many && left_q == (stepped_q ? 3'd3 : 3'd2);

  generate
    if (LATE) begin : g_late
      hgum_des_decide #(
          .WIDTH (2),
          .FRAMED(FRAMED)
      ) decide (
          .nonzero,
          .filler,
          .if_nonzero({steps[1], steps[1] && two_left}),
          .if_zero({steps[0], steps[0] && two_left}),
          .outcome({step, stops})
      );
    end else begin : g_early
      assign {step, stops} = {steps[0], steps[0] && two_left};

      wire unused = &{1'b0, steps, nonzero, filler};
    end
  endgenerate

  hgum_des_upper #(
      .LOW_BITS(3),
      .BITS(BITS)
  ) upper (
      .clk,
      .load(opened_q),
      .load_big(many_1),
      .count_valid,
      .count,
      .borrow(stepped_q && left_q == '0),
      .big(many)
  );

  always_ff @(posedge clk) begin
    {opened_q, stepped_q, left_q} <= {opens, step, left};
    if (opens) {loop, fixed_q, peeked_more_q, fixed_more_q} <= {child, is_fixed, plural, fixed_plural};
    if (stops) {peeked_more_q, fixed_more_q} <= '0;
  end

  assign more = fixed_q ? fixed_more_q : peeked_more_q;
endmodule

`default_nettype wire
`endif
