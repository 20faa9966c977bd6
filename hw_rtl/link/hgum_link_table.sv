// A RAM with an entry for each peer. After a reset it zeroes one entry a cycle, and then raises `ready`.
`ifndef HGUM_LINK_TABLE_SV
`define HGUM_LINK_TABLE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_link_table #(
    parameter int WIDTH = 8,  // of an entry
    parameter int PEER_BITS = 8  // of a peer's number
) (
    input  wire                  clk,
    input  wire                  rst_n,
    output logic                 ready,
    input  wire                  write,     // only once `ready`
    input  wire  [PEER_BITS-1:0] write_peer,
    input  wire  [    WIDTH-1:0] write_data,
    input  wire                  read,
    input  wire  [PEER_BITS-1:0] read_peer,
    output logic [    WIDTH-1:0] read_data  // as from hgum_ram
);
  logic [PEER_BITS:0] cleared_q;

  assign ready = cleared_q[PEER_BITS];

  hgum_ram #(
      .WIDTH(WIDTH),
      .DEPTH(1 << PEER_BITS)
  ) ram (
      .clk,
      .write(write || !ready),
      .write_addr(ready ? write_peer : cleared_q[PEER_BITS-1:0]),
      .write_data(ready ? write_data : WIDTH'(0)),
      .read,
      .read_addr(read_peer),
      .read_data
  );

  always_ff @(posedge clk) begin
    if (!ready) cleared_q <= cleared_q + 1'b1;
    if (!rst_n) cleared_q <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n && write) assert (ready);
`endif
endmodule

`default_nettype wire
`endif
