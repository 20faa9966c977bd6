// Takes Ethernet frames with ITCH inside, and keeps the traded volume of 256 stocks, by the low byte of their number.
// It sends the new volume after each trade. A feed cannot be asked again, so trades before a fault in a frame count.
// lint gen: examples/feed/frame.json --whole --bus-bytes 8
// lint gen: examples/feed/volume.json --bus-bytes 8
`default_nettype none

module feed (
    `include "frame_bus.vh"
);
  `include "frame_receiver.vh"
  `include "volume_sender.vh"

  logic is_trade;
  logic [63:0] shares;

  always_comb begin
    {is_trade, out_stock, shares} = {1'b1, 80'd0};
    case (in_ipv4_udp_payload_body_messages_elem_variant)
      IN_VARIANT_ITCHMESSAGE_ORDER_EXECUTED: begin
        out_stock = in_ipv4_udp_payload_body_messages_elem_order_executed_header_stock_locate;
        shares = 64'(in_ipv4_udp_payload_body_messages_elem_order_executed_executed_shares);
      end
      IN_VARIANT_ITCHMESSAGE_ORDER_EXECUTED_WITH_PRICE: begin
        out_stock = in_ipv4_udp_payload_body_messages_elem_order_executed_with_price_header_stock_locate;
        shares = 64'(in_ipv4_udp_payload_body_messages_elem_order_executed_with_price_executed_shares);
        is_trade = in_ipv4_udp_payload_body_messages_elem_order_executed_with_price_printable == "Y";
      end
      IN_VARIANT_ITCHMESSAGE_TRADE: begin
        out_stock = in_ipv4_udp_payload_body_messages_elem_trade_header_stock_locate;
        shares = 64'(in_ipv4_udp_payload_body_messages_elem_trade_shares);
      end
      IN_VARIANT_ITCHMESSAGE_CROSS_TRADE: begin
        out_stock = in_ipv4_udp_payload_body_messages_elem_cross_trade_header_stock_locate;
        shares = in_ipv4_udp_payload_body_messages_elem_cross_trade_shares;
      end
      default: is_trade = 1'b0;
    endcase
  end

  logic [63:0] volumes[256];
  logic [255:0] has_traded_q;
  wire [7:0] place = out_stock[7:0];

  assign out_head_valid = in_ipv4_udp_payload_body_messages_valid && is_trade;
  assign out_shares = shares + (has_traded_q[place] ? volumes[place] : '0);
  assign in_ready = out_head_ready;
  assign {in_done_ready, out_abort_valid, out_flush} = 3'b100;

  always_ff @(posedge aclk) begin
    if (out_head_valid && out_head_ready) {has_traded_q[place], volumes[place]} <= {1'b1, out_shares};
    if (!aresetn) has_traded_q <= '0;
  end
endmodule

`default_nettype wire
