// Puts two senders' packets on one bus, in the order that hgum_whole_deal tells. Their error codes keep that order too:
// each shows in the cycle after its packet's last beat has left its side.
//
// A side must show a bad packet's code without waiting for that beat to be taken.
`ifndef HGUM_WHOLE_MERGE_SV
`define HGUM_WHOLE_MERGE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_merge #(
    parameter int BYTES = 16,  // of the bus
    parameter int ID_BITS = 1,
    parameter int DEPTH = 64  // the most messages under way
) (
    input wire clk,
    input wire rst_n,

    input  wire  turn_valid,
    output logic turn_ready,
    input  wire  turn,  // the side of the next message that starts

    // By side.
    input  wire  [                       1:0] s_axis_tvalid,
    output logic [                       1:0] s_axis_tready,
    input  wire  [              16*BYTES-1:0] s_axis_tdata,
    input  wire  [               2*BYTES-1:0] s_axis_tkeep,
    input  wire  [                       1:0] s_axis_tlast,
    input  wire  [                       1:0] s_axis_tuser,
    input  wire  [             2*ID_BITS-1:0] s_axis_tid,
    input  wire  [2*hgum_pkg::ERROR_BITS-1:0] side_error,

    output logic                            m_axis_tvalid,
    input  wire                             m_axis_tready,
    output logic [             8*BYTES-1:0] m_axis_tdata,
    output logic [               BYTES-1:0] m_axis_tkeep,
    output logic                            m_axis_tlast,
    output logic                            m_axis_tuser,
    output logic [             ID_BITS-1:0] m_axis_tid,
    output logic [hgum_pkg::ERROR_BITS-1:0] error
);
  localparam int BITS = hgum_pkg::ERROR_BITS;

  logic has_turn, now;
  logic [1:0] has_code, goes, unused_room;
  logic [2*BITS-1:0] codes;
  wire ends = m_axis_tvalid && m_axis_tready && m_axis_tlast;

  hgum_fifo #(
      .WIDTH(1),
      .DEPTH(DEPTH)
  ) turns (
      .clk,
      .rst_n,
      .in_valid (turn_valid),
      .in_ready (turn_ready),
      .in_data  (turn),
      .out_valid(has_turn),
      .out_ready(ends),
      .out_data (now)
  );

  genvar i;
  generate
    for (i = 0; i < 2; i = i + 1) begin : g_side
      assign goes[i] = has_turn && now == 1'(i) && s_axis_tvalid[i] && (!s_axis_tuser[i] || has_code[i]);

      // It holds no more than `turns` does.
      hgum_fifo #(
          .WIDTH(BITS),
          .DEPTH(DEPTH)
      ) waiting_codes (
          .clk,
          .rst_n,
          .in_valid (side_error[BITS*i+:BITS] != '0),
          .in_ready (unused_room[i]),
          .in_data  (side_error[BITS*i+:BITS]),
          .out_valid(has_code[i]),
          .out_ready(s_axis_tready[i] && s_axis_tuser[i]),
          .out_data (codes[BITS*i+:BITS])
      );
    end
  endgenerate

  assign m_axis_tvalid = goes != '0;
  assign s_axis_tready = goes & {2{m_axis_tready}};
  assign m_axis_tdata = now ? s_axis_tdata[8*BYTES+:8*BYTES] : s_axis_tdata[0+:8*BYTES];
  assign m_axis_tkeep = now ? s_axis_tkeep[BYTES+:BYTES] : s_axis_tkeep[0+:BYTES];
  assign m_axis_tid = now ? s_axis_tid[ID_BITS+:ID_BITS] : s_axis_tid[0+:ID_BITS];
  assign {m_axis_tlast, m_axis_tuser} = {s_axis_tlast[now], s_axis_tuser[now]};

  always_ff @(posedge clk) begin
    error <= !(ends && m_axis_tuser) ? '0 : now ? codes[BITS+:BITS] : codes[0+:BITS];
    if (!rst_n) error <= '0;
  end
endmodule

`default_nettype wire
`endif
