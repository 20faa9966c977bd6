// Sends each request back with OFFSET added to its id, once a further clock has ticked. Its header has each form
// that a board's top must copy.
// lint gen: tests/gen/wiring/ask.json --id-bits 16
`default_nettype none

module mirror #(
    parameter int WIDTH = 3, OFFSET = 1,  // (a comma, and a bracket
    localparam int TOP = WIDTH - 1
) (
    input wire tick_clk, /* , */ tick_resetn,
    output logic [TOP:0] ticks,
    `include "ask_bus.vh"
);
  `include "ask_receiver.vh"
  `include "ask_sender.vh"

  always_ff @(posedge tick_clk) ticks <= tick_resetn ? {ticks[TOP-1:0], 1'b1} : '0;

  assign in_ready = in_head_valid ? out_head_ready && ticks[TOP] : out_values_ready;
  assign {out_head_valid, out_values_valid} = {in_head_valid && ticks[TOP], in_values_valid};
  assign {out_id, out_scale, out_values_length} = {in_id + OFFSET, in_scale, in_values_length};
  assign {out_values_data, out_values_count, out_values_last} = {in_values_data, in_values_count, in_values_last};
  assign out_abort_valid = in_done_valid && in_done_error != 0;
  assign in_done_ready = in_done_error == 0 || out_abort_ready;
  assign {out_flush, out_tid} = {1'b0, out_abort_valid ? in_done_tid : in_tid};
endmodule

`default_nettype wire
