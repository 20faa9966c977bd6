// On suffix, finds a place for each *trailer*: the count or selector of a container that has ended, which a step
// leaves behind. It goes in one of four ways, and only the last costs a cycle:
//
//   it leads      the next step's piece, from the top lanes, which the packer's rotation brings round to its front
//   it displaces  the same, where that step needs those lanes: as many of its last bytes become the next trailer
//   it is appended to the message's last piece, by hgum_ser_append
//   it goes alone, while the next step waits
`ifndef HGUM_SER_TRAILER_SV
`define HGUM_SER_TRAILER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_ser_trailer #(
    parameter int BYTES = 16,        // of a token
    parameter int TRAILER_BYTES = 4, // of the widest trailer; at most BYTES
    parameter bit APPENDS = 0,       // a message's last trailer is appended
    parameter int LEFT_BITS = hgum_pkg::COUNT_BITS + hgum_pkg::SELECTOR_BITS
) (
    input wire clk,
    input wire rst_n,
    input wire ready,   // a piece is made
    input wire go,      // and the step is taken
    input wire halted,  // an abort is made in its place, and a trailer that waits is dropped

    // The step after this one
    input wire [2:0] room_0,    // the most bytes that fit beside its own
    input wire       yields_0,  // a wider trailer may displace them

    // The step
    input wire                 takes_step,       // it is there, and is not dropped
    input wire                 wraps_1,          // it is the message's last
    input wire [  8*BYTES-1:0] data_1,
    input wire [          1:0] slack_1,          // if it yields: the lanes above its bytes
    input wire [          2:0] trailer_bytes_1,  // that it leaves; 0 for none
    input wire [LEFT_BITS-1:0] trailer_1,        // in the top bytes

    // What the step before has left
    output logic [8*TRAILER_BYTES-1:0] trailer,       // in the top bytes
    output logic [                2:0] lead_bytes,    // of those, that lead this piece
    output logic                       displaces,     // so the piece is no longer than the step's bytes
    output logic                       goes_alone,    // so the step must wait
    output logic                       ends_message,  // the piece is that of the message before
    output logic [                2:0] append_bytes,  // of those, that follow the piece before

    output logic leaves_lead  // this step leaves a trailer for the next piece
);
  localparam int BITS = 8 * TRAILER_BYTES;

  wire [8*BYTES-1:0] top_aligned = data_1 << {slack_1, 3'b000};
  wire [2:0] left_bytes = displaces ? lead_bytes : takes_step ? trailer_bytes_1 : '0;
  wire is_appended = APPENDS && wraps_1;
  logic too_wide;

  hgum_above #(.BITS(3)) compare (.a(left_bytes), .b(room_0), .above(too_wide));

  assign leaves_lead = left_bytes != '0 && !is_appended;

  always_ff @(posedge clk) begin
    if (go) trailer <= displaces ? top_aligned[8*BYTES-1-:BITS] : trailer_1[LEFT_BITS-1-:BITS];
    if (ready) begin
      lead_bytes <= is_appended ? '0 : left_bytes;
      append_bytes <= is_appended ? left_bytes : '0;
      displaces <= too_wide && !is_appended && yields_0;
      goes_alone <= too_wide && !is_appended && !yields_0;
      ends_message <= leaves_lead && wraps_1;
    end
    if (!rst_n || (ready && halted)) {lead_bytes, append_bytes, displaces, goes_alone, ends_message} <= '0;
  end

  wire unused = &{1'b0, top_aligned, trailer_1};

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && displaces && !halted) begin
      assert (takes_step && trailer_bytes_1 == '0 && !ends_message);  // what a step that yields promises
    end
  end
`endif
endmodule

`default_nettype wire
`endif
