// On framed, makes the header that a step writes, and works out how much filler completes a bus word.
// hgum_ser_frames decides on those steps.
`ifndef HGUM_SER_HEADER_SV
`define HGUM_SER_HEADER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_header #(
    parameter int BYTES = 16,       // of a token
    parameter int WORD_BYTES = 16,  // that filler fills up; no less than BYTES
    parameter int GRAIN = 1,        // divides every step's bytes
    parameter int BUFFER_DEPTH = 0  // in tokens; 0 if no List gathers
) (
    input wire clk,
    input wire rst_n,
    input wire go,     // the step is taken

    // The step
    input wire                                  valid_1,
    input wire                                  wraps_1,      // it is the message's last
    input wire [               $clog2(BYTES):0] bytes_1,      // unless it is filler
    input wire                                  ends_list_1,  // it is the header of an empty frame,
    input wire                                  opens_1,      // of a frame of one element,
    input wire                                  closes_1,     // of the frame in the buffer,
    input wire                                  fills_1,      // or of filler
    input wire                                  pads_1,       // it is the filler's bytes
    input wire                                  reserves_1,   // it starts a frame in the buffer
    input wire [               $clog2(BYTES):0] elements_1,   // that it adds to that frame
    input wire [hgum_pkg::FRAME_LEVEL_BITS-1:0] depth_1,      // the level in a header

    output logic                            has_header,
    output logic [hgum_pkg::COUNT_BITS-1:0] header,
    output logic [         $clog2(BYTES):0] step_bytes   // that it writes
);
  localparam int COUNT_BYTES = hgum_pkg::COUNT_BYTES;
  localparam int FRAME_COUNT_BITS = hgum_pkg::FRAME_COUNT_BITS;
  localparam int LANE_BITS = $clog2(BYTES);
  localparam int SIZE_BITS = LANE_BITS + 1;
  localparam int PLACE_BITS = $clog2(WORD_BYTES);
  localparam int FRAME_BITS = BUFFER_DEPTH > 0 ? $clog2(BUFFER_DEPTH) + LANE_BITS : 1;

  logic [FRAME_BITS-1:0] gathered_q;  // elements
  logic [PLACE_BITS-1:0] sent_q;  // bytes of the word under way

  wire [PLACE_BITS-1:0] sent = sent_q & ~(PLACE_BITS'(GRAIN - 1));
  wire [PLACE_BITS-1:0] gap = -sent;
  wire [PLACE_BITS-1:0] gap_after_header = gap - PLACE_BITS'(COUNT_BYTES);

  // A word that is already whole gets no filler. A gap wider than a token takes several steps.
  wire [SIZE_BITS-1:0] pad_bytes = {gap[LANE_BITS-1:0] == '0 && gap != '0, gap[LANE_BITS-1:0]};
  wire [SIZE_BITS-1:0] filler_header_bytes = sent == '0 ? '0 : SIZE_BITS'(COUNT_BYTES);
  wire [SIZE_BITS-1:0] filler_bytes = pads_1 ? pad_bytes : filler_header_bytes;

  wire [FRAME_COUNT_BITS-1:0] count =
      (closes_1 ? FRAME_COUNT_BITS'(gathered_q) : '0) | (fills_1 ? FRAME_COUNT_BITS'(gap_after_header) : '0) |
      FRAME_COUNT_BITS'(opens_1);

  assign has_header = opens_1 || closes_1 || fills_1 || ends_list_1;
  assign header = {fills_1 ? hgum_pkg::FILLER_LEVEL : depth_1, count};
  assign step_bytes = fills_1 || pads_1 ? filler_bytes : bytes_1;

  always_ff @(posedge clk) begin
    if (go) begin
      if (valid_1) sent_q <= wraps_1 ? '0 : sent + PLACE_BITS'(step_bytes);
      gathered_q <= (reserves_1 ? '0 : gathered_q) + FRAME_BITS'(elements_1);
    end
    if (!rst_n) sent_q <= '0;
  end

  wire unused = &{1'b0, elements_1};
endmodule

`default_nettype wire
`endif
