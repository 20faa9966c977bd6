// What holds on a deserializer's ports. Of its input, only the handshake is assumed: any bytes, tkeep and tuser.
`default_nettype none

module hgum_des_rules #(
    parameter int BUS_BYTES = 4,
    parameter int TOKEN_BYTES = 4,
    parameter int TAG_BITS = 1,
    parameter int USER_BITS = 8,
    parameter int READY_BOUND = 12,
    parameter int IDLE_BOUND = 16
) (
    input wire aclk,
    input wire aresetn,

    input wire                   s_axis_tvalid,
    input wire                   s_axis_tready,
    input wire [8*BUS_BYTES-1:0] s_axis_tdata,
    input wire [  BUS_BYTES-1:0] s_axis_tkeep,
    input wire                   s_axis_tlast,
    input wire                   s_axis_tuser,

    input wire                     m_tok_tvalid,
    input wire                     m_tok_tready,
    input wire [8*TOKEN_BYTES-1:0] m_tok_tdata,
    input wire                     m_tok_tlast,
    input wire [     TAG_BITS-1:0] m_tok_tdest,
    input wire [    USER_BITS-1:0] m_tok_tuser
);
  wire bad = m_tok_tuser[hgum_pkg::TUSER_ERROR];

  hgum_stream_rules #(
      .WIDTH(9 * BUS_BYTES + 2)
  ) bus (
      .aclk,
      .aresetn,
      .valid  (s_axis_tvalid),
      .ready  (s_axis_tready),
      .payload({s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser})
  );

  hgum_stream_rules #(
      .WIDTH (8 * TOKEN_BYTES + 1 + TAG_BITS + USER_BITS),
      .OUTPUT(1)
  ) tokens (
      .aclk,
      .aresetn,
      .valid  (m_tok_tvalid),
      .ready  (m_tok_tready),
      .payload({m_tok_tdata, m_tok_tlast, m_tok_tdest, m_tok_tuser})
  );

  hgum_progress_rules #(
      .READY_BOUND(READY_BOUND),
      .IDLE_BOUND (IDLE_BOUND)
  ) progress (
      .aclk,
      .aresetn,
      .in_valid (s_axis_tvalid),
      .in_ready (s_axis_tready),
      .in_last  (s_axis_tlast),
      .out_valid(m_tok_tvalid),
      .out_ready(m_tok_tready),
      .out_last (m_tok_tlast),
      .out_bad  (bad)
  );

  always_comb begin
    if (aresetn) begin
      beat_error_is_last : assert (!(m_tok_tvalid && bad) || m_tok_tlast);
      cover (m_tok_tvalid && m_tok_tuser[hgum_pkg::TUSER_KIND+:2] == hgum_pkg::VECTOR);
    end
  end
endmodule

`default_nettype wire
