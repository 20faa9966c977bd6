// Hands whole packets to narrower lanes, one each in turn from lane 0, through a FIFO for each. While the FIFO
// whose turn it is has no room, the bus waits. Partial beats and holes in tkeep stay, for the lanes to judge.
// Each m_lane signal holds every lane's, with lane 0 in the lowest bits.
`ifndef HGUM_SPREADER_SV
`define HGUM_SPREADER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_spreader #(
    parameter int LANES = 8,
    parameter int BUS_BYTES = 64,
    parameter int LANE_BYTES = 16,  // divides BUS_BYTES
    parameter int ID_BITS = 1,
    parameter int DEPTH = 1024  // of each FIFO, in bus words; a power of two, and at least 8
) (
    input wire aclk,
    input wire aresetn,

    // The bus
    input  wire                    s_axis_tvalid,
    output logic                   s_axis_tready,
    input  wire  [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire  [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,
    input  wire                    s_axis_tuser,
    input  wire  [    ID_BITS-1:0] s_axis_tid,

    // The lanes' requests
    output wire [             LANES-1:0] m_lane_tvalid,
    input  wire [             LANES-1:0] m_lane_tready,
    output wire [8*LANE_BYTES*LANES-1:0] m_lane_tdata,
    output wire [  LANE_BYTES*LANES-1:0] m_lane_tkeep,
    output wire [             LANES-1:0] m_lane_tlast,
    output wire [             LANES-1:0] m_lane_tuser,
    output wire [     ID_BITS*LANES-1:0] m_lane_tid,

    // To and from the collector: see hgum_request_queue.
    input  wire [LANES-1:0] allowed,
    output wire [LANES-1:0] begins,
    output wire [LANES-1:0] feeding
);
  localparam int SLICES = BUS_BYTES / LANE_BYTES;

  logic [LANES-1:0] turn_q;  // one-hot: the lane that gets this packet
  wire [LANES-1:0] has_room;
  wire [SLICES-1:0] stops;

  assign s_axis_tready = (turn_q & has_room) != '0;

  always_ff @(posedge aclk) begin
    if (s_axis_tvalid && s_axis_tready && s_axis_tlast) turn_q <= LANES'({turn_q, turn_q[LANES-1]});
    if (!aresetn) turn_q <= LANES'(1);
  end

  genvar i;
  generate
    // Only a packet's last word leaves out the empty slices at its top.
    for (i = 0; i < SLICES; i = i + 1) begin : g_slice
      assign stops[i] = i == SLICES - 1 || (s_axis_tlast && s_axis_tkeep >> (LANE_BYTES * (i + 1)) == '0);
    end

    for (i = 0; i < LANES; i = i + 1) begin : g_lane
      hgum_request_queue #(
          .LANE_BYTES(LANE_BYTES),
          .SLICES(SLICES),
          .ID_BITS(ID_BITS),
          .DEPTH(DEPTH)
      ) requests (
          .clk(aclk),
          .rst_n(aresetn),
          .in_valid(s_axis_tvalid && turn_q[i]),
          .in_ready(has_room[i]),
          .in_data(s_axis_tdata),
          .in_keep(s_axis_tkeep),
          .in_stops(stops),
          .in_last(s_axis_tlast),
          .in_bad(s_axis_tuser),
          .in_id(s_axis_tid),
          .out_valid(m_lane_tvalid[i]),
          .out_ready(m_lane_tready[i]),
          .out_data(m_lane_tdata[8*LANE_BYTES*i+:8*LANE_BYTES]),
          .out_keep(m_lane_tkeep[LANE_BYTES*i+:LANE_BYTES]),
          .out_last(m_lane_tlast[i]),
          .out_bad(m_lane_tuser[i]),
          .out_id(m_lane_tid[ID_BITS*i+:ID_BITS]),
          .allowed(allowed[i]),
          .begins(begins[i]),
          .feeding(feeding[i])
      );
    end
  endgenerate
endmodule

`default_nettype wire
`endif
