// The four engines of one schema, joined to nothing. The harness writes their inputs and clocks each by
// itself, so one model serves for an engine alone and for any chain of them.
// hgum defines RIG_DES and RIG_SER as the modules' names, and RIG_HAS_ID where they have a tid.
`default_nettype none

// The harness, in C, drives and reads these signals.
// verilator lint_off UNDRIVEN
// verilator lint_off DECLFILENAME

module hgum_rig_des #(
    parameter FRAMED = 0,
    parameter BUS_BYTES = 1,
    parameter TOKEN_BYTES = 1,
    parameter TAG_BITS = 1,
    parameter USER_BITS = 1,
    parameter ID_BITS = 1
);
    logic aclk, aresetn;
    logic s_axis_tvalid, s_axis_tready, s_axis_tlast, s_axis_tuser;
    logic [8*BUS_BYTES-1:0] s_axis_tdata;
    logic [BUS_BYTES-1:0] s_axis_tkeep;
    logic m_tok_tvalid, m_tok_tready, m_tok_tlast;
    logic [8*TOKEN_BYTES-1:0] m_tok_tdata;
    logic [TAG_BITS-1:0] m_tok_tdest;
    logic [USER_BITS-1:0] m_tok_tuser;
`ifdef RIG_HAS_ID
    logic [ID_BITS-1:0] s_axis_tid, m_tok_tid;
`endif

    `RIG_DES #(.FRAMED(FRAMED)) engine (.error(), .rom_addr(), .*);
endmodule

module hgum_rig_ser #(
    parameter FRAMED = 0,
    parameter BUS_BYTES = 1,
    parameter TOKEN_BYTES = 1,
    parameter TAG_BITS = 1,
    parameter USER_BITS = 1,
    parameter ID_BITS = 1
);
    logic aclk, aresetn;
    logic s_tok_tvalid, s_tok_tready, s_tok_tlast;
    logic [8*TOKEN_BYTES-1:0] s_tok_tdata;
    logic [TAG_BITS-1:0] s_tok_tdest;
    logic [USER_BITS-1:0] s_tok_tuser;
    logic m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser;
    logic [8*BUS_BYTES-1:0] m_axis_tdata;
    logic [BUS_BYTES-1:0] m_axis_tkeep;
`ifdef RIG_HAS_ID
    logic [ID_BITS-1:0] s_tok_tid, m_axis_tid;
`endif

    `RIG_SER #(.FRAMED(FRAMED)) engine (.error(), .rom_addr(), .buffer_fill(), .*);
endmodule

module hgum_rig #(
    parameter BUS_BYTES = 1,
    parameter TOKEN_BYTES = 1,
    parameter TAG_BITS = 1,
    parameter USER_BITS = 1,
    parameter ID_BITS = 1
);
    hgum_rig_des #(0, BUS_BYTES, TOKEN_BYTES, TAG_BITS, USER_BITS, ID_BITS) des ();
    hgum_rig_ser #(1, BUS_BYTES, TOKEN_BYTES, TAG_BITS, USER_BITS, ID_BITS) ser_framed ();
    hgum_rig_des #(1, BUS_BYTES, TOKEN_BYTES, TAG_BITS, USER_BITS, ID_BITS) des_framed ();
    hgum_rig_ser #(0, BUS_BYTES, TOKEN_BYTES, TAG_BITS, USER_BITS, ID_BITS) ser ();
endmodule

`default_nettype wire
