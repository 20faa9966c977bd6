// Sends each message's head, and any items after it, as one packet. One register holds the bytes that have not left,
// and moves down a word with each beat. No output depends combinationally on an input.
//
// A bad head becomes a packet of ABORT_BYTES bytes of all ones. After a bad item, the packet ends in those bytes with
// SUFFIX, and else stops short.
`ifndef HGUM_WHOLE_PACK_SV
`define HGUM_WHOLE_PACK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_pack #(
    parameter int BYTES = 16,  // of the bus
    parameter int HEAD_BYTES = 40,
    parameter int ITEM_BYTES = 1,  // with the lanes before it
    parameter int SIZE_BITS = 7,  // holds each of these sizes, and ABORT_BYTES
    parameter int ID_BITS = 1,
    parameter int ABORT_BYTES = 1,
    parameter bit SUFFIX = 0
) (
    input wire clk,
    input wire rst_n,

    input  wire                             head_valid,
    output logic                            head_ready,
    input  wire  [        8*HEAD_BYTES-1:0] head,        // zero past its size
    input  wire  [           SIZE_BITS-1:0] head_size,
    input  wire                             head_ends,  // the message: no item follows
    input  wire                             head_bad,  // head_fault is not 0
    input  wire  [hgum_pkg::ERROR_BITS-1:0] head_fault,
    input  wire  [             ID_BITS-1:0] head_id,

    input  wire                             item_valid,
    output logic                            item_ready,
    input  wire  [        8*ITEM_BYTES-1:0] item,        // in its lanes, and zero outside them
    input  wire  [           SIZE_BITS-1:0] item_reach,  // the lane after its last byte
    input  wire                             item_ends,
    input  wire  [hgum_pkg::ERROR_BITS-1:0] item_fault,

    output logic               m_axis_tvalid,
    input  wire                m_axis_tready,
    output logic [8*BYTES-1:0] m_axis_tdata,
    output logic [  BYTES-1:0] m_axis_tkeep,
    output logic               m_axis_tlast,
    output logic               m_axis_tuser,
    output logic [ID_BITS-1:0] m_axis_tid,

    output logic [hgum_pkg::ERROR_BITS-1:0] error  // for one cycle for each bad message, else 0
);
  localparam int MOST = HEAD_BYTES > ITEM_BYTES ? HEAD_BYTES : ITEM_BYTES;
  localparam int BITS = 8 * (MOST > BYTES ? MOST : BYTES);
  localparam int ABORT_BITS = 8 * BYTES * ((ABORT_BYTES + BYTES - 1) / BYTES);
  localparam int SPOILED_BITS = ABORT_BITS < BITS ? ABORT_BITS : BITS;
  localparam int LAST_ONES = (ABORT_BYTES - 1) % BYTES + 1;  // in the last word
  localparam int COUNT_BITS = $clog2(BYTES) + 1;
  localparam logic [SIZE_BITS-1:0] WORD = SIZE_BITS'(BYTES);

  logic [BITS-1:0] bytes_q;
  logic [SIZE_BITS-1:0] fill_q;
  logic [ID_BITS-1:0] id_q;
  logic busy_q, bad_q, ones_q;
  logic closed_q;  // the message has no more to come
  logic more_q;  // than a word
  logic goes_on_q;  // a word is sent, and more bytes follow
  logic has_room;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // Whether a size is above one word, or two. As gates: a carry chain is slow to enter and to leave.
  function automatic above_words(input [SIZE_BITS-1:0] size, input two);
    logic [SIZE_BITS+1:0] words;
    words = (SIZE_BITS + 2)'(two ? 2 * BYTES : BYTES);
    above_words = ({2'b0, size} & ~(words - 1'b1)) != '0 && {2'b0, size} != words;
  endfunction
  /* verilator lint_on VARHIDDEN */

  // A word that is just full waits for the next item: if that is bad, the word is the last.
  wire item_bad = item_fault != '0;
  wire offers = busy_q && (closed_q || more_q || (fill_q == WORD && item_valid && !item_bad));
  wire is_last = closed_q && !more_q;
  wire sends = offers && has_room;

  wire loads = head_valid && head_ready;
  wire [SIZE_BITS-1:0] fill = head_ready ? head_size : sends ? fill_q - WORD : fill_q;
  wire awaits = head_ready ? head_valid && !head_ends && !head_bad : !closed_q;
  assign item_ready = awaits && (fill < WORD || (item_bad && fill == WORD));

  wire takes = item_valid && item_ready;
  // With no byte to end on, a packet that stops short needs one.
  wire spoils = (loads && head_bad) || (takes && item_bad && (SUFFIX || fill == '0));
  wire [SIZE_BITS-1:0] filled = takes && !item_bad ? item_reach : fill;
  wire [BITS-1:0] moved_down = BITS'({1'b0, bytes_q} >> 8 * BYTES);
  wire shifts = goes_on_q || (item_valid && sends && !closed_q);
  wire [BITS-1:0] kept = shifts ? moved_down : head_ready ? BITS'(head) : bytes_q;
  wire [BITS-1:0] joined = takes && !item_bad ? kept | BITS'(item) : kept;

  wire has_room_d = m_axis_tready || !m_axis_tvalid;
  wire busy_d = head_ready ? head_valid : busy_q;
  wire closed_d = takes ? item_ends || item_bad : head_ready ? head_ends || head_bad : closed_q;
  wire more_d = spoils ? ABORT_BYTES > BYTES : takes && !item_bad ? above_words(item_reach, 1'b0) :
      head_ready ? above_words(head_size, 1'b0) : sends ? above_words(fill_q, 1'b1) : more_q;

  always_ff @(posedge clk) begin
    bytes_q <= joined;
    if (spoils) bytes_q[SPOILED_BITS-1:0] <= SPOILED_BITS'(0);
    fill_q <= spoils ? SIZE_BITS'(ABORT_BYTES) : filled;
    {busy_q, closed_q, more_q} <= {busy_d, closed_d, more_d};
    // These have far to go, so they are worked out a cycle early.
    head_ready <= !busy_d || (closed_d && !more_d && has_room_d);
    goes_on_q <= busy_d && more_d && has_room_d;
    if (head_ready) {id_q, bad_q, ones_q} <= {head_id, head_bad, head_bad};
    if (takes) {bad_q, ones_q} <= {item_bad, spoils};
    error <= loads && head_bad ? head_fault : takes ? item_fault : '0;
    if (!rst_n) {head_ready, goes_on_q, busy_q, error} <= {3'b100, {hgum_pkg::ERROR_BITS{1'b0}}};
  end

  logic [8*BYTES-1:0] data;
  logic [COUNT_BITS-1:0] count;
  logic ones;

  hgum_skid #(
      .WIDTH(8 * BYTES + COUNT_BITS + ID_BITS + 3)
  ) skid (
      .clk,
      .rst_n,
      .in_valid (offers),
      .in_ready (has_room),
      .in_data  ({bytes_q[8*BYTES-1:0], fill_q[COUNT_BITS-1:0], id_q, is_last, is_last && bad_q, ones_q}),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_data ({data, count, m_axis_tid, m_axis_tlast, m_axis_tuser, ones})
  );

  assign m_axis_tkeep = m_axis_tlast ? ~({BYTES{1'b1}} << count) : '1;

  genvar i;
  generate
    for (i = 0; i < BYTES; i = i + 1) begin : g_lane
      assign m_axis_tdata[8*i+:8] = data[8*i+:8] | {8{ones && (i < LAST_ONES || (ABORT_BYTES > BYTES && !m_axis_tlast))}};
    end
  endgenerate
endmodule

`default_nettype wire
`endif
