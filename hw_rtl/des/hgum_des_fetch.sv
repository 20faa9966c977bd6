// An address for the ROM. The loop through both sets the clock rate, so the module keeps its hierarchy: synthesis
// would else trade its few levels of logic for area.
`ifndef HGUM_DES_FETCH_SV
`define HGUM_DES_FETCH_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_des_fetch #(
    parameter int ADDR_BITS = 5,  // of the ROM
    parameter int LEVELS = 1  // of the stack
) (
    input wire                 jumps,     // the walk does not leave the entry, but goes to `jump_addr`
    input wire [ADDR_BITS-1:0] jump_addr,

    // Where it goes if it does: see hgum_des_stack
    input wire [          LEVELS-1:0] closes,
    input wire [          LEVELS-1:0] more,
    input wire [ADDR_BITS*LEVELS-1:0] loops,
    input wire [       ADDR_BITS-1:0] next,

    output logic [ADDR_BITS-1:0] addr
);
  hgum_priority_mux #(
      .WIDTH  (ADDR_BITS),
      .CHOICES(LEVELS + 1)
  ) mux (
      .choices({jump_addr, loops}),
      .select({jumps, closes & more}),
      .otherwise(next),
      .chosen(addr)
  );
endmodule

`default_nettype wire
`endif
