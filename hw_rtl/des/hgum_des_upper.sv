// The upper bits of a count that runs down. Only the low bits and `big` are urgent: the whole count comes soon
// after `load`, and `big` falls three cycles after the last borrow. A borrow leaves the low bits high enough to
// last until then.
`ifndef HGUM_DES_UPPER_SV
`define HGUM_DES_UPPER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_des_upper #(
    parameter int LOW_BITS = 8,  // that the user counts down
    parameter int BITS = hgum_pkg::COUNT_BITS  // of the whole count
) (
    input  wire                             clk,
    input  wire                             load,         // a new count starts,
    input  wire                             load_big,     // with this as `big`
    input  wire                             count_valid,  // comes only if the count is big
    input  wire  [hgum_pkg::COUNT_BITS-1:0] count,
    input  wire                             borrow,       // the low bits wrap round; never with `load`
    output logic                            big           // an upper bit is set
);
  generate
    if (BITS > LOW_BITS) begin : g_upper
      // Counting borrows up to the target needs no load multiplexer.
      logic [BITS-1:LOW_BITS] target_q, borrows_q;
      logic known_q, borrow_q, loaded_q;
      logic [(BITS-LOW_BITS+2)/3-1:0] differs;

      hgum_differ #(.BITS(BITS - LOW_BITS)) compare (.a(borrows_q), .b(target_q), .differs);

      always_ff @(posedge clk) begin
        {loaded_q, borrow_q} <= {load, borrow};
        if (count_valid) target_q <= count[BITS-1:LOW_BITS];
        if (loaded_q) borrows_q <= '0;
        else if (borrow_q) borrows_q <= borrows_q + 1'b1;
        known_q <= !load && (known_q || count_valid);
        if (load) big <= load_big;
        if (!load && known_q && differs == '0) big <= 1'b0;
      end
    end else begin : g_none
      assign big = 1'b0;
    end
  endgenerate

  wire unused = &{1'b0, clk, load, load_big, count_valid, count, borrow};
endmodule

`default_nettype wire
`endif
