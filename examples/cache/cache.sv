// A key-value store of 16 places, in which a key pushes out any other that has its place. It takes a request, or one
// key of a get_many, every cycle. Only those two get answers.
// lint gen: examples/cache/cache_request.json --whole --bus-bytes 64
// lint gen: examples/cache/cache_answer.json --whole --bus-bytes 64
`default_nettype none

module cache (
    `include "cache_request_bus.vh"
);
  `include "cache_request_receiver.vh"
  `include "cache_answer_sender.vh"

  localparam int LANES = IN_LANES_PUT_VALUE;
  localparam int WORD_BITS = $clog2(4096 / LANES);

  wire is_get = in_head_valid && in_message_variant == IN_VARIANT_REQUEST_GET;
  wire is_put = in_head_valid && in_message_variant == IN_VARIANT_REQUEST_PUT;
  wire is_delete = in_head_valid && in_message_variant == IN_VARIANT_REQUEST_DELETE;

  // Bytes past a key's length are zero, so keys compare as they come.
  wire [518:0] key = is_get ? {in_get_key_length, in_get_key_data} :
      is_put ? {in_put_key_length, in_put_key_data} :
      is_delete ? {in_delete_key_length, in_delete_key_data} :
      {in_get_many_keys_elem_length, in_get_many_keys_elem_data};
  logic [3:0] place;
  always_comb begin
    place = '0;
    for (int i = 0; i < 64; i++) place ^= key[8*i+:4];
  end

  logic [15:0] held_q;
  logic [518:0] keys[16];
  logic [12:0] lengths[16];
  logic [8*LANES-1:0] values[16<<WORD_BITS];
  logic [3:0] place_q;  // of the value that is coming in or going out
  logic [WORD_BITS-1:0] word_q;
  logic [12:0] left_q;
  logic [31:0] many_id_q;

  assign out_found = held_q[place] && keys[place] == key;
  assign out_value_last = left_q <= 13'(LANES);

  always_ff @(posedge aclk) begin
    if (in_put_value_valid) values[{place_q, word_q}] <= in_put_value_data;
    if (in_put_value_valid || out_value_ready) {word_q, left_q} <= {word_q + 1'b1, left_q - 13'(LANES)};
    if (in_ready && (in_head_valid || in_get_many_keys_valid)) begin
      {place_q, word_q, left_q} <= {place, WORD_BITS'(0), lengths[place]};
      if (in_head_valid) many_id_q <= in_get_many_id;
      if (is_put) {keys[place], lengths[place]} <= {key, in_put_value_length};
      if (is_put || (is_delete && out_found)) held_q[place] <= is_put && in_put_value_last;
    end
    // A bad message never gives its last beat, so no verdict is needed.
    if (in_put_value_valid && in_put_value_last) held_q[place_q] <= 1'b1;
    if (!aresetn) held_q <= '0;
  end

  // While a value goes out, the sender takes no new answer, and so no request moves.
  assign in_ready = in_put_value_valid || out_head_ready;
  assign out_head_valid = is_get || in_get_many_keys_valid;
  assign out_id = is_get ? in_get_id : many_id_q;
  assign out_value_length = out_found ? lengths[place] : '0;
  assign out_value_data = values[{place_q, word_q}];
  assign out_value_count = $clog2(LANES + 1)'(out_value_last ? left_q : 13'(LANES));
  assign {in_done_ready, out_value_valid, out_abort_valid, out_flush} = 4'b1100;
endmodule

`default_nettype wire
