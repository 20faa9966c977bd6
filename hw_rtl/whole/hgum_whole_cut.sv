// Cuts what follows a packet's head into items, up to the packet's end. It counts nothing: hgum_whole_tally knows
// which items the message has.
//
// An item's first bytes tell its size. A step takes a word, ends one item and starts the next, so only an item that
// lies wholly inside a word costs a cycle of its own.
//
// From one item's place to the next is a loop of one cycle, which sets the clock rate. Its parts keep their hierarchy,
// so that each is as shallow as can be. Whether a step is done with its word is known last, so only two registers
// depend on it, and hgum_whole_again offers the word until then.
`ifndef HGUM_WHOLE_CUT_SV
`define HGUM_WHOLE_CUT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_cut #(
    parameter int BYTES = 8,  // of a word
    parameter bit HEADLESS = 0,  // `start_bytes` may be 0
    parameter int MOST_NEEDS = 2,  // the most that `needs` is
    parameter int PEEK_BYTES = 2,  // at least 1
    parameter int SIZE_BITS = 17,  // of an item's size, and more than a word's count has
    parameter int ROWS = 7  // an item's first words that matter
) (
    input wire clk,
    input wire rst_n,

    // Of the next packet, in the cycle before its first word is offered.
    input wire [$clog2(BYTES):0] start_bytes,  // of the head, in that word
    input wire [            7:0] start_needs,  // its first item's `needs`

    input  wire                     word_valid,
    output logic [             1:0] word_is_done,  // if either: that of a cycle ago, or there was none
    input  wire  [     8*BYTES-1:0] word_data,
    input  wire  [8*PEEK_BYTES-1:0] word_behind,   // the bytes before it
    input  wire  [ $clog2(BYTES):0] word_count,
    input  wire                     word_last,

    input  wire  [             7:0] needs,      // an item's first bytes, which tell its size
    output logic [8*PEEK_BYTES-1:0] peek,       // the last of those
    input  wire  [   SIZE_BITS-1:0] peek_rest,  // the item's other bytes; it has at least one in all

    // Each step's outcome, a cycle later.
    input  wire                    advance,  // the stage after this one has room
    input  wire                    steps,      // the same with a word
    output logic [   16*BYTES-1:0] window,     // its word and the one before, in either order
    output logic [$clog2(BYTES):0] rotation,   // where the item's byte 0 would be in the window
    output logic [         ROWS:0] words,      // how many the item took before this one, one-hot
    output logic                   is_head,
    output logic                   completes,  // an item, or as much of it as the packet has
    output logic                   is_short,   // the latter
    output logic [  SIZE_BITS-1:0] size,       // of that
    output logic                   ends        // the packet
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int COUNT_BITS = LANE_BITS + 1;
  localparam int FAR_WORDS = HEADLESS ? 4 : 2;  // a rest of this many cannot end in the next word
  localparam int BITS = $clog2((FAR_WORDS + 1) * BYTES + MOST_NEEDS);
  localparam int FAR_BITS = SIZE_BITS - LANE_BITS > 3 ? SIZE_BITS - LANE_BITS : 3;
  // The bits of a size's words that tell whether to stay at a word: enough for the rows, and a LUT's worth. To stay
  // for an item that is longer than they show only costs a cycle.
  localparam int WANTED_BITS = $clog2(ROWS + 1) > 4 ? $clog2(ROWS + 1) : 4;
  localparam int SEEN_BITS = WANTED_BITS < FAR_BITS ? WANTED_BITS : FAR_BITS;
  localparam int WORD_BITS = BITS - LANE_BITS;
  localparam logic [BITS-1:0] LANES = BITS'(BYTES - 1);

  // ---- Two places, in bytes from the start of the word ----

  logic [BITS-1:0] item_end;  // of the item under way, if that is sized
  logic [BITS-1:0] told;  // the end of the bytes that tell the next size
  logic [FAR_BITS-1:0] far_q;  // the words of the latest size, less those that have passed
  logic leapt_q, leapt_far_q, still_far_q;
  logic sized_q, moved_q, head_q, odd_q;

  wire is_far = (leapt_q && leapt_far_q) || still_far_q;  // the places have higher bits too
  wire [COUNT_BITS-1:0] end_lane = COUNT_BITS'(item_end), told_lane = COUNT_BITS'(told);
  wire end_is_near = word_valid && sized_q && !is_far && item_end >> COUNT_BITS == '0;
  wire told_is_near = word_valid && !is_far && told >> COUNT_BITS == '0;
  logic ends_later, ends_no_sooner, told_later;

  hgum_whole_above #(
      .BITS(COUNT_BITS)
  ) compare_end (
      .a     (end_lane),
      .b     (word_count),
      .forced(!end_is_near),
      .above (ends_later)
  );

  hgum_whole_above #(
      .BITS(COUNT_BITS),
      .OR_EQUAL(1)
  ) compare_last (
      .a     (end_lane),
      .b     (word_count),
      .forced(!end_is_near),
      .above (ends_no_sooner)
  );

  hgum_whole_above #(
      .BITS(COUNT_BITS)
  ) compare_told (
      .a     (told_lane),
      .b     (word_count),
      .forced(!told_is_near),
      .above (told_later)
  );

  wire reaches = !ends_later;  // the item's end
  wire sizes = !told_later;  // the next item
  logic starts;  // the packet is over, or there is no word

  hgum_gather #(
      .WIDTH(1),
      .WORDS(2)
  ) test_start (
      .words   ({ends_no_sooner, told_later}),
      .mask    ({2{word_last || !word_valid}} & {sized_q || !word_valid, !sized_q}),
      .gathered(starts)
  );

  // ---- The next item's size ----

  wire [8*(BYTES+PEEK_BYTES)-1:0] in_view = {word_data, word_behind};
  wire [BYTES-1:0] told_at = BYTES'(1) << (told & LANES);  // bit 0 is for the word's end
  logic [8*PEEK_BYTES*BYTES-1:0] peeks;  // that end at each lane

  genvar i;
  generate
    for (i = 1; i <= BYTES; i = i + 1) begin : g_lane
      assign peeks[8*PEEK_BYTES*(i%BYTES)+:8*PEEK_BYTES] = in_view[8*i+:8*PEEK_BYTES];
    end
  endgenerate

  hgum_gather #(
      .WIDTH(8 * PEEK_BYTES),
      .WORDS(BYTES)
  ) peeker (
      .words   (peeks),
      .mask    (told_at),
      .gathered(peek)
  );

  wire [FAR_BITS-1:0] rest_words = FAR_BITS'({peek_rest >> LANE_BITS});
  logic must_go, next_is_far;
  logic [1:0] goes;  // to the next word, if there is one; a copy for each of two registers

  hgum_whole_any #(
      .BITS(SEEN_BITS)
  ) test_going (
      .bits({rest_words[SEEN_BITS-1:1], is_far || (told >> LANE_BITS != '0 && told != BITS'(BYTES))}),
      .any (must_go)
  );

  generate
    for (i = 0; i < 2; i = i + 1) begin : g_goes
      hgum_whole_above #(
          .BITS(COUNT_BITS)
      ) compare (
          .a     (COUNT_BITS'(peek_rest)),
          .b     (COUNT_BITS'(BYTES) - told_lane),
          .forced(must_go),
          .above (goes[i])
      );
    end
  endgenerate

  hgum_whole_any #(
      .BITS(FAR_BITS - $clog2(FAR_WORDS))
  ) test_far (
      .bits(rest_words[FAR_BITS-1:$clog2(FAR_WORDS)]),
      .any (next_is_far)
  );

  // ---- The step ----

  wire load = word_valid ? advance : head_q;
  wire odd = odd_q ^ moved_q;
  logic [2*BITS-1:0] places;
  wire [2*BITS-1:0] froms = {told, told + BITS'(needs)};
  wire [2*BITS-1:0] firsts = {BITS'(start_bytes), BITS'(start_bytes) + BITS'(start_needs)};

  always_ff @(posedge clk) begin
    // These two choices become the registers' resets, which takes no LUT.
    word_is_done[1] <= steps && !word_last ? goes[1] : 1'b0;
    if (!rst_n || (steps && word_last)) moved_q <= 1'b0;
    else if (steps) moved_q <= goes[0];
    word_is_done[0] <= !word_valid || (advance && starts);
    if (load) begin
      {head_q, odd_q} <= {starts, odd};
      {leapt_q, leapt_far_q} <= {sizes && !starts, next_is_far};
      still_far_q <= !starts && is_far && !(moved_q && far_q == FAR_BITS'(FAR_WORDS));
      far_q <= is_far ? far_q - FAR_BITS'(moved_q) : rest_words;
      sized_q <= starts || sizes || (sized_q && !reaches);
    end
    if (!rst_n) {word_is_done[0], head_q, odd_q} <= 3'b110;
  end

  // A sum's carry, and a move to the next word, are made up for a cycle later. The choices are masks, since synthesis
  // would make slow resets of multiplexers.
  generate
    for (i = 0; i < 2; i = i + 1) begin : g_place
      logic carry, carry_q;
      logic [BITS-1:0] sum, lanes_q;
      logic [WORD_BITS-1:0] words_d, words_q;

      hgum_whole_leap #(
          .BYTES(BYTES),
          .BITS (BITS)
      ) leap (
          .place(froms[BITS*i+:BITS]),
          .size (BITS'(peek_rest)),
          .sum,
          .carry
      );

      wire [BITS-1:0] first = firsts[BITS*i+:BITS];
      wire [WORD_BITS-1:0] here = words_q + {{WORD_BITS - 1{moved_q && !carry_q}}, moved_q != carry_q};
      assign places[BITS*i+:BITS] = BITS'(here) << LANE_BITS | lanes_q;

      hgum_gather #(
          .WIDTH(WORD_BITS),
          .WORDS(2)
      ) choice (
          .words   ({first[LANE_BITS+:WORD_BITS], sizes ? sum[LANE_BITS+:WORD_BITS] : here}),
          .mask    ({starts, !starts}),
          .gathered(words_d)
      );

      always_ff @(posedge clk) begin
        if (load && (starts || sizes)) lanes_q <= (first & {BITS{starts}} | sum & {BITS{!starts}}) & LANES;
        if (load) begin
          words_q <= words_d;
          carry_q <= carry && sizes && !starts;
        end
      end
    end
  endgenerate

  assign {item_end, told} = places;

  // ---- The item under way. It starts where the step before reached the end of another. ----

  logic reached_q;
  logic [COUNT_BITS-1:0] lane_q;
  logic [SIZE_BITS-1:0] taken_q;  // its bytes before that step's word; negative if it starts in that word

  /* verilator lint_off VARHIDDEN */
  // The item's bytes before that lane of this word.
  function automatic [SIZE_BITS-1:0] taken_to(input [SIZE_BITS-1:0] earlier, input moved, input [COUNT_BITS-1:0] at);
    taken_to = earlier + SIZE_BITS'({moved && at[LANE_BITS], at ^ (moved ? COUNT_BITS'(BYTES) : '0)});
  endfunction
  /* verilator lint_on VARHIDDEN */

  wire is_empty = reached_q && lane_q[LANE_BITS] && word_count == '0;

  always_ff @(posedge clk) begin
    if (steps) begin
      {reached_q, lane_q} <= {reaches, end_lane};
      taken_q <= -(SIZE_BITS'(end_lane)) & {SIZE_BITS{reaches}} |
          taken_to(taken_q, moved_q, '0) & {SIZE_BITS{!reaches}};
      if (reached_q) rotation <= lane_q ^ (odd_q ? COUNT_BITS'(BYTES) : '0);
      words <= (words & {ROWS + 1{!reached_q}} | (ROWS + 1)'(reached_q)) << moved_q;
    end
    if (advance) begin
      if (odd) window[8*BYTES+:8*BYTES] <= word_data;
      else window[0+:8*BYTES] <= word_data;
      {is_head, ends, is_short} <= {head_q, starts, !reaches};
      completes <= !head_q && (reaches || (starts && !is_empty));
      size <= reaches ? taken_to(taken_q, moved_q, end_lane) : taken_to(taken_q, moved_q, word_count);
    end
  end

  wire unused = &{1'b0, in_view[7:0], needs, start_needs};
endmodule

`default_nettype wire
`endif
