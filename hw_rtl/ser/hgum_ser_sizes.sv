// The bytes of a vector token's elements, for each size that the schema's elements have.
`ifndef HGUM_SER_SIZES_SV
`define HGUM_SER_SIZES_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_sizes #(
    parameter int BYTES = 16,  // of a token
    parameter int MAX_LANES = 16,  // the most elements of a vector
    parameter int SIZE_SLOTS = 1,  // the items of SIZES
    parameter [16*SIZE_SLOTS-1:0] SIZES = 1,  // of an element, the first in the lowest bits
    parameter int SLOT_BITS = SIZE_SLOTS > 1 ? $clog2(SIZE_SLOTS) : 1
) (
    input  wire  [  SLOT_BITS-1:0] slot,      // of their size
    input  wire  [$clog2(BYTES):0] count,     // of the elements
    output logic [$clog2(BYTES):0] bytes,     // unless it overflows
    output logic                   overflows  // more than fit
);
  localparam int BITS = $clog2(BYTES) + 1;
  localparam int ROW_BITS = BITS + 1;

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  // A table, since a multiplier would go on a carry chain.
  function automatic [BITS-1:0] multiple(input [BITS-1:0] n, input [BITS-1:0] size, input [BITS-1:0] most);
    logic [BITS-1:0] product;
    product  = '0;
    multiple = '0;
    for (int i = 1; i <= BYTES; i++) begin
      product = product + size;
      if (BITS'(i) <= most) multiple = multiple | (n == BITS'(i) ? product : '0);
    end
  endfunction
  /* verilator lint_on VARHIDDEN */

  logic [ROW_BITS*SIZE_SLOTS-1:0] rows;

  genvar s;
  generate
    for (s = 0; s < SIZE_SLOTS; s = s + 1) begin : g_size
      localparam int SIZE = {16'd0, SIZES[16*s+:16]};
      localparam int LANES = BYTES / SIZE < MAX_LANES ? BYTES / SIZE : MAX_LANES;
      localparam [BITS-1:0] USED = BITS'((2 << $clog2(LANES)) - 1);
      logic [BITS-1:0] product;
      logic above;

      hgum_above #(.BITS(BITS)) compare (.a(count), .b(BITS'(LANES)), .above);

      if (SIZE == 1 << $clog2(SIZE)) begin : g_shift
        assign product = count << $clog2(SIZE);
      end else begin : g_table
        assign product = multiple(count & USED, BITS'(SIZE), BITS'(LANES));
      end
      assign rows[ROW_BITS*s+:ROW_BITS] = {product, above};
    end
  endgenerate

  hgum_mux #(
      .WIDTH(ROW_BITS),
      .CHOICES(SIZE_SLOTS)
  ) mux (
      .choices(rows),
      .select (slot),
      .chosen ({bytes, overflows})
  );
endmodule

`default_nettype wire
`endif
