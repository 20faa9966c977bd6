// Rotates a word towards its higher lanes: byte i goes to lane (i + amount * STEP) mod BYTES.
`ifndef HGUM_BYTE_ROTATE_SV
`define HGUM_BYTE_ROTATE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_byte_rotate #(
    parameter int BYTES = 16,
    parameter int AMOUNT_BITS = BYTES > 1 ? $clog2(BYTES) : 1,
    parameter int STEP = 1  // lanes for each unit of `amount`
) (
    input  wire  [    8*BYTES-1:0] in_data,
    input  wire  [AMOUNT_BITS-1:0] amount,
    output logic [    8*BYTES-1:0] out_data
);
  /* verilator tracing_off */
  genvar i;
  generate
    for (i = 0; i <= AMOUNT_BITS; i = i + 1) begin : g_step
      localparam int BY = 8 * ((STEP << i) / 2 % BYTES);
      logic [8*BYTES-1:0] data;

      if (i == 0) begin : g_first
        assign data = in_data;
      end else if (BY == 0) begin : g_idle
        assign data = g_step[i-1].data;
      end else begin : g_turns
        wire turns = amount[i-1];
        wire [8*BYTES-1:0] still = g_step[i-1].data;
        wire [8*BYTES-1:0] turned = {still[8*BYTES-BY-1:0], still[8*BYTES-1-:BY]};
        logic [8*BYTES-1:0] picked;

        // hgum_mux says why this is no ?:
        always_comb begin
          picked = still;
          if (turns) picked = turned;
          data = picked;
        end
      end
    end
  endgenerate

  assign out_data = g_step[AMOUNT_BITS].data;

  wire unused = &{1'b0, amount};
endmodule

`default_nettype wire
`endif
