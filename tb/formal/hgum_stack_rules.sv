// An engine stays inside its ROM. Every entry that it reaches opens one level at most, and uses only levels that
// its stack has. The first entry may be read as late as the cycle after a reset.
`default_nettype none

module hgum_stack_rules #(
    parameter int LEVELS  = 1,
    parameter int ENTRIES = 3
) (
    input wire        aclk,
    input wire        aresetn,
    input wire [31:0] address,
    input wire [31:0] opens,
    input wire [31:0] closes
);
  logic running_q = 1'b0;

  always_ff @(posedge aclk) running_q <= aresetn;

  always_comb begin
    if (running_q) begin
      stack_stays_in_rom : assert (address < ENTRIES);
      stack_is_deep_enough : assert ((opens | closes) >> LEVELS == '0);
      stack_grows_by_one : assert ((opens & (opens - 1'b1)) == '0);
      cover (opens[LEVELS-1]);
    end
  end
endmodule

`default_nettype wire
