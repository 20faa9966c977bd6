// The word whose bit of `select` is set, or zero. As an AND-OR, it is as shallow as a multiplexer can be.
`ifndef HGUM_ONE_HOT_MUX_SV
`define HGUM_ONE_HOT_MUX_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_one_hot_mux #(
    parameter int WIDTH   = 8,  // of a word
    parameter int CHOICES = 4
) (
    input  wire  [WIDTH*CHOICES-1:0] choices,  // the first in the lowest bits
    input  wire  [      CHOICES-1:0] select,
    output logic [        WIDTH-1:0] chosen
);
  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [WIDTH-1:0] choose(input [WIDTH*CHOICES-1:0] all, input [CHOICES-1:0] by);
    choose = '0;
    for (int i = 0; i < CHOICES; i++) choose = choose | (all[WIDTH*i+:WIDTH] & {WIDTH{by[i]}});
  endfunction
  /* verilator lint_on VARHIDDEN */

  assign chosen = choose(choices, select);
endmodule

`default_nettype wire
`endif
