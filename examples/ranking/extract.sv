// Feature extraction for search ranking: counts each term's hits in each document, and finds its first position.
// A document's features leave while the next one comes in. A query with more terms than a reply can hold gets an
// aborted reply, as a damaged request does.
`default_nettype none

module extract (
    `include "ranking_bus.vh"
);
  `include "ranking_receiver.vh"
  `include "scores_sender.vh"

  localparam int TERMS = 16;
  localparam int IN_LANES = IN_LANES_DOCS_STREAMS_HITS;
  localparam int OUT_LANES = OUT_LANES_DOCS_TERMS;

  logic ready;  // for a beat of a document

  // The document that is coming in

  logic too_many_q, whole_q;
  logic [4:0] terms_q;
  logic [63:0] id_q;
  logic [32*TERMS-1:0] hits_d, hits_q;
  logic [16*TERMS-1:0] first_d, first_q;

  always_comb begin
    {hits_d, first_d} = {hits_q, first_q};
    for (int t = 0; t < TERMS; t++) begin
      for (int i = 0; i < IN_LANES; i++) begin
        if (i < in_docs_streams_hits_count && in_docs_streams_hits_term[8*i+:8] == 8'(t)) begin
          hits_d[32*t+:32] = hits_d[32*t+:32] + 1;
          if (in_docs_streams_hits_pos[16*i+:16] < first_d[16*t+:16])
            first_d[16*t+:16] = in_docs_streams_hits_pos[16*i+:16];
        end
      end
    end
  end

  always_ff @(posedge aclk) begin
    if (in_head_valid && in_ready) begin
      too_many_q <= in_terms_length > TERMS;
      terms_q <= in_terms_length > TERMS ? '0 : in_terms_length[4:0];
    end
    if (ready) begin
      whole_q <= in_docs_streams_last;
      if (in_docs_streams_hits_valid) {hits_q, first_q} <= {hits_d, first_d};
      if (in_docs_id_valid && !in_docs_end) begin
        id_q <= in_docs_id;
        hits_q <= '0;
        first_q <= '1;
      end
    end
    if (!aresetn) whole_q <= 1'b0;
  end

  // The document that is going out

  logic sent_doc_q;
  logic [4:0] sent_left_q;
  logic [63:0] sent_id_q;
  logic [32*TERMS-1:0] sent_hits_q;
  logic [16*TERMS-1:0] sent_first_q;

  wire sending = sent_doc_q || sent_left_q != 0;
  assign out_docs_terms_last = 32'(sent_left_q) <= OUT_LANES;
  wire [4:0] sent_count = out_docs_terms_last ? sent_left_q : 5'(OUT_LANES);
  assign ready = !(whole_q && sending);

  always_ff @(posedge aclk) begin
    if (out_docs_id_ready) sent_doc_q <= 1'b0;
    if (out_docs_terms_ready) begin
      sent_left_q  <= sent_left_q - sent_count;
      sent_hits_q  <= sent_hits_q >> 32 * OUT_LANES;
      sent_first_q <= sent_first_q >> 16 * OUT_LANES;
    end
    if (whole_q && !sending) begin
      {sent_doc_q, sent_left_q, sent_id_q, sent_hits_q, sent_first_q} <= {1'b1, terms_q, id_q, hits_q, first_q};
    end
    if (!aresetn) {sent_doc_q, sent_left_q} <= '0;
  end

  // The request's verdict ends the reply, once the last document has gone.

  wire drained = !whole_q && !sending;
  wire bad = in_done_error != 0 || too_many_q;

  assign in_ready = in_head_valid ? out_head_ready : ready;
  assign in_done_ready = drained && (bad ? out_abort_ready : out_docs_id_ready);
  assign {out_head_valid, out_query} = {in_head_valid, in_query};
  assign out_docs_id_valid = sent_doc_q || (in_done_valid && drained && !bad);
  assign {out_docs_id, out_docs_terms_length, out_docs_end} = {sent_id_q, sent_left_q, !sent_doc_q};
  assign out_docs_terms_valid = sent_left_q != 0;
  assign out_docs_terms_hits = (32 * OUT_LANES)'(sent_hits_q);
  assign out_docs_terms_first = (16 * OUT_LANES)'(sent_first_q);
  assign out_docs_terms_count = $clog2(OUT_LANES + 1)'(sent_count);
  assign {out_abort_valid, out_flush} = {in_done_valid && drained && bad, 1'b0};
endmodule

`default_nettype wire
