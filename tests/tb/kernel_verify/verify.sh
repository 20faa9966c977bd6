#!/usr/bin/env bash
# hgum verify --kernel finds each planted bug within its default run, and passes right kernels.
source "$(dirname "$0")/../../lib.sh"

here=$HGUM_SOURCE/tests/tb/kernel_verify

# verify BUG [ARGUMENT...]
verify() {
    echo "$1" >bug
    hgum verify "$here/ask.json" --reply "$here/answer.json" --kernel "$here/buggy.sv" --top buggy "${@:2}"
}

# Writes ask.json, and k.sv, which starts a reply for each request. Standard input is the rest of its logic.
answering_kernel() {
    echo '{"Ask": "u8"}' >ask.json
    cat >k.sv <<EOF
module k (\`include "ask_bus.vh"
);
  \`include "ask_receiver.vh"
  \`include "answer_sender.vh"
  assign {in_ready, in_done_ready, out_head_valid} = {out_head_ready, 1'b1, in_head_valid};
$(cat)
endmodule
EOF
}

test_a_right_kernel_that_keeps_state_passes_every_kind_of_run() {
    expect_exit 0 verify none --json --cycles 300000
    expect_equal "$(grep -o '"name"' stdout | wc -l) $(grep -o '"damaged": [1-9]' stdout | wc -l)" "7 2"
    expect_not_in stderr starts
    [[ ! -e hgum-failure ]] || fail "a failure was saved"
}

test_a_failure_is_shrunk_and_saved_and_replays_until_it_is_fixed() {
    expect_error "FAILED with 2 requests, back to back" verify late_read --save "it's here"
    expect_in stderr 'request 2: {"id": 0, "values": []}'
    expect_in stderr "the reply to request 1 differs from the reference at /id: expected 1, got 0"
    expect_equal "$(grep -c starts stderr)" 2
    (($(grep -c '^#' "it's here/failure.vcd") < 400)) || fail "the waveform is long"
    expect_error "/id: expected 1, got 0" sh -c "$(tail -n 1 stderr)"
    echo none >bug
    expect_exit 0 sh "it's here/replay.sh"
}

test_a_request_loses_the_elements_between_those_that_matter() {
    local from=$HGUM_SOURCE/tests/gen/wiring
    sed 's/^endmodule/always @(posedge aclk) if (aresetn) assert (!out_head_valid || sum_q != 14);\n&/' "$from/adder.sv" >adder.sv
    echo '{"id": 1, "scale": 1, "values": [5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9]}' >requests.json
    expect_error '"values": [5, 9]}' hgum verify "$from/ask.json" requests.json --reply "$from/sum.json" --kernel adder.sv --top adder
}

test_a_request_that_overwrites_a_waiting_reply_is_found() {
    expect_error "FAILED with 3 requests, back to back" verify overwrite
    expect_in stderr "buggy.sender: the beat changed while id_valid waited for id_ready"
}

test_a_wrong_length_gives_both_counts() {
    expect_error "at /marks: expected 1 element, got 0" verify short_list
}

test_a_hang_after_a_bad_packet_is_found() {
    expect_error "buggy.receiver offers /id on id_valid, and waits for id_ready" verify hang_on_bad
    expect_in stderr "FAILED with 2 requests, one at a time"
    expect_in stderr "request 1: damaged (/id: the bytes end before the message does): 00 (1 byte)"
}

test_a_damaged_request_may_get_no_reply_but_no_good_one() {
    expect_exit 0 verify silent_on_bad --cycles 1000
    expect_error "a damaged request may get only an aborted reply" verify trusting
}

test_what_a_damaged_request_leaves_behind_is_found_and_replays() {
    expect_error "the reply to request 2 differs from the reference at /sum: expected 0, got" verify residue
    grep differs stderr >first
    expect_error "$(cat first)" sh hgum-failure/replay.sh
}

test_a_register_with_no_reset_is_found() {
    expect_error "FAILED with 1 request, registers that power up with ones" verify no_reset
}

test_a_register_with_only_an_initial_value_is_found_unless_resets_are_skipped() {
    expect_error "FAILED with 1 request, sent anew after a reset" verify initial_only
    expect_exit 0 verify initial_only --skip resets --cycles 1000
}

test_a_broken_handshake_is_found() {
    expect_error "buggy.m_axis: tvalid fell before tready took the beat" verify fickle
}

test_a_bad_reply_is_found() {
    expect_error "the reply to request 1 does not decode: byte 16, /marks" verify garbled
    expect_error "marks_count is 0, but must be 1 to 16" verify no_count
}

test_an_undriven_input_is_named_even_if_no_reply_shows_it() {
    expect_error "nothing drives buggy.sender.stamp" verify undriven_data
    expect_error "nothing drives buggy.sender.flush" verify undriven_flush
}

test_a_port_that_no_reply_uses_may_keep_its_power_up_value() {
    local more
    answering_kernel <<'EOF'
  logic [7:0] never_q;
  always_ff @(posedge aclk) if (out_abort_valid) never_q <= 1;
  assign {out_abort_valid, out_flush, out_kind_variant, out_name_length} = '0;
  assign {out_kind_hit, out_name_data} = {2{never_q}};
`ifdef MORE
  assign {out_kind_many_valid, out_kind_many_data, out_kind_many_count, out_kind_many_end} = '0;
`endif
EOF
    for more in '' ', ["many", ["List", "u8"]]'; do
        echo '{"Answer": [["name", ["string", {"max": 1}]], ["kind", ["Union", [["miss", null], ["hit", "u8"]'"$more"']]]]}' >answer.json
        expect_exit 0 hgum verify ask.json --reply answer.json --whole --kernel k.sv --top k --cycles 1000
        sed -i '1i `define MORE' k.sv
    done
}

test_a_reply_that_is_aborted_only_at_times_is_no_hang() {
    echo '{"Answer": ["Enum", ["a", "b", "c"]]}' >answer.json
    answering_kernel <<'EOF'
  logic [7:0] kind_q;
  always_ff @(posedge aclk) if (in_head_valid && in_ready) kind_q <= 0;
  assign {out_abort_valid, out_flush, out_message} = {2'b0, kind_q};
EOF
    expect_error "expected 1 good and 0 aborted, got 0 and 1" hgum verify ask.json --reply answer.json --kernel k.sv --top k
    expect_not_in stderr "nothing moved"
    expect_not_in stderr patience
}

test_a_failed_assertion_is_shown_once() {
    expect_error "the design stopped the simulation" verify assertion
    expect_equal "$(grep -c "too many values" stderr)" 1
}

test_a_field_that_depends_on_time_can_be_ignored() {
    expect_exit 0 verify timed --ignore '/st*' --cycles 1000
}

test_a_filter_passes_with_any_number_of_replies() {
    expect_exit 0 verify filter --replies any --patience 100 --cycles 1000
}

test_a_model_may_give_no_reply() {
    expect_error "the model's replies number 0, and the kernel's 1" verify none --model true
    expect_in stderr "FAILED with 1 request"
}

test_padded_requests_are_not_left_out() {
    printf '%s\n' "$(hgum encode "$here/ask.json" --hex <<<'{"id": 0, "values": []}')ffff" >padded.hex
    expect_error "the model's replies number 0" verify none padded.hex --hex --padding --model true
}

test_a_kernel_that_aborts_every_reply_does_not_pass() {
    expect_error "no request got a good reply" verify refusing --cycles 1000
}

test_a_tied_off_clock_is_named() {
    expect_error "the input buggy.core_clk is tied to 0; if it is a clock, give --clock core_clk=N/M" \
        verify two_clocks --reset core_resetn=0 --patience 1000
    expect_not_in stderr "core_resetn is tied"
}

# The stamp counts the other clock's cycles during 60 of aclk, and the model says 0.
test_a_further_clock_runs_at_its_ratio_and_a_model_sees_given_requests() {
    local pair
    echo '{"id": 0, "values": []}' >requests
    for pair in 7/3:140 1/20:3; do
        expect_error "differs from the model's at /stamp: expected 0, got ${pair#*:}" verify two_clocks requests \
            --clock "core_clk=${pair%:*}" --reset core_resetn=0 --model "sed 's/.*/&000000000000000000000000/'"
    done
}

test_bad_options_and_files_get_their_cause() {
    local pair
    for pair in "--clock core_clk=1.5|whole numbers from 1 to 1000" "--reset core_resetn|NAME=0 or NAME=1" \
        "--clock a=1 --reset a=0|given twice" "--ignore stamp|such as /stamp" "--generated .|does not go with"; do
        # shellcheck disable=SC2086
        expect_exit 2 verify none ${pair%|*}
        expect_in stderr "${pair#*|}"
    done
    expect_exit 2 hgum verify "$here/ask.json" --ignore /id
    expect_in stderr "--ignore needs --kernel FILE"
    echo '{"requests": []}' >other.json
    expect_error "other.json: this is no failure that hgum verify saved" verify none --replay other.json
    echo 00 >short.hex
    expect_error "none of the requests decodes" verify none short.hex --hex
    expect_error 'buggy: it has no one-bit input "clk"' verify none --clock clk=2
}

run_tests "$@"
