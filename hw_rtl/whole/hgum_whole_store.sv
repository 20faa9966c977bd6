// One port of a beat that a receiver gathers from its engine. The port is ROWS rows side by side, and a row comes in
// words, of which the last may be cut short. A write to a place that the port lacks does nothing.
`ifndef HGUM_WHOLE_STORE_SV
`define HGUM_WHOLE_STORE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_store #(
    parameter int ROWS = 1,  // one for each element of the small repeats around the port
    parameter int ROW_BITS = 8,
    parameter int WORD_BITS = 8,  // that one step has
    parameter int WORDS = (ROW_BITS + WORD_BITS - 1) / WORD_BITS  // follows from the others
) (
    input wire clk,

    input wire                       clear,  // all but a word that is being written
    input wire                       write,
    input wire [ $clog2(ROWS+1)-1:0] row,
    input wire [$clog2(WORDS+1)-1:0] word,
    input wire [      WORD_BITS-1:0] data,

    output logic [ROWS*ROW_BITS-1:0] port
);
  /* verilator lint_off UNUSEDSIGNAL */
  logic [ROWS*WORDS*WORD_BITS-1:0] words_q;
  /* verilator lint_on UNUSEDSIGNAL */

  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic logic is_written(input int r, input int w);
    is_written = write && 32'(row) == r && 32'(word) == w;
  endfunction
  /* verilator lint_on VARHIDDEN */

  // In this order, clearing is the flip-flops' own reset, and takes no logic for each bit.
  always_ff @(posedge clk) begin
    for (int r = 0; r < ROWS; r++) begin
      for (int w = 0; w < WORDS; w++) begin
        if (clear && !is_written(r, w)) words_q[(r*WORDS+w)*WORD_BITS+:WORD_BITS] <= WORD_BITS'(0);
        else if (is_written(r, w)) words_q[(r*WORDS+w)*WORD_BITS+:WORD_BITS] <= data;
      end
    end
  end

  always @* begin
    for (int r = 0; r < ROWS; r++) port[r*ROW_BITS+:ROW_BITS] = words_q[r*WORDS*WORD_BITS+:ROW_BITS];
  end
endmodule

`default_nettype wire
`endif
