#!/usr/bin/env bash
# What hgum sim learns from a receiver's or a sender's ports alone.
source "$(dirname "$0")/../../lib.sh"

# kernel REQUEST REPLY LOGIC: it starts a reply for each good request, and aborts one for each bad request.
kernel() {
    echo "$1" >request.json
    echo "$2" >reply.json
    cat >kernel.sv <<END
module kernel (
    \`include "request_bus.vh"
);
  \`include "request_receiver.vh"
  \`include "reply_sender.vh"
  logic odd;
  always_ff @(posedge aclk) odd <= aresetn && !odd;
  wire good = in_done_valid && in_done_error == 0;
  assign {in_ready, out_flush, out_head_valid} = {1'b1, 1'b0, good};
  assign out_abort_valid = in_done_valid && !good && out_idle;
  assign in_done_ready = good ? out_head_ready : out_abort_valid && out_abort_ready;
  $3
endmodule
END
}

simulate() {
    hgum sim request.json requests --hex --reply reply.json --kernel kernel.sv --top kernel "$@"
}

test_with_no_engine_a_bad_message_gets_its_number_and_place_and_a_beat_must_hold() {
    local schema='{"M": [["on", "bool"], ["side", ["Enum", ["buy", "sell"]]]]}'
    kernel "$schema" "$schema" "
        logic on, sells;
        always_ff @(posedge aclk) if (in_head_valid) {on, sells} <= {in_on, in_side[0]};
        assign out_on = odd && on && sells;
        assign out_side = !on && sells ? 8'd9 : 8'd0;"
    printf '%s\n' 0000 0200 0001 00 0100 >requests
    expect_error "kernel.receiver: message 2, in the beat at /on: a bool" simulate --stall 30
    expect_in stderr "kernel.sender: message 2, at its start: "
    expect_in stderr "kernel.sender: message 3, at /on: an enum"
    expect_in stderr "kernel.receiver: message 4, in its first beat: "
    expect_equal "$(grep -c 'er: message' stderr)" 5

    echo 0101 >requests
    expect_error "kernel.sender: the beat changed while on_valid waited for on_ready, at /on" \
        simulate --stall 80 --repeat 50
}

test_messages_have_one_numbering_whichever_variants_take_the_engine() {
    local schema='{"M": ["Union", [["on", "bool"], ["xs", ["Array", "u8"]], ["names", ["List", "Name"]]]],
                   "Name": ["string", {"max": 3}]}'
    kernel "$schema" "$schema" "
        assign {out_message_variant, out_on, out_xs_length, out_xs_valid, out_xs_data, out_xs_count, out_xs_last} = '0;
        assign {out_names_valid, out_names_elem_length, out_names_elem_data, out_names_count, out_names_end} = '0;"
    printf '%s\n' 0001 0200000000 0002 0202000000010000006109000000 "0130000000$(printf '%064d' 0)" 0000 >requests
    expect_error "kernel.receiver: message 3, in the beat at /start: a bool" simulate --whole --stall 30
    expect_in stderr "kernel.receiver: message 4, after /names/elem/start: "
    expect_in stderr "kernel.receiver: message 5, after /xs/elem: "
    expect_in stderr "kernel.sender: message 5, at its start: "
    expect_equal "$(grep -c ': message' stderr)" 6
}

test_a_fault_in_a_head_names_the_ports_that_could_have_it() {
    kernel '{"M": [["a", ["string", {"max": 2}]], ["b", ["Optional", "u8"]], ["c", ["string", {"max": 2}]]]}' \
        '{"M": "u8"}' "assign out_message = '0;"
    printf '%s\n' 03000000616263 000000000200000000 00000000000000000077 >requests
    expect_error "message 1, in its first beat (a_length, c_length): a count is above" simulate --whole
    expect_in stderr "message 2, in its first beat (b_present): a selector"
    expect_in stderr "message 3, at its end: bytes remain"
}

test_a_senders_fault_names_them_too() {
    kernel '{"M": "u8"}' '{"M": [["a", ["string", {"max": 2}]], ["b", "u8"], ["c", ["string", {"max": 2}]]]}' \
        "assign {out_a_length, out_a_data, out_b, out_c_length, out_c_data} = '1;"
    echo 00 >requests
    expect_error "kernel.sender: message 1, at /a/start (a_length, c_length): a count is above" simulate --whole
}

test_a_rest_with_no_max_is_no_suspect_for_a_count() {
    # shellcheck disable=SC2016 # $wire is the schema's
    kernel '{"$wire": "prefix", "M": [["a", ["string", {"max": 2}]], ["b", ["Rest", "u8"]]]}' \
        '{"M": "u8"}' "assign out_message = '0;"
    echo 03000000616263 >requests
    expect_error "message 1, in its first beat (a_length): a count is above" simulate --whole
}

test_a_beat_that_changes_before_a_senders_queue_is_caught() {
    kernel '{"M": "bool"}' '{"M": [["id", "u8"], ["rows", ["Fixed", "Row", 99]]], "Row": [["x", "u8"], ["name", "string"]]}' "
        logic on;
        always_ff @(posedge aclk) if (in_head_valid) on <= in_message;
        assign {out_id, out_rows_name_length, out_rows_name_valid, out_rows_name_data} = '0;
        assign {out_rows_name_count, out_rows_name_last} = '0;
        assign {out_rows_x_valid, out_rows_x} = {1'b1, 7'd0, on && odd};"
    echo 00 >requests
    expect_exit 0 simulate --stall 90
    echo 01 >requests
    expect_error "kernel.sender: the beat changed while rows_x_valid waited for rows_x_ready, at /rows/elem/x" \
        simulate --stall 90
}

run_tests "$@"
