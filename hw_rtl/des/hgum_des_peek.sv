// What the walk must know of a count, selector or frame header in the cycle that its step fires. All of it comes
// from the half-aligned token, so nothing waits for the whole shifter.
`ifndef HGUM_DES_PEEK_SV
`define HGUM_DES_PEEK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_peek #(
    parameter int BYTES = 16,  // of a word
    parameter int WIDEST = 16,  // bytes that a step reads
    parameter int GRAIN = 1,  // every step starts at a multiple of this
    parameter int FINE_BITS = 2,  // of the shift, that `coarse` lacks
    parameter int LOW_BYTES = 1,  // of a sweep's count, below `big`
    parameter int SELECTOR_BITS = 8,  // that tell variants apart
    parameter int PLACES = 1,  // the rows of hgum_rom_place
    parameter [8*PLACES-1:0] OFFSETS = 0,
    parameter [8*PLACES-1:0] WIDTHS = 4,
    parameter [PLACES-1:0] BIG_ENDIAN = 0,

    // The places where some entry reads:
    parameter [PLACES-1:0] HEADERS = 0,  // a frame header
    parameter [PLACES-1:0] OPENING = {PLACES{1'b1}},  // a count that opens a level
    parameter [PLACES-1:0] SWEEPING = {PLACES{1'b1}},  // a count that starts a sweep
    parameter [PLACES-1:0] SELECTING = {PLACES{1'b1}},  // a selector that picks from a table

    parameter int PLACE_BITS = PLACES > 1 ? $clog2(PLACES) : 1
) (
    input wire [$clog2(BYTES)-1:0] from,     // the lane of the window before the step's first
    input wire [   PLACE_BITS-1:0] place,    // of its number
    input wire                     is_list,  // on framed, that is a header

    input wire [8*(WIDEST+2**FINE_BITS-1)-1:0] coarse,          // see hgum_des_align
    input wire [                 16*BYTES-1:0] window,
    input wire [                  2*BYTES-1:0] window_nonzero,  // see hgum_des_input
    input wire [                  2*BYTES-1:0] window_many,

    // Each but the first is right only at the places that need it.
    output logic                     nonzero,
    output logic [              4:0] few,      // the three low bits; either bit above them is set if any other is
    output logic [  8*LOW_BYTES-1:0] low,
    output logic                     big,
    output logic [SELECTOR_BITS-1:0] selector,
    output logic                     filler    // a header's top bit: the verdict checks the rest of its level
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int FINE = 2 ** FINE_BITS;
  localparam int SELECTOR_BYTES = (SELECTOR_BITS + 7) / 8;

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
  /* verilator lint_on VARHIDDEN */

  localparam int REACH = reach_of(PLACES);
  localparam int LANES = REACH + FINE - 1;

  wire [8*LANES-1:0] lane_bytes = coarse[8*LANES-1:0];
  wire [FINE_BITS-1:0] fine = from[FINE_BITS-1:0];
  logic [LANES-1:0] lane_nonzero, lane_many, lane_top;
  logic [2*BYTES-1:0] window_top;
  logic [4*LANES-1:0] lane_few;

  hgum_mux #(.WIDTH(LANES), .CHOICES(BYTES / FINE), .STRIDE(FINE)) nonzero_shift (
      .choices(window_nonzero[1+:BYTES+REACH-1]),
      .select (from[LANE_BITS-1:FINE_BITS]),
      .chosen (lane_nonzero)
  );
  hgum_mux #(.WIDTH(LANES), .CHOICES(BYTES / FINE), .STRIDE(FINE)) many_shift (
      .choices(window_many[1+:BYTES+REACH-1]),
      .select (from[LANE_BITS-1:FINE_BITS]),
      .chosen (lane_many)
  );

  hgum_mux #(.WIDTH(LANES), .CHOICES(BYTES / FINE), .STRIDE(FINE)) top_shift (
      .choices(window_top[1+:BYTES+REACH-1]),
      .select (from[LANE_BITS-1:FINE_BITS]),
      .chosen (lane_top)
  );

  // Every pick knows the same of where numbers lie.
  `define HGUM_PLACES \
      .LANES(LANES), .FINE_BITS(FINE_BITS), .GRAIN(GRAIN), \
      .PLACES(PLACES), .OFFSETS(OFFSETS), .WIDTHS(WIDTHS), .BIG_ENDIAN(BIG_ENDIAN)

  hgum_des_pick #(`HGUM_PLACES, .WIDTH(1), .LAST(7), .HEADERS(HEADERS))
      pick_nonzero (.*, .lanes(lane_nonzero), .picked(nonzero));
  hgum_des_pick #(`HGUM_PLACES, .WIDTH(4), .WANTED(OPENING))
      pick_few (.*, .lanes(lane_few), .picked(few[3:0]));
  hgum_des_pick #(`HGUM_PLACES, .WIDTH(1), .FIRST(LOW_BYTES), .LAST(7), .WANTED(OPENING | SWEEPING), .HEADERS(HEADERS))
      pick_big (.*, .lanes(lane_nonzero), .picked(big));
  hgum_des_pick #(`HGUM_PLACES, .WIDTH(1), .FIRST(hgum_pkg::FRAME_COUNT_BITS / 8), .WANTED(HEADERS))
      pick_filler (.*, .lanes(lane_top), .picked(filler));

  genvar i;
  generate
    for (i = 0; i < LANES; i = i + 1) begin : g_lane
      assign lane_few[4*i+:4] = {lane_many[i], coarse[8*i+:3]};
    end
    for (i = 0; i < 2 * BYTES; i = i + 1) begin : g_top
      assign window_top[i] = window[8*i+7];
    end
    for (i = 0; i < LOW_BYTES; i = i + 1) begin : g_low
      hgum_des_pick #(`HGUM_PLACES, .FIRST(i), .WANTED(SWEEPING)) pick (.*, .lanes(lane_bytes), .picked(low[8*i+:8]));
    end
    for (i = 0; i < SELECTOR_BYTES; i = i + 1) begin : g_selector
      localparam int BITS = SELECTOR_BITS < 8 ? SELECTOR_BITS : 8;

      hgum_des_pick #(`HGUM_PLACES, .WIDTH(BITS), .STRIDE(8), .FIRST(i), .WANTED(SELECTING))
          pick (.*, .lanes(lane_bytes), .picked(selector[8*i+:BITS]));
    end
    if (LOW_BYTES == 1) begin : g_big_is_many
      assign few[4] = big;
    end else begin : g_many
      hgum_des_pick #(`HGUM_PLACES, .WIDTH(1), .FIRST(1), .LAST(7), .WANTED(OPENING), .HEADERS(HEADERS))
          pick (.*, .lanes(lane_nonzero), .picked(few[4]));
    end
  endgenerate

  `undef HGUM_PLACES

  wire unused = &{1'b0, coarse, window, window_nonzero, window_many, window_top};
endmodule

`default_nettype wire
`endif
