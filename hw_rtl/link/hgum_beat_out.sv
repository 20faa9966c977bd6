// A bus's output stage: makes a beat of the lowest in_count bytes of a word, with the other lanes zero.
// in_ready comes straight from a register.
`ifndef HGUM_BEAT_OUT_SV
`define HGUM_BEAT_OUT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_beat_out #(
    parameter int BUS_BYTES = 16,
    parameter int SIDE_BITS = 1  // of what goes along with a beat, such as tlast
) (
    input wire clk,
    input wire rst_n,

    input  wire                        in_valid,
    output logic                       in_ready,
    input  wire  [    8*BUS_BYTES-1:0] in_word,
    input  wire  [$clog2(BUS_BYTES):0] in_count,
    input  wire  [      SIDE_BITS-1:0] in_side,

    output logic                   out_valid,
    input  wire                    out_ready,
    output logic [8*BUS_BYTES-1:0] out_data,
    output logic [  BUS_BYTES-1:0] out_keep,
    output logic [  SIDE_BITS-1:0] out_side
);
  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [8*BUS_BYTES-1:0] kept(input [8*BUS_BYTES-1:0] data, input [BUS_BYTES-1:0] keep);
    for (int i = 0; i < BUS_BYTES; i++) kept[8*i+:8] = keep[i] ? data[8*i+:8] : '0;
  endfunction
  /* verilator lint_on VARHIDDEN */

  wire [BUS_BYTES-1:0] in_keep = ~({BUS_BYTES{1'b1}} << in_count);
  logic [8*BUS_BYTES-1:0] out_word;

  hgum_skid #(
      .WIDTH(9 * BUS_BYTES + SIDE_BITS)
  ) skid (
      .clk,
      .rst_n,
      .in_valid,
      .in_ready,
      .in_data ({in_word, in_keep, in_side}),
      .out_valid,
      .out_ready,
      .out_data({out_word, out_keep, out_side})
  );

  assign out_data = kept(out_word, out_keep);
endmodule

`default_nettype wire
`endif
