// One of CHOICES words, as a tree of two-way multiplexers. A select past the last gives some other word, never X.
`ifndef HGUM_MUX_SV
`define HGUM_MUX_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_mux #(
    parameter int WIDTH = 8,  // of a word
    parameter int CHOICES = 4,
    parameter int STRIDE = WIDTH,  // less than WIDTH makes it a funnel shifter
    parameter int SELECT_BITS = CHOICES > 1 ? $clog2(CHOICES) : 1
) (
    input  wire  [STRIDE*(CHOICES-1)+WIDTH-1:0] choices,  // the first in the lowest bits
    input  wire  [             SELECT_BITS-1:0] select,
    output logic [                   WIDTH-1:0] chosen
);
  localparam int ALL_BITS = STRIDE * (CHOICES - 1) + WIDTH;

  // The widest step comes first, so that each later one has fewer bits to move. Bits that a step would take
  // from past the end stay as they are, which costs no logic.
  /* verilator tracing_off */
  genvar i;
  generate
    for (i = SELECT_BITS; i >= 0; i = i - 1) begin : g_step
      localparam int STEP = STRIDE << i;
      localparam int KEPT = WIDTH + STEP - STRIDE < ALL_BITS ? WIDTH + STEP - STRIDE : ALL_BITS;
      localparam int MOVED = KEPT + STEP < ALL_BITS ? KEPT : ALL_BITS - STEP;
      logic [KEPT-1:0] data;

      if (i == SELECT_BITS) begin : g_first
        assign data = choices[KEPT-1:0];
      end else if (MOVED <= 0) begin : g_idle
        assign data = g_step[i+1].data[KEPT-1:0];
      end else begin : g_moves
        wire moves = select[i];
        wire [KEPT-1:0] near = g_step[i+1].data[KEPT-1:0];
        wire [KEPT-1:0] far;
        logic [KEPT-1:0] picked;

        if (MOVED == KEPT) begin : g_all
          assign far = g_step[i+1].data[STEP+:KEPT];
        end else begin : g_part
          assign far = {near[KEPT-1:MOVED], g_step[i+1].data[STEP+:MOVED]};
        end
        // As one expression, Verilator would repeat it wherever a part of `data` is read. And `data` is written
        // once, since a glitch can keep an event-driven simulator going round.
        always_comb begin
          picked = near;
          if (moves) picked = far;
          data = picked;
        end
      end
    end
  endgenerate

  assign chosen = g_step[0].data;

  wire unused = &{1'b0, select};
endmodule

`default_nettype wire
`endif
