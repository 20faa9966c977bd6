// Keeps a packet's words while its head is parsed. It then gives them from the one with the head's last byte on,
// so the words before that take no cycle here.
`ifndef HGUM_WHOLE_WORDS_SV
`define HGUM_WHOLE_WORDS_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_words #(
    parameter int WIDTH = 8,
    parameter int DEPTH = 16  // a power of two, above a head's words
) (
    input wire clk,
    input wire rst_n,

    output logic             has_room,  // for a word
    input  wire              write,
    input  wire  [WIDTH-1:0] write_data,
    input  wire              write_last,

    input  wire                      head_valid,  // the next packet's head is parsed
    output logic                     head_ready,
    input  wire  [$clog2(DEPTH)-1:0] head_skips,  // words, and fewer than the packet has

    output logic             valid,
    input  wire              ready,
    output logic [WIDTH-1:0] data,
    output logic             last
);
  localparam int BITS = $clog2(DEPTH);

  logic [WIDTH:0] words[0:DEPTH-1];
  logic [BITS:0] write_q, next_q;

  logic [BITS-1:0] first;
  logic unused_carry;

  hgum_whole_leap #(
      .BYTES(1),
      .BITS (BITS)
  ) leap (
      .place(next_q[BITS-1:0]),
      .size (head_skips),
      .sum  (first),
      .carry(unused_carry)
  );

  wire [BITS:0] used = write_q - next_q;
  wire [BITS-1:0] place = last ? first : next_q[BITS-1:0];
  wire [BITS:0] after_first = next_q - ~{1'b0, head_skips};
  wire frees = !valid || ready;
  wire has_word = last ? head_valid : write_q != next_q;
  assign head_ready = last && frees;

  always_ff @(posedge clk) begin
    if (write) begin
      words[write_q[BITS-1:0]] <= {write_last, write_data};
      write_q <= write_q + 1'b1;
    end
    has_room <= used < (BITS + 1)'(DEPTH - 1);
    if (frees) valid <= has_word;
    if (frees) data <= words[place][WIDTH-1:0];
    if (frees && has_word) {last, next_q} <= {words[place][WIDTH], last ? after_first : next_q + 1'b1};
    if (!rst_n) {write_q, next_q, valid, last} <= (2 * BITS + 4)'(1);
  end
endmodule

`default_nettype wire
`endif
