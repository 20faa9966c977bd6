// Decides where frames open and close on `framed`. Each such step takes a cycle, in which the walk holds.
//
// A variable-size element is a frame of one, whose header goes first. Fixed-size elements gather in the frame
// buffer, and their header is written when the frame closes. A flush closes the frame and then fills the word up.
`ifndef HGUM_SER_FRAMES_SV
`define HGUM_SER_FRAMES_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_frames #(
    parameter int BUFFER_DEPTH = 0,  // in tokens; 0 if no List gathers
    parameter int PAD_STEPS = 1      // the tokens that a bus word takes, at least one
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // this cycle's step is taken

    // As hgum_ser_walk gives them
    input wire restarts,
    input wire cuts,
    input wire advances,
    input wire at_head,
    input wire head_gathers,  // its List's elements share frames

    // The token in stage 0, and its flags
    input wire tok_valid,
    input wire tok_ready,
    input wire tok_is_end,
    input wire tok_flush,
    input wire tok_last,

    // This cycle's step, if `go`
    output logic holds,     // the walk may not take one
    output logic reserves,  // the walk's step opens a frame in the buffer
    output logic opens,     // the header of a frame of one
    output logic closes,    // the header of the frame in the buffer
    output logic fills,     // a filler's header
    output logic pads       // its bytes
);
  localparam int PAD_BITS = PAD_STEPS > 1 ? $clog2(PAD_STEPS) : 1;

  typedef enum logic [2:0] {
    BETWEEN   = 3'b000,  // the next element needs a header
    ANNOUNCED = 3'b001,  // it has one
    GATHERING = 3'b010,  // a frame is open in the buffer
    PADDING   = 3'b100   // a filler's header is out, and its bytes follow
  } state_e;

  state_e state_q;
  logic [PAD_BITS-1:0] pads_q;  // the filler's steps so far
  logic flush_q;  // a token has asked for a flush, which waits for the next element
  logic full;  // the open frame must close

  wire gathers = BUFFER_DEPTH > 0 && head_gathers;
  wire gathering = BUFFER_DEPTH > 0 && state_q[1];
  wire lacks_header = !gathers && !state_q[0];
  wire last_pad = PAD_STEPS == 1 || &pads_q;
  wire free_at_head = at_head && !cuts && !pads && !full;

  assign pads = state_q[2];
  assign holds = pads || full || (at_head && (flush_q || (tok_is_end ? gathering : lacks_header)));
  assign opens = free_at_head && !flush_q && tok_valid && !tok_is_end && lacks_header;
  assign closes = gathering && !cuts && (full || (at_head && (flush_q || (tok_valid && tok_is_end))));
  assign fills = free_at_head && flush_q && !gathering;
  assign reserves = advances && at_head && !tok_is_end && gathers && !gathering;

  always_ff @(posedge clk) begin
    if (go) begin
      if (opens) state_q <= ANNOUNCED;
      else if (reserves) state_q <= GATHERING;
      else if (fills) state_q <= PADDING;
      else if (closes || (pads && last_pad) || (advances && !gathering)) state_q <= BETWEEN;

      pads_q <= pads ? pads_q + 1'b1 : '0;
      flush_q <= tok_valid && tok_ready ? !tok_last && (tok_flush || flush_q) : flush_q && !fills;
    end
    if (restarts) begin
      state_q <= BETWEEN;
      flush_q <= 1'b0;
    end
  end

  generate
    if (BUFFER_DEPTH > 0) begin : g_full
      // At three quarters, the next frame can be gathered while this one leaves.
      localparam int BITS = $clog2(BUFFER_DEPTH);
      logic [BITS-1:0] gathered_q;
      logic advanced_q, full_q;

      always_ff @(posedge clk) begin
        advanced_q <= go && advances;
        if (!gathering) gathered_q <= BITS'(2);
        else if (advanced_q) gathered_q <= gathered_q + 1'b1;
        if (go) full_q <= gathering && !closes && &gathered_q[BITS-1-:2];
        if (restarts) full_q <= 1'b0;
      end
      assign full = full_q;
    end else begin : g_never_full
      assign full = 1'b0;
    end
  endgenerate

`ifndef SYNTHESIS
  always @(posedge clk) if (rst_n && !restarts && (opens || closes || fills || pads)) assert (holds);
`endif
endmodule

`default_nettype wire
`endif
