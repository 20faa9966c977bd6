// A FIFO of pieces that holds a frame back until its header is known. A piece that `reserves` leaves a place
// before it; the one that `patches` is written there, and lets the frame go. Each side's stall is registered.
`ifndef HGUM_FRAME_BUFFER_SV
`define HGUM_FRAME_BUFFER_SV
`default_nettype none
/* verilator lint_off TIMESCALEMOD */

module hgum_frame_buffer #(
    parameter int WIDTH = 8,   // of a piece
    parameter int DEPTH = 256  // in pieces; a power of two, and more than a frame
) (
    input wire clk,
    input wire rst_n,

    input  wire              in_valid,
    output logic             in_ready,
    input  wire  [WIDTH-1:0] in_data,
    input  wire              reserves,  // it opens a frame
    input  wire              patches,   // it is that frame's header
    input  wire              rewinds,   // drops the open frame; never with in_valid

    output logic             out_valid,
    input  wire              out_ready,
    output logic [WIDTH-1:0] out_data,

    output logic [$clog2(DEPTH)-1:0] fill  // the places in use
);
  localparam int BITS = $clog2(DEPTH);

  logic [BITS-1:0] write_q, read_q;
  logic [BITS-1:0] header_q;  // the open frame's place, at which the reader stops
  logic [WIDTH-1:0] ram_data;
  logic open_q, ram_valid_q;

  // With no frame open, header_q trails write_q by a cycle, so no word is read as it is written.
  wire write = in_valid && in_ready;
  wire [BITS-1:0] place = write_q + BITS'(reserves);
  wire readable = read_q != header_q;

  hgum_ram #(
      .WIDTH(WIDTH),
      .DEPTH(DEPTH)
  ) ram (
      .clk,
      .write,
      .write_addr(patches ? header_q : place),
      .write_data(in_data),
      .read(out_ready),
      .read_addr(read_q),
      .read_data(ram_data)
  );

  always_ff @(posedge clk) begin
    if (rewinds && open_q) write_q <= header_q;
    else if (write && !patches) write_q <= write_q + BITS'({reserves, !reserves});
    if (!open_q) header_q <= write_q;
    open_q <= write && reserves || (open_q && !rewinds && !(write && patches));

    // Two cycles stale, so the last four places are slack.
    fill <= write_q - read_q;
    in_ready <= !(&fill[BITS-1:2]);

    // A block RAM's output is too slow for anything but a register.
    if (out_ready) begin
      {ram_valid_q, out_valid, out_data} <= {readable, ram_valid_q, ram_data};
      if (readable) read_q <= read_q + 1'b1;
    end
    if (!rst_n) {write_q, header_q, read_q, fill, in_ready, open_q, ram_valid_q, out_valid} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (rst_n && in_valid) begin
      assert (!rewinds && !(reserves && open_q) && !(patches && !open_q));  // one frame at a time
    end
  end
`endif
endmodule

`default_nettype wire
`endif
