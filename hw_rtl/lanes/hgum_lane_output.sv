// Makes a stream of what hgum_lane_fifo reads. A beat is decided in one step, and its bytes come two steps later,
// among others to choose from. A skid buffer keeps `out_ready` from the FIFOs' many enables.
`ifndef HGUM_LANE_OUTPUT_SV
`define HGUM_LANE_OUTPUT_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_lane_output #(
    parameter int WIDTH = 8,  // of a choice
    parameter int CHOICES = 4,
    parameter int NOTE_BITS = 1,  // of what goes along with a beat
    parameter int SELECT_BITS = CHOICES > 1 ? $clog2(CHOICES) : 1
) (
    input  wire  clk,
    input  wire  rst_n,
    output logic go,     // all stages take a step
    output logic busy,   // a beat has been decided, and not yet taken

    // The decision, if `go`
    input wire                   valid,   // there is a beat
    input wire [SELECT_BITS-1:0] select,  // its choice
    input wire [  NOTE_BITS-1:0] note,    // goes along with the beat

    input wire [WIDTH*CHOICES-1:0] choices_2,  // for the decision of two steps ago

    output logic                 out_valid,
    input  wire                  out_ready,
    output logic [    WIDTH-1:0] out_chosen,
    output logic [NOTE_BITS-1:0] out_note
);
  logic valid_1, valid_2, valid_3;
  logic [SELECT_BITS-1:0] select_1, select_2;
  logic [NOTE_BITS-1:0] note_1, note_2, note_3;
  logic [WIDTH-1:0] chosen_2, chosen_3;

  assign busy = valid_1 || valid_2 || out_valid;

  hgum_mux #(
      .WIDTH  (WIDTH),
      .CHOICES(CHOICES)
  ) mux (
      .choices(choices_2),
      .select (select_2),
      .chosen (chosen_2)
  );

  always_ff @(posedge clk) begin
    if (go) begin
      {valid_1, select_1, note_1} <= {valid, select, note};
      {valid_2, select_2, note_2} <= {valid_1, select_1, note_1};
      {valid_3, chosen_3, note_3} <= {valid_2, chosen_2, note_2};
    end
    if (!rst_n) {valid_1, valid_2, valid_3} <= '0;
  end

  hgum_skid #(
      .WIDTH(WIDTH + NOTE_BITS)
  ) skid (
      .clk,
      .rst_n,
      .in_valid(valid_3),
      .in_ready(go),
      .in_data ({chosen_3, note_3}),
      .out_valid,
      .out_ready,
      .out_data({out_chosen, out_note})
  );
endmodule

`default_nettype wire
`endif
