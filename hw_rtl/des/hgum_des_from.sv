// Where the walk stands in its word. The coarse shift is a heavy load, so it has a copy of its bits to itself.
`ifndef HGUM_DES_FROM_SV
`define HGUM_DES_FROM_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_from #(
    parameter int LANE_BITS = 4,  // of a lane's number in a word
    parameter int FINE_BITS = 2,  // that the coarse shift does not use
    parameter int GRAIN = 1  // every step starts at a multiple of this
) (
    input wire                 clk,
    input wire                 moves,      // a step ends,
    input wire [LANE_BITS-1:0] to,         // in this lane
    input wire                 goes_home,  // the next step starts a packet

    output logic [LANE_BITS-1:0] from,      // the last lane taken
    output logic [LANE_BITS-1:0] data_from  // the same, for hgum_des_align
);
  logic [LANE_BITS-1:0] lane_q;
  logic [LANE_BITS-1:FINE_BITS] copy_q;

  (* keep *) always_ff @(posedge clk) begin
    if (moves) {lane_q, copy_q} <= {to, to[LANE_BITS-1:FINE_BITS]};
    if (goes_home) {lane_q, copy_q} <= '1;
  end

  assign from = lane_q | LANE_BITS'(GRAIN - 1);
  assign data_from = {copy_q, lane_q[FINE_BITS-1:0]} | LANE_BITS'(GRAIN - 1);
endmodule

`default_nettype wire
`endif
