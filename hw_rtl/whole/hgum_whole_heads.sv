// Keeps each packet's parsed head until its words have been cut, so that no stall reaches the logic that parses it.
// A head has three parts, for the three stages of hgum_whole_tail.
`ifndef HGUM_WHOLE_HEADS_SV
`define HGUM_WHOLE_HEADS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_heads #(
    parameter int DEPTH = 16,  // a power of two
    parameter int START_BITS = 8,  // of what tells where a packet's tail starts
    parameter int RULE_BITS = 8,  // of what hgum_whole_tally checks it against
    parameter int FIELD_BITS = 8  // of what goes on to the ports
) (
    input wire clk,
    input wire rst_n,

    output logic has_room,     // for the head of the packet that is coming in
    input  wire  packet_ends,  // its last word comes

    input wire                  write,
    input wire [START_BITS-1:0] write_start,
    input wire [ RULE_BITS-1:0] write_rules,   // these two a cycle later
    input wire [FIELD_BITS-1:0] write_fields,

    output logic                  start_valid,
    input  wire                   start_ready,
    output logic [START_BITS-1:0] start,

    input  wire                   advance,  // the stages move on
    input  wire                   step_ends,  // the packet that `rules` are of
    output logic [ RULE_BITS-1:0] rules,
    output logic [FIELD_BITS-1:0] fields      // a stage later
);
  localparam int BITS = $clog2(DEPTH);

  logic [START_BITS-1:0] all_starts[0:DEPTH-1];
  logic [ RULE_BITS-1:0] all_rules [0:DEPTH-1];
  logic [FIELD_BITS-1:0] all_fields[0:DEPTH-1];
  logic [BITS-1:0] coming_q, write_q, later_q, start_q, step_q;
  logic wrote_q;

  wire [BITS-1:0] next_step = step_q + BITS'(step_ends);
  wire [BITS-1:0] used = coming_q - step_q;

  assign start_valid = write_q != start_q;
  assign start = all_starts[start_q];

  always_ff @(posedge clk) begin
    // One more packet may end before this shows, and the one after it needs a place that leaves the ring short of full.
    has_room <= used < BITS'(DEPTH - 2);
    if (packet_ends) coming_q <= coming_q + 1'b1;
    if (write) begin
      all_starts[write_q] <= write_start;
      write_q <= write_q + 1'b1;
    end
    {wrote_q, later_q} <= {write, write_q};
    if (wrote_q) begin
      all_rules[later_q]  <= write_rules;
      all_fields[later_q] <= write_fields;
    end
    if (start_valid && start_ready) start_q <= start_q + 1'b1;
    if (advance) {step_q, rules, fields} <= {next_step, all_rules[next_step], all_fields[step_q]};
    if (!rst_n) {coming_q, write_q, start_q, step_q} <= '0;
  end
endmodule

`default_nettype wire
`endif
