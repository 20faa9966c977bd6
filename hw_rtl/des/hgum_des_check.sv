// Checks a step's count, selector or frame header against the schema.
`ifndef HGUM_DES_CHECK_SV
`define HGUM_DES_CHECK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des_check #(
    parameter bit ONE_WIRE = 0,  // all ones is a count like any other
    parameter int BOUND_BITS = 0,  // hold every limit
    parameter int SUMS = 0,  // one more than the depth of the deepest List or Rest that has a bound
    parameter int SIZE_BITS = 5  // that hold a step's bytes
) (
    input wire clk,

    input wire hgum_des_entry_t entry,
    input wire                  own,      // the step is the entry's own, and not its sweep's
    input wire                  header,   // it holds a frame header
    input wire                  filler,   // which has its top bit set
    input wire                  nonzero,  // its number is
    input wire [ SIZE_BITS-1:0] lanes,    // the elements that it holds, if it is a vector
    input wire                  passes,   // it leaves in this cycle

    input wire [      hgum_pkg::COUNT_BITS-1:0] number,    // of a header, only the count
    input wire [hgum_pkg::FRAME_LEVEL_BITS-1:0] level,     // of a header
    input wire                                  too_wide,  // see hgum_des_number

    output logic bad_number,  // the entry's `fault` is the code
    output logic bad_level    // a header is not of its List, nor filler
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;

  logic [COUNT_BITS-1:0] limit;
  logic above_limit;

  // What the step counts against the bound. A Rest's elements come as vector tokens, or one by one.
  wire reads = (own && entry.reads) || header;
  wire in_rest = ONE_WIRE && entry.spends;
  wire [COUNT_BITS-1:0] counted = !in_rest ? number : own ? COUNT_BITS'(entry.descends && nonzero) : COUNT_BITS'(lanes);
  wire counts = (reads && !filler) || in_rest;

  hgum_limit #(
      .BOUND_BITS(BOUND_BITS)
  ) bound (
      .number(counted),
      .bounded(entry.bounded),
      .limit,
      .above(above_limit)
  );

  assign bad_number = (counts && above_limit && (entry.bounded || !ONE_WIRE)) || (reads && too_wide) ||
      (own && entry.not_zero && !nonzero);
  assign bad_level = header && level != (filler ? hgum_pkg::FILLER_LEVEL : entry.depth);

  generate
    if (SUMS > 0) begin : g_sums
      // The bound of a List is on the sum of its frames, so each open one keeps what is left of it. So does a Rest.
      localparam int DEPTH_BITS = SUMS > 1 ? $clog2(SUMS) : 1;
      logic [BOUND_BITS-1:0] allowance_q[0:2**DEPTH_BITS-1];
      wire [DEPTH_BITS-1:0] depth = DEPTH_BITS'(entry.depth);

      assign limit = entry.resumes ? COUNT_BITS'(allowance_q[depth]) : entry.limit;

      always_ff @(posedge clk) begin
        if (passes && entry.spends && (header || in_rest)) begin
          allowance_q[depth] <= limit[BOUND_BITS-1:0] - (counts ? counted[BOUND_BITS-1:0] : '0);
        end
      end
    end else begin : g_plain
      assign limit = entry.limit;
    end
  endgenerate

  wire unused = &{1'b0, clk, passes, entry};
endmodule

`default_nettype wire
`endif
