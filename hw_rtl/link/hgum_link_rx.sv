// The link's receiver: turns packets back into messages for a deserializer. m_axis_tid is a message's
// {destination, source}. Bodies pass as they come, so a message that cannot be finished ends with an empty beat
// that has tuser set. `error` gives a code for one cycle. hgum_packet_reader.c follows the same rules.
// Tie s_axis_tkeep high if the link has none. With HAS_TLAST, tlast may come only at a packet's end.
`ifndef HGUM_LINK_RX_SV
`define HGUM_LINK_RX_SV
`default_nettype none

module hgum_link_rx #(
    parameter int BUS_BYTES = 16,
    parameter logic [31:0] FINGERPRINT = '0,
    parameter bit HAS_TLAST = 1'b1
) (
    input wire aclk,
    input wire aresetn,

    input  wire                    s_axis_tvalid,
    output logic                   s_axis_tready,
    input  wire  [8*BUS_BYTES-1:0] s_axis_tdata,
    input  wire  [  BUS_BYTES-1:0] s_axis_tkeep,
    input  wire                    s_axis_tlast,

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
  // On a narrow bus a lost word can damage the sequence number alone, which would make all later packets look
  // stale. There a packet enters the history only at its seal; the next header is slow enough to see it.
  localparam bit NOTES_AT_SEAL = BUS_BYTES <= 4;

  logic advance, history_ready;
  assign s_axis_tready = advance && history_ready;

  logic is_header, foreign, is_body, body_ends, is_seal;
  logic [7:0] next_peer;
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
      .next_peer,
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
  logic heard_q, behind_q, number_zero_q;
  logic [6:0] same_bytes_q;  // a block RAM's output leaves time to compare only a byte

  logic past_heard;
  logic [63:8] past;  // as in `identity`, with the number that comes next
  wire [23:0] number = identity[63:40];
  wire [23:0] ahead = number - past[63:40];

  always_ff @(posedge aclk) begin
    if (advance) begin
      header_q <= is_header && !foreign;
      foreign_q <= is_header && foreign;
      {body_q, body_ends_q, seal_q, fault_q} <= {is_body, body_ends, is_seal, fault};
      {marks_q, count_q, data_q} <= {marks, count, data};
      if (is_header || !NOTES_AT_SEAL) begin
        {destination_q, session_q, source_q} <= identity[39:0];
        next_number_q <= number + 1'b1;
      end
      heard_q <= past_heard;
      for (int i = 0; i < 7; i++) same_bytes_q[i] <= past[8+8*i+:8] == identity[8+8*i+:8];
      behind_q <= ahead >= 24'h800000;
      number_zero_q <= number == '0;
    end
    if (!aresetn) {header_q, foreign_q, body_q, seal_q, fault_q} <= '0;
  end

  wire heard = heard_q && same_bytes_q[3];
  wire same_session = &same_bytes_q[2:0];
  wire expected = &same_bytes_q[6:4];
  wire stale = heard && same_session && behind_q;
  wire in_turn = heard && same_session && expected;
  wire after_gap = heard && (same_session ? !expected : !number_zero_q);
  wire fresh = header_q && !stale;

  logic was_fresh_q;
  always_ff @(posedge aclk) if (advance && (header_q || foreign_q)) was_fresh_q <= fresh;

  // Headers are three beats apart, so a read sees the write before it. Only a fault brings them closer.
  hgum_link_table #(
      .WIDTH(1 + 8 + 24 + 24)
  ) history (
      .clk(aclk),
      .rst_n(aresetn),
      .ready(history_ready),
      .write(advance && (NOTES_AT_SEAL ? seal_q && was_fresh_q : fresh && fault == '0)),
      .write_peer(source_q ^ destination_q),
      .write_data({1'b1, next_number_q, destination_q, session_q}),
      .read(advance),
      .read_peer(next_peer),
      .read_data({past_heard, past})
  );

  // ---- The open message ----

  logic open_q, taking_q, last_packet_q, aborted_q;
  logic [15:0] id_q;

  logic out_valid_q, out_last_q, out_bad_q;
  logic [COUNT_BITS-1:0] out_count_q;
  logic [BITS-1:0] out_data_q;
  logic [15:0] out_id_q;

  wire first = marks_q[0];
  wire same_sender = open_q && id_q == {destination_q, source_q};
  wire starts = fresh && first;
  wire continues = fresh && !first && same_sender && in_turn;
  wire breaks = open_q && (fault_q != '0 || (fresh && (first || (same_sender && !in_turn))));
  wire finishes = seal_q && taking_q && last_packet_q;
  wire out_of_order = header_q && (first ? after_gap || same_sender : !in_turn);

  always_ff @(posedge aclk) begin
    error <= '0;
    if (advance) begin
      open_q <= starts || (open_q && !breaks && !finishes);
      if (starts) id_q <= {destination_q, source_q};
      if (header_q || foreign_q) {taking_q, aborted_q, last_packet_q} <= {starts || continues, marks_q[2:1]};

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
