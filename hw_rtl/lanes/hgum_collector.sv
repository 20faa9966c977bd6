// Puts the lanes' replies on one bus, in the order of the spreader's requests. It stays with a lane until a
// packet ends that lane's turn. While that lane has nothing, it passes on the others' strays, so that no reply
// is left behind. Each s_lane signal holds every lane's, with lane 0 in the lowest bits.
`ifndef HGUM_COLLECTOR_SV
`define HGUM_COLLECTOR_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_collector #(
    parameter int LANES = 8,
    parameter int BUS_BYTES = 64,
    parameter int LANE_BYTES = 16,  // divides BUS_BYTES
    parameter int ID_BITS = 1,
    parameter int DEPTH = 1024,  // of each FIFO, in bus words; a power of two, and at least 8
    // See hgum_lane_turns.
    parameter bit OVERLAP = 1'b0,
    parameter bit MANY_REPLIES = 1'b0,
    parameter int PATIENCE = 65536
) (
    input wire aclk,
    input wire aresetn,

    // The lanes' replies. Every beat but a packet's last must be full.
    input  wire [             LANES-1:0] s_lane_tvalid,
    output wire [             LANES-1:0] s_lane_tready,
    input  wire [8*LANE_BYTES*LANES-1:0] s_lane_tdata,
    input  wire [  LANE_BYTES*LANES-1:0] s_lane_tkeep,
    input  wire [             LANES-1:0] s_lane_tlast,
    input  wire [             LANES-1:0] s_lane_tuser,
    input  wire [     ID_BITS*LANES-1:0] s_lane_tid,

    // The bus
    output logic                   m_axis_tvalid,
    input  wire                    m_axis_tready,
    output wire  [8*BUS_BYTES-1:0] m_axis_tdata,
    output logic [  BUS_BYTES-1:0] m_axis_tkeep,
    output logic                   m_axis_tlast,
    output logic                   m_axis_tuser,
    output logic [    ID_BITS-1:0] m_axis_tid,

    // To and from the spreader: see hgum_request_queue.
    output wire [LANES-1:0] allowed,
    input  wire [LANES-1:0] begins,
    input  wire [LANES-1:0] feeding,

    // See hgum_lane_turns.
    output wire [LANES-1:0] skipped,
    output wire [LANES-1:0] strayed
);
  localparam int LANE_BITS = LANES > 1 ? $clog2(LANES) : 1;
  localparam int WORD_BITS = 9 * BUS_BYTES;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [LANE_BITS-1:0] lane_after(input [LANE_BITS-1:0] lane);
    lane_after = lane == LANE_BITS'(LANES - 1) ? '0 : lane + 1'b1;
  endfunction
  /* verilator lint_on VARHIDDEN */

  // The oldest word of each lane's queue
  wire [LANES-1:0] valid, last, bad, blank, stray, ends_turn;
  wire [ID_BITS*LANES-1:0] ids;
  wire [WORD_BITS*LANES-1:0] words_2;

  logic [LANE_BITS-1:0] turn_q;  // whose reply is next in order
  logic [LANE_BITS-1:0] source_q;  // the same, but for the length of another lane's stray
  logic [LANE_BITS-1:0] scan_q;  // goes round, to find strays
  logic inside_q;  // a packet
  logic go, unused_busy;
  logic [8*BUS_BYTES-1:0] data;

  wire [LANE_BITS-1:0] next_turn = ends_turn[source_q] ? lane_after(turn_q) : turn_q;

  always_ff @(posedge aclk) begin
    scan_q <= lane_after(scan_q);
    if (valid[source_q]) begin
      if (go) inside_q <= !last[source_q];
      if (go && last[source_q]) {turn_q, source_q} <= {2{next_turn}};
    end else if (!inside_q && valid[scan_q] && stray[scan_q]) begin
      source_q <= scan_q;
    end
    if (!aresetn) {turn_q, source_q, scan_q, inside_q} <= '0;
  end

  hgum_lane_output #(
      .WIDTH(WORD_BITS),
      .CHOICES(LANES),
      .NOTE_BITS(2 + ID_BITS)
  ) beats (
      .clk(aclk),
      .rst_n(aresetn),
      .go,
      .busy(unused_busy),
      .valid(valid[source_q] && !blank[source_q]),
      .select(source_q),
      .note({ids[ID_BITS*source_q+:ID_BITS], bad[source_q], last[source_q]}),
      .choices_2(words_2),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_chosen({m_axis_tkeep, data}),
      .out_note({m_axis_tid, m_axis_tuser, m_axis_tlast})
  );

`ifndef SYNTHESIS
  // Only the lane in turn can end a turn: any other has been chosen for a stray.
  always @(posedge aclk) if (aresetn && valid[source_q] && ends_turn[source_q]) assert (source_q == turn_q);
`endif

  genvar i;
  generate
    for (i = 0; i < BUS_BYTES; i = i + 1) begin : g_byte
      assign m_axis_tdata[8*i+:8] = m_axis_tkeep[i] ? data[8*i+:8] : '0;
    end

    for (i = 0; i < LANES; i = i + 1) begin : g_lane
      hgum_reply_queue #(
          .LANE_BYTES(LANE_BYTES),
          .SLICES(BUS_BYTES / LANE_BYTES),
          .ID_BITS(ID_BITS),
          .DEPTH(DEPTH),
          .OVERLAP(OVERLAP),
          .MANY_REPLIES(MANY_REPLIES),
          .PATIENCE(PATIENCE)
      ) replies (
          .clk(aclk),
          .rst_n(aresetn),
          .in_valid(s_lane_tvalid[i]),
          .in_ready(s_lane_tready[i]),
          .in_data(s_lane_tdata[8*LANE_BYTES*i+:8*LANE_BYTES]),
          .in_keep(s_lane_tkeep[LANE_BYTES*i+:LANE_BYTES]),
          .in_last(s_lane_tlast[i]),
          .in_bad(s_lane_tuser[i]),
          .in_id(s_lane_tid[ID_BITS*i+:ID_BITS]),
          .go,
          .drops(source_q == LANE_BITS'(i)),
          .out_valid(valid[i]),
          .out_last(last[i]),
          .out_bad(bad[i]),
          .out_blank(blank[i]),
          .out_stray(stray[i]),
          .out_ends_turn(ends_turn[i]),
          .out_id(ids[ID_BITS*i+:ID_BITS]),
          .data_2(words_2[WORD_BITS*i+:8*BUS_BYTES]),
          .keep_2(words_2[WORD_BITS*i+8*BUS_BYTES+:BUS_BYTES]),
          .allowed(allowed[i]),
          .begins(begins[i]),
          .feeding(feeding[i]),
          .skipped(skipped[i]),
          .strayed(strayed[i])
      );
    end
  endgenerate
endmodule

`default_nettype wire
`endif
