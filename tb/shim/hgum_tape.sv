// Stands between a typed receiver and a sender, and can part them so that each is timed alone. The receiver then
// never waits, and the sender gets what was recorded from it, round and round. After each rising edge, the harness
// finds what happened at that edge as EVENTS. tb/sim/ports_loop.c reads it.
`default_nettype none

// verilator tracing_off
module hgum_tape #(
    parameter int CHANNELS = 1,
    parameter int BITS = 1
) (
    input wire aclk,
    input wire aresetn,

    // These change only while no message is under way. The last two need `parted`.
    input wire parted,
    input wire records,
    input wire plays,

    input  wire                verdict,  // one is taken
    input  wire [CHANNELS-1:0] in_valid,
    output wire [CHANNELS-1:0] in_ready,
    input  wire [    BITS-1:0] in_ports,
    output wire [CHANNELS-1:0] out_valid,
    input  wire [CHANNELS-1:0] out_ready,
    output wire [    BITS-1:0] out_ports
);
  logic [CHANNELS+BITS-1:0] tape[$];
  logic [CHANNELS-1:0] valid_q;
  logic [BITS-1:0] ports_q;
  logic [2:0] events_q;
  int next_q;

  assign in_ready  = parted ? '1 : out_ready;
  assign out_valid = parted ? valid_q : in_valid;
  assign out_ports = parted ? ports_q : in_ports;

  always_ff @(posedge aclk) begin
    if (records && in_valid != '0) tape.push_back({in_valid, in_ports});
    valid_q <= valid_q & ~out_ready;
    if (plays && (valid_q & ~out_ready) == '0) begin
      {valid_q, ports_q} <= tape[next_q];
      next_q <= (next_q + 1) % tape.size();
    end
    events_q <= {(out_valid & out_ready) != '0, verdict, in_valid != '0};
    if (!aresetn) {valid_q, next_q} <= '0;
  end

  hgum_tap #(3) hgum_tap_EVENTS (events_q);
endmodule

`default_nettype wire
