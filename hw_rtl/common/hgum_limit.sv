// Whether a count or selector is above its limit. Only as many bits as the schema's largest bound need a
// comparator: an unbounded count is invalid only as all ones.
`ifndef HGUM_LIMIT_SV
`define HGUM_LIMIT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_limit #(
    parameter int BOUND_BITS = 0  // hold every "max" and every selector's limit
) (
    input  wire  [hgum_pkg::COUNT_BITS-1:0] number,
    input  wire                             bounded,  // `limit` holds for it
    input  wire  [hgum_pkg::COUNT_BITS-1:0] limit,
    output logic                            above
);
  generate
    if (BOUND_BITS > 0) begin : g_bounds
      wire above_bound = (number >> BOUND_BITS) != '0 || number[BOUND_BITS-1:0] > limit[BOUND_BITS-1:0];
      assign above = bounded ? above_bound : &number;
    end else begin : g_none
      assign above = &number;
    end
  endgenerate

  wire unused = &{1'b0, bounded, limit};
endmodule

`default_nettype wire
`endif
