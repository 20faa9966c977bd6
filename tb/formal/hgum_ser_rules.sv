// What holds on a serializer's ports. Of its input, only the handshake is assumed: any tokens in any order.
`default_nettype none

module hgum_ser_rules #(
    parameter int BUS_BYTES = 4,
    parameter int TOKEN_BYTES = 4,
    parameter int TAG_BITS = 1,
    parameter int USER_BITS = 8,
    parameter int READY_BOUND = 12,
    parameter int IDLE_BOUND = 16
) (
    input wire aclk,
    input wire aresetn,

    input wire                     s_tok_tvalid,
    input wire                     s_tok_tready,
    input wire [8*TOKEN_BYTES-1:0] s_tok_tdata,
    input wire                     s_tok_tlast,
    input wire [     TAG_BITS-1:0] s_tok_tdest,
    input wire [    USER_BITS-1:0] s_tok_tuser,

    input wire                   m_axis_tvalid,
    input wire                   m_axis_tready,
    input wire [8*BUS_BYTES-1:0] m_axis_tdata,
    input wire [  BUS_BYTES-1:0] m_axis_tkeep,
    input wire                   m_axis_tlast,
    input wire                   m_axis_tuser
);
  hgum_stream_rules #(
      .WIDTH(8 * TOKEN_BYTES + 1 + TAG_BITS + USER_BITS)
  ) tokens (
      .aclk,
      .aresetn,
      .valid  (s_tok_tvalid),
      .ready  (s_tok_tready),
      .payload({s_tok_tdata, s_tok_tlast, s_tok_tdest, s_tok_tuser})
  );

  hgum_stream_rules #(
      .WIDTH (9 * BUS_BYTES + 2),
      .OUTPUT(1)
  ) bus (
      .aclk,
      .aresetn,
      .valid  (m_axis_tvalid),
      .ready  (m_axis_tready),
      .payload({m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser})
  );

  hgum_progress_rules #(
      .READY_BOUND(READY_BOUND),
      .IDLE_BOUND (IDLE_BOUND)
  ) progress (
      .aclk,
      .aresetn,
      .in_valid (s_tok_tvalid),
      .in_ready (s_tok_tready),
      .in_last  (s_tok_tlast),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_last (m_axis_tlast),
      .out_bad  (m_axis_tuser)
  );

  logic [BUS_BYTES-1:0] stray;

  always_comb begin
    for (int i = 0; i < BUS_BYTES; i++) stray[i] = !m_axis_tkeep[i] && m_axis_tdata[8*i+:8] != '0;
    if (aresetn && m_axis_tvalid) begin
      beat_has_low_lanes : assert (m_axis_tkeep[0] && (m_axis_tkeep & (m_axis_tkeep + 1'b1)) == '0);
      beat_is_full_or_last : assert (m_axis_tlast || (&m_axis_tkeep && !m_axis_tuser));
      beat_has_no_stray_byte : assert (stray == '0);
      cover (!m_axis_tlast);
    end
  end
endmodule

`default_nettype wire
