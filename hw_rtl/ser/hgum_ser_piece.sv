// Makes each step's *piece* of the wire: a token's bytes, padding, a frame header or filler, and on suffix the
// trailer that the step before has left.
//
// At a message's first fault the step's piece is dropped, the stages before it halt, and an abort goes out in its
// place. The message's further steps are dropped. The abort's bytes keep the packet from decoding without tuser.
`ifndef HGUM_SER_PIECE_SV
`define HGUM_SER_PIECE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_piece #(
    parameter bit TRAILERS = 1,  // the wire is suffix, and the message has a count or a selector
    parameter bit FRAMES = 0,    // the wire is framed, and the message has a List
    parameter int BYTES = 16,    // of a token
    parameter int ID_BITS = 1,
    parameter [31:0] ABORT_WORDS = 1,  // of all ones: with TRAILERS after any abort, else after a whole message

    // See hgum_ser_trailer.
    parameter int TRAILER_BYTES = 4,
    parameter bit APPENDS = 0,

    // See hgum_ser_header.
    parameter int WORD_BYTES = 16,
    parameter int GRAIN = 1,
    parameter int BUFFER_DEPTH = 0
) (
    input  wire  clk,
    input  wire  rst_n,
    output logic go,     // the step is taken

    // The step
    input wire                            valid_1,
    input wire                            wraps_1,   // it is the walk's last
    input wire                            ends_1,    // and tlast has come
    input wire [             8*BYTES-1:0] data_1,
    input wire [         $clog2(BYTES):0] bytes_1,
    input wire                            zeros_1,   // in place of its data
    input wire [             ID_BITS-1:0] id_1,
    input wire [                     2:0] faults_1,  // any bit is one
    input wire                            whole_1,   // the bytes before it may be a whole message
    input wire [hgum_pkg::ERROR_BITS-1:0] code_2,    // of the step before

    // With TRAILERS: see hgum_ser_trailer.
    input wire [                                             2:0] room_0,
    input wire                                                    yields_0,
    input wire [                                             1:0] slack_1,
    input wire [                                             2:0] trailer_bytes_1,
    input wire [hgum_pkg::COUNT_BITS+hgum_pkg::SELECTOR_BITS-1:0] trailer_1,

    // With FRAMES: see hgum_ser_header.
    input wire                                  ends_list_1,
    input wire                                  reserves_1,
    input wire                                  opens_1,
    input wire                                  closes_1,
    input wire                                  fills_1,
    input wire                                  pads_1,
    input wire [               $clog2(BYTES):0] elements_1,
    input wire [hgum_pkg::FRAME_LEVEL_BITS-1:0] depth_1,

    // The piece
    output logic                   valid,
    input  wire                    ready,
    output logic [    8*BYTES-1:0] data,
    output logic [$clog2(BYTES):0] bytes,     // with the lead
    output logic [            2:0] lead,      // its first bytes, which are in the top lanes
    output logic                   last,
    output logic                   bad,       // it is an abort
    output logic                   push,      // the word is whole: send it without waiting for more
    output logic                   reserves,  // a place before it in the buffer, for a header
    output logic                   patches,   // that place
    output logic                   rewinds,   // the open frame is dropped
    output logic [    ID_BITS-1:0] id,

    // With APPENDS, what follows it
    output logic [                2:0] append_bytes,
    output logic [8*TRAILER_BYTES-1:0] trailer,       // in the top bytes

    output logic [hgum_pkg::ERROR_BITS-1:0] error  // for one cycle for each bad message
);
  localparam int COUNT_BYTES = hgum_pkg::COUNT_BYTES;
  localparam int COUNT_BITS = hgum_pkg::COUNT_BITS;
  localparam int SIZE_BITS = $clog2(BYTES) + 1;
  localparam int ABORT_BITS = $clog2(ABORT_WORDS + 1);
  localparam int ABORT_AT = TRAILERS ? 8 * BYTES - COUNT_BITS : 0;  // as a trailer, or as a header

  // ---- Faults ----

  logic [2:0] faults_q;
  logic [ABORT_BITS-1:0] abort_words_q;
  logic whole_q, ends_q;  // of the step before
  logic dropping_q;  // the rest of a bad message
  logic made_q;  // there is a piece, though its step may have a fault
  logic only_trailer_q;  // of the message before, which is good whatever the step was
  logic goes_alone;

  wire halted = faults_q != '0;
  wire takes_step = valid_1 && !dropping_q && !goes_alone;
  wire spoils = TRAILERS || whole_q;  // the abort needs bytes
  wire last_word = ABORT_WORDS == 1 || !spoils || abort_words_q == ABORT_BITS'(ABORT_WORDS - 1);

  assign go = ready && !halted && !goes_alone;
  assign valid = bad || (made_q && (!halted || only_trailer_q));
  assign rewinds = halted;

  always_ff @(posedge clk) begin
    if (ready) begin
      if (halted) faults_q <= {2'b00, !last_word};
      else faults_q <= takes_step ? faults_1 : '0;
      abort_words_q <= halted ? abort_words_q + 1'b1 : '0;
      bad <= halted;
    end
    if (go) begin
      {ends_q, whole_q} <= {ends_1, whole_1};
      if (valid_1 && ends_1) dropping_q <= 1'b0;
    end
    if (halted) dropping_q <= !ends_q;
    error <= ready && bad && last ? code_2 : hgum_pkg::E_OK;
    if (!rst_n) {bad, faults_q, dropping_q, error} <= '0;
  end

  // ---- What the wire adds ----

  logic [2:0] lead_bytes;
  logic displaces, ends_message, leaves_lead, has_header;
  logic [COUNT_BITS-1:0] header;
  logic [SIZE_BITS-1:0] step_bytes;

  generate
    if (TRAILERS) begin : g_trailers
      hgum_ser_trailer #(
          .BYTES(BYTES),
          .TRAILER_BYTES(TRAILER_BYTES),
          .APPENDS(APPENDS)
      ) trailers (
          .*
      );
    end else begin : g_no_trailers
      assign {trailer, lead_bytes, displaces, goes_alone, ends_message, append_bytes, leaves_lead} = '0;
      wire unused = &{1'b0, room_0, yields_0, slack_1, trailer_bytes_1, trailer_1};
    end

    if (FRAMES) begin : g_headers
      hgum_ser_header #(
          .BYTES(BYTES),
          .WORD_BYTES(WORD_BYTES),
          .GRAIN(GRAIN),
          .BUFFER_DEPTH(BUFFER_DEPTH)
      ) headers (
          .*
      );
    end else begin : g_no_headers
      assign {has_header, header, step_bytes} = {1'b0, COUNT_BITS'(0), bytes_1};
      wire unused = &{1'b0, ends_list_1, opens_1, fills_1, elements_1, depth_1};
    end
  endgenerate

  // ---- The piece ----

  logic [SIZE_BITS-1:0] all_bytes;
  logic [ID_BITS-1:0] id_q;  // of the step before

  // With no trailer to go by itself, there is no piece unless there is a step.
  wire has_step = takes_step || !TRAILERS;
  wire [8*BYTES-1:0] step_data = pads_1 || zeros_1 ? '0 : data_1;
  wire [COUNT_BITS-1:0] abort_ones = {{COUNT_BITS - 8{halted && spoils}}, {8{halted}}};  // the packer may send one unasked
  wire [TRAILER_BYTES-1:0] led = ~({TRAILER_BYTES{1'b1}} >> lead_bytes);

  // A header takes the place of the lowest bytes, and a lead that of the top ones.
  localparam int LEAD_AT = 8 * (BYTES - TRAILER_BYTES);
  localparam [8*BYTES-1:0] ALL = {8 * BYTES{1'b1}};

  wire [COUNT_BITS-1:0] lowest = has_header ? header : step_data[COUNT_BITS-1:0];
  wire [8*TRAILER_BYTES-1:0] top;
  wire [8*BYTES-1:0] with_header = step_data & ~(ALL >> 8 * BYTES - COUNT_BITS) | (8 * BYTES)'(lowest);
  wire [8*BYTES-1:0] with_lead = step_data & ~(ALL << LEAD_AT) | (8 * BYTES)'(top) << LEAD_AT;
  wire [8*BYTES-1:0] content = TRAILERS ? with_lead : with_header;

  genvar i;
  generate
    for (i = 0; i < TRAILER_BYTES; i = i + 1) begin : g_lead
      assign top[8*i+:8] = led[i] ? trailer[8*i+:8] : step_data[LEAD_AT+8*i+:8];
    end
  endgenerate

  hgum_add #(
      .BITS(SIZE_BITS)
  ) add (
      .a  (has_step ? step_bytes : '0),
      .b  (displaces ? '0 : SIZE_BITS'(lead_bytes)),
      .sum(all_bytes)
  );

  always_ff @(posedge clk) begin
    if (go) id_q <= id_1;
    if (ready) begin
      // An OR and no `if`: a flip-flop that can only be cleared would need an inverter for each bit.
      data <= content | (8 * BYTES)'(abort_ones) << ABORT_AT;
      if (halted) begin
        bytes <= spoils ? SIZE_BITS'(COUNT_BYTES) : '0;
        lead <= TRAILERS ? 3'(COUNT_BYTES) : '0;
        {last, id} <= {last_word, id_q};
        {made_q, only_trailer_q, push, reserves, patches} <= '0;
      end else begin
        {bytes, lead} <= {all_bytes, lead_bytes};
        last <= ends_message || (has_step && wraps_1 && !leaves_lead);
        id <= lead_bytes != '0 ? id_q : id_1;
        {made_q, only_trailer_q} <= {takes_step || lead_bytes != '0, ends_message};
        {push, reserves, patches} <= {pads_1, reserves_1, closes_1};
      end
    end
    if (!rst_n) made_q <= 1'b0;
  end
endmodule

`default_nettype wire
`endif
