// Kernels that send each message back, made of what `hgum gen --name m --id-bits 16` writes.
`default_nettype none

// Reads prefix and writes suffix.
module echo #(
    parameter int BUS_BYTES = 16
) (
    input wire aclk, aresetn,
    input wire s_axis_tvalid, s_axis_tlast, s_axis_tuser, m_axis_tready,
    output wire m_axis_tvalid, m_axis_tlast, m_axis_tuser, s_axis_tready,
    input wire [8*BUS_BYTES-1:0] s_axis_tdata,
    output wire [8*BUS_BYTES-1:0] m_axis_tdata,
    input wire [BUS_BYTES-1:0] s_axis_tkeep,
    output wire [BUS_BYTES-1:0] m_axis_tkeep,
    input wire [15:0] s_axis_tid,
    output wire [15:0] m_axis_tid,
    output wire [4:0] error
);
  // Wide enough for any token here. Icarus pads and prunes the ports.
  wire [1023:0] data;
  wire [15:0] tag, user, id;
  wire valid, ready, last;

  m_des des (
      .aclk, .aresetn, .error,
      .s_axis_tvalid, .s_axis_tready, .s_axis_tdata, .s_axis_tkeep, .s_axis_tlast, .s_axis_tuser, .s_axis_tid,
      .m_tok_tvalid(valid), .m_tok_tready(ready), .m_tok_tdata(data), .m_tok_tlast(last),
      .m_tok_tdest(tag), .m_tok_tuser(user), .m_tok_tid(id)
  );

  m_ser ser (
      .aclk, .aresetn,
      .s_tok_tvalid(valid), .s_tok_tready(ready), .s_tok_tdata(data), .s_tok_tlast(last),
      .s_tok_tdest(tag), .s_tok_tuser(user), .s_tok_tid(id),
      .m_axis_tvalid, .m_axis_tready, .m_axis_tdata, .m_axis_tkeep, .m_axis_tlast, .m_axis_tuser, .m_axis_tid
  );
endmodule

`ifdef DUT_linked_echo
// The same on a link. The tid that passes through takes each reply to whoever asked.
module linked_echo #(
    parameter int BUS_BYTES = 16,
    parameter int PACKET_BYTES = 8192,
    parameter bit HAS_TLAST = 1'b1,
    parameter int ADDRESS = 0
) (
    input wire aclk, aresetn,
    input wire s_axis_tvalid, s_axis_tlast, m_axis_tready,
    output wire m_axis_tvalid, m_axis_tlast, s_axis_tready,
    input wire [8*BUS_BYTES-1:0] s_axis_tdata,
    output wire [8*BUS_BYTES-1:0] m_axis_tdata,
    input wire [BUS_BYTES-1:0] s_axis_tkeep,
    output wire [BUS_BYTES-1:0] m_axis_tkeep,
    output wire [15:0] m_axis_tuser,
    output wire [7:0] m_axis_tid, m_axis_tdest,
    output wire [4:0] error
);
  wire [8*BUS_BYTES-1:0] in_data, out_data;
  wire [BUS_BYTES-1:0] in_keep, out_keep;
  wire [15:0] in_id, out_id;
  wire in_valid, in_ready, in_last, in_bad, out_valid, out_ready, out_last, out_bad;

  m_link_rx #(.HAS_TLAST(HAS_TLAST)) rx (
      .aclk, .aresetn, .error,
      .s_axis_tvalid, .s_axis_tready, .s_axis_tdata, .s_axis_tkeep, .s_axis_tlast,
      .m_axis_tvalid(in_valid), .m_axis_tready(in_ready), .m_axis_tdata(in_data), .m_axis_tkeep(in_keep),
      .m_axis_tlast(in_last), .m_axis_tuser(in_bad), .m_axis_tid(in_id)
  );

  echo #(.BUS_BYTES(BUS_BYTES)) kernel (
      .aclk, .aresetn, .error(),
      .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(in_data), .s_axis_tkeep(in_keep),
      .s_axis_tlast(in_last), .s_axis_tuser(in_bad), .s_axis_tid(in_id),
      .m_axis_tvalid(out_valid), .m_axis_tready(out_ready), .m_axis_tdata(out_data), .m_axis_tkeep(out_keep),
      .m_axis_tlast(out_last), .m_axis_tuser(out_bad), .m_axis_tid(out_id)
  );

  m_link_tx #(.PACKET_BYTES(PACKET_BYTES), .ADDRESS(ADDRESS)) tx (
      .aclk, .aresetn,
      .s_axis_tvalid(out_valid), .s_axis_tready(out_ready), .s_axis_tdata(out_data), .s_axis_tkeep(out_keep),
      .s_axis_tlast(out_last), .s_axis_tuser(out_bad), .s_axis_tid(out_id),
      .m_axis_tvalid, .m_axis_tready, .m_axis_tdata, .m_axis_tkeep, .m_axis_tlast, .m_axis_tuser,
      .m_axis_tid, .m_axis_tdest
  );
endmodule
`endif

`default_nettype wire
