// The bytes that are left of each Sized around the walk. All count down together as steps pass stage 2, so an inner
// length needs no check against an outer one: whichever runs out first shows the fault.
`ifndef HGUM_DES_LENGTHS_SV
`define HGUM_DES_LENGTHS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_lengths #(
    parameter int LENGTHS = 1,  // the deepest nest of Sizeds
    parameter [8*LENGTHS-1:0] LENGTH_BITS = 8'd16,  // of each one's counter
    parameter int SIZE_BITS = 5  // that hold a step's bytes
) (
    input wire clk,

    // The step in stage 2. The masks are columns of its entry.
    input wire                            passes_2,
    input wire [           SIZE_BITS-1:0] bytes_2,
    input wire [             LENGTHS-1:0] lengths_2,
    input wire [             LENGTHS-1:0] begins_2,
    input wire [hgum_pkg::COUNT_BITS-1:0] number_2,   // the length that it begins
    input wire [hgum_pkg::COUNT_BITS-1:0] plus_2,     // in two's complement

    input  wire  [             LENGTHS-1:0] measures,  // one-hot, or 0
    output logic [hgum_pkg::COUNT_BITS-1:0] left,      // of that one, after the steps that have passed

    input  wire  [             LENGTHS-1:0] measures_2,  // the same for stage 2
    output logic [hgum_pkg::COUNT_BITS-1:0] left_2,

    output logic overrun_3  // the step that passed last took more than was left, or began a length below its plus
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;

  logic [COUNT_BITS*LENGTHS-1:0] lefts;
  logic [LENGTHS-1:0] negative, open_3;

  genvar l;
  generate
    for (l = 0; l < LENGTHS; l = l + 1) begin : g_length
      localparam int COUNTED = {24'd0, LENGTH_BITS[8*l+:8]};
      localparam int BITS = COUNTED < SIZE_BITS - 1 ? SIZE_BITS - 1 : COUNTED;
      logic [BITS:0] left_q;
      wire [COUNT_BITS:0] plus = {plus_2[COUNT_BITS-1], plus_2};
      wire [BITS:0] had = begins_2[l] ? {1'b0, number_2[BITS-1:0]} : left_q;
      wire [BITS:0] taken = begins_2[l] ? plus[BITS:0] : (BITS + 1)'(bytes_2);
      wire unused = &{1'b0, plus};

      always_ff @(posedge clk) if (passes_2) left_q <= had - taken;

      assign lefts[COUNT_BITS*l+:COUNT_BITS] = COUNT_BITS'(left_q[BITS-1:0]);
      assign negative[l] = left_q[BITS];
    end
  endgenerate

  hgum_one_hot_mux #(.WIDTH(COUNT_BITS), .CHOICES(LENGTHS)) pick (.choices(lefts), .select(measures), .chosen(left));
  hgum_one_hot_mux #(.WIDTH(COUNT_BITS), .CHOICES(LENGTHS)) pick_2 (.choices(lefts), .select(measures_2), .chosen(left_2));

  always_ff @(posedge clk) if (passes_2) open_3 <= lengths_2 | begins_2;

  assign overrun_3 = |(open_3 & negative);

  wire unused = &{1'b0, number_2};
endmodule

`default_nettype wire
`endif
