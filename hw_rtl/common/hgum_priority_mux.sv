// The highest word whose bit of `select` is set, or else `otherwise`. It is a tree, where a chain of `if` would
// take a level of logic for each word.
`ifndef HGUM_PRIORITY_MUX_SV
`define HGUM_PRIORITY_MUX_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_priority_mux #(
    parameter int WIDTH   = 8,  // of a word
    parameter int CHOICES = 3
) (
    input  wire  [WIDTH*CHOICES-1:0] choices,  // the first in the lowest bits
    input  wire  [      CHOICES-1:0] select,
    input  wire  [        WIDTH-1:0] otherwise,
    output logic [        WIDTH-1:0] chosen
);
  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [WIDTH-1:0] choose(input [WIDTH*(CHOICES+1)-1:0] all, input [CHOICES:0] by);
    logic [WIDTH*(CHOICES+1)-1:0] words;
    logic [CHOICES:0] set;
    words = all;
    set   = by;
    for (int apart = 1; apart <= CHOICES; apart = 2 * apart) begin
      for (int i = apart; i <= CHOICES; i = i + 2 * apart) begin
        words[WIDTH*(i-apart)+:WIDTH] = set[i] ? words[WIDTH*i+:WIDTH] : words[WIDTH*(i-apart)+:WIDTH];
        set[i-apart] = set[i-apart] || set[i];
      end
    end
    choose = words[WIDTH-1:0];
  endfunction
  /* verilator lint_on VARHIDDEN */

  assign chosen = choose({choices, otherwise}, {select, 1'b0});
endmodule

`default_nettype wire
`endif
