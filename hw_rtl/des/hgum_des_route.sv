// Which entry comes next. The walk *enters* an entry's container, at its element or variant, or else *leaves* the
// entry, as hgum_des_stack says.
//
// The entry's number decides, and comes late in its cycle. With LATE_FETCH, the ROM looks up the entry for 0 and that
// for any other number, and then takes one. Without, it fetches the likely entry: a container's first element, or
// what follows a Union. Where that is not the next, the walk takes a TURN. So it does after filler or a map.
`ifndef HGUM_DES_ROUTE_SV
`define HGUM_DES_ROUTE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des_route #(
    parameter bit FRAMED = 0,  // Lists have frame headers
    parameter bit LATE_FETCH = 0,  // only for a ROM that is one LUT deep
    parameter int ADDR_BITS = 4,  // of the ROM
    parameter [2**ADDR_BITS-1:0] VACANT = 0,  // that column, which is needed before its entry is read
    parameter int LEVELS = 1,  // see hgum_des_stack
    parameter [LEVELS-1:0] FIXED_LEVELS = 0,
    parameter [8*LEVELS-1:0] LEVEL_BITS = 8'(hgum_pkg::COUNT_BITS),
    parameter int SELECTOR_BITS = 8,  // see hgum_des_map
    parameter int ARMS = 1,
    parameter [32*ARMS-1:0] SELECTORS = 0,
    parameter [16*ARMS-1:0] MAPS = 1,
    parameter [8*ARMS-1:0] VARIANTS = 1,
    parameter int MAP_BITS = 1
) (
    input wire clk,
    input wire rst_n,  // only for the assertions

    // See hgum_des
    output logic                 rom_read,
    output logic [ADDR_BITS-1:0] rom_next,
    output logic [ADDR_BITS-1:0] rom_other,
    output logic                 rom_takes_other,
    output logic [ADDR_BITS-1:0] rom_addr,
    input wire hgum_des_entry_t  entry,

    // The walk: see hgum_des_control
    input wire                  go,
    input wire                  fire,
    input wire                  restarts,
    input wire                  at_entry,
    input wire                  looking_up,
    input wire                  turning,
    input wire hgum_des_entry_t entry_1,
    input wire                  filler_1,

    // The entry's number. Of a pair of bits, the higher is for a peeked number that is nonzero, and the lower for 0.
    input wire                            descends,   // it counts elements that have entries
    input wire [                     1:0] has_any,    // it is not 0
    input wire                            nonzero,    // see hgum_des_peek
    input wire                            filler,
    input wire [       SELECTOR_BITS-1:0] selector,
    input wire                            plural,     // see hgum_des_level
    input wire [                     2:0] few_1,
    input wire                            many_1,
    input wire [              LEVELS-1:0] count_for,
    input wire [hgum_pkg::COUNT_BITS-1:0] count,

    output logic [1:0] misses,      // the entry's fetch is wrong, unless it has a map
    output logic [1:0] entry_ends,  // it is the next message's first entry
    output logic       turn_ends,   // the same for this TURN
    output logic       sweep_ends,  // and for the entry in stage 1, if it started a sweep
    output logic       marked,      // the entry is in its Array's last element
    output logic       is_named     // in LOOKUP: the map has the selector
);
  logic [ADDR_BITS-1:0] leave_addr;
  logic [ADDR_BITS-1:0] fetched_q, addr_1;  // of `entry` and `entry_1`
  logic [ADDR_BITS-1:0] aim, aim_q, variant_q;  // a TURN goes to both, ORed
  logic [ADDR_BITS*LEVELS-1:0] loops;
  logic [LEVELS-1:0] more, repeats, repeats_1;
  logic [SELECTOR_BITS-1:0] selector_1;
  logic [7:0] arm;

  // The entry's fetch

  wire has_table = entry.variants != '0;
  wire has_map = entry.map != '0;
  wire [ADDR_BITS-1:0] child = ADDR_BITS'(entry.child);
  wire [ADDR_BITS-1:0] variant = has_map ? '0 : ADDR_BITS'({14'd0, 8'(selector) & entry.variants});
  wire [1:0] enters = !descends ? {2{LATE_FETCH && has_table && !has_map}} : LATE_FETCH ? has_any : 2'b11;
  wire [1:0] leaves = has_table ? 2'b00 : ~enters;
  wire leads_home = entry.next == '0 && repeats == '0;

  assign misses = LATE_FETCH ? 2'b00 : descends ? ~has_any : {2{has_table}};
  assign entry_ends = leads_home ? leaves : 2'b00;
  assign marked = |(LEVELS'(entry.marks) & ~more);

  // The TURN's. A Union has fetched what follows it, which is right for a variant with no contents.

  wire turns = !restarts && go && turning;
  wire has_table_1 = LATE_FETCH ? entry_1.map != '0 : entry_1.variants != '0;
  wire [ADDR_BITS-1:0] turn_addr = aim_q | variant_q;
  logic is_vacant;

  generate
    if (VACANT == '0) begin : g_no_vacancy
      assign is_vacant = 1'b0;
    end else if (ADDR_BITS <= 8) begin : g_vacancies
      hgum_rom #(.WIDTH(1), .DEPTH(2 ** ADDR_BITS), .ROWS(VACANT)) vacancies (.addr(~turn_addr), .row(is_vacant));
    end else begin : g_many_vacancies
      assign is_vacant = VACANT[turn_addr];
    end
  endgenerate

  wire turn_leaves = has_table_1 ? is_vacant : !LATE_FETCH && !filler_1;
  wire [ADDR_BITS-1:0] list_end = entry.reads ? ADDR_BITS'(entry.next) : fetched_q;
  wire [ADDR_BITS-1:0] arm_addr = ADDR_BITS'(entry_1.child) | ADDR_BITS'({14'd0, arm});

  assign turn_ends = turn_leaves && sweep_ends;
  assign is_named = arm != '0;

  always_ff @(posedge clk) begin
    if (rom_read) fetched_q <= rom_takes_other ? rom_other : rom_next;
    if (go && at_entry) begin
      {addr_1, repeats_1, sweep_ends, selector_1} <= {fetched_q, repeats, leads_home, selector};
      variant_q <= LATE_FETCH ? '0 : variant;
    end
    if (go && (at_entry || looking_up)) aim_q <= aim;
  end

  assign rom_read = restarts || (fire && at_entry) || (turns && !(has_table_1 && turn_leaves));
  assign rom_addr = at_entry ? fetched_q : addr_1;

  // The ROM's addresses, and the levels that step on

  wire is_forced = restarts || turning;
  wire [ADDR_BITS-1:0] forced_addr = restarts ? '0 : turn_addr;
  wire [ADDR_BITS-1:0] jump_addr = is_forced ? forced_addr : child;
  wire [ADDR_BITS-1:0] next = ADDR_BITS'(entry.next);
  wire [LEVELS-1:0] closes = LEVELS'(entry.closes);
  wire [LEVELS-1:0] entry_steps = at_entry ? repeats : '0;
  wire [LEVELS-1:0] turn_steps = turns && turn_leaves ? repeats_1 : '0;
  logic [2*LEVELS-1:0] steps;

  hgum_late_mux #(.WIDTH(2 * LEVELS)) choose_steps (
      .select(fire),
      .if_set({leaves[1] ? entry_steps : {LEVELS{1'b0}}, leaves[0] ? entry_steps : {LEVELS{1'b0}}}),
      .if_clear({2{turn_steps}}),
      .chosen(steps)
  );

  genvar peeked;
  generate
    if (LATE_FETCH) begin : g_late
      logic [2*ADDR_BITS-1:0] addrs;

      for (peeked = 0; peeked < 2; peeked = peeked + 1) begin : g_outcome
        hgum_des_fetch #(
            .ADDR_BITS(ADDR_BITS),
            .LEVELS(LEVELS)
        ) fetch (
            .*,
            .jumps(is_forced || enters[peeked]),
            .addr (addrs[ADDR_BITS*peeked+:ADDR_BITS])
        );
      end

      assign rom_next = addrs[ADDR_BITS-1:0];
      assign rom_other = addrs[ADDR_BITS+:ADDR_BITS] | (is_forced ? '0 : variant);
      assign rom_takes_other = nonzero;
      assign aim = looking_up ? arm_addr : list_end;

      wire unused = &{1'b0, leave_addr};
    end else begin : g_likely
      hgum_des_fetch #(
          .ADDR_BITS(ADDR_BITS),
          .LEVELS(LEVELS)
      ) fetch (
          .*,
          .jumps(is_forced || descends),
          .addr(rom_next)
      );

      assign {rom_other, rom_takes_other} = '0;

      wire [ADDR_BITS-1:0] usual_aim = looking_up ? arm_addr : has_table ? child : leave_addr;

      if (FRAMED) begin : g_filler
        hgum_late_mux #(.WIDTH(ADDR_BITS)) choose (.select(filler), .if_set(list_end), .if_clear(usual_aim), .chosen(aim));
      end else begin : g_no_filler
        assign aim = usual_aim;

        wire unused = &{1'b0, list_end};
      end
    end
  endgenerate

  hgum_des_stack #(
      .LATE(LATE_FETCH),
      .FRAMED(FRAMED),
      .ADDR_BITS(ADDR_BITS),
      .LEVELS(LEVELS),
      .FIXED_LEVELS(FIXED_LEVELS),
      .LEVEL_BITS(LEVEL_BITS)
  ) stack (
      .*
  );

  hgum_des_map #(
      .SELECTOR_BITS(SELECTOR_BITS),
      .MAP_BITS(MAP_BITS),
      .ARMS(ARMS),
      .SELECTORS(SELECTORS),
      .MAPS(MAPS),
      .VARIANTS(VARIANTS)
  ) arms (
      .which(MAP_BITS'(entry_1.map)),
      .selector(selector_1),
      .variant(arm)
  );

  wire unused_columns = &{1'b0, rst_n, entry_1};

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && !restarts) begin
      assert (!(fire && (turning || looking_up)));
      assert (!looking_up || entry_1.map != '0);
    end
  end
`endif
endmodule

`default_nettype wire
`endif
