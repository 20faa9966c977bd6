// Both kernels, joined by a framed link. No vector is stored, so the List may be of any length.
`default_nettype none

module axpydot #(
    parameter int BUS_BYTES = 16  // as given to hgum
) (
    input wire aclk,
    input wire aresetn,

    input  wire                   s_axis_tvalid,
    output wire                   s_axis_tready,
    input  wire [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                   s_axis_tlast,
    input  wire                   s_axis_tuser,

    output wire                   m_axis_tvalid,
    input  wire                   m_axis_tready,
    output wire [8*BUS_BYTES-1:0] m_axis_tdata,
    output wire [  BUS_BYTES-1:0] m_axis_tkeep,
    output wire                   m_axis_tlast,
    output wire                   m_axis_tuser
);
  logic link_tvalid, link_tready, link_tlast, link_tuser;
  logic [8*BUS_BYTES-1:0] link_tdata;
  logic [BUS_BYTES-1:0] link_tkeep;

  axpy #(
      .BUS_BYTES(BUS_BYTES)
  ) first (
      .m_axis_tvalid(link_tvalid),
      .m_axis_tready(link_tready),
      .m_axis_tdata (link_tdata),
      .m_axis_tkeep (link_tkeep),
      .m_axis_tlast (link_tlast),
      .m_axis_tuser (link_tuser),
      .*
  );

  dot #(
      .BUS_BYTES(BUS_BYTES)
  ) second (
      .s_axis_tvalid(link_tvalid),
      .s_axis_tready(link_tready),
      .s_axis_tdata (link_tdata),
      .s_axis_tkeep (link_tkeep),
      .s_axis_tlast (link_tlast),
      .s_axis_tuser (link_tuser),
      .*
  );
endmodule

`default_nettype wire
