// Both kernels, joined by a framed link. No vector is stored, so the List may be of any length.
`default_nettype none

module axpydot (
    `include "vectors_bus.vh"
);
  logic link_tvalid, link_tready, link_tlast, link_tuser;
  logic [$bits(s_axis_tdata)-1:0] link_tdata;
  logic [$bits(s_axis_tkeep)-1:0] link_tkeep;

  axpy first (
      .m_axis_tvalid(link_tvalid),
      .m_axis_tready(link_tready),
      .m_axis_tdata (link_tdata),
      .m_axis_tkeep (link_tkeep),
      .m_axis_tlast (link_tlast),
      .m_axis_tuser (link_tuser),
      .*
  );

  dot second (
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
