// Moves a step's first byte to lane 0, in two shifts with a register between them.
`ifndef HGUM_DES_ALIGN_SV
`define HGUM_DES_ALIGN_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_align #(
    parameter int BYTES = 16,  // of a word
    parameter int WIDEST = 16,  // bytes that a step shows or reads
    parameter int GRAIN = 1,  // every step starts at a multiple of this
    parameter int FINE_BITS = 2  // of the shift, in the second stage
) (
    input wire clk,
    input wire go,   // the stages move

    input wire [     16*BYTES-1:0] window,
    input wire [$clog2(BYTES)-1:0] from,    // the lane before the step's first

    output logic [8*(WIDEST+2**FINE_BITS-1)-1:0] coarse,  // shifted by all but FINE_BITS, in this cycle
    output logic [                 8*WIDEST-1:0] data_1   // shifted wholly, in stage 1
);
  localparam int COARSE_BITS = 8 * (WIDEST + 2 ** FINE_BITS - 1);
  localparam int GRAIN_BITS = $clog2(GRAIN);

  logic [COARSE_BITS-1:0] coarse_1;
  logic [FINE_BITS-1:0] from_1;

  hgum_des_shift #(
      .WIDTH (COARSE_BITS),
      .STRIDE(8 << FINE_BITS),
      .BITS  ($clog2(BYTES) - FINE_BITS),
      .ONES  (GRAIN_BITS > FINE_BITS ? GRAIN_BITS - FINE_BITS : 0)
  ) coarse_shift (
      .in_data (window[8+:8*(BYTES+WIDEST-1)]),
      .amount  (from[$clog2(BYTES)-1:FINE_BITS]),
      .out_data(coarse)
  );

  hgum_des_shift #(
      .WIDTH(8 * WIDEST),
      .BITS (FINE_BITS),
      .ONES (GRAIN_BITS)
  ) fine_shift (
      .in_data (coarse_1),
      .amount  (from_1),
      .out_data(data_1)
  );

  always_ff @(posedge clk) if (go) {coarse_1, from_1} <= {coarse, from[FINE_BITS-1:0]};

  wire unused = &{1'b0, window};
endmodule

`default_nettype wire
`endif
