// Takes the whole count, selector or length from a step whose first byte is in lane 0.
`ifndef HGUM_DES_NUMBER_SV
`define HGUM_DES_NUMBER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_number #(
    parameter int WIDEST = 16,  // bytes that a step reads
    parameter int PLACES = 1,  // the rows of hgum_rom_place
    parameter [8*PLACES-1:0] OFFSETS = 0,
    parameter [8*PLACES-1:0] WIDTHS = 4,
    parameter [PLACES-1:0] BIG_ENDIAN = 0,
    parameter int PLACE_BITS = PLACES > 1 ? $clog2(PLACES) : 1
) (
    input  wire  [          PLACE_BITS-1:0] place,
    input  wire  [            8*WIDEST-1:0] data,
    output logic [hgum_pkg::COUNT_BITS-1:0] number,
    output logic                            too_wide  // it has bits above those
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;
  localparam int COUNT_BYTES = hgum_pkg::COUNT_BYTES;

  // Both outputs, for each place
  logic [(COUNT_BITS+1)*PLACES-1:0] numbers;

  genvar p, k;
  generate
    for (p = 0; p < PLACES; p = p + 1) begin : g_place
      localparam int OFFSET = {24'd0, OFFSETS[8*p+:8]}, WIDTH = {24'd0, WIDTHS[8*p+:8]};
      logic [2*COUNT_BITS-1:0] whole;

      for (k = 0; k < 2 * COUNT_BYTES; k = k + 1) begin : g_byte
        localparam int LANE = OFFSET + (k >= WIDTH ? 0 : BIG_ENDIAN[p] ? WIDTH - 1 - k : k);
        assign whole[8*k+:8] = k < WIDTH ? data[8*LANE+:8] : 8'd0;
      end
      assign numbers[(COUNT_BITS+1)*p+:COUNT_BITS+1] = {|whole[COUNT_BITS+:COUNT_BITS], whole[COUNT_BITS-1:0]};
    end
  endgenerate

  hgum_mux #(.WIDTH(COUNT_BITS + 1), .CHOICES(PLACES)) pick (.choices(numbers), .select(place), .chosen({too_wide, number}));

  wire unused = &{1'b0, data};
endmodule

`default_nettype wire
`endif
