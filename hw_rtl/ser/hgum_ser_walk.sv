// Walks the serializer's ROM beside the tokens, an entry a cycle. An entry is left in one of four ways:
//
//   it stays    a vector of an Array or Fixed, until its final token
//   it enters   a start whose container is not empty: to `child`
//   it ends     a List's head that meets an end token: to `exit`
//   it is done  to `next`
//
// In the last two, elements may end here. The innermost level that has one more then goes round instead.
//
// Nothing here checks the tokens. After a bad one the walk goes on over garbage, until tlast brings it home.
`ifndef HGUM_SER_WALK_SV
`define HGUM_SER_WALK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_ser_entry_t;
`endif

module hgum_ser_walk #(
    parameter int ADDR_BITS = 4,  // of the ROM
    parameter int LEVELS = 1      // of the stack
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // the later stages take this cycle's step
    input wire holds,  // a frame needs this cycle, so the entry waits

    // As in hgum_ser
    output logic                 rom_read,
    output logic [ADDR_BITS-1:0] rom_next,
    output logic [ADDR_BITS-1:0] rom_addr,
    input  wire  hgum_ser_entry_t entry,

    // The token, and its count or selector as hgum_ser_token shows it
    input  wire                                tok_valid,
    output logic                               tok_ready,
    input  wire                                tok_is_end,
    input  wire                                tok_final,
    input  wire                                tok_last,
    input  wire                                count_some,
    input  wire                                arm_has_steps,
    input  wire  [hgum_pkg::SELECTOR_BITS-1:0] arm,

    input  wire  [LEVELS-1:0] more,       // another element is to come
    output logic [LEVELS-1:0] next_element,  // it begins

    // Where the walk stands
    output logic at_start,    // of a message
    output logic at_head,     // of a List's element, or else at the List's end
    output logic in_fixed,    // between two of a Fixed's vector tokens
    output logic after_last,  // the message's tlast has come
    output logic restarts,    // the entry is stale, and this cycle has no step

    // This cycle's step, if `go`
    output logic advances,   // takes the entry, and its token if it has one
    output logic ends_list,  // if so: that token ends the List, and the entry's own work is not done
    output logic is_done,    // if so: it is left for `next`
    output logic cuts        // gives up: tlast has come, and the entry wants a token
);
  typedef enum logic [1:0] {
    AWAIT_LAST = 2'b00,  // the usual state: tlast has not come
    AFTER_LAST = 2'b01,  // entries without a token may remain
    RESTART    = 2'b11   // after a cut or a reset. Bit 0 keeps the cut entry from taking a token.
  } state_e;

  state_e state_q;
  logic stayed_q;  // the step before was at this entry

  assign restarts = state_q[1];
  assign after_last = state_q[0];
  assign in_fixed = entry.constant && stayed_q;
  assign at_start = entry.first && !in_fixed;
  assign at_head = entry.head && !in_fixed;
  assign ends_list = at_head && tok_is_end;

  // The handshake

  wire has_token = !entry.silent || ends_list;
  wire wants_token = !entry.silent || at_head;
  wire may_advance = !cuts && !holds;

  assign cuts = after_last && !at_start && wants_token;
  assign advances = may_advance && (tok_valid || !wants_token);
  assign tok_ready = go && may_advance && has_token;

  // The way on

  wire stays = !ends_list && entry.kind == hgum_pkg::VECTOR && !entry.list && !tok_final;
  wire enters = !ends_list && ((entry.counted && count_some) || (entry.selects && arm_has_steps));
  wire [LEVELS-1:0] repeats = more & (ends_list ? entry.exit_closes[LEVELS-1:0] : entry.closes[LEVELS-1:0]);
  wire [ADDR_BITS-1:0] body = entry.child[ADDR_BITS-1:0];
  wire [ADDR_BITS-1:0] variant = entry.selects ? ADDR_BITS'({{ADDR_BITS{1'b0}}, arm}) : '0;

  assign is_done = !ends_list && !stays && !enters;

  // Each level's first entry. From the outermost level in, each that repeats overrules those before it.
  logic [ADDR_BITS*LEVELS-1:0] bodies_q;
  wire [ADDR_BITS-1:0] onward = ends_list ? entry.exit[ADDR_BITS-1:0] : entry.next[ADDR_BITS-1:0];

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [ADDR_BITS-1:0] innermost(input [LEVELS-1:0] levels, input [ADDR_BITS*LEVELS-1:0] all,
                                               input [ADDR_BITS-1:0] none);
    innermost = none;
    for (int i = 0; i < LEVELS; i++) if (levels[i]) innermost = all[ADDR_BITS*i+:ADDR_BITS];
  endfunction
  /* verilator lint_on VARHIDDEN */

  wire [ADDR_BITS-1:0] way_on = enters ? body | variant : innermost(repeats, bodies_q, onward);

  assign rom_read = restarts || (go && advances && !stays);
  assign rom_next = restarts ? '0 : way_on;

  genvar l;
  generate
    for (l = 0; l < LEVELS; l = l + 1) begin : g_level
      wire goes_round = !stays && !enters && repeats >> l == LEVELS'(1);
      wire heads = at_head && !tok_is_end && entry.heads[l];
      assign next_element[l] = go && advances && (goes_round || heads);

      always_ff @(posedge clk) if (entry.repeats_at[l]) bodies_q[ADDR_BITS*l+:ADDR_BITS] <= body;
    end
  endgenerate

  always_ff @(posedge clk) begin
    if (rom_read) rom_addr <= rom_next;
    if (go && advances) stayed_q <= stays;
    if (restarts) stayed_q <= 1'b0;

    if (!rst_n) state_q <= RESTART;
    else if (restarts) state_q <= AWAIT_LAST;
    else if (go && cuts) state_q <= RESTART;
    else if (tok_valid && tok_ready && tok_last) state_q <= AFTER_LAST;
    else if (go && at_start) state_q <= AWAIT_LAST;
  end

  wire unused = &{1'b0, entry};

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && !restarts) begin
      assert (!(advances && (cuts || holds)));
      assert (!(at_start && at_head));  // a List has a start
      assert ((entry.opens & entry.closes) == '0);  // a level opens inside those that close
    end
  end
`endif
endmodule

`default_nettype wire
`endif
