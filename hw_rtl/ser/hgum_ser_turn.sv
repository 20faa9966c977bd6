// One step of the packer's rotation, of four ways at most. Yosys maps it to one LUT6 a bit only if it sees it alone.
`ifndef HGUM_SER_TURN_SV
`define HGUM_SER_TURN_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_ser_turn #(
    parameter int BYTES = 16,  // of a word
    parameter int AMOUNT_BITS = 2,
    parameter int STEP = 1  // lanes for each unit of `amount`
) (
    input  wire  [    8*BYTES-1:0] in_data,
    input  wire  [AMOUNT_BITS-1:0] amount,
    output logic [    8*BYTES-1:0] out_data
);
  hgum_byte_rotate #(
      .BYTES(BYTES),
      .AMOUNT_BITS(AMOUNT_BITS),
      .STEP(STEP)
  ) rotate (
      .*
  );
endmodule

`default_nettype wire
`endif
