#!/usr/bin/env bash
# hgum sim with a user's kernel.
source "$(dirname "$0")/../lib.sh"

here=$HGUM_SOURCE/tests/sim

# mischief NAME [OPTION...]: a good request, and then one that asks for that mistake.
mischief() {
    printf '{"mischief": "%s", "items": [1, 2, 3, 4, 5]}\n' none "$1" >requests
    hgum sim "$here/mischief.json" requests --kernel "${KERNEL:-$here/mischief.sv}" --top mischief \
        --wire-out framed --patience 1000 "${@:2}"
}

test_replies_alone_go_to_standard_output() {
    expect_exit 0 mischief none --stall 50
    cmp stdout requests
    expect_in stderr "a request starts"
}

test_statistics_cover_the_engines_inside() {
    expect_exit 0 mischief none
    grep -qE '^mischief\.s_axis +2 +4 ' stderr
    grep -qE '^mischief\.des\.m_tok +2 +8 ' stderr
    grep -qE "^mischief\.ser: the frame buffer's peak fill was [1-9]" stderr
    expect_exit 0 mischief none --json
    expect_in stderr '{"name": "mischief.ser.s_tok", "messages": 2, "beats": 8,'
}

test_an_unread_token_is_named_by_its_path() {
    expect_error "mischief.des offers the token of /items/elem" mischief stop_reading
    expect_in stderr "mischief.m_axis to give reply 2"
}

test_an_unsent_token_is_named_by_its_path() {
    expect_error "mischief.ser waits for its writer to send the vector token of /items/elem or the end" mischief lose_end
    expect_in stderr "a flush would send"
}

test_a_missing_reply_is_a_failure_unless_declared() {
    expect_error "1 of 2 replies are out" mischief no_reply
    expect_exit 0 mischief no_reply --replies 1
    expect_error "goes on after reply 1" mischief none --replies 1
}

test_a_wrong_token_is_named_and_its_reply_refused() {
    expect_error "mischief.ser: message 2, token 2, at the vector of /items/elem" mischief wrong_kind
    expect_in stderr "reply 2: the sender marked the packet as bad"
    expect_equal "$(wc -l <stdout)" 1
}

test_a_broken_handshake_is_caught() {
    expect_error "mischief.m_axis: tvalid fell before tready" mischief fickle_valid --stall 80
}

test_a_fatal_assertion_ends_the_run() {
    expect_error "the design stopped the simulation" mischief fatal
    expect_in stderr "asked to stop"
}

test_only_a_change_rebuilds_even_of_an_included_file() {
    mkdir "my kernel"
    cp "$here"/mischief{.sv,_step.vh} "my kernel"
    KERNEL="my kernel/mischief.sv"
    expect_exit 0 mischief none
    touch "my kernel"/*
    expect_exit 0 mischief none
    expect_not_in stderr Verilator
    sed -i 's/STEP = 0/STEP = 10/' "my kernel/mischief_step.vh"
    expect_exit 0 mischief none
    expect_in stdout "[11, 2, 3, 4, 15]"
}

test_a_waveform_names_the_tags_inside() {
    expect_error "nothing has moved" mischief stop_reading --trace kernel.vcd
    expect_in kernel.vcd MISCHIEF_TAG_ITEMS_ELEM
}

test_parameters_and_wires_are_chosen() {
    local case=$HGUM_CASES/hgum_lists
    expect_exit 0 hgum sim "$case"/{schema,value}.json --name m --kernel "$here/echo.sv" --top echo \
        --param FRAMED_IN=1 --param FRAMED_OUT=1 --wire-in framed --wire-out framed
    expect_equal "$(<stdout)" "$(hgum decode "$case/schema.json" "$case/prefix.bin")"
}

test_a_wide_constant_leaves_its_neighbours_alone() {
    cat >wide.sv <<'EOF'
module wide (input aclk, aresetn, s_axis_tvalid, s_axis_tlast, m_axis_tready, input [7:0] s_axis_tdata,
             output s_axis_tready, m_axis_tvalid, m_axis_tlast, output [7:0] m_axis_tdata);
  logic [4095:0] a, b;
  always_ff @(posedge aclk) begin
    a <= '1;
    b <= '1;
    if (aresetn && s_axis_tdata != 0) a <= 4096'd5 << 2048;
    if (aresetn && s_axis_tdata == 0) b <= 4096'd5 << 2048;
  end
  assign {s_axis_tready, m_axis_tvalid, m_axis_tlast} = {m_axis_tready, s_axis_tvalid, s_axis_tlast};
  assign m_axis_tdata = 8'($countones(a) + $countones(b) - 4096);
endmodule
EOF
    echo '{"M": "u8"}' >s.json
    printf '%s\n' 1 0 1 0 >values
    expect_exit 0 hgum sim s.json values --bus-bytes 1 --kernel wide.sv --top wide
    expect_equal "$(tail -n 3 stdout | xargs)" "2 2 2"
}

test_a_kernel_that_cannot_run_gets_its_cause() {
    local run=(hgum sim "$HGUM_CASES"/hgum_flat/{schema,value}.json)
    echo 'module k(input aclk, aresetn); oops' >broken.sv
    echo 'module k(input aclk, aresetn); endmodule' >portless.sv
    expect_error "broken.sv:1" "${run[@]}" --kernel broken.sv --top k
    expect_error "k: s_axis_tvalid is missing" "${run[@]}" --kernel portless.sv --top k
    expect_error "absent.sv: No such file" "${run[@]}" --kernel absent.sv --top k
    expect_error "give --name or --reply-name" "${run[@]}" --kernel portless.sv --top k \
        --reply "$HGUM_CASES/hgum_lists/schema.json"
    expect_exit 2 "${run[@]}" --kernel portless.sv
    expect_exit 2 "${run[@]}" --top k
}

run_tests "$@"
