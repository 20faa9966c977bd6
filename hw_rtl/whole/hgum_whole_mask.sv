// A stage's register that zeroes some of its items. That takes no logic for the data: it is a reset.
`ifndef HGUM_WHOLE_MASK_SV
`define HGUM_WHOLE_MASK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_mask #(
    parameter int ITEMS = 4,
    parameter int ITEM_BITS = 8
) (
    input wire clk,

    // See hgum_whole_stages.
    input wire moves,
    input wire gap,
    input wire load,

    input  wire  [ITEMS*ITEM_BITS-1:0] items,
    input  wire  [          ITEMS-1:0] clears,  // by item
    output logic [ITEMS*ITEM_BITS-1:0] masked
);
  logic [ITEMS-1:0] clear;

  hgum_whole_gate #(
      .COUNT(ITEMS)
  ) gate (
      .moves,
      .gap   ({ITEMS{gap}}),
      .wanted(clears),
      .enable(clear)
  );

  always_ff @(posedge clk) begin
    for (int i = 0; i < ITEMS; i++) begin
      if (clear[i]) masked[ITEM_BITS*i+:ITEM_BITS] <= ITEM_BITS'(0);
      else if (load) masked[ITEM_BITS*i+:ITEM_BITS] <= items[ITEM_BITS*i+:ITEM_BITS];
    end
  end
endmodule

`default_nettype wire
`endif
