// The link's transmitter: takes a serializer's messages, and sends them as packets of whole words, each at most
// PACKET_BYTES long. s_axis_tid is a message's destination. On every beat of a packet, m_axis_tuser is the
// packet's size in bytes, and m_axis_tid and m_axis_tdest are its source and destination.
`ifndef HGUM_LINK_TX_SV
`define HGUM_LINK_TX_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_link_tx #(
    parameter int BUS_BYTES = 16,
    parameter logic [31:0] FINGERPRINT = '0,  // of the schema
    parameter int PACKET_BYTES = 8192,  // of the largest, with its header and seal
    parameter int FLUSH_CYCLES = 64,  // see hgum_link_cut
    parameter int ADDRESS = 0,  // this end's
    parameter int PEER_BITS = 8  // destinations differ in this many low bits
) (
    input wire aclk,
    input wire aresetn,

    // Messages
    input  wire                    s_axis_tvalid,
    output logic                   s_axis_tready,
    input  wire  [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire  [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,
    input  wire                    s_axis_tuser,
    input  wire  [            7:0] s_axis_tid,

    // Packets
    output logic                   m_axis_tvalid,
    input  wire                    m_axis_tready,
    output logic [8*BUS_BYTES-1:0] m_axis_tdata,
    output logic [  BUS_BYTES-1:0] m_axis_tkeep,
    output logic                   m_axis_tlast,
    output logic [           15:0] m_axis_tuser,
    output logic [            7:0] m_axis_tid,
    output logic [            7:0] m_axis_tdest,

    output logic [hgum_pkg::ERROR_BITS-1:0] error  // for a cycle: a partial beat came inside a message
);
  localparam int BITS = 8 * BUS_BYTES;
  localparam int HEADER_WORDS = (hgum_link_pkg::HEADER_BYTES + BUS_BYTES - 1) / BUS_BYTES;
  localparam int SEAL_WORDS = (hgum_link_pkg::SEAL_BYTES + BUS_BYTES - 1) / BUS_BYTES;
  localparam int MAX_WORDS = PACKET_BYTES / BUS_BYTES - HEADER_WORDS - SEAL_WORDS;
  localparam logic [15:0] WORD = 16'(BUS_BYTES);

  // Each names a module that does not exist, so that every tool stops here.
  generate
    if (MAX_WORDS < 1 || PACKET_BYTES > 65535) begin : bad_packet_bytes
      PACKET_BYTES_must_hold_a_header_a_word_and_a_seal_and_be_under_65536 stop ();
    end
    if (FLUSH_CYCLES < 1 || ADDRESS < 0 || ADDRESS > 255) begin : bad_parameter
      FLUSH_CYCLES_must_be_positive_and_ADDRESS_from_0_to_255 stop ();
    end
  endgenerate

  logic body_valid, word_valid, numbers_ready, advance, partial_beat;
  logic [15:0] body_length;
  logic [2:0] body_marks;
  logic [7:0] body_peer;
  logic [BITS-1:0] word_data;

  typedef enum logic [1:0] {
    HEADER,
    BODY,
    SEAL
  } phase_t;

  phase_t phase_q;
  logic [3:0] part_q;  // the word of the header or seal
  logic next_q;  // a header is ready
  logic counting_q;  // one has just gone, and its number is being counted

  wire body_ready = numbers_ready && !next_q && !counting_q;

  hgum_link_cut #(
      .BUS_BYTES(BUS_BYTES),
      .MAX_WORDS(MAX_WORDS),
      .FLUSH_CYCLES(FLUSH_CYCLES)
  ) cut (
      .clk(aclk),
      .rst_n(aresetn),
      .in_valid(s_axis_tvalid),
      .in_ready(s_axis_tready),
      .in_data(s_axis_tdata),
      .in_keep(s_axis_tkeep),
      .in_last(s_axis_tlast),
      .in_bad(s_axis_tuser),
      .in_peer(s_axis_tid),
      .body_valid,
      .body_ready,
      .body_length,
      .body_marks,
      .body_peer,
      .word_valid,
      .word_ready(advance && phase_q == BODY),
      .word_data,
      .partial_beat
  );

  assign error = partial_beat ? hgum_pkg::E_PARTIAL_BEAT : '0;

  // ---- The next header ----

  logic [23:0] noise, session_q, number, sent_number_q;
  logic started_q;  // the session is chosen

  // The session is the noise's value when the first packet is ready.
  hgum_link_noise #(
      .BUS_BYTES(BUS_BYTES)
  ) session (
      .clk (aclk),
      .stir(s_axis_tvalid && !started_q),
      .data(s_axis_tdata),
      .keep(s_axis_tkeep),
      .noise
  );

  logic [15:0] length_q;
  logic [2:0] marks_q;
  logic [7:0] peer_q;

  wire header_ends = advance && next_q && phase_q == HEADER && part_q == 4'(HEADER_WORDS - 1);

  hgum_link_table #(
      .WIDTH(24),
      .PEER_BITS(PEER_BITS)
  ) numbers (
      .clk(aclk),
      .rst_n(aresetn),
      .ready(numbers_ready),
      .write(counting_q),
      .write_peer(peer_q[PEER_BITS-1:0]),
      .write_data(sent_number_q + 1'b1),
      .read(!next_q),
      .read_peer(body_peer[PEER_BITS-1:0]),
      .read_data(number)
  );

  always_ff @(posedge aclk) begin
    if (!started_q && !next_q) session_q <= noise;
    if (!next_q) {length_q, marks_q, peer_q} <= {body_length, body_marks, body_peer};
    next_q <= next_q ? !header_ends : body_valid && body_ready;
    counting_q <= header_ends;
    sent_number_q <= number;
    started_q <= started_q || next_q;
    if (!aresetn) {next_q, counting_q, started_q} <= '0;
  end

  wire [7:0] flags = {1'b0, 3'($clog2(BUS_BYTES)), 1'b0, marks_q};
  wire [63:0] identity = {number, peer_q, session_q, 8'(ADDRESS)};
  wire [127:0] header = {identity, FINGERPRINT, length_q, flags, hgum_link_pkg::HEADER_MAGIC};
  wire sealed = BUS_BYTES != hgum_link_pkg::UNSEALED_BUS_BYTES || marks_q[hgum_link_pkg::LAST] ||
      length_q < hgum_link_pkg::UNSEALED_LENGTH;
  wire [15:0] last_byte = length_q == '0 ? '0 : length_q - 1'b1;
  wire [15:0] other_words = 16'(HEADER_WORDS + 1) + (sealed ? 16'(SEAL_WORDS) : '0);

  // ---- The packet's words ----

  logic [15:0] left_q;  // the body's bytes after this word's first
  logic [31:0] seal_q;
  logic sealed_q;  // the packet has one

  logic out_valid_q, out_last_q;
  logic [BITS-1:0] out_data_q;
  logic [15:0] out_size_q;
  logic [7:0] out_peer_q;

  wire [HEADER_WORDS*BITS-1:0] header_words = (HEADER_WORDS * BITS)'(header);
  wire [SEAL_WORDS*BITS-1:0] seal_words = (SEAL_WORDS * BITS)'(seal_q);
  wire body_ends = left_q < WORD;
  wire seal_ends = part_q == 4'(SEAL_WORDS - 1);

  always_ff @(posedge aclk) begin
    if (advance) begin
      case (phase_q)
        HEADER: begin
          out_valid_q <= next_q;
          out_data_q <= header_words[BITS*(32'(part_q)%HEADER_WORDS)+:BITS];
          out_last_q <= 1'b0;
          out_size_q <= (last_byte & ~(WORD - 1'b1)) + other_words * WORD;
          out_peer_q <= peer_q;
          left_q <= last_byte;
          seal_q <= identity[63:32] ^ identity[31:0] ^ 32'(hgum_link_pkg::SEAL_MAGIC);
          sealed_q <= sealed;
          part_q <= header_ends ? '0 : part_q + 4'(next_q);
          if (header_ends) phase_q <= BODY;
        end
        BODY: begin
          out_valid_q <= word_valid;
          out_data_q  <= word_data;
          out_last_q  <= body_ends && !sealed_q;
          if (word_valid) left_q <= left_q - WORD;
          if (word_valid && body_ends && sealed_q) phase_q <= SEAL;
          if (word_valid && body_ends && !sealed_q) phase_q <= HEADER;
        end
        default: begin  // SEAL
          out_valid_q <= 1'b1;
          out_data_q <= seal_words[BITS*(32'(part_q)%SEAL_WORDS)+:BITS];
          out_last_q <= seal_ends;
          part_q <= seal_ends ? '0 : part_q + 1'b1;
          if (seal_ends) phase_q <= HEADER;
        end
      endcase
    end
    if (!aresetn) begin
      phase_q <= HEADER;
      part_q <= '0;
      out_valid_q <= 1'b0;
    end
  end

  assign m_axis_tkeep = '1;
  assign m_axis_tid   = 8'(ADDRESS);

  hgum_skid #(
      .WIDTH(BITS + 1 + 16 + 8)
  ) skid (
      .clk(aclk),
      .rst_n(aresetn),
      .in_valid(out_valid_q),
      .in_ready(advance),
      .in_data({out_data_q, out_last_q, out_size_q, out_peer_q}),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_data({m_axis_tdata, m_axis_tlast, m_axis_tuser, m_axis_tdest})
  );
endmodule

`default_nettype wire
`endif
