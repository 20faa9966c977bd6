// Counts the items that hgum_whole_cut finds against what the head says, and turns them into beats. The message's
// last beat stays in its registers until the packet ends. A fault ends the beats, and is given then too.
`ifndef HGUM_WHOLE_TALLY_SV
`define HGUM_WHOLE_TALLY_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_tally #(
    parameter int KINDS = 2,  // of tail, with 0 for none
    // A bit for each kind of tail. Bit 0, for a message with none, is 0.
    parameter logic [KINDS-1:0] IS_RUN = 0,  // an item is lanes of fixed-size elements, and not one element
    parameter logic [KINDS-1:0] HAS_COUNT = 0,  // it has at most `count` items
    parameter logic [KINDS-1:0] HAS_ROOM = 0,  // and at most `room` bytes
    parameter logic [KINDS-1:0] BY_COUNT = 0,  // it ends with its count; else
    parameter logic [KINDS-1:0] BY_ROOM = 0,  // with its room; else with the packet
    parameter logic [KINDS-1:0] FILLS = 0,  // its room is what a length leaves, and it must take all
    parameter logic [KINDS-1:0] STOPS = 0,  // no byte may follow it, though the head cannot tell where that is
    parameter int SIZE_BITS = 8,
    parameter int COUNT_BITS = 8,
    parameter int TOTAL_BITS = 8  // at least SIZE_BITS
) (
    input wire clk,

    // From the head, and steady over its packet.
    input wire [hgum_pkg::ERROR_BITS-1:0] head_fault,
    input wire [       $clog2(KINDS)-1:0] kind,
    input wire [          COUNT_BITS-1:0] count,
    input wire [          TOTAL_BITS-1:0] room,
    input wire [          TOTAL_BITS-1:0] needs,       // the packet's fewest bytes
    input wire                            is_open,     // it may have more

    input  wire                   step,        // moves on in this cycle
    input  wire                   is_head,  // these five are from hgum_whole_cut
    input  wire                   completes,
    input  wire                   is_short,
    input  wire  [ SIZE_BITS-1:0] size,
    input  wire                   ends,
    input  wire  [TOTAL_BITS-1:0] total,       // the packet's bytes, if it ends
    output logic                  wants_item,  // the message is not over, so the item's bytes matter
    output logic                  gives,       // the step is a beat, or the packet's end

    // Of the latest step.
    output logic                            beat_is_head,
    output logic                            beat_is_item,
    output logic                            beat_is_last,
    output logic                            beat_is_short,
    output logic [           SIZE_BITS-1:0] beat_size,
    output logic [hgum_pkg::ERROR_BITS-1:0] fault
);
  logic [COUNT_BITS-1:0] count_q;
  logic [TOTAL_BITS-1:0] room_q;
  logic last_q;  // count_q is 1
  logic over_q;  // the last beat or a fault has come

  wire is_item = completes && !over_q;
  wire by_packet = !BY_COUNT[kind] && !BY_ROOM[kind];
  wire clips = IS_RUN[kind] && BY_ROOM[kind];
  wire uses_room = room_q <= TOTAL_BITS'(size);
  wire fits_room = room_q == TOTAL_BITS'(size);
  wire is_last = is_head ? kind == '0 : is_item && (BY_COUNT[kind] ? last_q : BY_ROOM[kind] ? uses_room : ends);

  wire too_long = is_item && HAS_ROOM[kind] && !clips && uses_room && !fits_room;
  wire too_many = (is_item && HAS_COUNT[kind] && !BY_COUNT[kind] && count_q == '0) || (too_long && by_packet);
  wire misfits = too_long || (is_item && is_last && FILLS[kind] && !clips && !fits_room);
  wire earlier = is_head ? head_fault != '0 : fault != '0;
  wire is_over = is_last || (over_q && !is_head);
  wire stops = earlier || too_many || misfits;

  assign wants_item = !over_q;
  assign gives = ends || ((is_head || is_item) && !is_last && !stops);

  always_ff @(posedge clk) begin
    if (step) begin
      if (is_head) {count_q, room_q, last_q} <= {count, room, count == COUNT_BITS'(1)};
      else if (completes) begin
        count_q <= count_q - 1'b1;
        room_q  <= room_q - TOTAL_BITS'(size);
        last_q  <= {1'b0, count_q} == (COUNT_BITS + 1)'(2);
      end
      over_q <= is_over || stops;
      if (is_head || !over_q) begin
        {beat_is_head, beat_is_item, beat_is_last, beat_is_short} <= {is_head, is_item, is_last, is_short};
        beat_size <= clips && uses_room ? SIZE_BITS'(room_q) : size;
      end

      if (earlier) fault <= is_head ? head_fault : fault;
      else if (too_many) fault <= hgum_pkg::E_COUNT;
      else if (misfits) fault <= hgum_pkg::E_LENGTH;
      else if (ends && (!is_over || total < needs)) fault <= hgum_pkg::E_TRUNCATED;
      else if (ends && total != needs && !is_open) fault <= hgum_pkg::E_TRAILING;
      else if (completes && over_q && STOPS[kind]) fault <= hgum_pkg::E_TRAILING;
      else fault <= '0;
    end
  end
endmodule

`default_nettype wire
`endif
