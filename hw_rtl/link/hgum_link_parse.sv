// The receiver's front: finds the packets in a link's beats, and says what each beat is. It knows nothing of
// messages. After a fault it waits for tlast, or without HAS_TLAST for a header of its own schema.
// Everything moves on `advance`, and an event comes two steps after its beat.
`ifndef HGUM_LINK_PARSE_SV
`define HGUM_LINK_PARSE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_link_parse #(
    parameter int BUS_BYTES = 16,
    parameter logic [31:0] FINGERPRINT = '0,  // of the schema
    parameter bit HAS_TLAST = 1'b1  // tlast comes only at a packet's end
) (
    input wire clk,
    input wire rst_n,
    input wire advance,

    // The link's beats
    input wire                   in_valid,
    input wire [8*BUS_BYTES-1:0] in_data,
    input wire [  BUS_BYTES-1:0] in_keep,
    input wire                   in_last,

    // If the input ends a header: its destination, the low byte of its session, and its source.
    output logic [23:0] in_sender,

    output logic        is_header,  // a header has ended
    output logic        foreign,    // of another schema
    output logic [ 2:0] marks,      // bits FIRST, LAST and ABORT of hgum_link_pkg
    output logic [63:0] identity,   // sequence, destination, session, source

    output logic                       is_body,    // the beat is of a body
    output logic                       body_ends,  // and its last
    output logic [$clog2(BUS_BYTES):0] count,      // its bytes
    output logic [    8*BUS_BYTES-1:0] data,

    output logic                            is_seal,  // a good seal has ended
    output logic [hgum_pkg::ERROR_BITS-1:0] fault     // 0 for none
);
  localparam int BITS = 8 * BUS_BYTES;
  localparam int LANE_BITS = $clog2(BUS_BYTES);
  localparam int HEADER_WORDS = (hgum_link_pkg::HEADER_BYTES + BUS_BYTES - 1) / BUS_BYTES;
  localparam int SEAL_WORDS = (hgum_link_pkg::SEAL_BYTES + BUS_BYTES - 1) / BUS_BYTES;
  localparam int WINDOW_BITS = HEADER_WORDS * BITS;
  localparam logic [15:0] WORD = 16'(BUS_BYTES);

  // ---- The latest words, and whether they could be a header ----

  logic valid_q, last_q, full_q, header_ok_q, word_ok_q, schema_ok_q;
  logic [WINDOW_BITS-1:0] window_q;

  wire [WINDOW_BITS-1:0] window_d = WINDOW_BITS'({in_data, window_q} >> BITS);
  wire [7:1] flags_d = window_d[15:9];  // docs/link-format.md gives the header's bytes
  wire [15:0] length_d = window_d[31:16];
  wire whole_words_d = length_d != '0 && (length_d & (WORD - 1'b1)) == '0;

  always_ff @(posedge clk) begin
    if (advance) valid_q <= in_valid;
    if (advance && in_valid) begin
      window_q <= window_d;
      last_q <= in_last && HAS_TLAST;
      full_q <= &in_keep;
      header_ok_q <= window_d[7:0] == hgum_link_pkg::HEADER_MAGIC && !flags_d[7] && !flags_d[3] &&
          (flags_d[hgum_link_pkg::LAST] || (whole_words_d && !flags_d[hgum_link_pkg::ABORT]));
      word_ok_q <= flags_d[6:4] == 3'(LANE_BITS);
      schema_ok_q <= window_d[63:32] == FINGERPRINT;
    end
    if (!rst_n) valid_q <= 1'b0;
    // A search must not find a header in what came before the reset.
    if (!rst_n && HEADER_WORDS > 1) window_q <= '0;
  end

  wire [15:0] length = window_q[31:16];
  assign in_sender = {window_d[103:96], window_d[79:64]};

  // ---- The beat's place in its packet ----

  typedef enum logic [1:0] {
    HEADER,
    BODY,
    SEAL,
    LOST  // after a fault
  } phase_t;

  phase_t phase_q;
  logic [3:0] part_q;  // the word of the header or seal
  logic [15:0] left_q;  // the body's bytes, with this word's
  logic [31:0] seal_q;  // that is due
  logic sealed_q;  // the packet has one
  logic final_q;  // this word is the body's last
  logic foreign_q;  // the packet is of another schema

  wire header_due = phase_q == HEADER && part_q == 4'(HEADER_WORDS - 1);
  wire seal_due = phase_q == SEAL && part_q == 4'(SEAL_WORDS - 1);
  wire packet_ends = seal_due || (phase_q == BODY && final_q && !sealed_q);
  wire readable = header_ok_q && word_ok_q;
  // A header that lost a word looks foreign too, and may claim 64 KiB. So its packet is searched as it passes.
  wire searching = phase_q == LOST || (phase_q != HEADER && foreign_q);
  wire found = !HAS_TLAST && searching && readable && schema_ok_q && full_q;

  wire bad_header = header_due && !readable;
  wire bad_seal = seal_due && !found && window_q[WINDOW_BITS-SEAL_WORDS*BITS+:32] != seal_q;
  wire cut_short = phase_q != LOST && (!full_q || (last_q && !packet_ends));
  wire faulty = bad_header || bad_seal || cut_short;

  always_ff @(posedge clk) begin
    if (advance && valid_q) begin
      part_q <= '0;
      if (phase_q == HEADER || found) begin
        foreign_q <= !schema_ok_q;
        left_q <= length;
        final_q <= length <= WORD;
        seal_q <= window_q[127:96] ^ window_q[95:64] ^ 32'(hgum_link_pkg::SEAL_MAGIC);
        sealed_q <= BUS_BYTES != hgum_link_pkg::UNSEALED_BUS_BYTES || window_q[8+hgum_link_pkg::LAST] ||
            length < hgum_link_pkg::UNSEALED_LENGTH;
      end else begin
        left_q  <= left_q - WORD;
        final_q <= left_q <= 2 * WORD;
      end

      if (last_q) phase_q <= HEADER;
      else if (faulty) phase_q <= LOST;
      else if (header_due || found) phase_q <= BODY;
      else if (packet_ends) phase_q <= HEADER;
      else if (phase_q == BODY && final_q) phase_q <= SEAL;
      else if (phase_q == HEADER || phase_q == SEAL) part_q <= part_q + 1'b1;
    end

    if (advance) begin
      is_header <= valid_q && (header_due || found) && !faulty;
      is_body <= valid_q && phase_q == BODY && !faulty && !found;
      is_seal <= valid_q && seal_due && !faulty && !found;
      fault <= '0;
      if (valid_q && (bad_seal || cut_short)) fault <= hgum_pkg::E_LINK_LENGTH;
      if (valid_q && bad_header && full_q)
        fault <= header_ok_q ? hgum_pkg::E_LINK_WORD : hgum_pkg::E_LINK_HEADER;

      foreign <= !schema_ok_q;
      marks <= window_q[10:8];
      identity <= window_q[127:64];
      body_ends <= final_q;
      count <= final_q ? left_q[LANE_BITS:0] : WORD[LANE_BITS:0];
      data <= window_q[WINDOW_BITS-BITS+:BITS];
    end

    if (!rst_n) begin
      phase_q <= HEADER;
      part_q <= '0;
      {is_header, is_body, is_seal, fault} <= '0;
    end
  end
endmodule

`default_nettype wire
`endif
