// Puts a message's last trailer after the last word of its packet, and sends a further word if that has no room.
// So the trailer takes no cycle of the packer, which has gone on to the next message.
`ifndef HGUM_SER_APPEND_SV
`define HGUM_SER_APPEND_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_append #(
    parameter int BYTES = 16,  // of a word
    parameter int TRAILER_BYTES = 4,  // of the widest; at most BYTES
    parameter int PLACE_BITS = 2,     // that number at least those bytes
    parameter int NOTE_BITS = 1  // of what goes along with a word
) (
    input wire clk,
    input wire rst_n,

    input  wire                        in_valid,
    output logic                       in_ready,
    input  wire  [        8*BYTES-1:0] in_data,
    input  wire  [          BYTES-1:0] in_keep,           // the lowest lanes
    input  wire                        in_last,
    input  wire  [      NOTE_BITS-1:0] in_note,           // goes with both words
    input  wire  [                2:0] in_trailer_bytes,  // 0 unless it is the last
    input  wire  [8*TRAILER_BYTES-1:0] in_trailer,        // in the top bytes
    input  wire  [     PLACE_BITS-1:0] in_length,         // the low bits of the packet's, with the trailer

    output logic                 out_valid,
    input  wire                  out_ready,
    output logic [  8*BYTES-1:0] out_data,   // zero past `out_keep`
    output logic [    BYTES-1:0] out_keep,
    output logic                 out_last,
    output logic [NOTE_BITS-1:0] out_note
);
  // The trailer is turned within a few lanes, which then repeat across the word.
  localparam int PERIOD = 2 ** PLACE_BITS;

  logic [8*BYTES-1:0] data_q;
  logic [BYTES-1:0] own_q;  // the lanes that are not the trailer's
  logic [TRAILER_BYTES-1:0] spill_q;  // the further word's lanes
  logic [8*PERIOD-1:0] turned, trailer_q;
  logic last_q;

  wire [BYTES+TRAILER_BYTES-1:0] reach = ~({{TRAILER_BYTES{1'b1}}, ~in_keep} << in_trailer_bytes);
  wire spills = spill_q[0];

  hgum_byte_rotate #(
      .BYTES(PERIOD),
      .AMOUNT_BITS(PLACE_BITS)
  ) rotate (
      .in_data ((8 * PERIOD)'(in_trailer) << 8 * (PERIOD - TRAILER_BYTES)),
      .amount  (in_length),
      .out_data(turned)
  );

  assign in_ready = !out_valid || (out_ready && !spills);
  assign out_last = last_q && !spills;

  always_ff @(posedge clk) begin
    if (in_ready) begin
      {out_valid, data_q, own_q, last_q, out_note} <= {in_valid, in_data, in_keep, in_last, in_note};
      {spill_q, out_keep, trailer_q} <= {reach, turned};
    end else if (out_ready) begin
      {own_q, spill_q, out_keep} <= {BYTES'(0), TRAILER_BYTES'(0), BYTES'(spill_q)};
    end
    if (!rst_n) out_valid <= 1'b0;
  end

  genvar i;
  generate
    for (i = 0; i < BYTES; i = i + 1) begin : g_lane
      wire [7:0] appended = out_keep[i] ? trailer_q[8*(i%PERIOD)+:8] : 8'd0;
      assign out_data[8*i+:8] = own_q[i] ? data_q[8*i+:8] : appended;
    end
  endgenerate

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n && in_valid) assert (in_last || in_trailer_bytes == '0);
`endif
endmodule

`default_nettype wire
`endif
