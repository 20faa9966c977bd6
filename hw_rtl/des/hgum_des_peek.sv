// What the walk must know of a count, selector or frame header in the cycle that its step fires: its lowest bytes,
// and three flags. Each is one AND-OR over the half-aligned token, so none waits for the whole shifter.
`ifndef HGUM_DES_PEEK_SV
`define HGUM_DES_PEEK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_peek #(
    parameter int BYTES = 16,  // of a word
    parameter int WIDEST = 16,  // bytes that a step reads
    parameter int FINE_BITS = 2,  // of the shift, that `coarse` lacks
    parameter int LOW_BYTES = 1,  // of a count, below `big`
    parameter int PEEK_BYTES = 1,  // of `low`; at least those
    parameter int PLACES = 1,  // the rows of hgum_rom_place
    parameter [8*PLACES-1:0] OFFSETS = 0,
    parameter [8*PLACES-1:0] WIDTHS = 4,
    parameter [PLACES-1:0] BIG_ENDIAN = 0,
    parameter int PLACE_BITS = PLACES > 1 ? $clog2(PLACES) : 1
) (
    input wire [$clog2(BYTES)-1:0] from,    // the lane of the window before the step's first
    input wire [   PLACE_BITS-1:0] place,
    input wire                     header,  // the number's top byte is a frame's level

    input wire [8*(WIDEST+2**FINE_BITS-1)-1:0] coarse,
    input wire [                  2*BYTES-1:0] window_nonzero,  // for each byte
    input wire [                  2*BYTES-1:0] window_plural,

    output logic [8*PEEK_BYTES-1:0] low,
    output logic                    nonzero,
    output logic                    plural,   // above one
    output logic                    big,
    output logic                    filler    // a header's top bit: the verdict checks the rest of its level
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int FINE = 2 ** FINE_BITS;
  localparam int ALL = PEEK_BYTES, ABOVE_LOW = PEEK_BYTES + 1;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // The token's bytes up to the end of its furthest number, where the schema has any
  function automatic integer reach_of(input integer places);
    integer ends;
    reach_of = 1;
    for (integer p = 0; p < places; p = p + 1) begin
      ends = {24'd0, OFFSETS[8*p+:8]} + {24'd0, WIDTHS[8*p+:8]};
      if (ends > reach_of) reach_of = ends < WIDEST ? ends : WIDEST;
    end
  endfunction

  localparam int REACH = reach_of(PLACES);
  localparam int LANES = REACH + FINE - 1;

  // For each place, the token's lanes that hold those bytes of the number. Byte 0 is the least significant.
  function automatic [LANES*PLACES-1:0] lanes_of(input integer first, input integer last);
    integer offset, width;
    lanes_of = '0;
    for (integer p = 0; p < PLACES; p = p + 1) begin
      offset = {24'd0, OFFSETS[8*p+:8]};
      width  = {24'd0, WIDTHS[8*p+:8]};
      for (integer k = first; k <= last; k = k + 1) begin
        if (k < width) lanes_of[LANES*p+offset+(BIG_ENDIAN[p]?width-1-k : k)] = 1'b1;
      end
    end
  endfunction

  function automatic [7:0] byte_at(input [LANES-1:0] one_hot, input [8*LANES-1:0] bytes);
    byte_at = '0;
    for (int l = 0; l < LANES; l++) byte_at = byte_at | (one_hot[l] ? bytes[8*l+:8] : 8'd0);
  endfunction
  /* verilator lint_on VARHIDDEN */

  // Lanes of `coarse`: those of each byte of `low`, then ALL of the number's, then those ABOVE_LOW
  logic [LANES*(ABOVE_LOW+1)-1:0] masks;

  genvar i;
  generate
    for (i = 0; i <= ABOVE_LOW; i = i + 1) begin : g_mask
      localparam [LANES*PLACES-1:0] TABLE = lanes_of(
          i == ALL ? 0 : i == ABOVE_LOW ? LOW_BYTES : i, i < PEEK_BYTES ? i : 7
      );
      logic [LANES-1:0] in_token;

      hgum_mux #(.WIDTH(LANES), .CHOICES(PLACES)) mux (.choices(TABLE), .select(place), .chosen(in_token));

      assign masks[LANES*i+:LANES] = in_token << from[FINE_BITS-1:0];
    end
    for (i = 0; i < PEEK_BYTES; i = i + 1) begin : g_low
      assign low[8*i+:8] = byte_at(masks[LANES*i+:LANES], coarse[8*LANES-1:0]);
    end
  endgenerate

  logic [LANES-1:0] lane_nonzero, lane_plural;

  hgum_mux #(.WIDTH(LANES), .CHOICES(BYTES / FINE), .STRIDE(FINE)) nonzero_shift (
      .choices(window_nonzero[1+:BYTES+REACH-1]),
      .select (from[LANE_BITS-1:FINE_BITS]),
      .chosen (lane_nonzero)
  );
  hgum_mux #(.WIDTH(LANES), .CHOICES(BYTES / FINE), .STRIDE(FINE)) plural_shift (
      .choices(window_plural[1+:BYTES+REACH-1]),
      .select (from[LANE_BITS-1:FINE_BITS]),
      .chosen (lane_plural)
  );

  wire [LANES-1:0] first = masks[LANES-1:0];
  wire [LANES-1:0] level = header ? first << hgum_pkg::FRAME_COUNT_BITS / 8 : '0;
  wire [7:0] level_byte = byte_at(level, coarse[8*LANES-1:0]);

  assign nonzero = |(masks[LANES*ALL+:LANES] & ~level & lane_nonzero);
  assign big = |(masks[LANES*ABOVE_LOW+:LANES] & ~level & lane_nonzero);
  assign plural = |(masks[LANES*ALL+:LANES] & ~level & ~first & lane_nonzero) || |(first & lane_plural);
  assign filler = level_byte[7];

  wire unused = &{1'b0, coarse, window_nonzero, window_plural, level_byte};
endmodule

`default_nettype wire
`endif
