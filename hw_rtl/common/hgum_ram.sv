// A block RAM with one write port and one registered read port. A word read as it is written is undefined.
`ifndef HGUM_RAM_SV
`define HGUM_RAM_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ram #(
    parameter int WIDTH = 8,
    parameter int DEPTH = 256
) (
    input  wire                      clk,
    input  wire                      write,
    input  wire  [$clog2(DEPTH)-1:0] write_addr,
    input  wire  [        WIDTH-1:0] write_data,
    input  wire                      read,
    input  wire  [$clog2(DEPTH)-1:0] read_addr,
    output logic [        WIDTH-1:0] read_data  // from the cycle after `read`, until the next
);
  // Without these, synthesis adds a bypass for a collision that cannot happen.
  (* no_rw_check, ramstyle = "no_rw_check" *) logic [WIDTH-1:0] words[0:DEPTH-1];

  always_ff @(posedge clk) begin
    if (write) words[write_addr] <= write_data;
    if (read) read_data <= words[read_addr];
  end
endmodule

`default_nettype wire
`endif
