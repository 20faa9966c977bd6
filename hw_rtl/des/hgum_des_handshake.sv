// When a step fires, and when the window takes the next word. These enable nearly every register before stage 1, so
// the module keeps its hierarchy: synthesis would else trade its few levels of logic for area.
//
// A step fires at once if it cannot lack bytes: the next word is here and whole, or there is none. Whether it needs
// that word is known too late to stall the walk, so any other step waits a cycle for `present`. The bus is then the
// slower side anyway.
`ifndef HGUM_DES_HANDSHAKE_SV
`define HGUM_DES_HANDSHAKE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_des_handshake #(
    parameter int LANE_BITS = 4,  // of a lane's number in a word
    parameter int GRAIN_BITS = 0,  // the lowest of `from`, which are always set
    parameter int LOW_BITS = 8,  // of `sweep_low`
    parameter int ROOM_BITS = 4,  // that `sweep_room` uses; 0 if the schema has no sweep
    parameter bit LEADS = 0,  // a sweep may have padding before it
    parameter bit EAGER = 0  // words may come open: see hgum_des_input
) (
    input wire go,  // the later stages move

    // The step: see hgum_des_control
    input wire                 asks,
    input wire                 at_start,
    input wire [LANE_BITS-1:0] from,
    input wire                 at_entry,
    input wire [  LANE_BITS:0] entry_bytes,
    input wire                 leading,
    input wire [  LANE_BITS:0] lead_bytes,
    input wire                 sweeping,
    input wire                 sweep_full_crosses,
    input wire [  LANE_BITS:0] sweep_room,
    input wire [ LOW_BITS-1:0] sweep_low,
    input wire                 sweep_huge,

    // The two words: see hgum_des_window
    input wire in_valid,
    input wire in_open,
    input wire word_open,
    input wire word_last,
    input wire present,

    output logic fire,        // the step takes its bytes, and enters stage 1
    output logic crosses,     // the step ends in the next word
    output logic cut,         // and the packet has none
    output logic takes_word,  // the next word becomes the window's
    output logic in_ready     // that, or the input has no word
);
  localparam int BITS = LANE_BITS + 1;
  localparam [BITS-1:0] ROOM = BITS'(2 ** ROOM_BITS - 1);

  wire [BITS-1:0] free = {1'b0, ~from} >> GRAIN_BITS << GRAIN_BITS;
  logic entry_crosses, lead_crosses, above_room;

  hgum_above #(.BITS(BITS)) past_entry (.a(entry_bytes), .b(free), .above(entry_crosses));
  hgum_above #(.BITS(BITS)) past_lead (.a(lead_bytes), .b(free), .above(lead_crosses));
  hgum_above #(.BITS(BITS)) past_room (.a(sweep_low[BITS-1:0] & ROOM), .b(sweep_room & ROOM), .above(above_room));

  wire sweep_crosses = sweep_full_crosses && (sweep_huge || (sweep_low >> ROOM_BITS) != '0 || above_room);

  assign crosses = (at_entry && entry_crosses) || (LEADS && leading && lead_crosses) ||
      (ROOM_BITS > 0 && sweeping && sweep_crosses);

  // The packet before must have ended, and the new one begun, even for a first step of no bytes.
  wire drains = at_start && !word_last;
  wire in_packet = !at_start || (word_last && in_valid);
  wire has_next_word = at_start || !word_last;
  wire refreshes = EAGER && word_open;  // the next word is a fuller copy of this one
  wire has_all = !refreshes && (!has_next_word || (in_valid && !(EAGER && in_open)));
  wire wants_word = (go && (drains || refreshes)) || (fire && has_next_word && crosses);

  assign fire = go && asks && in_packet && (has_all || present);
  assign cut = crosses && !has_next_word;
  assign takes_word = in_valid && wants_word;
  assign in_ready = !in_valid || wants_word;
endmodule

`default_nettype wire
`endif
