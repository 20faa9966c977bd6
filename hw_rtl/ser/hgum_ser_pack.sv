// Packs pieces of any length into whole words, one piece a cycle.
//
// A piece is rotated to its lanes and written, by lane enables alone, into one of three banks and the next. The
// banks are the output's skid buffer too. A whole word is held until a later byte or the packet's end comes, so
// that tlast always has a byte to go with; `push` sends it at once.
`ifndef HGUM_SER_PACK_SV
`define HGUM_SER_PACK_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_pack #(
    parameter int BYTES = 16,  // of a word, and the most of a piece
    parameter int GRAIN = 1,  // divides every piece but a packet's last
    parameter int NOTE_BITS = 1  // of what goes along with a piece
) (
    input wire clk,
    input wire rst_n,

    // As hgum_ser_piece gives them
    input  wire                    in_valid,
    output logic                   in_ready,
    input  wire  [    8*BYTES-1:0] in_data,
    input  wire  [$clog2(BYTES):0] in_bytes,
    input  wire  [            2:0] in_lead,
    input  wire                    in_last,
    input  wire                    in_bad,
    input  wire                    in_push,
    input  wire  [  NOTE_BITS-1:0] in_note,   // a word gets that of its last piece

    output logic                 out_valid,
    input  wire                  out_ready,
    output logic [  8*BYTES-1:0] out_data,   // zero past `out_keep`
    output logic [    BYTES-1:0] out_keep,
    output logic                 out_last,
    output logic                 out_bad,
    output logic [NOTE_BITS-1:0] out_note
);
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int GRAIN_BITS = $clog2(GRAIN);
  localparam int TURNS = (LANE_BITS - GRAIN_BITS + 1) / 2;
  localparam int EARLY_TURNS = TURNS > 1 ? TURNS / 2 : TURNS;  // those in stage 1
  localparam int BANKS = 3;
  localparam int KEPT_BITS = BYTES + 2 + NOTE_BITS;  // beside a bank's data

  // Stage 1: where the piece goes

  logic [LANE_BITS-1:0] top_q, from_1, to_1;  // the last byte written, before and after
  logic [LANE_BITS-1:0] before_data, before_data_1;  // the place before that of the piece's lane 0
  logic [LANE_BITS:0] sum;
  logic [8*BYTES-1:0] data_1;
  logic [NOTE_BITS-1:0] note_1;
  logic fresh_q;  // no word is under way
  logic writes_1;  // the piece has a byte, or ends the packet
  logic spills_1;  // it reaches a new bank
  logic held_1;  // its last word waits for more
  logic last_1, bad_1;

  wire [LANE_BITS-1:0] top = top_q | LANE_BITS'(GRAIN - 1);
  hgum_add #(.BITS(LANE_BITS + 1)) add (.a({1'b0, top}), .b(in_bytes), .sum);
  hgum_add #(.BITS(LANE_BITS)) add_lead (.a(top), .b(LANE_BITS'(in_lead)), .sum(before_data));

  // Only an abort can end a packet with no byte in hand. It sends its first.
  wire no_bytes = fresh_q && in_bytes == '0;
  wire lone_byte = no_bytes && in_last;
  wire [LANE_BITS-1:0] last_lane = lone_byte ? '0 : sum[LANE_BITS-1:0];
  wire spills = sum[LANE_BITS] || lone_byte;
  wire fresh = in_last || in_push || no_bytes;

  // The rotation, by a grain and then by `before_data`, two bits a turn
  genvar i;
  generate
    for (i = 0; i <= TURNS; i = i + 1) begin : g_turn
      localparam int LOW = GRAIN_BITS + 2 * i - 2;
      localparam int BITS = LANE_BITS - LOW > 1 ? 2 : 1;
      wire [8*BYTES-1:0] turned, onward;

      if (i == 0) begin : g_grain
        hgum_byte_rotate #(.BYTES(BYTES), .AMOUNT_BITS(1), .STEP(GRAIN)) turn (
            .in_data, .amount(1'b1), .out_data(turned));
      end else begin : g_lanes
        wire [BITS-1:0] amount = i <= EARLY_TURNS ? before_data[LOW+:BITS] : before_data_1[LOW+:BITS];

        hgum_ser_turn #(.BYTES(BYTES), .AMOUNT_BITS(BITS), .STEP(2 ** LOW)) turn (
            .in_data(g_turn[i-1].onward), .amount, .out_data(turned));
      end
      assign onward = i == EARLY_TURNS ? data_1 : turned;
    end
  endgenerate

  always_ff @(posedge clk) begin
    if (in_ready) begin
      {data_1, before_data_1, from_1} <= {g_turn[EARLY_TURNS].turned, before_data, top};
      {last_1, bad_1, note_1} <= {in_last, in_bad && in_last, in_note};
      to_1 <= in_last ? last_lane : '1;
      writes_1 <= in_valid && (in_last || !no_bytes);
      spills_1 <= in_valid && spills;
      if (in_valid) {top_q, fresh_q, held_1} <= {in_last ? {LANE_BITS{1'b1}} : sum[LANE_BITS-1:0], fresh, !fresh};
    end
    if (!rst_n) begin
      {top_q, fresh_q} <= '1;
      {held_1, writes_1, spills_1} <= '0;
    end
  end

  // Stage 2: the banks

  wire [8*BYTES-1:0] rotated = g_turn[TURNS].onward;
  logic [BANKS-1:0] newest_q;  // one-hot
  logic [1:0] oldest_q;  // the bank to send
  logic [1:0] used_q;  // banks
  logic held_q;  // the newest bank is not yet for sending
  logic [8*BYTES*BANKS-1:0] banks;
  logic [KEPT_BITS*BANKS-1:0] notes_q;
  logic [8*BYTES-1:0] oldest_data;

  // Lanes past the piece's end get garbage, which later pieces overwrite or tkeep hides. So the enables need not
  // wait for a valid piece either.
  wire [BANKS-1:0] next_bank = {newest_q[BANKS-2:0], newest_q[BANKS-1]};
  wire [BYTES-1:0] above = {BYTES{1'b1}} << 1 << from_1;
  wire [BYTES-1:0] keep = ~({BYTES{1'b1}} << 1 << to_1);
  wire sends = out_valid && out_ready;
  wire [1:0] used = used_q + {1'b0, in_ready && spills_1} - {1'b0, sends};
  wire held = in_ready ? held_1 : held_q;

  generate
    for (i = 0; i < BANKS; i = i + 1) begin : g_bank
      wire [BYTES-1:0] enables = {BYTES{in_ready}} & (above & {BYTES{newest_q[i]}} | ~above & {BYTES{next_bank[i]}});
      logic [8*BYTES-1:0] data_q;

      always_ff @(posedge clk) begin
        for (int n = 0; n < BYTES; n++) if (enables[n]) data_q[8*n+:8] <= rotated[8*n+:8];
      end
      assign banks[8*BYTES*i+:8*BYTES] = data_q;
    end
  endgenerate

  always_ff @(posedge clk) begin
    for (int b = 0; b < BANKS; b++) begin
      if (in_ready && writes_1 && (spills_1 ? next_bank[b] : newest_q[b])) begin
        notes_q[KEPT_BITS*b+:KEPT_BITS] <= {keep, last_1, bad_1, note_1};
      end
    end
    if (in_ready && spills_1) newest_q <= next_bank;
    if (sends) oldest_q <= {oldest_q[0], oldest_q == 2'd0};
    {used_q, held_q} <= {used, held};
    in_ready  <= used != 2'(BANKS);
    out_valid <= used[1] || (used[0] && !held);
    if (!rst_n) begin
      {newest_q, in_ready} <= {3'b100, 1'b1};  // the first piece spills into bank 0
      {oldest_q, used_q, held_q, out_valid} <= '0;
    end
  end

  hgum_mux #(
      .WIDTH  (8 * BYTES),
      .CHOICES(BANKS)
  ) data_mux (
      .choices(banks),
      .select (oldest_q),
      .chosen (oldest_data)
  );

  hgum_mux #(
      .WIDTH  (KEPT_BITS),
      .CHOICES(BANKS)
  ) note_mux (
      .choices(notes_q),
      .select (oldest_q),
      .chosen ({out_keep, out_last, out_bad, out_note})
  );

  generate
    for (i = 0; i < BYTES; i = i + 1) begin : g_lane
      assign out_data[8*i+:8] = out_keep[i] ? oldest_data[8*i+:8] : 8'd0;
    end
  endgenerate

  wire unused = &{1'b0, before_data, before_data_1};

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && in_valid) begin
      assert (in_bytes <= (LANE_BITS + 1)'(BYTES) && (LANE_BITS + 1)'(in_lead) <= in_bytes);
    end
  end
`endif
endmodule

`default_nettype wire
`endif
