// Watches the channels of a typed receiver or sender from inside it. After each rising edge, the harness finds what
// moved at that edge as SEEN, in this instance. tb/kernel/ports.c reads it.
//
// A sender's ready is high only for the channel that is next, and that stays next until some beat moves. So a beat
// that does not hold counts as broken once its ready rises with nothing moved since, and one offered early is free.
`default_nettype none

// verilator tracing_off
module hgum_port_watch #(
    parameter int CHANNELS = 1,
    parameter int BITS = 1,
    parameter bit [32*CHANNELS+31:0] STARTS = {32'd1, 32'd0}  // of each channel's ports in `ports`, and then BITS
) (
    input wire aclk,
    input wire aresetn,

    input wire [CHANNELS-1:0] valid,
    input wire [CHANNELS-1:0] ready,
    input wire [    BITS-1:0] ports,   // that must hold
    input wire                aborts,  // beats may be withdrawn
    input wire [         3:0] events
);
  logic [CHANNELS-1:0] waited_q, fell_q, changed_q, differs;
  logic [BITS-1:0] ports_q;
  logic [31:0] seen_q;

  genvar i;
  generate
    for (i = 0; i < CHANNELS; i = i + 1) begin : g_channel
      localparam int LOW = STARTS[32*i+:32], WIDTH = STARTS[32*i+32+:32] - LOW;
      assign differs[i] = ports[LOW+:WIDTH] != ports_q[LOW+:WIDTH];
    end
  endgenerate

  wire [CHANNELS-1:0] moves = valid & ready;
  wire [CHANNELS-1:0] fell = aborts ? '0 : fell_q | (waited_q & ~valid);
  wire [CHANNELS-1:0] changed = aborts ? '0 : changed_q | (waited_q & valid & differs);
  wire [CHANNELS-1:0] broken = (fell | changed) & ready;

  // From 1, or 0 for none.
  function automatic logic [15:0] number_of(input logic [CHANNELS-1:0] channels);
    number_of = '0;
    if (channels != '0) for (int c = 0; c < CHANNELS; c++) if (channels[c]) number_of = 16'(c + 1);
  endfunction

  always_ff @(posedge aclk) begin
    {waited_q, fell_q, changed_q} <= moves != '0 || aborts ? '0 : {valid, fell, changed};
    ports_q <= ports;
    seen_q <= {10'd1, (fell & broken) != '0, broken != '0, events, number_of(moves | broken)};
    if (!aresetn) {waited_q, fell_q, changed_q, seen_q} <= '0;
  end

  hgum_tap #(32) hgum_tap_SEEN (seen_q);
endmodule

`default_nettype wire
