// A narrow adder in plain logic. Synthesis puts a `+` on a carry chain, which is slow to enter and to leave,
// and cannot be merged with the logic around it.
`ifndef HGUM_ADD_SV
`define HGUM_ADD_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_add #(
    parameter int BITS = 4
) (
    input  wire  [BITS-1:0] a,
    input  wire  [BITS-1:0] b,
    output logic [BITS-1:0] sum  // the carry out is lost
);
  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [BITS-1:0] added(input [BITS-1:0] x, input [BITS-1:0] y);
    logic carry;
    carry = 1'b0;
    for (int i = 0; i < BITS; i++) begin
      added[i] = x[i] ^ y[i] ^ carry;
      carry = x[i] && y[i] || (x[i] || y[i]) && carry;
    end
  endfunction
  /* verilator lint_on VARHIDDEN */

  assign sum = added(a, b);
endmodule

`default_nettype wire
`endif
