// What the control stage must know of a count, selector or frame header in the cycle that its word arrives.
// The place is decoded a cycle ahead, so that each flag is one AND-OR over flags that came with the words.
`ifndef HGUM_DES_PEEK_SV
`define HGUM_DES_PEEK_SV
`default_nettype none

module hgum_des_peek #(
    parameter int BYTES = 16,
    parameter int LOW_BITS = 8
) (
    input wire clk,

    input wire                   aim,
    input wire [$clog2(BYTES):0] after,     // the lane of the window before the number's first
    input wire                   selector,
    input wire                   header,

    input wire [16*BYTES-1:0] window,
    input wire [ 2*BYTES-1:0] window_nonzero,

    output logic [LOW_BITS-1:0] low,
    output logic                nonzero,
    output logic                big,      // a bit above `low` is set
    output logic                filler    // a header's top bit: the verdict checks the rest of its level
);
  localparam int LANES = 2 * BYTES - 1;  // the window's lowest lane is always spent

  logic [$clog2(BYTES):0] after_q;
  logic [LANES-1:0] counted_q, top_bits, high_bits;
  logic header_q, top_bit;
  wire [3:0] number_bytes = selector ? 4'b0001 : header ? 4'b0111 : 4'b1111;
  wire [LANES-1:0] lane_nonzero = window_nonzero[LANES:1];

  always_ff @(posedge clk) begin
    if (aim) begin
      after_q   <= after;
      counted_q <= LANES'(number_bytes) << after;
      header_q  <= header;
    end
  end

  hgum_mux #(
      .WIDTH(LOW_BITS),
      .CHOICES(LANES),
      .STRIDE(8)
  ) mux (
      .choices((8 * (LANES - 1) + LOW_BITS)'(window[8+:8*LANES])),
      .select (after_q),
      .chosen (low)
  );

  genvar i;
  generate
    for (i = 0; i < LANES; i = i + 1) begin : g_lane
      assign top_bits[i]  = window[8*i+15];
      assign high_bits[i] = LOW_BITS == 8 ? lane_nonzero[i] : (window[8*i+8+:8] >> LOW_BITS - 8) != 8'd0;
    end
  endgenerate

  assign nonzero = |(counted_q & lane_nonzero);
  assign big = |(counted_q & (counted_q << 1 & high_bits | (LOW_BITS == 8 ? '0 : counted_q << 2 & lane_nonzero)));
  assign filler = header_q && top_bit;

  hgum_mux #(
      .WIDTH  (1),
      .CHOICES(LANES - 3)
  ) level_mux (
      .choices(top_bits[LANES-1:3]),
      .select (after_q[$clog2(LANES-3)-1:0]),
      .chosen (top_bit)
  );

  wire unused = &{1'b0, window, window_nonzero, top_bits};
endmodule

`default_nettype wire
`endif
