// A *sweep* is a counted number of fixed-size elements, or of bytes to skip. This cuts one into steps: it gives each
// step's elements and bytes, and where it ends. The first step fires in the cycle after its count, so all of it comes
// from tables over the schema's shapes.
`ifndef HGUM_DES_SWEEP_SV
`define HGUM_DES_SWEEP_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_sweep #(
    parameter int BYTES = 16,  // of a word
    parameter int SHAPES = 1,  // the rows of hgum_rom_shape
    parameter [16*SHAPES-1:0] SIZES = 1,
    parameter [16*SHAPES-1:0] LANES = 16,
    parameter [2*SHAPES-1:0] COUNTINGS = 0,
    parameter int LOW_BITS = 8,  // of the count, that come with `load`
    parameter int BITS = hgum_pkg::COUNT_BITS  // of the whole count
) (
    input wire clk,

    // Before a sweep
    input wire                     load,        // a new count starts
    input wire                     is_known,    // its low bits are `known_low`, and not `peeked_low`
    input wire [     LOW_BITS-1:0] peeked_low,
    input wire [     LOW_BITS-1:0] known_low,
    input wire                     load_big,    // the count has further bits
    input wire [       SHAPES-1:0] next_shape,  // one-hot, and steady from the cycle before the sweep on
    input wire [$clog2(BYTES)-1:0] next_from,   // what `from` is about to be, unless `sweeping`
    input wire                     aims,        // take those two

    input wire                            count_valid,  // the whole count, if it is big
    input wire [hgum_pkg::COUNT_BITS-1:0] count,

    input wire                     sweeping,  // this step is the sweep's
    input wire                     endless,   // every step is full, whatever the count
    input wire [$clog2(BYTES)-1:0] from,      // the last lane taken before this step
    input wire                     step,      // it fires

    output logic [     LOW_BITS-1:0] low,    // what is left of the count
    output logic [       SHAPES-1:0] shape,  // one-hot
    output logic                     more,   // a step follows this one
    output logic [  $clog2(BYTES):0] lanes,  // unless the shape counts bytes
    output logic [  $clog2(BYTES):0] bytes,  // that it takes
    output logic [$clog2(BYTES)-1:0] to,     // the last lane that it takes

    // For hgum_des_handshake, which cannot wait for `to`
    output logic                   big,            // the count has bits above `low`
    output logic [$clog2(BYTES):0] room_q,         // the highest count that ends in this word
    output logic                   full_crosses_q  // a full step would end in the next
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int SIZE_BITS = LANE_BITS + 1;
  localparam int ROW_BITS = 4 * SIZE_BITS + 1;

  logic [SIZE_BITS-1:0] full_count, full_bytes, short_lanes, short_bytes;
  logic [LANE_BITS-1:0] full_to, short_to;
  logic above_full;

  logic [SIZE_BITS-1:0] room;
  logic full_crosses;
  wire [LANE_BITS-1:0] free_lanes = ~(sweeping ? full_to : next_from);

  logic [ROW_BITS*SHAPES-1:0] rows;
  logic [(SIZE_BITS+1)*SHAPES-1:0] next_rows;

  genvar s;
  generate
    for (s = 0; s < SHAPES; s = s + 1) begin : g_shape
      localparam int SIZE = {16'd0, SIZES[16*s+:16]};
      localparam int FULL_BYTES = SIZE * LANES[16*s+:16];
      localparam int UNIT = COUNTINGS[2*s+:2] == hgum_pkg::COUNTS_BYTES ? 1 : SIZE;  // bytes for each of the count
      localparam int NUL = COUNTINGS[2*s+:2] == hgum_pkg::COUNTS_NUL ? 1 : 0;
      localparam int FULL = FULL_BYTES / UNIT;
      localparam int USED = $clog2(FULL + NUL + 1);
      logic [SIZE_BITS-1:0] elements, product, quotient;
      logic above, lacks_room;

      hgum_des_scale #(.X_BITS(USED), .Y_BITS(SIZE_BITS), .TIMES(1), .PLUS(-NUL)) to_lanes (
          .x(low[USED-1:0]),
          .y(elements)
      );
      hgum_des_scale #(.X_BITS(USED), .Y_BITS(SIZE_BITS), .TIMES(UNIT), .PLUS(-NUL)) to_bytes (
          .x(low[USED-1:0]),
          .y(product)
      );
      hgum_des_scale #(.X_BITS(LANE_BITS), .Y_BITS(SIZE_BITS), .TIMES(1), .PLUS(NUL), .OVER(UNIT)) to_room (
          .x(free_lanes),
          .y(quotient)
      );
      hgum_above #(.BITS(SIZE_BITS)) past_full (.a(low[SIZE_BITS-1:0]), .b(SIZE_BITS'(FULL + NUL)), .above);
      hgum_above #(.BITS(SIZE_BITS)) past_word (
          .a(SIZE_BITS'(FULL_BYTES)),
          .b({1'b0, free_lanes}),
          .above(lacks_room)
      );

      assign rows[ROW_BITS*s+:ROW_BITS] = {SIZE_BITS'(FULL), SIZE_BITS'(FULL_BYTES), elements, product, above};
      assign next_rows[(SIZE_BITS+1)*s+:SIZE_BITS+1] = {quotient, lacks_room};
    end
  endgenerate

  hgum_one_hot_mux #(.WIDTH(ROW_BITS), .CHOICES(SHAPES)) row (
      .choices(rows),
      .select (shape),
      .chosen ({full_count, full_bytes, short_lanes, short_bytes, above_full})
  );
  hgum_one_hot_mux #(.WIDTH(SIZE_BITS + 1), .CHOICES(SHAPES)) next_row (
      .choices(next_rows),
      .select (next_shape),
      .chosen ({room, full_crosses})
  );

  hgum_add #(.BITS(LANE_BITS)) add_full (.a(from), .b(full_bytes[LANE_BITS-1:0]), .sum(full_to));
  hgum_add #(.BITS(LANE_BITS)) add_short (.a(from), .b(short_bytes[LANE_BITS-1:0]), .sum(short_to));

  wire many = endless || big || |low[LOW_BITS-1:SIZE_BITS];
  wire [LOW_BITS:0] left = {1'b0, low} - (LOW_BITS + 1)'(full_count);

  assign more = many || above_full;
  assign lanes = more ? full_count : short_lanes;
  assign bytes = more ? full_bytes : short_bytes;
  assign to = more ? full_to : short_to;

  logic [LOW_BITS-1:0] next_low;

  hgum_late_mux #(.WIDTH(LOW_BITS)) choose_low (
      .select(!is_known && !sweeping),
      .if_set(peeked_low),
      .if_clear(is_known && !sweeping ? known_low : left[LOW_BITS-1:0]),
      .chosen(next_low)
  );

  always_ff @(posedge clk) begin
    if (load || step) low <= next_low;
    if (aims) shape <= next_shape;
    if (aims || step) {room_q, full_crosses_q} <= {room, full_crosses};
  end

  hgum_des_upper #(
      .LOW_BITS(LOW_BITS),
      .BITS(BITS)
  ) upper (
      .clk,
      .load,
      .load_big,
      .count_valid,
      .count,
      .borrow(step && left[LOW_BITS]),
      .big
  );
endmodule

`default_nettype wire
`endif
