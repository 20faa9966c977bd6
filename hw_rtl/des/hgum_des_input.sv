// Checks the bus's beats and gathers or splits them into registered words as wide as a token.
//
// With EAGER, a word that the bus leaves unfinished is offered too, marked `open`, and comes again once it has
// grown. A sender's flush fills only a beat, so its elements must not wait for the rest of a wider word.
`ifndef HGUM_DES_INPUT_SV
`define HGUM_DES_INPUT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_input #(
    parameter int BUS_BYTES = 16,  // of a beat
    parameter int BYTES = 16,  // of a word
    parameter int ID_BITS = 1,  // of tid
    parameter bit EAGER = 0  // see above
) (
    input wire clk,
    input wire rst_n,

    input  wire                    s_axis_tvalid,
    output logic                   s_axis_tready,
    input  wire  [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire  [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,
    input  wire                    s_axis_tuser,
    input  wire  [    ID_BITS-1:0] s_axis_tid,

    output logic                     valid,
    input  wire                      ready,    // the word is taken, or there is none
    output logic [      8*BYTES-1:0] data,
    output logic [        BYTES-1:0] nonzero,  // for each byte
    output logic [        BYTES-1:0] many,     // the byte is eight or more
    output logic [$clog2(BYTES)-1:0] top,      // the last lane that holds a byte, unless empty
    output logic                     empty,    // it has no bytes
    output logic                     open,     // more beats are to come into it
    output logic                     last,     // of its packet
    output logic                     bad,      // tuser
    output logic                     ragged,   // tkeep breaks the bus's rules
    output logic [      ID_BITS-1:0] id
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int TOP_BITS = BUS_BYTES > BYTES ? $clog2(BUS_BYTES) : LANE_BITS;

  // The top lane's number is the count of the bytes above lane 0.
  wire [BUS_BYTES-1:0] upper_keep = BUS_BYTES'({1'b0, s_axis_tkeep} >> 1);
  logic [$clog2(BUS_BYTES):0] upper_count;
  logic upper_solid;

  hgum_keep_count #(
      .BYTES(BUS_BYTES)
  ) keep_count (
      .keep (upper_keep),
      .count(upper_count),
      .solid(upper_solid)
  );

  wire [TOP_BITS-1:0] beat_top = TOP_BITS'(upper_count);
  wire beat_empty = !s_axis_tkeep[0];
  wire beat_ragged = !upper_solid || (beat_empty && upper_keep[0]) || !(s_axis_tlast || s_axis_tkeep[BUS_BYTES-1]);
  wire unused = &{1'b0, upper_count};

  // A neighbour may leave reset first, so no beat is taken until this side has.
  logic awake_q;
  always_ff @(posedge clk) awake_q <= rst_n;

  logic word_valid, word_empty, word_open, word_last, word_bad, word_ragged;
  logic [8*BYTES-1:0] word_data;
  logic [LANE_BITS-1:0] word_top;
  logic [ID_BITS-1:0] word_id;

  // An open word gives way to its fuller copy, whether or not it was taken.
  wire load = ready || (EAGER && open && word_valid);

  generate
    if (BUS_BYTES == BYTES) begin : g_direct
      assign s_axis_tready = awake_q && load;
      assign word_valid = awake_q && s_axis_tvalid;
      assign {word_data, word_top, word_id} = {s_axis_tdata, beat_top, s_axis_tid};
      assign {word_empty, word_open, word_last} = {beat_empty, 1'b0, s_axis_tlast};
      assign {word_bad, word_ragged} = {s_axis_tuser, beat_ragged};
    end else if (BUS_BYTES > BYTES) begin : g_split
      // The beat has a register of its own, since tready may not depend on tkeep.
      logic [8*BUS_BYTES-1:0] beat_q;
      logic [TOP_BITS-1:0] top_q;
      logic [TOP_BITS-1:LANE_BITS] part_q;
      logic last_q;
      wire is_final = part_q == top_q[TOP_BITS-1:LANE_BITS];

      hgum_des_shift #(
          .WIDTH (8 * BYTES),
          .STRIDE(8 * BYTES),
          .BITS  (TOP_BITS - LANE_BITS)
      ) pick (
          .in_data (beat_q),
          .amount  (part_q),
          .out_data(word_data)
      );

      assign s_axis_tready = awake_q && (!word_valid || (is_final && load));
      assign {word_top, word_last} = is_final ? {top_q[LANE_BITS-1:0], last_q} : {{LANE_BITS{1'b1}}, 1'b0};
      assign word_open = 1'b0;

      always_ff @(posedge clk) begin
        if (s_axis_tready) begin
          {word_valid, beat_q, top_q, last_q} <= {s_axis_tvalid, s_axis_tdata, beat_top, s_axis_tlast};
          {word_empty, word_bad, word_ragged, word_id} <= {beat_empty, s_axis_tuser, beat_ragged, s_axis_tid};
        end
        if (s_axis_tready) part_q <= '0;
        else if (load) part_q <= part_q + 1'b1;
        if (!rst_n) word_valid <= 1'b0;
      end
    end else begin : g_gather
      localparam int BEATS = BYTES / BUS_BYTES;
      localparam int BEAT_BITS = $clog2(BEATS);

      logic [BEAT_BITS-1:0] beat_q;
      logic whole_q, unsent_q, idle_q;
      wire takes = s_axis_tvalid && s_axis_tready;
      wire completes = s_axis_tlast || &beat_q;

      assign s_axis_tready = awake_q && (!whole_q || load);
      assign word_valid = whole_q || (EAGER && unsent_q && idle_q);
      assign word_open = EAGER && !whole_q;

      always_ff @(posedge clk) begin
        if (takes) begin
          // A beat fills the later places too, so that no lane is ever undefined.
          for (int i = 0; i < BEATS; i++) begin
            if ({1'b0, beat_q} < (BEAT_BITS + 1)'(i + 1)) word_data[8*BUS_BYTES*i+:8*BUS_BYTES] <= s_axis_tdata;
          end
          if (!beat_empty || beat_q == '0) word_top <= LANE_BITS'(beat_q) << $clog2(BUS_BYTES) | beat_top;
          word_empty <= beat_empty && beat_q == '0;
          word_last <= s_axis_tlast;
          word_bad <= s_axis_tuser || (beat_q != '0 && word_bad);
          word_ragged <= beat_ragged || (beat_q != '0 && word_ragged);
          word_id <= s_axis_tid;
          beat_q <= completes ? '0 : beat_q + 1'b1;
        end
        whole_q  <= takes ? completes : whole_q && !load;
        unsent_q <= takes || (unsent_q && !(word_valid && load));
        idle_q   <= !takes;
        if (!rst_n) {beat_q, whole_q, unsent_q} <= '0;
      end
    end
  endgenerate

  always_ff @(posedge clk) begin
    if (load) begin
      valid <= word_valid;
      {data, top, id} <= {word_data, word_top, word_id};
      {empty, open, last, bad, ragged} <= {word_empty, word_open, word_last, word_bad, word_ragged};
      for (int i = 0; i < BYTES; i++) {nonzero[i], many[i]} <= {|word_data[8*i+:8], |word_data[8*i+3+:5]};
    end
    if (!rst_n) valid <= 1'b0;
  end
endmodule

`default_nettype wire
`endif
