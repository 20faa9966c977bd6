// ORs what some bytes of a count, selector or header have in their lanes of a half-aligned token.
//
// This is most of the loop that sets the clock rate. A table gives a mask of the lanes, while the coarse shift
// brings them. Both parts keep their hierarchy, and so must be told what the schema never needs.
`ifndef HGUM_DES_PICK_SV
`define HGUM_DES_PICK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_pick #(
    parameter int WIDTH = 8,  // of a lane
    parameter int STRIDE = WIDTH,  // between lanes
    parameter int FIRST = 0,  // of those bytes; 0 is the least significant
    parameter int LAST = FIRST,  // of them
    parameter int LANES = 19,  // that `lanes` has
    parameter int FINE_BITS = 2,  // see hgum_des_align
    parameter int GRAIN = 1,  // `fine` is one less than a multiple of this
    parameter int PLACES = 1,  // the rows of hgum_rom_place
    parameter [8*PLACES-1:0] OFFSETS = 0,
    parameter [8*PLACES-1:0] WIDTHS = 4,
    parameter [PLACES-1:0] BIG_ENDIAN = 0,
    parameter [PLACES-1:0] WANTED = {PLACES{1'b1}},  // any other place gives 0
    parameter [PLACES-1:0] HEADERS = 0,  // at these, a List's number has a level in place of its top byte
    parameter int PLACE_BITS = PLACES > 1 ? $clog2(PLACES) : 1
) (
    input  wire  [  PLACE_BITS-1:0] place,    // of the number
    input  wire                     is_list,  // it is a List's
    input  wire  [   FINE_BITS-1:0] fine,     // the lane of the token's first byte
    input  wire  [STRIDE*LANES-1:0] lanes,
    output logic [       WIDTH-1:0] picked
);
  localparam int LIST_BITS = HEADERS != '0 ? 1 : 0;
  localparam int KINDS = PLACES << LIST_BITS;
  localparam int KIND_BITS = LIST_BITS + PLACE_BITS;
  // The table holds the shift too, unless that makes it too long.
  localparam int SHIFT_BITS = KIND_BITS + FINE_BITS <= 8 ? FINE_BITS : 0;
  localparam int ROW_BITS = SHIFT_BITS + KIND_BITS;
  localparam int ROWS = 2 ** ROW_BITS;
  localparam int LEAST_FINE = (GRAIN - 1) % 2 ** FINE_BITS;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // By {place, is_list}: the lanes of those bytes, in a token that starts at lane 0
  function automatic [LANES*KINDS-1:0] lanes_of(input integer count);
    integer at, offset, width;
    lanes_of = '0;
    for (integer kind = 0; kind < count; kind = kind + 1) begin
      at = kind >> LIST_BITS;
      offset = {24'd0, OFFSETS[8*at+:8]};
      width = (kind & LIST_BITS) == 1 && HEADERS[at] ? hgum_pkg::FRAME_COUNT_BITS / 8 : {24'd0, WIDTHS[8*at+:8]};
      for (integer k = FIRST; k <= LAST; k = k + 1) begin
        if (k < width) lanes_of[LANES*kind+offset+(BIG_ENDIAN[at]?width-1-k : k)] = WANTED[at];
      end
    end
  endfunction

  // The same by {fine, place, is_list}, the first in the highest bits
  function automatic [LANES*ROWS-1:0] shifted(input [LANES*KINDS-1:0] all);
    shifted = '0;
    for (integer kind = 0; kind < KINDS; kind = kind + 1) begin
      for (integer by = 0; by < 2 ** SHIFT_BITS; by = by + 1) begin
        shifted[LANES*(ROWS-1-(by<<KIND_BITS)-kind)+:LANES] = all[LANES*kind+:LANES] << (SHIFT_BITS > 0 ? by | LEAST_FINE : 0);
      end
    end
  endfunction

  // All bits of each lane that some mask has
  function automatic [WIDTH*LANES-1:0] ever_masked(input [LANES*KINDS-1:0] all);
    logic [LANES-1:0] in_token, any;
    in_token = '0;
    any = '0;
    for (integer kind = 0; kind < KINDS; kind = kind + 1) in_token = in_token | all[LANES*kind+:LANES];
    for (integer by = LEAST_FINE; by < 2 ** FINE_BITS; by = by + GRAIN) any = any | in_token << by;
    for (integer lane = 0; lane < LANES; lane = lane + 1) ever_masked[WIDTH*lane+:WIDTH] = {WIDTH{any[lane]}};
  endfunction
  /* verilator lint_on VARHIDDEN */

  localparam [LANES*KINDS-1:0] IN_TOKEN = lanes_of(KINDS);
  localparam [LANES*ROWS-1:0] TABLE = shifted(IN_TOKEN);
  localparam [WIDTH*LANES-1:0] USED = ever_masked(IN_TOKEN);

  wire [FINE_BITS+PLACE_BITS:0] all_keys = {fine, place, is_list};
  wire [ROW_BITS-1:0] key = all_keys[1-LIST_BITS+:ROW_BITS];

  genvar l;
  generate
    if (USED != '0) begin : g_used
      logic [LANES-1:0] mask;
      logic [WIDTH*LANES-1:0] used;

      for (l = 0; l < LANES; l = l + 1) begin : g_lane
        assign used[WIDTH*l+:WIDTH] = USED[WIDTH*l] ? lanes[STRIDE*l+:WIDTH] : '0;
      end

      if (SHIFT_BITS > 0) begin : g_whole
        hgum_rom #(.WIDTH(LANES), .DEPTH(ROWS), .ROWS(TABLE)) masks (.addr(key), .row(mask));
      end else begin : g_shifted
        logic [LANES-1:0] in_token;

        hgum_mux #(.WIDTH(LANES), .CHOICES(ROWS)) masks (.choices(TABLE), .select(~key), .chosen(in_token));

        assign mask = in_token << fine;
      end

      hgum_gather #(.WIDTH(WIDTH), .WORDS(LANES), .USED(USED)) gather (.words(used), .mask, .gathered(picked));
    end else begin : g_never
      assign picked = '0;
    end
  endgenerate

  wire unused = &{1'b0, all_keys, key, lanes};
endmodule

`default_nettype wire
`endif
