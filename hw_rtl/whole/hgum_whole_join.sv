// Counts the items that a kernel gives against what their head says, and moves each to the lane where it starts. At a
// message's first fault it gives one bad beat that ends the message, and drops the rest.
`ifndef HGUM_WHOLE_JOIN_SV
`define HGUM_WHOLE_JOIN_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_join #(
    parameter int KINDS = 2,  // of tail, with 0 for none
    // See hgum_whole_tally.
    parameter logic [KINDS-1:0] IS_RUN = 0,
    parameter logic [KINDS-1:0] HAS_COUNT = 0,
    parameter logic [KINDS-1:0] HAS_ROOM = 0,
    parameter logic [KINDS-1:0] BY_COUNT = 0,
    parameter logic [KINDS-1:0] BY_ROOM = 0,
    parameter logic [KINDS-1:0] FILLS = 0,
    parameter int BYTES = 8,  // of the bus
    parameter int ITEM_BYTES = 8,
    parameter int SIZE_BITS = 8,  // of a head's or an item's bytes
    parameter int COUNT_BITS = 8,  // of a tail's items
    parameter int TOTAL_BITS = 8,  // at least SIZE_BITS
    parameter int HEAD_BITS = 8  // of all that passes through with a head
) (
    input wire clk,
    input wire rst_n,

    input  wire                             in_valid,
    output logic                            in_ready,
    input  wire                             in_is_head,
    input  wire                             in_ends,  // the message
    input  wire  [hgum_pkg::ERROR_BITS-1:0] in_fault,
    input  wire  [           SIZE_BITS-1:0] in_size,
    input  wire  [           HEAD_BITS-1:0] in_head,
    input  wire  [       $clog2(KINDS)-1:0] in_kind,  // these three come with a head: see hgum_whole_tally
    input  wire  [          COUNT_BITS-1:0] in_count,
    input  wire  [          TOTAL_BITS-1:0] in_room,
    input  wire  [        8*ITEM_BYTES-1:0] in_item,     // zero past its size
    input  wire  [           SIZE_BITS-1:0] in_uses,     // of the room: its size, less what follows the elements

    // Heads and items wait side by side, so that a head can leave together with its first item.
    output logic                            head_valid,
    input  wire                             head_ready,
    output logic [           HEAD_BITS-1:0] head,
    output logic [           SIZE_BITS-1:0] head_size,
    output logic                            head_ends,
    output logic [hgum_pkg::ERROR_BITS-1:0] head_fault,

    output logic                              item_valid,
    input  wire                               item_ready,
    output logic [8*(ITEM_BYTES+BYTES-1)-1:0] item,
    output logic [             SIZE_BITS-1:0] item_reach,  // the lane after its last byte
    output logic                              item_ends,
    output logic [  hgum_pkg::ERROR_BITS-1:0] item_fault
);
  localparam int BITS = 8 * (ITEM_BYTES + BYTES - 1);
  localparam logic [SIZE_BITS-1:0] LANES = SIZE_BITS'(BYTES - 1);
  localparam logic [SIZE_BITS-1:0] FINE = LANES & SIZE_BITS'(7);  // the first stage's share of a shift

  logic [$clog2(KINDS)-1:0] kind_q;
  logic [COUNT_BITS-1:0] count_q;
  logic [TOTAL_BITS-1:0] room_q;
  logic [SIZE_BITS-1:0] lane_q;
  logic drops_q;

  wire by_packet = !BY_COUNT[kind_q] && !BY_ROOM[kind_q];
  wire too_long = HAS_ROOM[kind_q] && TOTAL_BITS'(in_uses) > room_q;
  wire fits = TOTAL_BITS'(in_uses) == room_q;
  wire too_many = (HAS_COUNT[kind_q] && count_q == '0) || (too_long && by_packet);
  wire miscounts = BY_COUNT[kind_q] && in_ends != (count_q == COUNT_BITS'(1));
  wire misfits = too_long || (BY_ROOM[kind_q] ? in_ends != fits : FILLS[kind_q] && in_ends && !fits);
  wire [hgum_pkg::ERROR_BITS-1:0] fault = in_is_head || in_fault != '0 ? in_fault :
      too_many ? hgum_pkg::E_COUNT :
      miscounts || (misfits && IS_RUN[kind_q] && !FILLS[kind_q]) ? hgum_pkg::E_ELEMENTS :
      misfits ? hgum_pkg::E_LENGTH : '0;
  wire [SIZE_BITS-1:0] reach = in_is_head ? in_size : lane_q + in_size;

  always_ff @(posedge clk) begin
    if (in_valid && in_ready) begin
      if (in_is_head) {kind_q, count_q, room_q} <= {in_kind, in_count, in_room};
      else {count_q, room_q} <= {count_q - 1'b1, room_q - TOTAL_BITS'(in_uses)};
      lane_q  <= reach & LANES;
      drops_q <= !in_ends && (drops_q || fault != '0);
    end
    if (!rst_n) drops_q <= 1'b0;
  end

  logic valid_q, is_head_q, ends_q;
  logic [HEAD_BITS-1:0] head_q;
  logic [BITS-1:0] item_q;
  logic [SIZE_BITS-1:0] reach_q, coarse_q;
  logic [hgum_pkg::ERROR_BITS-1:0] fault_q;

  // Once a head has had to wait, later ones go through this place, so that their first items catch up with them.
  logic late_valid_q;
  logic [HEAD_BITS+SIZE_BITS+hgum_pkg::ERROR_BITS:0] late_q;

  wire loads_head = !head_valid || head_ready;
  wire loads_late = !late_valid_q || loads_head;
  wire loads_item = !item_valid || item_ready;
  assign in_ready = !valid_q || (is_head_q ? loads_late : loads_item);

  always_ff @(posedge clk) begin
    if (in_ready) begin
      valid_q <= in_valid && !drops_q;
      {is_head_q, ends_q, fault_q, reach_q, head_q} <= {in_is_head, in_ends, fault, reach, in_head};
      item_q <= BITS'(in_item) << {lane_q & FINE, 3'b0};
      coarse_q <= lane_q & LANES & ~FINE;
    end
    if (loads_late) begin
      late_valid_q <= valid_q && is_head_q && (late_valid_q || !loads_head);
      late_q <= {head_q, reach_q, ends_q, fault_q};
    end
    if (loads_head) begin
      head_valid <= late_valid_q || (valid_q && is_head_q);
      {head, head_size, head_ends, head_fault} <= late_valid_q ? late_q : {head_q, reach_q, ends_q, fault_q};
    end
    if (loads_item) begin
      item_valid <= valid_q && !is_head_q;
      {item_reach, item_ends, item_fault} <= {reach_q, ends_q, fault_q};
      item <= item_q << {coarse_q & LANES, 3'b0};
    end
    if (!rst_n) {valid_q, late_valid_q, head_valid, item_valid} <= '0;
  end
endmodule

`default_nettype wire
`endif
