// Gathers the words of a stream into beats of a wider bus. Only a packet's last word may be short.
`ifndef HGUM_WIDEN_SV
`define HGUM_WIDEN_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_widen #(
    parameter int BYTES = 16,  // of a word
    parameter int BUS_BYTES = 64,  // a multiple of that, and more
    parameter int NOTE_BITS = 1  // of what goes along with a word
) (
    input wire clk,
    input wire rst_n,

    input  wire                  in_valid,
    output logic                 in_ready,
    input  wire  [  8*BYTES-1:0] in_data,
    input  wire  [    BYTES-1:0] in_keep,
    input  wire                  in_last,
    input  wire  [NOTE_BITS-1:0] in_note,

    output logic                   out_valid,
    input  wire                    out_ready,
    output logic [8*BUS_BYTES-1:0] out_data,   // zero past `out_keep`
    output logic [  BUS_BYTES-1:0] out_keep,
    output logic                   out_last,
    output logic [  NOTE_BITS-1:0] out_note    // that of the beat's last word
);
  localparam int WORDS = BUS_BYTES / BYTES;

  logic [WORDS-1:0] place_q;  // one-hot

  wire completes = in_last || place_q[WORDS-1];
  assign in_ready = !out_valid || out_ready;

  always_ff @(posedge clk) begin
    if (in_ready) begin
      for (int i = 0; i < WORDS; i++) begin
        if (place_q[i] || place_q[0]) begin
          out_data[8*BYTES*i+:8*BYTES] <= i > 0 && place_q[0] ? '0 : in_data;
          out_keep[BYTES*i+:BYTES] <= i > 0 && place_q[0] ? '0 : in_keep;
        end
      end
      {out_valid, out_last, out_note} <= {in_valid && completes, in_last, in_note};
      if (in_valid) place_q <= completes ? WORDS'(1) : place_q << 1;
    end
    if (!rst_n) {out_valid, place_q} <= {1'b0, WORDS'(1)};
  end

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n && in_valid) assert (in_last || &in_keep);
`endif
endmodule

`default_nettype wire
`endif
