// z = w - a*v, a beat of elements each cycle. Takes vectors.json on prefix, and sends pairs.json on framed.
`default_nettype none

module axpy (
    `include "vectors_bus.vh"
);
  `include "vectors_receiver.vh"
  `define HGUM_FRAMED
  `include "pairs_sender.vh"

  // One register stage, which holds a beat for the sender. A Pair is as large as a Triple, so both sides have the
  // same lanes.
  logic signed [15:0] a_q;

  assign in_ready = ({out_head_valid, out_items_valid, out_abort_valid} &
                     ~{out_head_ready, out_items_ready, out_abort_ready}) == 0;
  assign in_done_ready = in_ready;
  assign out_flush = 1'b0;

  always_ff @(posedge aclk) begin
    if (in_ready) begin
      {out_head_valid, out_job_id, out_job_owner} <= {in_head_valid, in_job_id, in_job_owner};
      {out_items_valid, out_items_end} <= {in_items_valid, in_items_end};
      out_abort_valid <= in_done_valid && in_done_error != 0;
      if (in_a_valid) a_q <= in_a;
      for (int i = 0; i < IN_LANES_ITEMS; i++) begin
        out_items_z[32*i+:32] <= 32'($signed(in_items_w[16*i+:16])) - a_q * $signed(in_items_v[16*i+:16]);
      end
      {out_items_u, out_items_count} <= {in_items_u, in_items_count};
    end
    if (!aresetn) {out_head_valid, out_items_valid, out_abort_valid} <= '0;
  end
endmodule

`default_nettype wire
