// Finds a step's faults, and a cycle later names the one that explains it best.
`ifndef HGUM_SER_CHECK_SV
`define HGUM_SER_CHECK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_ser_entry_t;
`endif

module hgum_ser_check #(
    parameter bit SUFFIX = 1,  // the wire. There, a List with no bound still has a count to outgrow.

    // As in hgum_ser
    parameter bit ONE_WIRE = 0,
    parameter bit MAY_BE_EMPTY = 0,
    parameter bit CODED_ERRORS = 0,
    parameter int BOUND_BITS = 0
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // the step is taken

    // The step
    input wire                  valid,
    input wire hgum_ser_entry_t entry,
    input wire                  wraps,        // it is the walk's last
    input wire                  after_last,   // tlast has come
    input wire                  cuts,         // and the walk wanted a further token
    input wire                  writes,       // any byte
    input wire                  takes_token,
    input wire                  takes_entry,  // and is no List's end
    input wire                  begins,       // a List's element

    // Its token
    input wire                            flagged,         // as an error by the sender
    input wire [hgum_pkg::ERROR_BITS-1:0] flag_code,       // with CODED_ERRORS, which one
    input wire                            misfit,          // of the wrong kind, or a vector of no or too many elements
    input wire                            is_final,
    input wire [hgum_pkg::COUNT_BITS-1:0] count,           // or length, as its entry reads it
    input wire                            number_refused,  // by the wrapper

    // The counters, with this step in them
    input wire list_overfull,  // the List has more elements than its bound
    input wire tally_reached,  // see hgum_ser_tally
    input wire tally_passed,
    input wire wrong_length,   // see hgum_ser_regions

    // Any of these is a fault. They are known too late in the cycle to be merged.
    output logic [2:0] faults,

    output logic [hgum_pkg::ERROR_BITS-1:0] code  // for the step before
);
  logic above_limit;
  logic wrote_q;  // an earlier step of this message had a byte

  hgum_limit #(
      .BOUND_BITS(BOUND_BITS)
  ) bound (
      .number(count),
      .bounded(entry.bounded),
      .limit(entry.limit),
      .above(above_limit)
  );

  wire has_count = entry.counted || entry.measures != '0;
  wire too_high = has_count && above_limit && (entry.bounded || !ONE_WIRE);
  wire limits_list = SUFFIX || entry.capped;
  wire is_vector = takes_entry && entry.kind == hgum_pkg::VECTOR;

  wire aborted = takes_token && flagged;
  wire wrong_token = takes_entry && takes_token && misfit;
  wire outgrown = begins && limits_list && list_overfull;
  wire bad_number = takes_entry && (number_refused || too_high);
  wire miscounted = is_vector && (entry.list ? limits_list && tally_passed : tally_passed || tally_reached != is_final);
  wire lacks_last = wraps && !after_last;
  wire is_empty = MAY_BE_EMPTY && wraps && !writes && !wrote_q;

  assign faults = {wrong_length, miscounted, cuts || aborted || wrong_token || outgrown || bad_number || lacks_last || is_empty};

  logic cut_q, aborted_q, wrong_token_q, outgrown_q, bad_number_q, miscounted_q, wrong_length_q, lacks_last_q;
  logic selects_q, measures_q, list_q;
  logic [hgum_pkg::ERROR_BITS-1:0] flag_code_q;

  always_ff @(posedge clk) begin
    if (go) begin
      {cut_q, aborted_q, wrong_token_q, outgrown_q} <= {cuts, aborted, wrong_token, outgrown};
      {bad_number_q, miscounted_q, wrong_length_q, lacks_last_q} <= {bad_number, miscounted, wrong_length, lacks_last};
      {selects_q, measures_q, list_q, flag_code_q} <= {entry.selects, entry.measures != '0, entry.list, flag_code};
      if (valid) wrote_q <= !wraps && (writes || wrote_q);
    end
    if (!rst_n) wrote_q <= 1'b0;
  end

  // A wrong count or length also misplaces the message's end, so those come before a missing tlast.
  always_comb begin
    if (cut_q) code = hgum_pkg::E_EARLY_LAST;
    else if (aborted_q) code = CODED_ERRORS ? flag_code_q : hgum_pkg::E_ABORTED;
    else if (wrong_token_q) code = hgum_pkg::E_TOKEN;
    else if (outgrown_q) code = hgum_pkg::E_COUNT;
    else if (bad_number_q && selects_q) code = hgum_pkg::E_SELECTOR;
    else if (bad_number_q) code = measures_q ? hgum_pkg::E_LENGTH : hgum_pkg::E_COUNT;
    else if (miscounted_q) code = list_q ? hgum_pkg::E_COUNT : hgum_pkg::E_ELEMENTS;
    else if (wrong_length_q) code = hgum_pkg::E_LENGTH;
    else if (lacks_last_q || !MAY_BE_EMPTY) code = hgum_pkg::E_MISSING_LAST;
    else code = hgum_pkg::E_TRUNCATED;
  end

  wire unused = &{1'b0, entry};
endmodule

`default_nettype wire
`endif
