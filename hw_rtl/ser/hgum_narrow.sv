// Sends each word of a stream as beats of a narrower bus, up to the last that holds a byte.
`ifndef HGUM_NARROW_SV
`define HGUM_NARROW_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_narrow #(
    parameter int BYTES = 16,     // of a word
    parameter int BUS_BYTES = 16  // divides that
) (
    input wire clk,
    input wire rst_n,

    input  wire                valid,    // of both streams
    output logic               in_ready,
    input  wire  [8*BYTES-1:0] in_data,
    input  wire  [  BYTES-1:0] in_keep,  // the lowest lanes
    input  wire                in_last,
    input  wire                in_bad,   // tuser

    input  wire                    out_ready,
    output logic [8*BUS_BYTES-1:0] out_data,
    output logic [  BUS_BYTES-1:0] out_keep,
    output logic                   out_last,
    output logic                   out_bad
);
  localparam int BEATS = BYTES / BUS_BYTES;
  localparam int BEAT_BITS = BEATS > 1 ? $clog2(BEATS) : 1;

  logic [BEAT_BITS-1:0] beat_q;
  logic continues;
  wire [BEAT_BITS-1:0] beat = BEATS > 1 ? beat_q : '0;

  hgum_mux #(
      .WIDTH  (8 * BUS_BYTES),
      .CHOICES(BEATS)
  ) data_mux (
      .choices(in_data),
      .select (beat),
      .chosen (out_data)
  );

  hgum_mux #(
      .WIDTH  (BUS_BYTES + 1),
      .CHOICES(BEATS),
      .STRIDE (BUS_BYTES)
  ) keep_mux (
      .choices({1'b0, in_keep}),
      .select (beat),
      .chosen ({continues, out_keep})
  );

  assign in_ready = out_ready && !continues;
  assign out_last = in_last && !continues;
  assign out_bad  = in_bad && !continues;

  always_ff @(posedge clk) begin
    if (valid && out_ready) beat_q <= continues ? beat_q + 1'b1 : '0;
    if (!rst_n) beat_q <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n && beat != '0) assert (valid);  // a word stays until its last beat has gone
`endif
endmodule

`default_nettype wire
`endif
