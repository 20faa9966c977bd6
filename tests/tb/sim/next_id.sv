// On whole ports, answers each good request with the next id and the same name.
// lint gen: tests/tb/sim/name.json --whole
`default_nettype none

module next_id (
    input wire aclk, aresetn,
    input wire s_axis_tvalid, s_axis_tlast, s_axis_tuser, m_axis_tready,
    output wire m_axis_tvalid, m_axis_tlast, m_axis_tuser, s_axis_tready,
    input wire [127:0] s_axis_tdata,
    output wire [127:0] m_axis_tdata,
    input wire [15:0] s_axis_tkeep,
    output wire [15:0] m_axis_tkeep
);
  wire id_valid, id_ready;
  wire [15:0] id;
  wire [4:0] name_length;
  wire [159:0] name_data;

  // verilator lint_off PINCONNECTEMPTY
  name_receiver receiver (.done_valid(), .done_ready(1'b1), .done_error(), .*);
  name_sender sender (.id(id + 16'd1), .abort_valid(1'b0), .abort_ready(), .flush(1'b0), .idle(), .error(), .*);
  // verilator lint_on PINCONNECTEMPTY
endmodule

`default_nettype wire
