// Holds the two words that a step takes its bytes from: the one that the walk stands in, and the next, which is
// still the input's.
`ifndef HGUM_DES_WINDOW_SV
`define HGUM_DES_WINDOW_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_window #(
    parameter int BUS_BYTES = 16,  // of a beat
    parameter int BYTES = 16,  // of a word
    parameter int ID_BITS = 1,  // of tid
    parameter bit STARTS_BARE = 1,  // a message's first step takes no bytes
    parameter bit EAGER = 0  // words may come open: see hgum_des_input
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // the later stages move

    // The next word. hgum_des_input says what each signal means.
    input  wire                      in_valid,
    input  wire  [      8*BYTES-1:0] in_data,
    input  wire  [        BYTES-1:0] in_nonzero,
    input  wire  [        BYTES-1:0] in_many,
    input  wire  [$clog2(BYTES)-1:0] in_top,
    input  wire                      in_empty,
    input  wire                      in_open,
    input  wire                      in_last,
    input  wire                      in_bad,
    input  wire                      in_ragged,
    input  wire  [      ID_BITS-1:0] in_id,

    // The word that the walk stands in
    output logic [      8*BYTES-1:0] word_data,
    output logic [        BYTES-1:0] word_nonzero,
    output logic [        BYTES-1:0] word_many,
    output logic [$clog2(BYTES)-1:0] word_top,
    output logic                     word_empty,
    output logic                     word_open,
    output logic                     word_last,
    output logic                     word_grew,     // it brought bytes as it came, in the cycle before this
    output logic                     word_bad,      // it or an earlier one of its packet
    output logic                     word_ragged,   // the same
    output logic [      ID_BITS-1:0] word_id,

    // The step: see hgum_des_control and hgum_des_handshake
    input  wire                      asks,
    input  wire                      at_start,
    input  wire  [$clog2(BYTES)-1:0] from,
    input  wire  [$clog2(BYTES)-1:0] to,
    input  wire                      crosses,
    input  wire                      fire,
    input  wire                      takes_word,
    output logic                     present,     // it did not fire in the cycle before, but its bytes were here

    output logic end_is_known,  // `has_more` is right, unless `at_start`
    output logic has_more       // the packet has a byte after `from`
);
  localparam int LANE_BITS = $clog2(BYTES);

  // An open word may lack the beat in which the step ends.
  wire [LANE_BITS-1:0] to_beat = to & ~(LANE_BITS'(BUS_BYTES - 1));
  logic word_lacks, in_lacks;

  hgum_above #(.BITS(LANE_BITS)) past_word (.a(to_beat), .b(word_top), .above(word_lacks));
  hgum_above #(.BITS(LANE_BITS)) past_in (.a(to_beat), .b(in_top), .above(in_lacks));

  wire refreshes = EAGER && word_open;  // the next word is a fuller copy of this one
  wire has_bytes = crosses ? EAGER && !word_open && in_valid && !in_lacks : !(refreshes && word_lacks);
  wire begins = fire && at_start;

  always_ff @(posedge clk) begin
    if (takes_word) {word_data, word_nonzero, word_many} <= {in_data, in_nonzero, in_many};
    if (STARTS_BARE && begins) begin
      // The first step has no bytes: stand at the end of a word before the packet.
      word_top <= '1;
      {word_empty, word_last, word_bad, word_ragged} <= '0;
    end else if (takes_word) begin
      {word_top, word_empty, word_open, word_last} <= {in_top, in_empty, in_open, in_last};
      word_bad <= in_bad || (word_bad && !word_last);
      word_ragged <= in_ragged || (word_ragged && !word_last);
    end
    if (begins) word_id <= in_id;
    if (go) word_grew <= takes_word && (refreshes ? in_top != word_top : !in_empty);
    present <= asks && has_bytes && !fire && (!at_start || (word_last && in_valid));
    if (!rst_n) {word_open, word_last} <= 2'b01;
  end

  logic below_top;

  hgum_above #(.BITS(LANE_BITS)) compare (.a(word_top), .b(from), .above(below_top));

  assign end_is_known = word_last || !(&from) || in_valid;
  assign has_more = word_last ? below_top : !(&from && in_empty);

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && asks && at_start) assert (&from);
    if (rst_n) assert (!takes_word || in_valid);
  end
`endif
endmodule

`default_nettype wire
`endif
