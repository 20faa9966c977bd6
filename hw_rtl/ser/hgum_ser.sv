// The serializer: tokens in, packets out. It knows no schema; a generated wrapper gives it a ROM and sizes.
//
// Tokens become steps, and steps become pieces of the wire. Those pass the frame buffer, if there is one, and are
// packed into beats. docs/architecture.md has the picture, and gen/rom/ser_entry.h the meaning of each column.
`ifndef HGUM_SER_SV
`define HGUM_SER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

`ifndef HGUM_PKG_SV
import hgum_pkg::hgum_ser_entry_t;
`endif

module hgum_ser #(
    parameter int VERSION = hgum_pkg::VERSION,  // the wrapper's

    // The wire
    parameter bit FRAMED = 0,    // else suffix
    parameter bit ONE_WIRE = 0,  // prefix, whatever FRAMED is
    parameter bit CODED_ERRORS = 0,  // a token with the error flag holds its code, in place of E_ABORTED

    // The ports, as docs/ports.md and docs/tokens.md describe them
    parameter int BUS_BYTES = 16,
    parameter int TOKEN_BYTES = 16,
    parameter bit FIELD_TOKENS = 0,  // a vector has one element
    parameter int TAG_BITS = 4,
    parameter int ID_BITS = 1,
    parameter int BUFFER_DEPTH = 256,  // of the frame buffer, in tokens

    // What the message has
    parameter bit LISTS = 1,
    parameter bit GATHERS = 1,       // a List of fixed-size elements
    parameter bit MAY_BE_EMPTY = 0,  // a value with no bytes, which is refused
    parameter int GRAIN = 1,         // a power of two that divides every piece's bytes
    parameter [31:0] TAIL_WORDS = 1,     // of 4 bytes, that cover its fixed-size tail and a count; 0 if it has no count
    parameter [31:0] SURPLUS_WORDS = 1,  // that are more than any padding at its end

    // On suffix: see hgum_ser_trailer
    parameter int TRAILER_BYTES = hgum_pkg::COUNT_BYTES,
    parameter bit APPENDS = 0,

    // The sizes of the walk. In a list, the first item is in the lowest bits.
    parameter int ADDR_BITS = 4,  // of the ROM
    parameter int LEVELS = 1,  // of the stack
    parameter [8*LEVELS-1:0] LEVEL_BITS = 8'(hgum_pkg::COUNT_BITS),  // of each level's counter
    parameter int VECTOR_BITS = hgum_pkg::COUNT_BITS,  // of the counter of elements in vector tokens
    parameter int BOUND_BITS = 0,  // that hold every "max"
    parameter int SIZE_SLOTS = 1,  // the items of SIZES
    parameter [16*SIZE_SLOTS-1:0] SIZES = 1,  // of the elements in vector tokens
    parameter int COUNT_SLOTS = 1,   // see `counts`
    parameter int CHOICE_SLOTS = 1,  // see `arms`

    // With ONE_WIRE: see hgum_ser_regions
    parameter int ORIGINS = 1,
    parameter int ALIGN_BITS = 1,
    parameter int ODDS = 1,  // see hgum_odd_gaps
    parameter [8*ODDS-1:0] ODD_ALIGNS = 0,  // 0 if the schema has none
    parameter int LENGTHS = 1,
    parameter [8*LENGTHS-1:0] LENGTH_BITS = 8'd1,

    parameter int USER_BITS = hgum_pkg::TUSER_COUNT + $clog2(TOKEN_BYTES) + 1
) (
    input wire aclk,
    input wire aresetn,

    input  wire                      s_tok_tvalid,
    output logic                     s_tok_tready,
    input  wire  [8*TOKEN_BYTES-1:0] s_tok_tdata,
    input  wire                      s_tok_tlast,
    input  wire  [     TAG_BITS-1:0] s_tok_tdest,
    input  wire  [    USER_BITS-1:0] s_tok_tuser,
    input  wire  [      ID_BITS-1:0] s_tok_tid,

    output logic                   m_axis_tvalid,
    input  wire                    m_axis_tready,
    output logic [8*BUS_BYTES-1:0] m_axis_tdata,
    output logic [  BUS_BYTES-1:0] m_axis_tkeep,
    output logic                   m_axis_tlast,
    output logic                   m_axis_tuser,
    output logic [    ID_BITS-1:0] m_axis_tid,

    output logic [hgum_pkg::ERROR_BITS-1:0] error,        // for one cycle for each bad message
    output logic [$clog2(BUFFER_DEPTH)-1:0] buffer_fill,  // in tokens

    // The wrapper reads s_tok_tdata in each way that the schema has a number, and an entry names its own by a slot.
    // A count or length: {it is refused, elements follow, its value}
    input wire [(hgum_pkg::COUNT_BITS+2)*COUNT_SLOTS-1:0] counts,
    // A selector: {it is refused, its variant has entries, their place in its table or else the selector}
    input wire [(hgum_pkg::SELECTOR_BITS+2)*CHOICE_SLOTS-1:0] arms,

    output logic                 rom_read,  // at this edge, `rom_entry` and `rom_addr` go to `rom_next`
    output logic [ADDR_BITS-1:0] rom_next,
    output logic [ADDR_BITS-1:0] rom_addr,
    input  wire  hgum_ser_entry_t rom_entry
);
  localparam int BYTES = TOKEN_BYTES;
  localparam int SIZE_BITS = $clog2(BYTES) + 1;
  localparam int WORD_BYTES = BUS_BYTES > BYTES ? BUS_BYTES : BYTES;
  localparam bit SUFFIX = !FRAMED && !ONE_WIRE;
  localparam bit TRAILERS = SUFFIX && TAIL_WORDS != 0;
  localparam bit APPENDER = TRAILERS && APPENDS;
  localparam bit FRAMES = FRAMED && LISTS;
  localparam int DEPTH = FRAMES && GATHERS ? BUFFER_DEPTH : 0;

  generate
    if (VERSION != hgum_pkg::VERSION) begin : g_mismatch
      hgum_wrapper_and_cores_are_from_different_versions_run_hgum_gen_again mismatch ();
    end
  endgenerate

  wire clk = aclk, rst_n = aresetn;

  // ---- Steps ----

  logic go, yields_0, valid_1, wraps_1, ends_1, zeros_1, whole_1;
  logic ends_list_1, reserves_1, opens_1, closes_1, fills_1, pads_1;
  logic [8*BYTES-1:0] data_1;
  logic [SIZE_BITS-1:0] bytes_1, elements_1;
  logic [ID_BITS-1:0] id_1;
  logic [2:0] room_0, trailer_bytes_1, faults_1;
  logic [1:0] slack_1;
  logic [hgum_pkg::COUNT_BITS+hgum_pkg::SELECTOR_BITS-1:0] trailer_1;
  logic [hgum_pkg::FRAME_LEVEL_BITS-1:0] depth_1;
  logic [hgum_pkg::ERROR_BITS-1:0] code_2;

  hgum_ser_steps #(
      .SUFFIX(SUFFIX),
      .FRAMES(FRAMES),
      .ONE_WIRE(ONE_WIRE),
      .MAY_BE_EMPTY(MAY_BE_EMPTY),
      .CODED_ERRORS(CODED_ERRORS),
      .BYTES(BYTES),
      .MAX_LANES(FIELD_TOKENS ? 1 : BYTES),
      .PAD_STEPS(WORD_BYTES / BYTES),
      .ID_BITS(ID_BITS),
      .BUFFER_DEPTH(DEPTH),
      .ADDR_BITS(ADDR_BITS),
      .LEVELS(LEVELS),
      .LEVEL_BITS(LEVEL_BITS),
      .VECTOR_BITS(VECTOR_BITS),
      .SIZE_SLOTS(SIZE_SLOTS),
      .SIZES(SIZES),
      .COUNT_SLOTS(COUNT_SLOTS),
      .CHOICE_SLOTS(CHOICE_SLOTS),
      .BOUND_BITS(BOUND_BITS),
      .ORIGINS(ORIGINS),
      .ALIGN_BITS(ALIGN_BITS),
      .ODDS(ODDS),
      .ODD_ALIGNS(ODD_ALIGNS),
      .LENGTHS(LENGTHS),
      .LENGTH_BITS(LENGTH_BITS)
  ) steps (
      .*,
      .entry(rom_entry)
  );

  // ---- Pieces ----

  logic valid, ready, last, bad, push, reserves, patches, rewinds;
  logic [8*BYTES-1:0] data;
  logic [SIZE_BITS-1:0] bytes;
  logic [2:0] lead, append_bytes;
  logic [8*TRAILER_BYTES-1:0] trailer;
  logic [ID_BITS-1:0] id;

  hgum_ser_piece #(
      .TRAILERS(TRAILERS),
      .FRAMES(FRAMES),
      .BYTES(BYTES),
      .TRAILER_BYTES(TRAILER_BYTES),
      .APPENDS(APPENDER),
      .WORD_BYTES(WORD_BYTES),
      .GRAIN(GRAIN),
      .ID_BITS(ID_BITS),
      .BUFFER_DEPTH(DEPTH),
      .ABORT_WORDS(TRAILERS ? TAIL_WORDS : SURPLUS_WORDS)
  ) piece (
      .*
  );

  localparam int PIECE_BITS = 8 * BYTES + SIZE_BITS + 3 + ID_BITS;

  logic in_valid, in_ready, in_last, in_bad, in_push;
  logic [8*BYTES-1:0] in_data;
  logic [SIZE_BITS-1:0] in_bytes;
  logic [ID_BITS-1:0] in_id;
  logic [PIECE_BITS-1:0] due;
  wire [PIECE_BITS-1:0] made = {id, data, bytes, last, bad, push};
  assign {in_id, in_data, in_bytes, in_last, in_bad, in_push} = due;

  generate
    if (DEPTH > 0) begin : g_buffer
      hgum_frame_buffer #(
          .WIDTH(PIECE_BITS),
          .DEPTH(DEPTH)
      ) buffer (
          .clk,
          .rst_n,
          .in_valid(valid),
          .in_ready(ready),
          .in_data(made),
          .reserves,
          .patches,
          .rewinds,
          .out_valid(in_valid),
          .out_ready(in_ready),
          .out_data(due),
          .fill(buffer_fill)
      );
    end else begin : g_direct
      assign {in_valid, ready, due} = {valid, in_ready, made};
      assign buffer_fill = '0;
    end
  endgenerate

  // ---- Words ----

  // What goes through the packer beside a piece. A word has that of its last piece.
  localparam int PLACE_BITS = TRAILER_BYTES > 2 ? $clog2(TRAILER_BYTES) : 1;
  localparam int NOTE_BITS = ID_BITS + (APPENDER ? 3 + 8 * TRAILER_BYTES + PLACE_BITS : 0);

  logic word_valid, word_ready, word_last, word_bad;
  logic [8*BYTES-1:0] word_data;
  logic [BYTES-1:0] word_keep;
  logic [NOTE_BITS-1:0] in_note, word_note;

  hgum_ser_pack #(
      .BYTES(BYTES),
      .GRAIN(GRAIN),
      .NOTE_BITS(NOTE_BITS)
  ) pack (
      .*,
      .in_lead(lead),  // only framed has a buffer, and only suffix a lead
      .out_valid(word_valid),
      .out_ready(word_ready),
      .out_data(word_data),
      .out_keep(word_keep),
      .out_last(word_last),
      .out_bad(word_bad),
      .out_note(word_note)
  );

  logic out_valid, out_ready, out_last, out_bad;
  logic [8*BYTES-1:0] out_data;
  logic [BYTES-1:0] out_keep;
  logic [ID_BITS-1:0] out_id;

  generate
    if (APPENDER) begin : g_append
      logic [PLACE_BITS-1:0] length_q, length, whole_length;  // of the packet before and after this piece

      hgum_add #(.BITS(PLACE_BITS)) add_piece (.a(length_q), .b(bytes[PLACE_BITS-1:0]), .sum(length));
      hgum_add #(.BITS(PLACE_BITS)) add_trailer (.a(length), .b(append_bytes[PLACE_BITS-1:0]), .sum(whole_length));

      always_ff @(posedge clk) begin
        if (valid && ready) length_q <= last ? '0 : length;
        if (!rst_n) length_q <= '0;
      end

      assign in_note = {whole_length, trailer, append_bytes, in_id};

      hgum_ser_append #(
          .BYTES(BYTES),
          .TRAILER_BYTES(TRAILER_BYTES),
          .PLACE_BITS(PLACE_BITS),
          .NOTE_BITS(1 + ID_BITS)
      ) append (
          .*,
          .in_valid(word_valid),
          .in_ready(word_ready),
          .in_data(word_data),
          .in_keep(word_keep),
          .in_last(word_last),
          .in_note({word_bad, word_note[0+:ID_BITS]}),
          .in_trailer_bytes(word_note[ID_BITS+:3]),
          .in_trailer(word_note[ID_BITS+3+:8*TRAILER_BYTES]),
          .in_length(word_note[NOTE_BITS-1-:PLACE_BITS]),
          .out_note({out_bad, out_id})
      );
    end else begin : g_no_append
      assign {in_note, word_ready} = {in_id, out_ready};
      assign {out_valid, out_data, out_keep} = {word_valid, word_data, word_keep};
      assign {out_last, out_bad, out_id} = {word_last, word_bad, word_note};
    end
  endgenerate

  // ---- Beats ----

  generate
    if (BUS_BYTES > BYTES) begin : g_widen
      hgum_widen #(
          .BYTES(BYTES),
          .BUS_BYTES(BUS_BYTES),
          .NOTE_BITS(1 + ID_BITS)
      ) widen (
          .clk,
          .rst_n,
          .in_valid(out_valid),
          .in_ready(out_ready),
          .in_data(out_data),
          .in_keep(out_keep),
          .in_last(out_last),
          .in_note({out_bad, out_id}),
          .out_valid(m_axis_tvalid),
          .out_ready(m_axis_tready),
          .out_data(m_axis_tdata),
          .out_keep(m_axis_tkeep),
          .out_last(m_axis_tlast),
          .out_note({m_axis_tuser, m_axis_tid})
      );
    end else begin : g_narrow
      assign {m_axis_tvalid, m_axis_tid} = {out_valid, out_id};

      hgum_narrow #(
          .BYTES(BYTES),
          .BUS_BYTES(BUS_BYTES)
      ) narrow (
          .clk,
          .rst_n,
          .valid(out_valid),
          .in_ready(out_ready),
          .in_data(out_data),
          .in_keep(out_keep),
          .in_last(out_last),
          .in_bad(out_bad),
          .out_ready(m_axis_tready),
          .out_data(m_axis_tdata),
          .out_keep(m_axis_tkeep),
          .out_last(m_axis_tlast),
          .out_bad(m_axis_tuser)
      );
    end
  endgenerate

  wire unused = &{1'b0, s_tok_tdest, reserves, patches, rewinds, append_bytes, trailer};
endmodule

`default_nettype wire
`endif
