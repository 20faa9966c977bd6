// Gives back one-beat packets, but for those whose first byte is a multiple of DIVISOR. It has no tuser or tid.
`default_nettype none

module sieve #(
    parameter int BYTES   = 16,
    parameter int DIVISOR = 1000
) (
    input  wire                aclk,
    input  wire                aresetn,
    input  wire  [        7:0] hold,
    input  wire                s_axis_tvalid,
    output wire                s_axis_tready,
    input  wire  [8*BYTES-1:0] s_axis_tdata,
    input  wire  [  BYTES-1:0] s_axis_tkeep,
    input  wire                s_axis_tlast,
    output logic               m_axis_tvalid,
    input  wire                m_axis_tready,
    output logic [8*BYTES-1:0] m_axis_tdata,
    output logic [  BYTES-1:0] m_axis_tkeep,
    output logic               m_axis_tlast
);
  assign s_axis_tready = hold == 0 && !m_axis_tvalid;

  always_ff @(posedge aclk) begin
    if (m_axis_tready) m_axis_tvalid <= 1'b0;
    if (s_axis_tvalid && s_axis_tready) begin
      m_axis_tvalid <= int'(s_axis_tdata[7:0]) % DIVISOR != 0;
      {m_axis_tdata, m_axis_tkeep, m_axis_tlast} <= {s_axis_tdata, s_axis_tkeep, s_axis_tlast};
    end
    if (!aresetn) m_axis_tvalid <= 1'b0;
  end
endmodule

`default_nettype wire
