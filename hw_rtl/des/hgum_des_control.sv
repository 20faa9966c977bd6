// The walk through the ROM: one step a cycle, each a token or some bytes to skip.
//
// An entry's number is peeked as its step fires, and chooses the next cycle's state. Meanwhile the ROM fetches the
// next entry, as hgum_des_route says.
//
//   ENTRY   the entry at the ROM's output is the step
//   LEAD    the padding before a sweep's first element
//   SWEEP   vector tokens, or skipped bytes. The entry after them waits at the ROM's output.
//   LOOKUP  a selector goes through its map
//   TURN    the fetched entry was not the next: the container was empty, a variant was chosen, or filler came
//
// Nothing here checks the packet. On a bad one the walk goes on over garbage, and always takes bytes, until the
// packet ends.
`ifndef HGUM_DES_CONTROL_SV
`define HGUM_DES_CONTROL_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_des_entry_t;
`endif

module hgum_des_control #(
    parameter bit FRAMED = 0,  // Lists have frame headers
    parameter int BYTES = 16,  // of a word
    parameter int FINE_BITS = 2,  // see hgum_des_align
    parameter int GRAIN = 1,  // every step starts at a multiple of this
    parameter bit LATE_FETCH = 0,  // see hgum_des_route
    parameter int ADDR_BITS = 4,
    parameter [2**ADDR_BITS-1:0] VACANT = 0,
    parameter bit LATE_END = 1,  // a peeked number can say that its step is the message's last
    parameter int LOW_BITS = 8,  // of a count, that are peeked
    parameter int SELECTOR_BITS = 8,  // the same for a selector
    parameter int LEVELS = 1,  // see hgum_des_stack
    parameter [LEVELS-1:0] FIXED_LEVELS = 0,
    parameter [8*LEVELS-1:0] LEVEL_BITS = 8'(hgum_pkg::COUNT_BITS),
    parameter int SWEEP_BITS = hgum_pkg::COUNT_BITS,  // see hgum_des_sweep. If FRAMED, the last shape is filler's.
    parameter int SHAPES = 1,
    parameter [16*SHAPES-1:0] SIZES = 1,
    parameter [16*SHAPES-1:0] LANES = 16,
    parameter [2*SHAPES-1:0] COUNTINGS = 0,
    parameter int ARMS = 1,  // see hgum_des_map
    parameter [32*ARMS-1:0] SELECTORS = 0,
    parameter [16*ARMS-1:0] MAPS = 1,
    parameter [8*ARMS-1:0] VARIANTS = 1,
    parameter int MAP_BITS = 1,
    parameter int ORIGINS = 1,  // see hgum_des_origins
    parameter int ODDS = 1,  // see hgum_odd_gaps
    parameter [8*ODDS-1:0] ODD_ALIGNS = 0,  // 0 if the schema has none
    parameter int PADDING_BITS = 3  // 0 if the schema has no padding to skip
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // the later stages move

    // See hgum_des
    output logic                 rom_read,
    output logic [ADDR_BITS-1:0] rom_next,
    output logic [ADDR_BITS-1:0] rom_other,
    output logic                 rom_takes_other,
    output logic [ADDR_BITS-1:0] rom_addr,
    input wire hgum_des_entry_t  entry,

    // The step
    output logic                     asks,                // it wants to fire, and stays the same until it does
    output logic                     at_start,            // it is a message's first
    output logic [$clog2(BYTES)-1:0] from,                // the last lane taken before it
    output logic [$clog2(BYTES)-1:0] to,                  // and by it
    output logic [$clog2(BYTES)-1:0] data_from,           // a copy of `from`, for the shifter
    output logic                     at_entry,            // the state is ENTRY
    output logic [  $clog2(BYTES):0] entry_bytes,         // that the entry takes
    output logic                     leading,             // LEAD
    output logic [  $clog2(BYTES):0] lead_bytes,          // of padding
    output logic                     sweeping,            // SWEEP
    output logic                     sweep_full_crosses,  // a full step of the sweep would end in the next word
    output logic [  $clog2(BYTES):0] sweep_room,          // the highest count that ends in this one
    output logic [     LOW_BITS-1:0] sweep_low,           // what is left of the count
    output logic                     sweep_huge,          // and it has further bits, or no end

    // See hgum_des_handshake and hgum_des_window
    input wire fire,
    input wire crosses,
    input wire cut,
    input wire end_is_known,
    input wire has_more,

    // The number that the entry reads: see hgum_des_peek
    input wire                     peek_nonzero,
    input wire [              4:0] peek_few,
    input wire [     LOW_BITS-1:0] peek_low,
    input wire                     peek_big,
    input wire [SELECTOR_BITS-1:0] peek_selector,
    input wire                     peek_filler,

    // From stage 2
    input wire                            valid_2,
    input wire [hgum_pkg::COUNT_BITS-1:0] left,       // of the length that the entry measures
    input wire [                LEVELS:0] count_for,  // the levels, and above them the sweep, that wait for `count`
    input wire [hgum_pkg::COUNT_BITS-1:0] count,      // all of a number that was not peeked whole

    // Stage 1: the step that fired last
    output logic                     valid_1,
    output hgum_des_entry_t          entry_1,    // its entry, or that which it follows from
    output logic                     own_1,      // it is that entry's own step
    output logic                     sweep_1,    // it is a step of that entry's sweep
    output logic                     header_1,   // it read a frame header
    output logic                     final_1,    // its token's flag of that name
    output logic [  $clog2(BYTES):0] lanes_1,    // of a vector
    output logic [  $clog2(BYTES):0] bytes_1,    // that it took
    output logic [$clog2(BYTES)-1:0] from_1,
    output logic [$clog2(BYTES)-1:0] to_1,
    output logic                     crossed_1,  // it ended in the next word
    output logic                     cut_1,      // the packet ended first
    output logic                     last_1,     // it is the message's last step
    output logic                     unsure_1,   // it is not, but no token need follow
    output logic                     nonzero_1,  // of an own step's number, or of its variant's if it has a map
    output logic                     many_1,     // its count is eight or more
    output logic                     big_1,      // that has bits above LOW_BITS
    output logic                     filler_1    // its header is filler's
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int SIZE_BITS = LANE_BITS + 1;
  localparam int GAP_BITS = PADDING_BITS > 0 ? PADDING_BITS : 1;
  localparam [LANE_BITS-1:0] GRAIN_ONES = LANE_BITS'(GRAIN - 1);

  // One-hot, so that synthesis drops each state that the schema never enters.
  localparam int ENTRY = 0, LEAD = 1, SWEEP = 2, LOOKUP = 3, TURN = 4;
  logic [TURN:0] state_q, state_d;
  logic restart_q;  // after a reset or a cut: no step fires, and the ROM fetches its first entry

  assign at_entry = state_q[ENTRY];

  wire loads = go && at_entry;  // until the entry fires, nothing else needs what it overwrites

  // The entry's step

  // A List's end reads a header, unless the wire has none or the List's start found the empty one.
  logic found_empty_q;
  wire end_reads = FRAMED && entry.list && !entry.reads && !found_empty_q;
  wire reads = entry.reads || end_reads;
  wire descends = entry.descends || end_reads;
  wire reads_header = FRAMED && at_entry && entry.list && reads;
  logic [LANE_BITS-1:0] entry_to;
  logic filler;  // the step reads filler's header

  generate
    if (FRAMED) begin : g_filler
      hgum_late_mux #(.WIDTH(1)) heed (
          .select(peek_filler),
          .if_set(reads_header && !restart_q),
          .if_clear(1'b0),
          .chosen(filler)
      );
    end else begin : g_no_filler
      assign filler = peek_filler;
    end
  endgenerate

  assign entry_bytes = SIZE_BITS'(entry.bytes) | (end_reads ? SIZE_BITS'(hgum_pkg::COUNT_BYTES) : '0);

  hgum_add #(.BITS(LANE_BITS)) add_entry (.a(from), .b(entry_bytes[LANE_BITS-1:0]), .sum(entry_to));

  // Its number

  logic [GAP_BITS-1:0] padding;
  logic is_misaligned;

  hgum_des_origins #(
      .BYTES(BYTES),
      .ORIGINS(ORIGINS),
      .ODDS(ODDS),
      .ODD_ALIGNS(ODD_ALIGNS),
      .BITS(GAP_BITS)
  ) origins (
      .*,
      .next_word(fire && crosses)
  );

  // An entry that reads no number may know one. Of what is left of the packet, it knows only whether there is any.
  wire [hgum_pkg::COUNT_BITS-1:0] literal = entry.constant ? entry.literal : '0;
  wire [hgum_pkg::COUNT_BITS-1:0] known = literal | left | hgum_pkg::COUNT_BITS'(padding);
  wire has_rest = left != '0 || (entry.probes && has_more);
  wire known_nonzero = has_rest || entry.constant || is_misaligned;
  logic [4:0] peek_few_1;
  logic big, reads_1, peek_nonzero_1, known_nonzero_1;
  wire number_nonzero_1 = reads_1 ? peek_nonzero_1 : known_nonzero_1;

  hgum_late_mux #(.WIDTH(1)) choose_big (
      .select(reads),
      .if_set(peek_big),
      .if_clear(known >> LOW_BITS != '0),
      .chosen(big)
  );

  // Sweeps

  logic [SHAPES-1:0] shape;
  logic [SIZE_BITS-1:0] sweep_lanes, sweep_bytes;
  logic [LANE_BITS-1:0] sweep_to, lead_to;
  logic sweep_more, sweep_big;

  wire [SHAPES-1:0] entry_shape = SHAPES'(1) << entry.shape;
  wire [SHAPES-1:0] filler_shape = SHAPES'(1) << SHAPES - 1;
  wire endless = state_q[SWEEP] && entry_1.probes;  // the sweep goes on until the packet ends
  wire last_of_sweep = entry_1.probes ? cut : !sweep_more;
  wire [LANE_BITS-1:0] other_to = at_entry ? entry_to : state_q[LEAD] ? lead_to : from;

  hgum_add #(.BITS(LANE_BITS)) add_lead (.a(from), .b(lead_bytes[LANE_BITS-1:0]), .sum(lead_to));

  hgum_des_sweep #(
      .BYTES(BYTES),
      .SHAPES(SHAPES),
      .SIZES(SIZES),
      .LANES(LANES),
      .COUNTINGS(COUNTINGS),
      .LOW_BITS(LOW_BITS),
      .BITS(SWEEP_BITS)
  ) sweep (
      .clk,
      .load(loads),
      .is_known(entry.constant || entry.measures != '0 || (entry.pads != '0 && !entry.reads)),
      .peeked_low(peek_low),
      .known_low(known[LOW_BITS-1:0]),
      .load_big(big),
      .next_shape(at_entry ? entry_shape : FRAMED && state_q[TURN] ? filler_shape : shape),
      .next_from(other_to | GRAIN_ONES),
      .aims(go && !state_q[SWEEP]),
      .count_valid(count_for[LEVELS]),
      .count,
      .sweeping(state_q[SWEEP]),
      .endless(entry_1.probes),
      .from,
      .step(fire && state_q[SWEEP]),
      .low(sweep_low),
      .shape,
      .more(sweep_more),
      .lanes(sweep_lanes),
      .bytes(sweep_bytes),
      .to(sweep_to),
      .big(sweep_big),
      .room_q(sweep_room),
      .full_crosses_q(sweep_full_crosses)
  );

  assign {leading, sweeping, sweep_huge} = {state_q[LEAD], state_q[SWEEP], sweep_big || entry_1.probes};

  // Where the walk goes

  logic [1:0] misses, entry_ends;
  logic turn_ends, sweep_ends, marked, is_named;

  hgum_des_route #(
      .FRAMED(FRAMED),
      .LATE_FETCH(LATE_FETCH),
      .ADDR_BITS(ADDR_BITS),
      .VACANT(VACANT),
      .LEVELS(LEVELS),
      .FIXED_LEVELS(FIXED_LEVELS),
      .LEVEL_BITS(LEVEL_BITS),
      .SELECTOR_BITS(SELECTOR_BITS),
      .ARMS(ARMS),
      .SELECTORS(SELECTORS),
      .MAPS(MAPS),
      .VARIANTS(VARIANTS),
      .MAP_BITS(MAP_BITS)
  ) route (
      .*,
      .restarts(restart_q),
      .looking_up(state_q[LOOKUP]),
      .turning(state_q[TURN]),
      .has_any(reads ? 2'b10 : {2{has_rest}}),
      .nonzero(peek_nonzero),
      .selector(peek_selector),
      .plural(peek_few[4:1] != '0),
      .few_1(entry_1.constant ? entry_1.literal[2:0] : peek_few_1[2:0]),
      .count_for(count_for[LEVELS-1:0])
  );

  // The step

  // Lengths and odd gaps are counted in later stages, so the steps before one that needs them must have passed.
  wire needs_counters = entry.measures != '0 || (ODD_ALIGNS != '0 && entry.pads != '0);
  wire entry_waits = (needs_counters && (valid_1 || valid_2)) || (entry.probes && !end_is_known);
  wire takes_no_bytes = state_q[LOOKUP] || state_q[TURN];
  wire moves = takes_no_bytes ? go : fire;

  assign asks = !restart_q && !takes_no_bytes && !(at_entry && entry_waits);
  assign to = state_q[SWEEP] ? sweep_to : other_to;

  // What follows it, for a peeked number that is 0 and for one that is not

  localparam int HOME = TURN + 1;  // beside the states: the next step is a message's first
  localparam [HOME:0] DECIDED = {LATE_END, !LATE_FETCH, 1'b0, SWEEP_BITS > 0, PADDING_BITS > 0, 1'b1};  // by that number

  wire to_lookup = at_entry && entry.map != '0;
  wire has_lead = entry.reads && entry.pads != '0;
  wire skips_filler = state_q[TURN] && filler_1 && number_nonzero_1;
  wire must_sweep = state_q[LEAD] || skips_filler || (state_q[SWEEP] && !last_of_sweep);
  // A sweep that a header starts is followed by its List's end, whatever follows that.
  wire must_end = (state_q[TURN] && turn_ends) ||
      (state_q[SWEEP] && last_of_sweep && sweep_ends && !(FRAMED && entry_1.list));
  logic [2*HOME+1:0] outcomes;
  logic [HOME:0] outcome;

  genvar peeked;
  generate
    for (peeked = 0; peeked < 2; peeked = peeked + 1) begin : g_outcome
      wire starts_sweep = at_entry && entry.sweeps && (reads ? peeked == 1 : known_nonzero);
      wire to_turn = state_q[LOOKUP] || (at_entry && !to_lookup && misses[peeked]);
      wire to_lead = starts_sweep && has_lead;
      wire to_sweep = must_sweep || (starts_sweep && !has_lead);
      wire to_entry = !(to_turn || to_lookup || must_sweep || starts_sweep);
      wire to_home = restart_q || (moves && (must_end || (at_entry && entry_ends[peeked] && !starts_sweep)));

      assign outcomes[(HOME+1)*peeked+:HOME+1] = {to_home, to_turn, 1'b0, to_sweep, to_lead, to_entry};
    end
  endgenerate

  hgum_des_decide #(
      .WIDTH(HOME + 1),
      .USED(DECIDED),
      .FRAMED(FRAMED),
      .IF_FILLER((HOME + 1)'(1) << TURN)
  ) decide (
      .nonzero(peek_nonzero),
      .filler,
      .if_nonzero(outcomes[HOME+1+:HOME+1]),
      .if_zero(outcomes[HOME:0]),
      .outcome
  );

  // Synthesis cannot see through `decide` what the schema rules out.
  wire goes_home = LATE_END ? outcome[HOME] : outcomes[HOME];

  assign state_d[SWEEP:ENTRY] = outcome[SWEEP:ENTRY] & DECIDED[SWEEP:ENTRY];
  assign state_d[LOOKUP] = to_lookup;
  assign state_d[TURN] = LATE_FETCH ? state_q[LOOKUP] || filler : outcome[TURN];

  wire unused = &{1'b0, outcome};

  hgum_des_from #(
      .LANE_BITS(LANE_BITS),
      .FINE_BITS(FINE_BITS),
      .GRAIN(GRAIN)
  ) place (
      .*
  );

  always_ff @(posedge clk) begin
    restart_q <= !rst_n || (fire && cut && !endless);
    if (moves) {state_q, at_start} <= {state_d, 1'b0};
    if (goes_home) at_start <= 1'b1;
    if (restart_q) state_q <= (TURN + 1)'(1) << ENTRY;
    if (fire && at_entry) found_empty_q <= FRAMED && entry.list && entry.reads && !peek_nonzero && !filler;

    if (loads) begin
      {entry_1, reads_1, known_nonzero_1} <= {entry, reads, known_nonzero};
      {peek_nonzero_1, peek_few_1, big_1, filler_1} <= {peek_nonzero, peek_few, big, filler};
      lead_bytes <= SIZE_BITS'({8'd0, padding});
    end

    if (go) begin
      valid_1 <= fire || (takes_no_bytes && !restart_q);
      {own_1, sweep_1, header_1} <= {at_entry, state_q[SWEEP], reads_header};
      final_1 <= at_entry ? entry.is_final || marked : entry_1.finishes && !sweep_more;
      bytes_1 <= at_entry ? entry_bytes : state_q[SWEEP] ? sweep_bytes : state_q[LEAD] ? lead_bytes : '0;
      {lanes_1, from_1, to_1, crossed_1, cut_1} <= {sweep_lanes, from, to, crosses, cut};
    end
    if (!rst_n) valid_1 <= 1'b0;
  end

  // The walk now stands at the step after that in stage 1.
  assign many_1 = entry_1.constant ? entry_1.literal >> 3 != '0 : peek_few_1[4:3] != '0 && reads_1;
  assign last_1 = at_start || (cut_1 && !(sweep_1 && entry_1.probes));
  assign unsure_1 = at_entry ? entry.tail : takes_no_bytes ? entry_1.may_end : entry_1.tail;
  assign nonzero_1 = state_q[LOOKUP] ? is_named : number_nonzero_1;

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && !restart_q) begin
      assert (state_q != '0 && (state_q & (state_q - 1'b1)) == '0);
      assert (!fire || (asks && go));
      assert (!at_start || (at_entry && rom_addr == '0));
    end
  end
`endif
endmodule

`default_nettype wire
`endif
