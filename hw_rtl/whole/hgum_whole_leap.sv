// Adds a size that comes late to a place. The lanes and the words are added apart, and it keeps its hierarchy, so that
// the sum is as shallow as can be.
`ifndef HGUM_WHOLE_LEAP_SV
`define HGUM_WHOLE_LEAP_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_leap #(
    parameter int BYTES = 8,  // of a word
    parameter int BITS = 5
) (
    input  wire  [BITS-1:0] place,
    input  wire  [BITS-1:0] size,
    output logic [BITS-1:0] sum,  // but for the carry from the lanes
    output logic            carry   // worth a word
);
  localparam logic [BITS-1:0] LANES = BITS'(BYTES - 1);

  logic [BITS-1:0] lanes, words;

  hgum_add #(
      .BITS(BITS)
  ) add_lanes (
      .a  (place & LANES),
      .b  (size & LANES),
      .sum(lanes)
  );

  hgum_add #(
      .BITS(BITS)
  ) add_words (
      .a  (place & ~LANES),
      .b  (size & ~LANES),
      .sum(words)
  );

  assign {carry, sum} = {lanes[$clog2(BYTES)], words | lanes & LANES};
endmodule

`default_nettype wire
`endif
