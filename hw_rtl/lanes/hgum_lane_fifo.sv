// One lane's FIFO of bus words, each with a few flags that steer it. The reader decides on the flags, which leave
// from flip-flops, and gets the word two steps later. A block RAM's output is too slow for anything but a register,
// and a word's RAMs lie too far apart to wait for a decision.
`ifndef HGUM_LANE_FIFO_SV
`define HGUM_LANE_FIFO_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_lane_fifo #(
    parameter int SLICE_BITS = 8,
    parameter int SLICES = 1,  // of a word, each written by itself
    parameter int FLAG_BITS = 1,  // of a word
    parameter int DEPTH = 256  // in words; a power of two, and at least 8
) (
    input wire clk,
    input wire rst_n,

    // The word under way has a place even while there is no room, so a slice may be written early, and again.
    output logic                         has_room,
    input  wire  [           SLICES-1:0] writes,   // one bit for each slice
    input  wire  [SLICE_BITS*SLICES-1:0] in_word,
    input  wire                          commits,  // the word is whole after this cycle; only with `has_room`
    input  wire  [        FLAG_BITS-1:0] in_flags,

    input  wire                          go,         // the reader takes a step
    output logic                         out_valid,
    output logic [        FLAG_BITS-1:0] out_flags,  // of the oldest word
    input  wire                          drops,      // that word, if there is one, at this step
    output logic [SLICE_BITS*SLICES-1:0] word_2      // the one that was oldest two steps ago
);
  localparam int BITS = $clog2(DEPTH);

  logic [BITS-1:0] write_q, read_q;
  logic [BITS-1:0] fill_q;  // the places in use
  logic [SLICE_BITS*SLICES-1:0] word_1;
  logic [FLAG_BITS-1:0] next_flags;
  logic next_valid, unused_room;

  wire loads_flags = !out_valid || (go && drops);

  hgum_fifo #(
      .WIDTH(FLAG_BITS),
      .DEPTH(DEPTH)
  ) flags (
      .clk,
      .rst_n,
      .in_valid (commits),
      .in_ready (unused_room),
      .in_data  (in_flags),
      .out_valid(next_valid),
      .out_ready(loads_flags),
      .out_data (next_flags)
  );

  genvar i;
  generate
    for (i = 0; i < SLICES; i = i + 1) begin : g_slice
      hgum_ram #(
          .WIDTH(SLICE_BITS),
          .DEPTH(DEPTH)
      ) ram (
          .clk,
          .write(writes[i]),
          .write_addr(write_q),
          .write_data(in_word[SLICE_BITS*i+:SLICE_BITS]),
          .read(go && out_valid),
          .read_addr(read_q),
          .read_data(word_1[SLICE_BITS*i+:SLICE_BITS])
      );
    end
  endgenerate

  always_ff @(posedge clk) begin
    if (commits) write_q <= write_q + 1'b1;
    if (go && drops && out_valid) read_q <= read_q + 1'b1;
    if (loads_flags) {out_valid, out_flags} <= {next_valid, next_flags};
    if (go) word_2 <= word_1;

    // Two cycles stale, so the last four places are slack.
    fill_q   <= write_q - read_q;
    has_room <= !(&fill_q[BITS-1:2]);
    if (!rst_n) {write_q, read_q, fill_q, has_room, out_valid} <= '0;
  end

  wire unused = &{1'b0, fill_q[1:0]};

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n && commits) assert (has_room);
`endif
endmodule

`default_nettype wire
`endif
