// The handshake of a pipeline whose data registers lie outside. A stage loads whenever it or a later one has
// room, so a stall closes the gaps between items.
`ifndef HGUM_WHOLE_STAGES_SV
`define HGUM_WHOLE_STAGES_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_stages #(
    parameter int STAGES = 2,
    parameter bit STALLS = 1   // else `out_ready` is tied to 1, and no register needs an enable
) (
    input  wire               clk,
    input  wire               rst_n,
    input  wire               in_valid,
    output logic              in_ready,
    output logic [STAGES-1:0] gap,        // at each stage or after it
    output logic [STAGES-1:0] load,       // the enable of each stage's registers
    output logic              out_valid,
    input  wire               out_ready
);
  logic [STAGES-1:0] full_q, gated;
  wire  [  STAGES:0] valid = {full_q, in_valid};
  wire  [STAGES-1:0] loads = gap | {STAGES{out_ready}};  // as `load`, but close by
  wire  [STAGES-1:0] full_d = rst_n ? loads & valid[STAGES-1:0] | ~loads & full_q : '0;

  hgum_whole_gate #(
      .COUNT(STAGES)
  ) gate (
      .moves (out_ready),
      .gap,
      .wanted({STAGES{1'b1}}),
      .enable(gated)
  );

  assign load = STALLS ? gated : '1;
  assign in_ready  = loads[0];
  assign out_valid = valid[STAGES];

  always_ff @(posedge clk) full_q <= full_d;

  genvar i;
  generate
    for (i = 0; i < STAGES; i = i + 1) begin : g_stage
      always_ff @(posedge clk) gap[i] <= !(&full_d[STAGES-1:i]);
    end
  endgenerate
endmodule

`default_nettype wire
`endif
