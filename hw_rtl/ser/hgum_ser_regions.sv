// Follows the bytes of a `$wire` schema's steps: works out padding whose size depends on the message, and checks
// each length. An *origin* is a place that padding is measured from: an Aligned's start, or a rounded Array's
// first element.
`ifndef HGUM_SER_REGIONS_SV
`define HGUM_SER_REGIONS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_ser_entry_t;
`endif

module hgum_ser_regions #(
    parameter int BYTES = 16,      // of a token
    parameter int ORIGINS = 1,     // the deepest nest of origins
    parameter int ALIGN_BITS = 1,  // that hold the most padding
    parameter int ODDS = 1,  // see hgum_odd_gaps
    parameter [8*ODDS-1:0] ODD_ALIGNS = 0,  // 0 if the schema has none
    parameter int LENGTHS = 1,     // the deepest nest of Sizeds
    parameter [8*LENGTHS-1:0] LENGTH_BITS = 8'd1  // of each Sized's counter
) (
    input wire clk,
    input wire rst_n,

    input wire                            step,
    input wire                            wraps,        // it is the message's last
    input wire                            takes_entry,  // and is no List's end
    input wire hgum_ser_entry_t           entry,
    input wire [         $clog2(BYTES):0] token_bytes,  // that it writes, unless it is padding
    input wire [hgum_pkg::COUNT_BITS-1:0] length,       // in its token
    input wire [             LENGTHS-1:0] seals,        // the Sizeds that end with it

    output logic [$clog2(BYTES):0] bytes,         // that it writes, of its token or of padding
    output logic                   wrong_length,  // it passes a Sized's end, or seals one too early
    output logic                   wants_more     // the outermost Sized has bytes to come, before this step
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int SIZE_BITS = LANE_BITS + 1;
  localparam int GAP_BITS = ALIGN_BITS > SIZE_BITS ? ALIGN_BITS : SIZE_BITS;

  // Padding

  logic [ALIGN_BITS*ORIGINS-1:0] places;
  logic [ALIGN_BITS-1:0] place;

  genvar i;
  generate
    for (i = 0; i < ORIGINS; i = i + 1) begin : g_origin
      logic [ALIGN_BITS-1:0] place_q;  // the bytes since the origin

      always_ff @(posedge clk) if (step) place_q <= entry.marks[i] ? '0 : place_q + ALIGN_BITS'(GAP_BITS'(bytes));
      assign places[ALIGN_BITS*i+:ALIGN_BITS] = place_q;
    end
  endgenerate

  hgum_mux #(
      .WIDTH  (ALIGN_BITS),
      .CHOICES(ORIGINS)
  ) place_mux (
      .choices(places),
      .select (entry.origin[(ORIGINS > 1 ? $clog2(ORIGINS) : 1)-1:0]),
      .chosen (place)
  );

  logic [7:0] odd_gap;
  logic is_odd;

  generate
    if (ODD_ALIGNS != '0) begin : g_odd
      logic [7:0] unused_gap;

      hgum_odd_gaps #(
          .SIZE_BITS(SIZE_BITS),
          .ORIGINS(ORIGINS),
          .ODDS(ODDS),
          .ODD_ALIGNS(ODD_ALIGNS)
      ) counters (
          .*,
          .anchors(ORIGINS'(entry.marks)),
          .origin(ORIGINS'(1) << entry.origin),
          .most(entry.align_mask[7:0]),
          .gap(odd_gap),
          .next_gap(unused_gap)
      );
    end else begin : g_even
      assign {is_odd, odd_gap} = '0;
    end
  endgenerate

  // Padding wider than a token has several entries. Each goes as far as the next multiple of a token.
  wire [ALIGN_BITS-1:0] mask = entry.align_mask[ALIGN_BITS-1:0];
  wire [GAP_BITS-1:0] gap_less_one = is_odd ? GAP_BITS'({8'd0, odd_gap - 8'd1}) : GAP_BITS'({mask & ~place});
  wire has_gap = is_odd ? odd_gap != '0 : entry.nul || (place & mask) != '0;
  wire [SIZE_BITS-1:0] padding = has_gap ? {1'b0, gap_less_one[LANE_BITS-1:0]} + 1'b1 : '0;

  assign bytes = entry.pads && takes_entry ? padding : token_bytes;

  // Lengths

  logic [LENGTHS-1:0] wrong, wanting;

  generate
    for (i = 0; i < LENGTHS; i = i + 1) begin : g_length
      hgum_ser_length #(
          .BITS({24'd0, LENGTH_BITS[8*i+:8]}),
          .STEP_BITS(SIZE_BITS)
      ) sized (
          .clk,
          .rst_n,
          .step,
          .bytes,
          .opens(takes_entry && entry.measures[i]),
          .seals(seals[i]),
          .wraps,
          .length,
          .plus(entry.plus),
          .wrong(wrong[i]),
          .wants_more(wanting[i])
      );
    end
  endgenerate

  assign wrong_length = |wrong;
  assign wants_more   = wanting[0];

  wire unused = &{1'b0, entry, gap_less_one, wanting};
endmodule

`default_nettype wire
`endif
