// Matches one lane's replies to its requests. Whatever the lane does, each request gets exactly one queued
// packet that ends its turn: a reply, or a blank for a lane that gave an empty packet or stayed silent. So the
// collector can go round the lanes as the spreader did. A reply that no request waits for is a stray.
`ifndef HGUM_LANE_TURNS_SV
`define HGUM_LANE_TURNS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_lane_turns #(
    parameter bit OVERLAP = 1'b0,  // a request may begin before the turn of the one before has ended
    parameter bit MANY_REPLIES = 1'b0,  // a reply does not end a turn; only a blank does
    parameter int PATIENCE = 65536  // the silent cycles that end every open turn; at least 1
) (
    input wire clk,
    input wire rst_n,

    // The lane's requests: see hgum_request_queue.
    output logic allowed,
    input  wire  begins,
    input  wire  feeding,

    input wire offers,  // the lane shows a beat, which has yet to get here

    // The lane's beat. It moves, as does the one to queue, whenever the queue has room.
    input wire has_room,
    input wire in_valid,
    input wire in_empty,  // it has no bytes
    input wire in_last,
    input wire in_bad,

    // The beat to queue
    output logic out_valid,
    output logic out_last,
    output logic out_bad,        // on the last beat, if on any
    output logic out_blank,      // it is no packet, and only ends a turn
    output logic out_stray,
    output logic out_ends_turn,

    // Each is high for a cycle.
    output logic skipped,  // silence has ended a turn
    output logic strayed   // a stray has ended
);
  localparam int OPEN_BITS = 8;
  localparam int SILENCE_BITS = $clog2(PATIENCE) + 1;

  // It names a module that does not exist, so that every tool stops here.
  generate
    if (PATIENCE < 1) begin : bad_patience
      PATIENCE_must_be_from_1_to_2147483647 stop ();
    end
  endgenerate

  logic [OPEN_BITS-1:0] open_q;  // turns
  logic inside_q, stray_q, bad_q;  // of the reply under way
  logic [SILENCE_BITS-1:0] silence_q;  // counts down past zero, into its top bit

  wire is_asked = open_q != '0;
  wire is_silent = silence_q[SILENCE_BITS-1];
  wire declines = !inside_q && in_last && in_empty && !in_bad;

  // A lane that is silent in mid-reply may be waiting for its next request.
  wire wants_request = !begins && (!is_asked || (is_silent && inside_q));
  wire nearly_full = &open_q[OPEN_BITS-1:1];  // `allowed` comes a cycle late

  assign out_stray = inside_q ? stray_q : !is_asked;
  assign out_blank = !in_valid || declines;
  assign out_valid = out_blank ? is_asked && !inside_q && (in_valid || is_silent) : 1'b1;
  assign out_last = out_blank || in_last;
  assign out_bad = in_last && (in_bad || bad_q);
  assign out_ends_turn = out_blank || (in_last && !out_stray && !MANY_REPLIES);

  wire moves = out_valid && has_room;
  wire closes = moves && out_ends_turn;

  always_ff @(posedge clk) begin
    allowed <= !nearly_full && (OVERLAP || wants_request);
    if (begins != closes) open_q <= begins ? open_q + 1'b1 : open_q - 1'b1;
    if (in_valid && has_room) begin
      inside_q <= !in_last;
      stray_q <= out_stray;
      bad_q <= !in_last && (in_bad || bad_q);
    end
    if (begins || feeding || offers || in_valid || !rst_n) silence_q <= SILENCE_BITS'(PATIENCE - 1);
    else if (!is_silent) silence_q <= silence_q - 1'b1;
    skipped <= moves && !in_valid;
    strayed <= moves && out_stray && out_last;
    if (!rst_n) {allowed, open_q, inside_q, bad_q, skipped, strayed} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n) assert ((allowed || !begins) && (is_asked || !closes));
`endif
endmodule

`default_nettype wire
`endif
