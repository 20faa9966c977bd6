// Takes the bus's beats, counts their bytes and checks them. Without SKID, `ready` must come from registers.
//
// With TRIM, a beat waits for the next, so that only an empty packet ends in a word with no bytes. Elements that
// run to the packet's end need that to know their last.
`ifndef HGUM_WHOLE_INPUT_SV
`define HGUM_WHOLE_INPUT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_whole_input #(
    parameter int BYTES = 16,  // of the bus
    parameter int ID_BITS = 1,
    parameter bit SKID = 1,  // a skid buffer cuts the path from `ready` to s_axis_tready
    parameter bit TRIM = 0
) (
    input wire clk,
    input wire rst_n,

    input  wire                s_axis_tvalid,
    output logic               s_axis_tready,
    input  wire  [8*BYTES-1:0] s_axis_tdata,
    input  wire  [  BYTES-1:0] s_axis_tkeep,
    input  wire                s_axis_tlast,
    input  wire                s_axis_tuser,
    input  wire  [ID_BITS-1:0] s_axis_tid,

    output logic                   valid,
    input  wire                    ready,
    output logic [    8*BYTES-1:0] data,
    output logic [$clog2(BYTES):0] count,  // right unless the word is marked
    output logic                   last,
    output logic [            1:0] marks,  // of the packet so far: tuser, and below it a break of tkeep's rules
    output logic [    ID_BITS-1:0] id
);
  localparam int COUNT_BITS = $clog2(BYTES) + 1;

  logic [COUNT_BITS-1:0] kept;
  logic solid;

  hgum_keep_count #(
      .BYTES(BYTES)
  ) keep_count (
      .keep (s_axis_tkeep),
      .count(kept),
      .solid
  );

  // A neighbour may leave reset first, so no beat is taken until this side has.
  logic awake_q, has_room;
  always_ff @(posedge clk) awake_q <= rst_n;
  assign s_axis_tready = awake_q && has_room;

  logic beat_valid, beat_ready, beat_last, beat_bad, beat_solid;
  logic [8*BYTES-1:0] beat_data;
  logic [COUNT_BITS-1:0] beat_count;
  logic [ID_BITS-1:0] beat_id;

  localparam int WIDTH = 8 * BYTES + COUNT_BITS + ID_BITS + 3;
  wire  [WIDTH-1:0] arriving = {s_axis_tdata, kept, s_axis_tid, s_axis_tlast, s_axis_tuser, solid};
  logic [WIDTH-1:0] beat;
  assign {beat_data, beat_count, beat_id, beat_last, beat_bad, beat_solid} = beat;

  generate
    if (SKID) begin : g_skid
      hgum_skid #(
          .WIDTH(WIDTH)
      ) skid (
          .clk,
          .rst_n,
          .in_valid (awake_q && s_axis_tvalid),
          .in_ready (has_room),
          .in_data  (arriving),
          .out_valid(beat_valid),
          .out_ready(beat_ready),
          .out_data (beat)
      );
    end else begin : g_wires
      assign {beat_valid, has_room, beat} = {awake_q && s_axis_tvalid, beat_ready, arriving};
    end
  endgenerate

  logic [1:0] marks_q;
  wire [1:0] beat_marks = marks_q | {beat_bad, !beat_solid || !(beat_last || beat_count[COUNT_BITS-1])};

  always_ff @(posedge clk) begin
    if (beat_valid && beat_ready) marks_q <= beat_last ? '0 : beat_marks;
    if (!rst_n) marks_q <= '0;
  end

  generate
    if (TRIM) begin : g_trim
      logic held_q, last_q;
      logic [1:0] held_marks_q;
      wire absorbs = held_q && !last_q && beat_last && beat_count == '0;

      assign valid = held_q && (last_q || beat_valid);
      assign beat_ready = !held_q || ready;
      assign last = last_q || absorbs;
      assign marks = absorbs ? beat_marks : held_marks_q;

      always_ff @(posedge clk) begin
        if (valid && ready) held_q <= 1'b0;
        if (beat_valid && beat_ready) begin
          held_q <= !absorbs;
          {data, count, id, last_q, held_marks_q} <= {beat_data, beat_count, beat_id, beat_last, beat_marks};
        end
        if (!rst_n) held_q <= 1'b0;
      end
    end else begin : g_direct
      assign {valid, data, count, id} = {beat_valid, beat_data, beat_count, beat_id};
      assign {last, marks} = {beat_last, beat_marks};
      assign beat_ready = ready;
    end
  endgenerate
endmodule

`default_nettype wire
`endif
