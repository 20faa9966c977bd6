// The constants of the link's packets. docs/link-format.md gives the bytes.
`ifndef HGUM_LINK_PKG_SV
`define HGUM_LINK_PKG_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

/* verilator lint_off UNUSEDPARAM */  // a design may use only some of the link's modules
package hgum_link_pkg;
  localparam int HEADER_BYTES = 16;
  localparam int SEAL_BYTES = 4;
  localparam logic [7:0] HEADER_MAGIC = 8'hB7;
  localparam logic [7:0] SEAL_MAGIC = 8'h9D;

  // The bits of a header's flags that mark its place in its message
  localparam int FIRST = 0;
  localparam int LAST = 1;
  localparam int ABORT = 2;

  // On this bus, a packet that is this long and not its message's last has no seal.
  localparam int UNSEALED_BUS_BYTES = 128;
  localparam logic [15:0] UNSEALED_LENGTH = 16'd4096;
endpackage
/* verilator lint_on UNUSEDPARAM */

`default_nettype wire
`endif
