// A ROM that looks up two addresses, so that a late choice between them passes through one LUT only.
`ifndef HGUM_ROM_PAIR_SV
`define HGUM_ROM_PAIR_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_rom_pair #(
    parameter int WIDTH = 8,  // see hgum_rom
    parameter int DEPTH = 2,
    parameter [WIDTH*DEPTH-1:0] ROWS = 0
) (
    input  wire  [$clog2(DEPTH)-1:0] addr,
    input  wire  [$clog2(DEPTH)-1:0] other_addr,
    input  wire                      takes_other,  // `row` is that at `other_addr`
    output logic [        WIDTH-1:0] row
);
  logic [WIDTH-1:0] usual, other;

  hgum_rom #(.WIDTH(WIDTH), .DEPTH(DEPTH), .ROWS(ROWS)) usual_rom (.addr, .row(usual));
  hgum_rom #(.WIDTH(WIDTH), .DEPTH(DEPTH), .ROWS(ROWS)) other_rom (.addr(other_addr), .row(other));
  hgum_late_mux #(.WIDTH(WIDTH)) mux (.select(takes_other), .if_set(other), .if_clear(usual), .chosen(row));
endmodule

`default_nettype wire
`endif
