// The elements in a vector token of a Rest, whose sweep counts bytes.
`ifndef HGUM_DES_REST_SV
`define HGUM_DES_REST_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_rest #(
    parameter int SIZE_BITS = 5,  // that hold a token's bytes
    parameter int SHAPES = 1,  // the rows of hgum_rom_shape
    parameter [16*SHAPES-1:0] SIZES = 4,
    parameter [2*SHAPES-1:0] COUNTINGS = hgum_pkg::COUNTS_BYTES,
    parameter int SHAPE_BITS = SHAPES > 1 ? $clog2(SHAPES) : 1
) (
    input  wire  [SHAPE_BITS-1:0] shape,
    input  wire  [ SIZE_BITS-1:0] bytes,  // of the token
    output logic [ SIZE_BITS-1:0] lanes,  // the whole elements in them
    output logic                  uneven  // the bytes end inside an element
);
  logic [(SIZE_BITS+1)*SHAPES-1:0] rows;

  genvar s;
  generate
    for (s = 0; s < SHAPES; s = s + 1) begin : g_shape
      localparam int SIZE = COUNTINGS[2*s+:2] == hgum_pkg::COUNTS_BYTES ? {16'd0, SIZES[16*s+:16]} : 1;
      logic [SIZE_BITS-1:0] down;
      logic up;

      hgum_des_scale #(.X_BITS(SIZE_BITS), .Y_BITS(SIZE_BITS), .TIMES(1), .OVER(SIZE)) round_down (.x(bytes), .y(down));
      hgum_des_scale #(.X_BITS(SIZE_BITS), .Y_BITS(1), .TIMES(1), .PLUS(SIZE - 1), .OVER(SIZE)) round_up (.x(bytes), .y(up));

      assign rows[(SIZE_BITS+1)*s+:SIZE_BITS+1] = {down, down[0] != up};
    end
  endgenerate

  hgum_mux #(.WIDTH(SIZE_BITS + 1), .CHOICES(SHAPES)) mux (.choices(rows), .select(shape), .chosen({lanes, uneven}));
endmodule

`default_nettype wire
`endif
