// Whether a > b, or `forced`, for numbers that come late. It keeps its hierarchy, so that it stays shallow:
// a carry chain is slow to enter and to leave, and hgum_above ripples.
`ifndef HGUM_WHOLE_ABOVE_SV
`define HGUM_WHOLE_ABOVE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

(* keep_hierarchy *)
module hgum_whole_above #(
    parameter int BITS = 4,
    parameter bit OR_EQUAL = 0  // a >= b
) (
    input  wire  [BITS-1:0] a,
    input  wire  [BITS-1:0] b,
    input  wire             forced,
    output logic            above
);
  localparam int DIGITS = (BITS + 1) / 2;

  logic [DIGITS-1:0] more, no_less, decides;

  hgum_whole_digits #(
      .DIGITS(DIGITS)
  ) digits (
      .a((2 * DIGITS)'(a)),
      .b((2 * DIGITS)'(b)),
      .more,
      .no_less
  );

  genvar i;
  generate
    for (i = 0; i < DIGITS; i = i + 1) begin : g_digit
      assign decides[i] = (OR_EQUAL && i == 0 ? no_less[i] : more[i]) && {1'b0, ~no_less} >> i + 1 == '0;
    end
  endgenerate

  assign above = forced || decides != '0;

  wire unused = &{1'b0, more};
endmodule

`default_nettype wire
`endif
