// A ROM of a few hundred rows at most, as logic with no register. It keeps its hierarchy, so that synthesis makes it
// as shallow as it can be, and not as small. With 4-input LUTs, 16 rows are one deep, 32 two, and 128 three.
`ifndef HGUM_ROM_SV
`define HGUM_ROM_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_rom #(
    parameter int WIDTH = 8,  // of a row
    parameter int DEPTH = 2,
    parameter [WIDTH*DEPTH-1:0] ROWS = 0  // the first in the highest bits, as a listing reads
) (
    input  wire  [$clog2(DEPTH)-1:0] addr,
    output logic [        WIDTH-1:0] row
);
  localparam int PAGE_BITS = DEPTH <= 32 ? $clog2(DEPTH) : 4;
  localparam int PAGE_ROWS = 2 ** PAGE_BITS;
  localparam int PAGES = (DEPTH + PAGE_ROWS - 1) / PAGE_ROWS;
  localparam [WIDTH*(DEPTH+PAGE_ROWS)-1:0] FILLED = {ROWS, {WIDTH * PAGE_ROWS{1'b0}}};

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // For each page, the OR of its rows
  function automatic [WIDTH*PAGES-1:0] ever_set(input [WIDTH*DEPTH-1:0] all);
    ever_set = '0;
    for (integer i = 0; i < DEPTH; i = i + 1) begin
      ever_set[WIDTH*(i/PAGE_ROWS)+:WIDTH] = ever_set[WIDTH*(i/PAGE_ROWS)+:WIDTH] | all[WIDTH*(DEPTH-1-i)+:WIDTH];
    end
  endfunction
  /* verilator lint_on VARHIDDEN */

  logic [WIDTH*PAGES-1:0] pages;

  genvar p;
  generate
    for (p = 0; p < PAGES; p = p + 1) begin : g_page
      (* romstyle = "logic" *) logic [WIDTH-1:0] rows[0:PAGE_ROWS-1];

      initial for (int i = 0; i < PAGE_ROWS; i++) rows[i] = FILLED[WIDTH*(DEPTH+PAGE_ROWS-1-PAGE_ROWS*p-i)+:WIDTH];

      assign pages[WIDTH*p+:WIDTH] = rows[addr[PAGE_BITS-1:0]];
    end
    if (PAGES == 1) begin : g_one
      assign row = pages;
    end else begin : g_many
      hgum_gather #(.WIDTH(WIDTH), .WORDS(PAGES), .USED(ever_set(ROWS))) gather (
          .words(pages),
          .mask(PAGES'(1) << (addr >> PAGE_BITS)),
          .gathered(row)
      );
    end
  endgenerate
endmodule

`default_nettype wire
`endif
