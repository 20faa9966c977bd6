// The levels of the open containers, and from them where the walk goes when it leaves an entry: round the innermost
// level that the entry closes and that has an element left, or else on to `next`.
`ifndef HGUM_DES_STACK_SV
`define HGUM_DES_STACK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des_stack #(
    parameter bit LATE = 0,  // see hgum_des_level
    parameter bit FRAMED = 0,
    parameter int ADDR_BITS = 4,  // of the ROM
    parameter int LEVELS = 1,  // the outermost is level 0
    parameter [LEVELS-1:0] FIXED_LEVELS = 0,  // those that some Fixed opens
    parameter [8*LEVELS-1:0] LEVEL_BITS = 8'(hgum_pkg::COUNT_BITS)  // of each one's counter
) (
    input wire clk,

    input wire hgum_des_entry_t entry,
    input wire                  at_entry,  // it is the next step, so any level that it opens is free

    // Its count: see hgum_des_level
    input wire                            plural,
    input wire [                     2:0] few_1,
    input wire                            many_1,
    input wire [              LEVELS-1:0] count_for,
    input wire [hgum_pkg::COUNT_BITS-1:0] count,

    output logic [          LEVELS-1:0] more,        // each level has an element left
    output logic [ADDR_BITS*LEVELS-1:0] loops,       // and where that starts
    output logic [       ADDR_BITS-1:0] leave_addr,
    output logic [          LEVELS-1:0] repeats,     // the level that goes round, if any

    // `repeats`, once the walk does leave: for a peeked number that is nonzero, above that for one that is 0
    input wire [2*LEVELS-1:0] steps,
    input wire                nonzero,
    input wire                filler
);
  wire [LEVELS-1:0] opens = LEVELS'(entry.opens);
  wire [LEVELS-1:0] may_repeat = LEVELS'(entry.closes) & more;

  hgum_priority_mux #(
      .WIDTH  (ADDR_BITS),
      .CHOICES(LEVELS)
  ) innermost (
      .choices(loops),
      .select(may_repeat),
      .otherwise(ADDR_BITS'(entry.next)),
      .chosen(leave_addr)
  );

  genvar l;
  generate
    for (l = 0; l < LEVELS; l = l + 1) begin : g_level
      assign repeats[l] = may_repeat >> l == LEVELS'(1);

      hgum_des_level #(
          .LATE(LATE),
          .FRAMED(FRAMED),
          .BITS({24'd0, LEVEL_BITS[8*l+:8]}),
          .ADDR_BITS(ADDR_BITS)
      ) level (
          .clk,
          .opens(at_entry && opens[l]),
          .child(ADDR_BITS'(entry.child)),
          .plural,
          .is_fixed(FIXED_LEVELS[l] && entry.constant),
          .fixed_plural(entry.literal >> 1 != '0),
          .few_1,
          .many_1,
          .count_valid(count_for[l]),
          .count,
          .steps({steps[LEVELS+l], steps[l]}),
          .nonzero,
          .filler,
          .loop(loops[ADDR_BITS*l+:ADDR_BITS]),
          .more(more[l])
      );
    end
  endgenerate

  wire unused = &{1'b0, entry};
endmodule

`default_nettype wire
`endif
