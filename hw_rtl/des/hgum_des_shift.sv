// Shifts towards bit 0 by `amount` strides, in 4-to-1 steps. The widest comes first, so later ones have less to move.
`ifndef HGUM_DES_SHIFT_SV
`define HGUM_DES_SHIFT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_shift #(
    parameter int WIDTH = 128,  // bits out
    parameter int STRIDE = 8,  // bits moved for each unit of `amount`
    parameter int BITS = 4,  // of `amount`
    parameter int ONES = 0  // its lowest bits that are always set, and so cost nothing
) (
    input  wire  [STRIDE*(2**BITS-1)+WIDTH-1:0] in_data,
    input  wire  [                    BITS-1:0] amount,
    output logic [                   WIDTH-1:0] out_data
);
  localparam int FIXED = ONES < BITS ? ONES : BITS;
  localparam int STEPS = (BITS - FIXED) / 2;

  genvar i;
  generate
    for (i = 0; i <= STEPS; i = i + 1) begin : g_step
      localparam int TO_GO = BITS - 2 * i;  // the bits of `amount` that later steps serve
      localparam int KEPT = WIDTH + STRIDE * (2 ** TO_GO - 2 ** FIXED);
      logic [KEPT-1:0] data;

      if (i == 0) begin : g_first
        assign data = in_data[STRIDE*(2**FIXED-1)+:KEPT];
      end else begin : g_later
        hgum_des_shift_step #(
            .WIDTH (KEPT),
            .STRIDE(STRIDE << TO_GO)
        ) step (
            .in_data (g_step[i-1].data),
            .amount  (amount[TO_GO+:2]),
            .out_data(data)
        );
      end
      if (i == STEPS && TO_GO > FIXED) begin : g_odd
        assign out_data = amount[FIXED] ? data[KEPT-1-:WIDTH] : data[WIDTH-1:0];
      end else if (i == STEPS) begin : g_even
        assign out_data = data;
      end
    end
  endgenerate

  wire unused = &{1'b0, in_data, amount};
endmodule

`default_nettype wire
`endif
