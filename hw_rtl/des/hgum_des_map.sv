// The variant that a selector names, in a Union whose selectors are not the variants' numbers.
`ifndef HGUM_DES_MAP_SV
`define HGUM_DES_MAP_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_map #(
    parameter int SELECTOR_BITS = 8,  // of the widest selector
    parameter int MAP_BITS = 1,  // that hold every map's number
    parameter int ARMS = 1,  // the rows of hgum_rom_arm
    parameter [32*ARMS-1:0] SELECTORS = 0,
    parameter [16*ARMS-1:0] MAPS = 1,
    parameter [8*ARMS-1:0] VARIANTS = 1
) (
    input  wire  [     MAP_BITS-1:0] which,     // map
    input  wire  [SELECTOR_BITS-1:0] selector,
    output logic [              7:0] variant    // 0 if the map lacks the selector
);
  always_comb begin
    variant = '0;
    for (int a = 0; a < ARMS; a++) begin
      if (which == MAPS[16*a+:MAP_BITS] && selector == SELECTORS[32*a+:SELECTOR_BITS]) begin
        variant = variant | VARIANTS[8*a+:8];
      end
    end
  end
endmodule

`default_nettype wire
`endif
