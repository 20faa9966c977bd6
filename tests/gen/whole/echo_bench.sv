// Feeds packets to a receiver, lets its beats through to a sender at random times, and prints all that comes of it.
// It knows no schema: echo.py writes the script and the wrapper that joins the channels.
`default_nettype none

module echo_bench #(
    parameter int BUS_BYTES = 4,
    parameter int CHANNELS = 1,
    parameter int OFFER_BITS = 8,
    parameter int BEATS = 1,
    parameter int PACKETS = 1,
    parameter bit HAS_ENGINE = 0
) (
    output logic aclk,
    output logic aresetn,

    // A beat is {tid, tuser, tlast, tkeep, tdata}.
    output logic                   in_valid,
    input  wire                    in_ready,
    output logic [9*BUS_BYTES+9:0] in_beat,
    input  wire                    out_valid,
    output logic                   out_ready,
    input  wire  [9*BUS_BYTES+9:0] out_beat,

    input  wire  [  CHANNELS-1:0] rx_valid,
    output logic [  CHANNELS-1:0] rx_ready,
    input  wire  [OFFER_BITS-1:0] rx_offer,     // the ports of whichever channel is valid
    input  wire                   done_valid,
    output logic                  done_ready,
    input  wire  [           4:0] done_error,
    input  wire  [           7:0] done_tid,
    output logic [  CHANNELS-1:0] tx_valid,
    input  wire  [  CHANNELS-1:0] tx_ready,
    output logic [          31:0] tampering,    // which bit on the way is flipped, if it is below their number
    output logic                  abort_valid,
    input  wire                   abort_ready,
    input  wire                   idle,
    input  wire  [           4:0] error
);
  localparam int PATIENCE = 3000;
  localparam int RECEIVER = 1, SENDER = 2;  // which is alone

  logic [9*BUS_BYTES+9:0] beats[0:BEATS];
  integer stall = 0, tampers = 0, alone = 0, reset_at = 0;
  integer cycle = 0, beat = 0, verdicts = 0, packets = 0, quiet = 0, waits = 0;
  logic passes = 0, concludes = 0, was_reset = 0;

  function automatic bit goes(input integer percent);
    goes = $unsigned($random) % 100 >= percent;
  endfunction

  initial begin
    if (!$value$plusargs("stall=%d", stall) || !$value$plusargs("tampers=%d", tampers)) $fatal(1, "no plusargs");
    if (!$value$plusargs("alone=%d", alone) || !$value$plusargs("reset=%d", reset_at)) $fatal(1, "no plusargs");
    $readmemh("beats.hex", beats, 0, BEATS - 1);
    {aclk, in_valid, out_ready} = '0;
    forever #1 aclk = !aclk;
  end
  assign aresetn = cycle != 0 && cycle != reset_at;

  // Bytes past tkeep, and all of a beat that is not valid, must not matter. An engine walks on over such bytes
  // after a fault, so for that they are known.
  localparam logic [7:0] NOISE = HAS_ENGINE ? 8'h01 : 'x;
  logic [9*BUS_BYTES+9:0] next_beat;
  assign next_beat = beats[beat];
  assign in_beat[9*BUS_BYTES+9:8*BUS_BYTES] = in_valid ? next_beat[9*BUS_BYTES+9:8*BUS_BYTES] : 'x;
  logic [8*BUS_BYTES-1:0] in_data;
  assign in_beat[8*BUS_BYTES-1:0] = in_data;
  always @* begin
    for (int i = 0; i < BUS_BYTES; i++) begin
      in_data[8*i+:8] = in_valid && (next_beat[8*BUS_BYTES+i] || !next_beat[9*BUS_BYTES]) ? next_beat[8*i+:8] : NOISE;
    end
  end

  // After tampering, the sender may want fewer beats than the receiver has, more, or those of another tail.
  wire needs_abort = alone != RECEIVER && (done_error != 0 || !idle);
  wire is_astray = tampers != 0 && (idle || abort_ready);
  wire [CHANNELS-1:0] surplus = alone == RECEIVER ? '1 : {CHANNELS{is_astray}} & ~(CHANNELS'(idle));
  wire lets = passes && !(done_valid && needs_abort);
  assign tx_valid = lets && alone != RECEIVER ? rx_valid : '0;
  assign rx_ready = lets ? tx_ready | surplus : '0;
  assign abort_valid = done_valid && needs_abort && concludes;
  assign done_ready = concludes && (!needs_abort || abort_ready);

  wire in_moves = in_valid && in_ready;
  wire out_moves = out_valid && out_ready;
  wire rx_moves = (rx_valid & rx_ready) != 0;
  wire done_moves = done_valid && done_ready;

  logic [CHANNELS-1:0] waiting;
  logic [OFFER_BITS-1:0] waiting_offer;
  logic out_waits, done_waits;
  logic [9*BUS_BYTES+9:0] waiting_beat;
  logic [12:0] waiting_verdict;

  always @(posedge aclk) begin
    cycle <= cycle + 1;
    was_reset <= !aresetn;
    {passes, concludes, out_ready} <= {goes(stall), goes(stall), goes(stall)};
    tampering <= tampers == 0 || goes(tampers) ? '1 : $unsigned($random) >> 1;
    if (was_reset && {in_ready, out_valid, rx_valid, done_valid, tx_ready, abort_ready} !== '0) begin
      $fatal(1, "a handshake is not low after a reset");
    end
    if (!aresetn) begin
      $display("reset");
      {in_valid, beat, verdicts, packets, waits, waiting, out_waits, done_waits} <= '0;
    end else begin
      if (^{rx_valid, tx_ready, in_ready, out_valid, done_valid, error} === 1'bx) $fatal(1, "a handshake is unknown");
      if ((rx_valid & (rx_valid - 1'b1)) != 0) $fatal(1, "two beats are on offer");
      if (rx_valid != 0 && done_valid && !(done_ready && done_error == 0)) $fatal(1, "a beat overtakes a verdict");
      if (waiting != 0 && {rx_valid, rx_offer} !== {waiting, waiting_offer}) $fatal(1, "a waiting beat changed");
      if (out_waits && {out_valid, out_beat} !== {1'b1, waiting_beat}) $fatal(1, "a waiting bus beat changed");
      if (done_waits && {done_valid, done_error, done_tid} !== {1'b1, waiting_verdict}) $fatal(1, "a verdict changed");
      {waiting, waiting_offer} <= {rx_valid & ~rx_ready, rx_offer};
      {out_waits, waiting_beat} <= {out_valid && !out_ready, out_beat};
      {done_waits, waiting_verdict} <= {done_valid && !done_ready, done_error, done_tid};

      if (!in_valid || in_ready) in_valid <= beat + 32'(in_moves) < BEATS && goes(stall);
      beat <= beat + 32'(in_moves);
      waits <= waits + 32'(in_valid && !in_ready);
      verdicts <= verdicts + 32'(done_moves);
      packets <= packets + 32'(out_moves && out_beat[9*BUS_BYTES]);
      quiet <= in_moves || rx_moves || out_moves || done_moves ? 0 : quiet + 1;

      if (in_moves) $display("in %0d", cycle);
      if (done_moves) $display("done %0d %0d", done_error, done_tid);
      if (rx_moves) $display("rx %0d %0d %b", cycle, $clog2(rx_valid), rx_offer);
      if (out_moves) $display("out %h", out_beat);
      if (error != 0) $display("error %0d", error);
      if (quiet > PATIENCE) $fatal(1, "stuck after %0d verdicts and %0d packets", verdicts, packets);
      if ((alone == SENDER || verdicts == PACKETS) && (alone == RECEIVER || packets == PACKETS) && cycle > reset_at) begin
        $display("counts %0d %0d", cycle, waits);
        $finish;
      end
    end
  end
endmodule

`default_nettype wire
