// Holds the token that the walk stands at, and shows its count, length or selector as the entry reads it.
//
// What a number means picks the next entry, so the wrapper works that out as the token arrives, in each way that
// the schema has. The entry then only chooses among the answers.
`ifndef HGUM_SER_TOKEN_SV
`define HGUM_SER_TOKEN_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_token #(
    parameter int WIDTH = 8,  // of all that a token carries
    parameter int COUNT_SLOTS = 1,  // the schema's ways to read a count or length,
    parameter int CHOICE_SLOTS = 1  // and a selector
) (
    input wire clk,
    input wire rst_n,

    input  wire                                         in_valid,
    output logic                                        in_ready,
    input  wire  [                           WIDTH-1:0] in_token,
    input  wire  [(hgum_pkg::COUNT_BITS+2)*COUNT_SLOTS-1:0] in_counts,  // as hgum_ser's `counts`
    input  wire  [(hgum_pkg::SELECTOR_BITS+2)*CHOICE_SLOTS-1:0] in_arms,  // as its `arms`

    output logic             valid,
    input  wire              ready,
    output logic [WIDTH-1:0] token,

    // The count or length in that slot
    input  wire  [                    15:0] count_slot,
    output logic [hgum_pkg::COUNT_BITS-1:0] count,
    output logic                            count_refused,
    output logic                            count_some,     // elements follow
    output logic                            count_many,     // it is 2 or more

    // The selector in that slot, as a variant's place in its table
    input  wire  [                       15:0] choice_slot,
    output logic [hgum_pkg::SELECTOR_BITS-1:0] arm,
    output logic                               arm_refused,
    output logic                               arm_has_steps
);
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;
  localparam int IN_BITS = COUNT_BITS + 2;
  localparam int KEPT_BITS = IN_BITS + 1;
  localparam int ARM_BITS = hgum_pkg::SELECTOR_BITS + 2;
  localparam int COUNT_SLOT_BITS = COUNT_SLOTS > 1 ? $clog2(COUNT_SLOTS) : 1;
  localparam int CHOICE_SLOT_BITS = CHOICE_SLOTS > 1 ? $clog2(CHOICE_SLOTS) : 1;

  logic [KEPT_BITS*COUNT_SLOTS-1:0] counts_d, counts_q;
  logic [ARM_BITS*CHOICE_SLOTS-1:0] arms_q;
  logic awake_q;  // no token is taken in reset

  genvar s;
  generate
    for (s = 0; s < COUNT_SLOTS; s = s + 1) begin : g_count
      assign counts_d[KEPT_BITS*s+:KEPT_BITS] = {|in_counts[IN_BITS*s+1+:COUNT_BITS-1], in_counts[IN_BITS*s+:IN_BITS]};
    end
  endgenerate

  wire loads = !valid || ready;
  assign in_ready = awake_q && loads;

  always_ff @(posedge clk) begin
    awake_q <= rst_n;
    if (loads) {valid, token, counts_q, arms_q} <= {awake_q && in_valid, in_token, counts_d, in_arms};
    if (!rst_n) valid <= 1'b0;
  end

  hgum_mux #(
      .WIDTH  (KEPT_BITS),
      .CHOICES(COUNT_SLOTS)
  ) count_mux (
      .choices(counts_q),
      .select (count_slot[COUNT_SLOT_BITS-1:0]),
      .chosen ({count_many, count_refused, count_some, count})
  );

  hgum_mux #(
      .WIDTH  (ARM_BITS),
      .CHOICES(CHOICE_SLOTS)
  ) arm_mux (
      .choices(arms_q),
      .select (choice_slot[CHOICE_SLOT_BITS-1:0]),
      .chosen ({arm_refused, arm_has_steps, arm})
  );

  wire unused = &{1'b0, count_slot, choice_slot};
endmodule

`default_nettype wire
`endif
