// The link's receiver: turns packets back into messages for a deserializer. m_axis_tid is a message's
// {destination, source}. Bodies pass as they come, so a message that cannot be finished ends with an empty beat
// that has tuser set. `error` gives a code for one cycle. hgum_packet_reader.c follows the same rules.
// Tie s_axis_tkeep high if the link has none.
`ifndef HGUM_LINK_RX_SV
`define HGUM_LINK_RX_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_link_rx #(
    parameter int BUS_BYTES = 16,
    parameter logic [31:0] FINGERPRINT = '0,  // of the schema
    parameter bit HAS_TLAST = 1'b1  // tlast comes only at a packet's end
) (
    input wire aclk,
    input wire aresetn,

    // Packets
    input  wire                    s_axis_tvalid,
    output logic                   s_axis_tready,
    input  wire  [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire  [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,

    // Messages
    output logic                   m_axis_tvalid,
    input  wire                    m_axis_tready,
    output logic [8*BUS_BYTES-1:0] m_axis_tdata,
    output logic [  BUS_BYTES-1:0] m_axis_tkeep,
    output logic                   m_axis_tlast,
    output logic                   m_axis_tuser,
    output logic [           15:0] m_axis_tid,

    output logic [hgum_pkg::ERROR_BITS-1:0] error
);
  localparam int BITS = 8 * BUS_BYTES;
  localparam int COUNT_BITS = $clog2(BUS_BYTES) + 1;
  localparam int ENTRY_BITS = 1 + 8 + 24 + 24;  // heard, destination, session, next sequence number
  // On a narrow bus a lost word can damage the sequence number alone, which would make all later packets look
  // stale. There a packet enters the history only at its seal; the next header is slow enough to see it.
  localparam bit NOTES_AT_SEAL = BUS_BYTES <= 4;

  logic advance;
  logic [1:0] table_ready;
  wire history_ready = &table_ready;
  assign s_axis_tready = advance && history_ready;

  logic is_header, foreign, is_body, body_ends, is_seal;
  logic [23:0] in_sender;
  logic [2:0] marks;
  logic [63:0] identity;
  logic [COUNT_BITS-1:0] count;
  logic [BITS-1:0] data;
  logic [hgum_pkg::ERROR_BITS-1:0] fault;

  hgum_link_parse #(
      .BUS_BYTES  (BUS_BYTES),
      .FINGERPRINT(FINGERPRINT),
      .HAS_TLAST  (HAS_TLAST)
  ) parse (
      .clk(aclk),
      .rst_n(aresetn),
      .advance,
      .in_valid(s_axis_tvalid && history_ready),
      .in_data(s_axis_tdata),
      .in_keep(s_axis_tkeep),
      .in_last(s_axis_tlast),
      .in_sender,
      .is_header,
      .foreign,
      .marks,
      .identity,
      .is_body,
      .body_ends,
      .count,
      .data,
      .is_seal,
      .fault
  );

  // ---- The packet against its sender's history ----

  logic header_q, foreign_q, body_q, body_ends_q, seal_q;
  logic [2:0] marks_q;
  logic [7:0] source_q, destination_q;
  logic [23:0] session_q, next_number_q;
  logic [COUNT_BITS-1:0] count_q;
  logic [BITS-1:0] data_q;
  logic [hgum_pkg::ERROR_BITS-1:0] fault_q;
  logic stale_q;  // the packet is a repeat, or foreign
  logic in_turn_q;  // it is its sender's next
  logic after_gap_q;  // it is not the one that a known sender was due to send

  // The sender's entry
  logic past_heard_q;
  logic [7:0] past_destination_q;
  logic [23:0] past_session_q, past_number_q;

  wire [23:0] number = identity[63:40];
  wire [23:0] ahead = number - past_number_q;
  wire heard = past_heard_q && past_destination_q == identity[39:32];
  wire same_session = past_session_q == identity[31:8];
  wire expected = number == past_number_q;

  always_ff @(posedge aclk) begin
    if (advance) begin
      header_q <= is_header && !foreign;
      foreign_q <= is_header && foreign;
      {body_q, body_ends_q, seal_q, fault_q} <= {is_body, body_ends, is_seal, fault};
      {marks_q, count_q, data_q} <= {marks, count, data};
      if (is_header) begin
        {destination_q, session_q, source_q} <= identity[39:0];
        next_number_q <= number + 1'b1;
        stale_q <= foreign || (heard && same_session && ahead >= 24'h800000);
        in_turn_q <= heard && same_session && expected;
        after_gap_q <= heard && (same_session ? !expected : number != '0 && identity[7:0] != '0);
      end
    end
    if (!aresetn) {header_q, foreign_q, body_q, seal_q, fault_q} <= '0;
  end

  // A sender's table and entry. Address 0 is the default, so any number of senders may have it. They have a table
  // of their own, in which their sessions tell them apart.
  /* verilator lint_off VARHIDDEN */  // a design's top ports may have this name
  function automatic [8:0] peer_of(input [23:0] sender);
    peer_of = sender[7:0] == '0 ? {1'b1, sender[23:16] ^ sender[15:8]} : {1'b0, sender[23:16] ^ sender[7:0]};
  endfunction
  /* verilator lint_on VARHIDDEN */

  // Headers are three beats apart, so an entry may be read as it is written. Only a fault brings them closer,
  // and then nothing is written.
  wire notes = !stale_q && (NOTES_AT_SEAL ? seal_q : header_q && fault == '0);
  wire [8:0] in_peer = peer_of(in_sender);
  wire [ENTRY_BITS-1:0] noted = {1'b1, destination_q, session_q, next_number_q};
  logic [2*ENTRY_BITS-1:0] entries;
  logic [8:0] peer_q;
  logic collided_q, table_q;

  genvar t;
  generate
    for (t = 0; t < 2; t = t + 1) begin : tables
      hgum_link_table #(
          .WIDTH(ENTRY_BITS)
      ) history (
          .clk(aclk),
          .rst_n(aresetn),
          .ready(table_ready[t]),
          .write(advance && notes && peer_q[8] == 1'(t)),
          .write_peer(peer_q[7:0]),
          .write_data(noted),
          .read(advance),
          .read_peer(in_peer[7:0]),
          .read_data(entries[t*ENTRY_BITS+:ENTRY_BITS])
      );
    end
  endgenerate

  wire [ENTRY_BITS-1:0] stored = table_q ? entries[ENTRY_BITS+:ENTRY_BITS] : entries[0+:ENTRY_BITS];

  always_ff @(posedge aclk) begin
    if (advance) begin
      if (is_header) peer_q <= peer_of({identity[39:32], identity[15:0]});
      table_q <= in_peer[8];
      collided_q <= notes && peer_q == in_peer;
      {past_heard_q, past_destination_q, past_session_q, past_number_q} <= collided_q ? noted : stored;
    end
  end

  // ---- The open message ----

  logic open_q;
  logic taking_q;  // this packet's body is a part of it
  logic last_packet_q, aborted_q;  // this packet's marks
  logic [15:0] id_q;
  logic [8:0] open_peer_q;

  logic out_valid_q, out_last_q, out_bad_q;
  logic [COUNT_BITS-1:0] out_count_q;
  logic [BITS-1:0] out_data_q;
  logic [15:0] out_id_q;

  wire fresh = header_q && !stale_q;
  wire first = marks_q[hgum_link_pkg::FIRST];
  wire same_sender = open_q && open_peer_q == peer_q && id_q[15:8] == destination_q;
  wire starts = fresh && first;
  wire continues = fresh && !first && same_sender && in_turn_q;
  // What looks like a repeat breaks its sender's message too. It may come from a twin with the same address and
  // session, whose next packet would be in turn.
  wire breaks = open_q && (fault_q != '0 || starts || (header_q && same_sender && !in_turn_q));
  wire finishes = seal_q && taking_q && last_packet_q;
  wire out_of_order = header_q && (first ? after_gap_q || same_sender : !in_turn_q);

  always_ff @(posedge aclk) begin
    error <= '0;
    if (advance) begin
      open_q <= starts || (open_q && !breaks && !finishes);
      if (starts) {id_q, open_peer_q} <= {destination_q, source_q, peer_q};
      if (header_q || foreign_q) begin
        taking_q <= starts || continues;
        {aborted_q, last_packet_q} <= {marks_q[hgum_link_pkg::ABORT], marks_q[hgum_link_pkg::LAST]};
      end

      // A message's last word waits here for its seal.
      out_valid_q <= breaks || finishes || (body_q && taking_q && !(last_packet_q && body_ends_q));
      out_last_q <= breaks || finishes;
      out_bad_q <= breaks || (finishes && aborted_q);
      out_id_q <= id_q;
      if (body_q) {out_count_q, out_data_q} <= {count_q, data_q};
      if (breaks) out_count_q <= '0;

      error <= fault_q;
      if (foreign_q) error <= hgum_pkg::E_LINK_SCHEMA;
      if (starts && open_q) error <= hgum_pkg::E_LINK_INTERLEAVED;
      if (out_of_order) error <= hgum_pkg::E_LINK_SEQUENCE;
      if (finishes && aborted_q) error <= hgum_pkg::E_ABORTED;
    end
    if (!aresetn) {open_q, out_valid_q, error} <= '0;
  end

  hgum_beat_out #(
      .BUS_BYTES(BUS_BYTES),
      .SIDE_BITS(2 + 16)
  ) out (
      .clk(aclk),
      .rst_n(aresetn),
      .in_valid(out_valid_q),
      .in_ready(advance),
      .in_word(out_data_q),
      .in_count(out_count_q),
      .in_side({out_last_q, out_bad_q, out_id_q}),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_data(m_axis_tdata),
      .out_keep(m_axis_tkeep),
      .out_side({m_axis_tlast, m_axis_tuser, m_axis_tid})
  );
endmodule

`default_nettype wire
`endif
