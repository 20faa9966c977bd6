// The four engines of one schema, joined to nothing. The harness writes their inputs and clocks each by
// itself, so one model serves for an engine alone and for any chain of them.
// hgum defines the macros: the modules' names and their ports' widths.
// lint with: -DDES=m_des -DSER=m_ser -DBUS_BYTES=16 -DTOKEN_BYTES=16 -DTAG_BITS=3 -DUSER_BITS=10
`default_nettype none

// The harness, in C, drives and reads the signals.
// verilator lint_off UNDRIVEN
// verilator lint_off UNUSEDSIGNAL
// verilator lint_off PINCONNECTEMPTY
// verilator lint_off DECLFILENAME

module hgum_rig_des #(
    parameter FRAMED = 0
);
  logic aclk, aresetn;
  logic s_axis_tvalid, s_axis_tready, s_axis_tlast, s_axis_tuser;
  logic [8*`BUS_BYTES-1:0] s_axis_tdata;
  logic [`BUS_BYTES-1:0] s_axis_tkeep;
  logic m_tok_tvalid, m_tok_tready, m_tok_tlast;
  logic [8*`TOKEN_BYTES-1:0] m_tok_tdata;
  logic [`TAG_BITS-1:0] m_tok_tdest;
  logic [`USER_BITS-1:0] m_tok_tuser;
`ifdef ID_BITS
  logic [`ID_BITS-1:0] s_axis_tid, m_tok_tid;
`endif

  `DES #(.FRAMED(FRAMED)) engine (.error(), .rom_addr(), .*);
endmodule

module hgum_rig_ser #(
    parameter FRAMED = 0
);
  logic aclk, aresetn;
  logic s_tok_tvalid, s_tok_tready, s_tok_tlast;
  logic [8*`TOKEN_BYTES-1:0] s_tok_tdata;
  logic [`TAG_BITS-1:0] s_tok_tdest;
  logic [`USER_BITS-1:0] s_tok_tuser;
  logic m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser;
  logic [8*`BUS_BYTES-1:0] m_axis_tdata;
  logic [`BUS_BYTES-1:0] m_axis_tkeep;
`ifdef ID_BITS
  logic [`ID_BITS-1:0] s_tok_tid, m_axis_tid;
`endif

  `SER #(.FRAMED(FRAMED)) engine (.error(), .rom_addr(), .buffer_fill(), .*);
endmodule

module hgum_rig;
  hgum_rig_des #(.FRAMED(0)) des ();
  hgum_rig_ser #(.FRAMED(1)) ser_framed ();
  hgum_rig_des #(.FRAMED(1)) des_framed ();
  hgum_rig_ser #(.FRAMED(0)) ser ();
endmodule

`default_nettype wire
