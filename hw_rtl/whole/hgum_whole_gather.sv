// Gathers the first bytes of each packet, its head, into one register, with byte 0 lowest.
//
// The head is offered after the packet's last word; with EARLY, as soon as it is full. `size` counts the packet's
// bytes until then, and stops once its top bit is set. Bytes past `size` mean nothing.
`ifndef HGUM_WHOLE_GATHER_SV
`define HGUM_WHOLE_GATHER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_gather #(
    parameter int BYTES = 16,  // of a word
    parameter int HEAD_BYTES = 40,
    parameter int SIZE_BITS = 7,  // its top bit is worth more than HEAD_BYTES and BYTES
    parameter int ID_BITS = 1,
    parameter bit EARLY = 0
) (
    input wire clk,
    input wire rst_n,

    input  wire                    word_valid,
    output logic                   word_ready,
    input  wire  [    8*BYTES-1:0] word_data,
    input  wire  [$clog2(BYTES):0] word_count,
    input  wire                    word_last,
    input  wire  [            1:0] word_marks,  // see hgum_whole_input
    input  wire  [    ID_BITS-1:0] word_id,

    output logic                    valid,
    input  wire                     ready,
    output logic [8*HEAD_BYTES-1:0] head,
    output logic [   SIZE_BITS-1:0] size,
    output logic [             1:0] marks,
    output logic [     ID_BITS-1:0] id
);
  localparam int WORDS = (HEAD_BYTES + BYTES - 1) / BYTES;
  localparam logic [SIZE_BITS-1:0] WORD = SIZE_BITS'(BYTES);

  logic [8*BYTES*WORDS-1:0] words_q;
  logic [WORDS-1:0] place_q;  // the next word's, one-hot; none once the head is full
  logic past_q;  // the head has been offered, and the packet goes on
  logic [SIZE_BITS-1:0] before_q;  // the bytes before the next word

  wire loads = !valid || ready;
  wire takes = word_valid && word_ready;
  wire completes = !past_q && (word_last || (EARLY && place_q[WORDS-1]));
  wire [SIZE_BITS-1:0] after = (before_q & ~(WORD - 1'b1)) + WORD;
  assign word_ready = loads || past_q;

  always_ff @(posedge clk) begin
    if (loads) begin
      valid <= word_valid && completes;
      size <= word_count[$clog2(BYTES)] ? after : before_q | SIZE_BITS'(word_count);
      {marks, id} <= {word_marks, word_id};
    end
    if (takes) begin
      place_q <= WORDS'({place_q, 1'b0});
      past_q  <= EARLY && (past_q || completes);
      if (!before_q[SIZE_BITS-1]) before_q <= after;
    end
    if (!rst_n || (takes && word_last)) {place_q, past_q, before_q} <= {WORDS'(1), 1'b0, SIZE_BITS'(0)};
    if (!rst_n) valid <= 1'b0;
  end

  // Not a generate loop: Verilator's time on one grows with the square of its length.
  always_ff @(posedge clk) begin
    for (int i = 0; i < WORDS; i++) if (loads && place_q[i]) words_q[8*BYTES*i+:8*BYTES] <= word_data;
  end
  assign head = words_q[8*HEAD_BYTES-1:0];

  wire unused = &{1'b0, words_q};
endmodule

`default_nettype wire
`endif
