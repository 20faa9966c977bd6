// The padding that follows an entry's bytes. It is measured from an *origin*: the start of an Aligned, or the first
// element of a container with a "round".
`ifndef HGUM_DES_ORIGINS_SV
`define HGUM_DES_ORIGINS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des_origins #(
    parameter int BYTES = 16,  // of a word
    parameter int ORIGINS = 1,  // the deepest nest of them
    parameter int ODDS = 1,  // see hgum_odd_gaps
    parameter [8*ODDS-1:0] ODD_ALIGNS = 0,  // 0 if the schema has none
    parameter int BITS = 3  // of the most padding
) (
    input wire clk,
    input wire rst_n,

    input wire hgum_des_entry_t    entry,
    input wire                     at_entry,   // it is the step
    input wire [$clog2(BYTES)-1:0] from,       // the last lane taken before the step
    input wire                     next_word,  // the step fires, and ends in the next word

    // The step before: see hgum_des_control
    input wire                   go,
    input wire                   valid_1,
    input wire                   own_1,
    input wire hgum_des_entry_t  entry_1,
    input wire [$clog2(BYTES):0] bytes_1,

    // Both are 0 unless the entry `pads`. With ODD_ALIGNS, they are right only once stage 1 has been empty for a cycle.
    output logic [BITS-1:0] padding,
    output logic            is_misaligned  // there is some, if the entry takes no bytes; known sooner
);
  localparam int LANE_BITS = $clog2(BYTES);

  // A place is the low bits of a byte's number. Only differences count, so the words need no common start.
  logic [BITS-1:0] words_q, entry_end, origin, gap;
  logic [BITS*ORIGINS-1:0] origins_q;
  wire [BITS+LANE_BITS-1:0] place = {words_q, from};

  hgum_add #(.BITS(BITS)) add (.a(place[BITS-1:0]), .b(BITS'(entry.bytes)), .sum(entry_end));
  hgum_one_hot_mux #(.WIDTH(BITS), .CHOICES(ORIGINS)) pick (
      .choices(origins_q),
      .select (ORIGINS'(entry.pads)),
      .chosen (origin)
  );
  hgum_add #(.BITS(BITS)) subtract (.a(~origin), .b(entry_end), .sum(gap));

  logic [BITS-1:0] odd_gap_q;
  logic is_odd_q;

  generate
    if (ODD_ALIGNS != '0) begin : g_odd
      logic [7:0] unused_gap, odd_gap;
      logic is_odd;

      hgum_odd_gaps #(
          .SIZE_BITS(LANE_BITS + 1),
          .ORIGINS(ORIGINS),
          .ODDS(ODDS),
          .ODD_ALIGNS(ODD_ALIGNS)
      ) counters (
          .clk,
          .step(go && valid_1),
          .bytes(valid_1 ? bytes_1 : (LANE_BITS + 1)'(entry.bytes)),
          .anchors(own_1 ? ORIGINS'(entry_1.anchors) : {ORIGINS{1'b0}}),
          .origin(ORIGINS'(entry.pads)),
          .most(entry.literal[7:0]),
          .is_odd,
          .gap(unused_gap),
          .next_gap(odd_gap)
      );

      always_ff @(posedge clk) {is_odd_q, odd_gap_q} <= {is_odd, odd_gap[BITS-1:0]};

      wire unused = &{1'b0, odd_gap};
    end else begin : g_even
      assign {is_odd_q, odd_gap_q} = '0;
    end
  endgenerate

  wire [BITS-1:0] mask = entry.pads != '0 && !is_odd_q ? BITS'(entry.literal) : '0;
  wire [BITS-1:0] odd_padding = entry.pads != '0 ? odd_gap_q : '0;

  assign padding = (~gap & mask) | odd_padding;
  assign is_misaligned = ((origin ^ place[BITS-1:0]) & mask) != '0 || odd_padding != '0;

  wire [ORIGINS-1:0] anchors = at_entry ? ORIGINS'(entry.anchors) : '0;

  always_ff @(posedge clk) begin
    for (int o = 0; o < ORIGINS; o++) if (anchors[o]) origins_q[BITS*o+:BITS] <= entry_end;
    if (next_word) words_q <= words_q + 1'b1;
    if (!rst_n) words_q <= '0;
  end

  wire unused = &{1'b0, entry, place, go, valid_1, own_1, entry_1, bytes_1};
endmodule

`default_nettype wire
`endif
