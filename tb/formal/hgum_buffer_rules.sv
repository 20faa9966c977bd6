// The frame buffer's writer never catches up with its reader, and no word is read as it is written.
`default_nettype none

module hgum_buffer_rules #(
    parameter int BITS = 4
) (
    input wire            rst_n,
    input wire            write,
    input wire            reserves,
    input wire            patches,
    input wire            read,
    input wire            open_q,
    input wire [BITS-1:0] write_addr,
    input wire [BITS-1:0] write_q,
    input wire [BITS-1:0] header_q,
    input wire [BITS-1:0] read_q
);
  wire [BITS-1:0] held = write_q - read_q;
  wire [BITS-1:0] released = header_q - read_q;
  wire [BITS-1:0] gathered = write_q - header_q;
  wire [BITS:0] held_next = {1'b0, held} + (write && !patches ? (BITS + 1)'({reserves, !reserves}) : '0);

  always_comb begin
    if (rst_n) begin
      frames_take_turns : assert (!write || (open_q ? !reserves : !patches));
      // The writer stalls with four places left, so a frame that reached them could never be closed.
      open_frame_fits : assert (!open_q || gathered < BITS'(2 ** BITS - 4));
      buffer_has_room : assert (!held_next[BITS]);
      buffer_holds_open_frame : assert (released <= held);
      buffer_has_no_collision : assert (!(write && read && read_q == write_addr));
      cover (write && patches);
      cover (&held[BITS-1-:2]);
    end
  end
endmodule

`default_nettype wire
