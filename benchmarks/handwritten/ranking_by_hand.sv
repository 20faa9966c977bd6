// A deserializer for ranking.json alone, on the prefix wire and a 16-byte bus, with the generated receiver's ports.
//
// Stage 0 cuts one item a cycle from two words: the last one taken, and the one that the bus offers. Stage 1
// holds the item, aligned. A count is read there, at the cost of one idle cycle, which keeps the shifter out of
// the loop that moves the pointer. A skid register follows, so no output depends on an input.
`default_nettype none

module ranking_by_hand (
    input wire aclk,
    input wire aresetn,

    input  wire          s_axis_tvalid,
    output logic         s_axis_tready,
    input  wire  [127:0] s_axis_tdata,
    input  wire  [ 15:0] s_axis_tkeep,
    input  wire          s_axis_tlast,
    input  wire          s_axis_tuser,

    output logic         query_valid,
    input  wire          query_ready,
    output logic [ 63:0] query,
    output logic [ 31:0] model,
    output logic [ 31:0] terms_length,
    output logic         terms_elem_start_valid,
    input  wire          terms_elem_start_ready,
    output logic [ 31:0] terms_elem_length,
    output logic         terms_elem_valid,
    input  wire          terms_elem_ready,
    output logic [127:0] terms_elem_data,
    output logic [  4:0] terms_elem_count,
    output logic         terms_elem_last,
    output logic         docs_start_valid,
    input  wire          docs_start_ready,
    output logic         docs_id_valid,
    input  wire          docs_id_ready,
    output logic [ 63:0] docs_id,
    output logic [ 31:0] docs_streams_length,
    output logic         docs_streams_kind_valid,
    input  wire          docs_streams_kind_ready,
    output logic [  7:0] docs_streams_kind,
    output logic [ 31:0] docs_streams_hits_length,
    output logic         docs_streams_hits_valid,
    input  wire          docs_streams_hits_ready,
    output logic [ 63:0] docs_streams_hits_pos,
    output logic [ 31:0] docs_streams_hits_term,
    output logic [ 31:0] docs_streams_hits_flags,
    output logic [  2:0] docs_streams_hits_count,
    output logic         docs_streams_hits_last,
    output logic         docs_end,
    output logic         terms_last,
    output logic         docs_streams_last,
    output logic         done_valid,
    input  wire          done_ready,
    output logic [  4:0] done_error
);
  // One-hot, in the channels' order. No bit is set while a count is read.
  localparam int HEAD = 0, TERM = 1, CHARS = 2, DOCS = 3, DOC = 4, STREAM = 5, HITS = 6, END = 7, DONE = 8;
  localparam [4:0] TRUNCATED = 1, TRAILING = 2, PARTIAL_BEAT = 6, BAD_PACKET = 7;

  typedef struct packed {
    logic [DONE:0] item;
    logic needs_word;
    logic [3:0] to;  // the lane of its last byte
  } step_t;

  logic go;  // the skid register is empty
  step_t step_d, step_q;
  logic [3:0] from_q;  // the lane of the last byte consumed
  logic [127:8] word_q;
  logic [127:0] aligned_q;
  logic [15:0] keep_q, shown_q;
  logic [DONE:0] item_q;
  logic [4:0] size_q;
  logic last_q, final_q, short_q, long_q, ragged_q, bad_q;

  // Terms or documents, streams, and the bytes of a string or of hits. Each flag says that more will follow.
  logic [31:0] outer_q, streams_q;
  logic [33:0] bytes_q;
  logic outer_more_q, streams_more_q, bytes_more_q;

  wire [DONE:0] item = step_q.item;
  wire wants_word = step_q.needs_word && !last_q;
  wire fire = go && (item[END] ? last_q : !wants_word || s_axis_tvalid);
  wire takes_word = s_axis_tready && s_axis_tvalid;
  wire failed = short_q || long_q || ragged_q || bad_q;
  assign s_axis_tready = go && wants_word;

  wire [31:0] terms = aligned_q[127:96], first_count = aligned_q[31:0];
  wire [31:0] streams = aligned_q[95:64], hits = aligned_q[39:8];
  wire no_terms = terms == 0, none_first = first_count == 0, no_streams = streams == 0, no_hits = hits == 0;
  wire chars_big = first_count[31:5] != 0 || (first_count[4] && first_count[3:0] != 0);
  wire hits_big = hits[31:3] != 0 || (hits[2] && hits[1:0] != 0);
  wire bytes_big = bytes_q[33:6] != 0 || (bytes_q[5] && bytes_q[4:0] != 0);

  // A size of 0 stands for 16. The adder is spelt out, since a carry chain could not merge with its neighbours.
  function automatic [DONE+5:0] step(input int next, input [3:0] size);
    logic [4:0] carry;
    carry[0] = 1'b0;
    for (int i = 0; i < 4; i++) carry[i+1] = step_q.to[i] && size[i] || (step_q.to[i] || size[i]) && carry[i];
    step = {(DONE + 1)'(1) << next, carry[4] || size == 0, step_q.to ^ size ^ carry[3:0]};
  endfunction

  wire [DONE+5:0] after_term = outer_more_q ? step(TERM, 4) : step(DOCS, 4);
  wire [DONE+5:0] after_doc = outer_more_q ? step(DOC, 12) : step(END, 0);
  wire [DONE+5:0] after_stream = streams_more_q ? step(STREAM, 5) : after_doc;

  always_comb begin
    step_d = {(DONE + 1)'(0), 1'b0, step_q.to};
    if (item_q[HEAD]) step_d = no_terms ? step(DOCS, 4) : step(TERM, 4);
    if (item_q[TERM]) step_d = none_first ? after_term : chars_big ? step(CHARS, 0) : step(CHARS, first_count[3:0]);
    if (item_q[DOCS]) step_d = none_first ? step(END, 0) : step(DOC, 12);
    if (item_q[DOC]) step_d = no_streams ? after_doc : step(STREAM, 5);
    if (item_q[STREAM]) step_d = no_hits ? after_stream : hits_big ? step(HITS, 0) : step(HITS, {hits[1:0], 2'b00});
    if (item[CHARS]) step_d = !bytes_more_q ? after_term : bytes_big ? step(CHARS, 0) : step(CHARS, bytes_q[3:0]);
    if (item[HITS]) step_d = !bytes_more_q ? after_stream : bytes_big ? step(HITS, 0) : step(HITS, bytes_q[3:0]);
    if (item[END]) step_d = {(DONE + 1)'(1) << DONE, 1'b0, step_q.to};
  end

  wire [4:0] size = bytes_more_q ? 5'd16 : {bytes_q[3:0] == 0, bytes_q[3:0]};
  wire lacks = step_q.needs_word ? last_q || !s_axis_tkeep[step_q.to] : !keep_q[step_q.to];
  logic [151:0] roughly;
  logic [127:0] aligned;

  by_hand_shift #(152, 32) coarse (.window({s_axis_tdata, word_q}), .by(from_q[3:2]), .shifted(roughly));
  by_hand_shift #(128, 8) fine (.window(roughly), .by(from_q[1:0]), .shifted(aligned));

  always_ff @(posedge aclk) begin
    if (takes_word) begin
      {word_q, keep_q, last_q} <= {s_axis_tdata[127:8], s_axis_tkeep, s_axis_tlast};
      if (s_axis_tuser) bad_q <= 1'b1;
      if (!s_axis_tlast && !s_axis_tkeep[15]) ragged_q <= 1'b1;
      if (item[END] && s_axis_tkeep[0]) long_q <= 1'b1;
    end
    if (go) begin
      item_q <= fire ? item : '0;
      aligned_q <= aligned;
      shown_q <= item[CHARS] || item[HITS] ? ~(16'hFFFF << size) : '1;
      {size_q, final_q} <= {size, !bytes_more_q};

      if (item_q[HEAD]) outer_q <= terms;
      if (item_q[DOCS]) outer_q <= first_count;
      if (item_q[DOC]) streams_q <= streams;
      if (item_q[TERM]) {bytes_q, bytes_more_q} <= {2'b00, first_count, chars_big};
      if (item_q[STREAM]) {bytes_q, bytes_more_q} <= {hits, 2'b00, hits_big};
      if (item[END] && from_q != 15 && keep_q[from_q+4'd1]) long_q <= 1'b1;
    end
    if (fire) begin
      {step_q, from_q} <= {step_d, step_q.to};
      if (item[HITS:HEAD] != 0 && lacks) short_q <= 1'b1;
      if (item[TERM] || item[DOC]) {outer_q, outer_more_q} <= {outer_q - 32'd1, outer_q != 1};
      if (item[STREAM]) {streams_q, streams_more_q} <= {streams_q - 32'd1, streams_q != 1};
      if (item[CHARS] || item[HITS]) {bytes_q[33:4], bytes_more_q} <= {bytes_q[33:4] - 30'd1, bytes_big};
    end
    // A short packet leaves the walk anywhere: go and wait for its end.
    if (go && short_q && !item[END] && !item[DONE]) begin
      step_q.item <= (DONE + 1)'(1) << END;
      step_q.needs_word <= 1'b1;
      item_q <= '0;
    end
    if (!aresetn || (go && item[DONE])) begin
      {step_q, from_q} <= {(DONE + 1)'(1) << HEAD, 1'b1, 4'd15, 4'd15};
      {last_q, short_q, long_q, ragged_q, bad_q} <= '0;
    end
    if (!aresetn) item_q <= '0;
  end

  // The verdict waits in a register, since the next message clears the flags.
  logic [4:0] code_q;
  always_ff @(posedge aclk) begin
    if (go) code_q <= bad_q ? BAD_PACKET : ragged_q ? PARTIAL_BEAT : short_q ? TRUNCATED : long_q ? TRAILING : '0;
  end

  wire [DONE:0] offer = {item_q[DONE], failed ? '0 : item_q[END:HEAD]};
  wire chars_end = (offer[TERM] && none_first) || (offer[CHARS] && final_q);
  wire hits_end = (offer[STREAM] && no_hits) || (offer[HITS] && final_q);
  wire terms_end = (offer[HEAD] && no_terms) || (chars_end && !outer_more_q);
  wire streams_end = (offer[DOC] && no_streams) || (hits_end && !streams_more_q);

  logic [127:0] masked, data;
  logic [DONE:0] valid;
  logic [150:0] out, spare_q;

  always_comb begin
    for (int i = 0; i < 16; i++) masked[8*i+:8] = shown_q[i] ? aligned_q[8*i+:8] : 8'd0;
  end

  assign out = go ? {offer, chars_end, hits_end, terms_end, streams_end, size_q, code_q, masked} : spare_q;
  assign {valid, terms_elem_last, docs_streams_hits_last, terms_last, docs_streams_last, terms_elem_count,
          done_error, data} = out;

  wire [DONE:0] ready = {
    done_ready, docs_id_ready, docs_streams_hits_ready, docs_streams_kind_ready, docs_id_ready,
    docs_start_ready, terms_elem_ready, terms_elem_start_ready, query_ready
  };

  always_ff @(posedge aclk) begin
    spare_q <= out;
    go <= (valid & ~ready) == 0 || !aresetn;
  end

  logic doc_valid;
  assign docs_id_valid = doc_valid || docs_end;
  assign {done_valid, docs_end, docs_streams_hits_valid, docs_streams_kind_valid, doc_valid,
          docs_start_valid, terms_elem_valid, terms_elem_start_valid, query_valid} = valid;
  assign {terms_length, model, query} = data;
  assign terms_elem_length = data[31:0];
  assign terms_elem_data = data;
  assign {docs_streams_length, docs_id} = data[95:0];
  assign {docs_streams_hits_length, docs_streams_kind} = data[39:0];
  assign docs_streams_hits_count = terms_elem_count[4:2];
  assign docs_streams_hits_pos = {data[111:96], data[79:64], data[47:32], data[15:0]};
  assign docs_streams_hits_term = {data[119:112], data[87:80], data[55:48], data[23:16]};
  assign docs_streams_hits_flags = {data[127:120], data[95:88], data[63:56], data[31:24]};
endmodule

// One 4-to-1 step, kept apart in synthesis just as each step of the generated engine's shifter is.
/* verilator lint_off DECLFILENAME */
(* keep_hierarchy *)
module by_hand_shift #(parameter int WIDTH = 8, parameter int STRIDE = 8) (
    input  wire  [3*STRIDE+WIDTH-1:0] window,
    input  wire  [               1:0] by,
    output logic [         WIDTH-1:0] shifted
);
  assign shifted = window[STRIDE*by+:WIDTH];
endmodule

`default_nettype wire
