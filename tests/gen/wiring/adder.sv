// Adds a request's values up, and scales the sum.
`default_nettype none

module adder (
    `include "ask_bus.vh"
);
  `include "ask_receiver.vh"
  `include "sum_sender.vh"

  logic [31:0] id_q, sum_d, sum_q;
  logic [7:0] scale_q;

  always_comb begin
    sum_d = sum_q;
    for (int i = 0; i < IN_LANES_VALUES; i++) if (i < in_values_count) sum_d = sum_d + 32'(in_values_data[16*i+:16]);
  end

  always_ff @(posedge aclk) begin
    if (in_head_valid) sum_q <= 0;
    if (in_id_valid) id_q <= in_id;
    if (in_scale_valid) scale_q <= in_scale;
    if (in_values_valid) sum_q <= sum_d;
  end

  assign {in_ready, out_flush} = 2'b10;
  assign out_head_valid = in_done_valid && in_done_error == 0;
  assign out_abort_valid = in_done_valid && in_done_error != 0;
  assign in_done_ready = in_done_error == 0 ? out_head_ready : out_abort_ready;
  assign {out_id, out_total} = {id_q, sum_q * 32'(scale_q)};
endmodule

`default_nettype wire
