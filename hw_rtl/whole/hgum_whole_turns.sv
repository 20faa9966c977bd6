// Lets two receivers give their messages and verdicts in the order that hgum_whole_split tells. Only a first beat has
// to wait for its turn, since a receiver offers no other until that is taken.
`ifndef HGUM_WHOLE_TURNS_SV
`define HGUM_WHOLE_TURNS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_turns #(
    parameter int ID_BITS = 1,
    parameter int DEPTH = 64  // the most messages under way
) (
    input wire clk,
    input wire rst_n,

    input  wire  turn_valid,
    output logic turn_ready,
    input  wire  turn,  // the side of the next packet

    // By side.
    input  wire  [                       1:0] side_first_valid,
    output logic [                       1:0] side_first_ready,
    input  wire  [                       1:0] side_done_valid,
    output logic [                       1:0] side_done_ready,
    input  wire  [2*hgum_pkg::ERROR_BITS-1:0] side_done_error,
    input  wire  [             2*ID_BITS-1:0] side_done_tid,
    output logic [                       1:0] side_waits,        // it offers a first beat out of turn

    output logic first_valid,
    input  wire  first_ready,
    output logic side,         // of any beat on offer

    output logic                            done_valid,
    input  wire                             done_ready,
    output logic [hgum_pkg::ERROR_BITS-1:0] done_error,
    output logic [             ID_BITS-1:0] done_tid
);
  localparam int BITS = hgum_pkg::ERROR_BITS;

  // The oldest message that has not had its verdict taken, and the one after it.
  logic has_now_q, now_q, has_next, next;
  wire moves_on = !has_now_q || (done_valid && done_ready);

  hgum_fifo #(
      .WIDTH(1),
      .DEPTH(DEPTH)
  ) turns (
      .clk,
      .rst_n,
      .in_valid (turn_valid),
      .in_ready (turn_ready),
      .in_data  (turn),
      .out_valid(has_next),
      .out_ready(moves_on),
      .out_data (next)
  );

  always_ff @(posedge clk) begin
    if (moves_on) {has_now_q, now_q} <= {has_next, has_next && next};
    if (!rst_n) {has_now_q, now_q} <= '0;
  end

  assign done_valid = has_now_q && side_done_valid[now_q];
  assign done_error = !done_valid ? '0 : now_q ? side_done_error[BITS+:BITS] : side_done_error[0+:BITS];
  assign done_tid = now_q ? side_done_tid[ID_BITS+:ID_BITS] : side_done_tid[0+:ID_BITS];
  assign side_done_ready = {2{has_now_q && done_ready}} & {now_q, !now_q};

  // The next message's first beat may move along with a good verdict.
  wire is_open = done_valid ? has_next && done_ready && done_error == '0 : has_now_q;
  wire [1:0] has_turn = {2{is_open}} & {side, !side};

  assign side = done_valid && has_next ? next : now_q;
  assign first_valid = (side_first_valid & has_turn) != '0;
  assign side_first_ready = {2{first_ready}} & has_turn;
  assign side_waits = side_first_valid & ~has_turn;
endmodule

`default_nettype wire
`endif
