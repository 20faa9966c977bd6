// The source of a transmitter's sessions, by which receivers tell a restart from a repeat, and one sender from
// another. It is an LFSR that runs from configuration on, and no reset touches it. Transmitters on one clock
// would run in step, so each also stirs in the bytes that it is given.
`ifndef HGUM_LINK_NOISE_SV
`define HGUM_LINK_NOISE_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_link_noise #(
    parameter int BUS_BYTES = 16
) (
    input  wire                    clk,
    input  wire                    stir,  // `data` holds a beat
    input  wire  [8*BUS_BYTES-1:0] data,
    input  wire  [  BUS_BYTES-1:0] keep,
    output logic [           23:0] noise  // changes in every cycle
);
  // An odd width, so that equal bytes in a word do not cancel. With `if`, an unknown bit in a simulation counts
  // as 0, and does not spread to every later header.
  /* verilator lint_off VARHIDDEN */  // a design's top ports may have these names
  function automatic [22:0] folded(input [8*BUS_BYTES-1:0] word, input [BUS_BYTES-1:0] lanes);
    folded = '0;
    for (int i = 0; i < 8 * BUS_BYTES; i++) if (word[i] && lanes[i/8]) folded[i%23] = !folded[i%23];
  endfunction
  /* verilator lint_on VARHIDDEN */

  logic [23:0] state_q;
  wire  [23:0] stepped = {state_q[22:0], ~^(state_q & 24'hE10000)};

  initial state_q = 24'h5A3C96;

  // Not always_ff, which must be its variable's only writer: the initial value is a second.
  always @(posedge clk) begin
    if (stir) state_q <= stepped ^ {1'b0, folded(data, keep)};
    else state_q <= stepped;
  end

  assign noise = state_q;
endmodule

`default_nettype wire
`endif
