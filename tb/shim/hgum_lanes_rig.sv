// Copies of a kernel between a schema's spreader and collector. To the harness, the whole is one kernel.
// hgum defines the macros. HGUM_KERNEL_PARAMETERS and HGUM_SIDE_PORTS declare what HGUM_KERNEL_OVERRIDES and
// HGUM_SIDE_CONNECTIONS pass on to each copy. HGUM_NO_port says that the kernel lacks that port.
// lint gen: tests/cases/hgum_nested/schema.json --name m --bus-bytes 64 --lanes 2
// lint with: -DHGUM_LANES_MODULE=m_lanes -DHGUM_LANES=2 -DHGUM_BUS_BYTES=64 -DHGUM_LANE_BYTES=16 -DHGUM_KERNEL=hgum_lane_loop -DHGUM_LOOP -DHGUM_KERNEL_PARAMETERS= -DHGUM_KERNEL_OVERRIDES= -DHGUM_SIDE_PORTS= -DHGUM_SIDE_CONNECTIONS= -DHGUM_OVERLAP=1 -DHGUM_MANY_REPLIES=0 -DHGUM_PATIENCE=9 -DHGUM_DES=m_des -DHGUM_SER=m_ser -DHGUM_TOKEN_BYTES=16 -DHGUM_TAG_BITS=3 -DHGUM_USER_BITS=10
`default_nettype none

module hgum_lanes_rig #(
    parameter int OVERLAP = `HGUM_OVERLAP,
    parameter int MANY_REPLIES = `HGUM_MANY_REPLIES,
    parameter int PATIENCE = `HGUM_PATIENCE
    `HGUM_KERNEL_PARAMETERS
) (
`ifdef HGUM_ID_BITS
    input  wire [    `HGUM_ID_BITS-1:0] s_axis_tid,
`ifndef HGUM_NO_m_axis_tid
    output wire [    `HGUM_ID_BITS-1:0] m_axis_tid,
`endif
`endif
`ifdef HGUM_LOOP
    input  wire                    s_axis_tdest,  // hgum_lane_loop's `paired`
`endif
    `HGUM_SIDE_PORTS
    input  wire                    aclk,
    input  wire                    aresetn,
    input  wire                    s_axis_tvalid,
    output wire                    s_axis_tready,
    input  wire [8*`HGUM_BUS_BYTES-1:0] s_axis_tdata,
    input  wire [  `HGUM_BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,
    input  wire                    s_axis_tuser,
    output wire                    m_axis_tvalid,
    input  wire                    m_axis_tready,
    output wire [8*`HGUM_BUS_BYTES-1:0] m_axis_tdata,
    output wire [  `HGUM_BUS_BYTES-1:0] m_axis_tkeep,
    output wire                    m_axis_tlast,
    output wire                    m_axis_tuser
);
  localparam int N = `HGUM_LANES;
  localparam string ADVICE = "give --replies any if the kernel filters, or raise --patience if it is slow";
  localparam int BYTES = `HGUM_LANE_BYTES;

  wire [N-1:0] m_lane_tvalid, m_lane_tready, m_lane_tlast, m_lane_tuser, skipped;
  wire [N-1:0] s_lane_tvalid, s_lane_tready, s_lane_tlast, s_lane_tuser, strayed;
  wire [8*BYTES*N-1:0] m_lane_tdata, s_lane_tdata;
  wire [BYTES*N-1:0] m_lane_tkeep, s_lane_tkeep;
`ifdef HGUM_ID_BITS
  wire [`HGUM_ID_BITS*N-1:0] m_lane_tid, s_lane_tid;
`ifdef HGUM_NO_m_axis_tid
  wire [`HGUM_ID_BITS-1:0] m_axis_tid;
  assign s_lane_tid = '0;
`endif
`endif
`ifdef HGUM_NO_m_axis_tkeep
  assign s_lane_tkeep = '1;
`endif
`ifdef HGUM_NO_m_axis_tuser
  assign s_lane_tuser = '0;
`endif
`ifdef HGUM_LOOP
  logic paired_q;
  always_ff @(posedge aclk) if (s_axis_tvalid || !aresetn) paired_q <= aresetn && s_axis_tdest;
`endif

  `HGUM_LANES_MODULE #(
      .OVERLAP(OVERLAP),
      .MANY_REPLIES(MANY_REPLIES),
      .PATIENCE(PATIENCE)
  ) lanes (
      .*
  );

  for (genvar i = 0; i < N; i++) begin : lane
    `HGUM_KERNEL #(`HGUM_KERNEL_OVERRIDES) kernel (
`ifdef HGUM_LOOP
        .paired(paired_q),
`endif
`ifndef HGUM_NO_s_axis_tkeep
        .s_axis_tkeep(m_lane_tkeep[BYTES*i+:BYTES]),
`endif
`ifndef HGUM_NO_m_axis_tkeep
        .m_axis_tkeep(s_lane_tkeep[BYTES*i+:BYTES]),
`endif
`ifndef HGUM_NO_s_axis_tuser
        .s_axis_tuser(m_lane_tuser[i]),
`endif
`ifndef HGUM_NO_m_axis_tuser
        .m_axis_tuser(s_lane_tuser[i]),
`endif
`ifdef HGUM_ID_BITS
`ifndef HGUM_NO_s_axis_tid
        .s_axis_tid(m_lane_tid[`HGUM_ID_BITS*i+:`HGUM_ID_BITS]),
`endif
`ifndef HGUM_NO_m_axis_tid
        .m_axis_tid(s_lane_tid[`HGUM_ID_BITS*i+:`HGUM_ID_BITS]),
`endif
`endif
        `HGUM_SIDE_CONNECTIONS
        .aclk,
        .aresetn,
        .s_axis_tvalid(m_lane_tvalid[i]),
        .s_axis_tready(m_lane_tready[i]),
        .s_axis_tdata(m_lane_tdata[8*BYTES*i+:8*BYTES]),
        .s_axis_tlast(m_lane_tlast[i]),
        .m_axis_tvalid(s_lane_tvalid[i]),
        .m_axis_tready(s_lane_tready[i]),
        .m_axis_tdata(s_lane_tdata[8*BYTES*i+:8*BYTES]),
        .m_axis_tlast(s_lane_tlast[i])
    );

    initial begin
      if ($bits(kernel.s_axis_tdata) != 8 * BYTES || $bits(kernel.m_axis_tdata) != 8 * BYTES)
        $fatal(1, "with --lanes, the kernel's s_axis and m_axis must be %0d bytes wide", BYTES);
`ifdef HGUM_NO_s_axis_tkeep
      if (BYTES != 1) $fatal(1, "the kernel's s_axis_tkeep is missing");
`endif
`ifdef HGUM_NO_m_axis_tkeep
      if (BYTES != 1) $fatal(1, "the kernel's m_axis_tkeep is missing");
`endif
    end

    always @(posedge aclk) begin
      if (aresetn && skipped[i] && OVERLAP != 0)
        $display("hgum: lane %0d gave no reply for %0d cycles, so replies may be out of order; %s", i, PATIENCE,
                 ADVICE);
      if (aresetn && strayed[i])
        $display("hgum: lane %0d gave a reply that no request waited for, so it may be out of order; %s", i,
                 ADVICE);
    end
  end
endmodule

`default_nettype wire
// The kernel's files come next. Its other inputs are 0, as they are when it is the top module.
`ifndef HGUM_LOOP
`unconnected_drive pull0
`endif
