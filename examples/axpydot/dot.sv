// The dot product of z and u, a beat of elements each cycle. Takes pairs.json on framed, and sends product.json
// on suffix.
`default_nettype none

module dot (
    `include "pairs_bus.vh"
);
  `define HGUM_FRAMED
  `include "pairs_receiver.vh"
  `include "product_sender.vh"

  // The first stage multiplies, and the second adds. A verdict moves through the first behind its elements.
  logic items_q;
  logic [47:0] job_q;
  logic [48*IN_LANES_ITEMS-1:0] products_q;
  logic signed [63:0] sum_d;

  assign in_ready = !(out_head_valid && !out_head_ready) && !(out_abort_valid && !out_abort_ready);
  assign in_done_ready = in_ready;
  assign out_flush = 1'b0;

  // Lanes past the count add nothing: they are zero, as all are at the List's end.
  always_comb begin
    sum_d = out_sum;
    for (int i = 0; i < IN_LANES_ITEMS; i++) sum_d = sum_d + 64'($signed(products_q[48*i+:48]));
  end

  always_ff @(posedge aclk) begin
    if (in_ready) begin
      items_q <= in_items_valid;
      out_head_valid <= in_done_valid && in_done_error == 0;
      out_abort_valid <= in_done_valid && in_done_error != 0;
      if (in_job_id_valid) job_q <= {in_job_id, in_job_owner};
      {out_job_id, out_job_owner} <= job_q;
      for (int i = 0; i < IN_LANES_ITEMS; i++) begin
        products_q[48*i+:48] <= $signed(in_items_z[32*i+:32]) * $signed(in_items_u[16*i+:16]);
      end
      if (items_q) out_sum <= sum_d;
      if (out_head_valid || out_abort_valid) out_sum <= '0;
    end
    if (!aresetn) {items_q, out_head_valid, out_abort_valid, out_sum} <= '0;
  end
endmodule

`default_nettype wire
