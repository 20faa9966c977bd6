#!/usr/bin/env bash
# hgum sim with a user's kernel.
# shellcheck disable=SC2119 # the arguments of the functions of bytes.sh are optional
source "$(dirname "$0")/../../lib.sh"
source "$(dirname "$0")/bytes.sh"

here=$HGUM_SOURCE/tests/tb/sim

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
    expect_exit 0 mischief no_reply --replies any
    expect_equal "$(wc -l <stdout)" 1
    expect_error "goes on after reply 1" mischief none --replies 1
}

test_a_kernel_that_replies_for_ever_is_stopped() {
    HANDSHAKE='{3{aresetn}}' byte_kernel <<<'assign m_axis_tdata = 7;'
    expect_error "k: it still replies 10000 cycles after its last input" run_bytes --replies any --patience 100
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

test_a_changed_include_takes_effect_though_its_date_is_the_same() {
    mkdir "my kernel"
    cp -p "$here"/mischief{.sv,_step.vh} "my kernel"
    KERNEL="my kernel/mischief.sv"
    expect_exit 0 mischief none
    sed -i 's/STEP = 0/STEP = 9/' "my kernel/mischief_step.vh"
    touch -r "$here/mischief_step.vh" "my kernel/mischief_step.vh"
    expect_exit 0 mischief none
    expect_in stdout "[10, 2, 3, 4, 14]"
}

test_an_include_saved_during_a_build_takes_effect_in_the_next() {
    echo 'assign m_axis_tdata = 1;' >body.vh
    byte_kernel <<<'`include "body.vh"'
    mkdir bin
    printf '#!/bin/sh\nsed -i s/1/2/ "%s"\nexec "%s" "$@"\n' "$PWD/body.vh" "$(command -v make)" >bin/make
    chmod +x bin/make
    expect_equal "$(PATH=$PWD/bin:$PATH run_bytes)" 1
    expect_equal "$(run_bytes)" 2
}

test_a_new_file_that_outranks_another_takes_effect() {
    byte_kernel <<<'sub sub (m_axis_tdata);'
    echo 'module sub (output [7:0] x); assign x = 1; endmodule' >sub.sv
    expect_equal "$(run_bytes)" 1
    sed s/1/2/ sub.sv >sub.v
    expect_equal "$(run_bytes)" 2
}

test_inputs_of_every_shape_are_tied_to_0() {
    cat >first.sv <<'EOF'
`define LEVEL input [63:0] level
`define MORE , `LEVEL, output logic [7:0] spare, input [31:0] abort, two__lines, \odd.name , input [4999:0] wide, \
    input int row [3:5], input [31:0] grid [2][2], input [3:0][15:0] lanes
interface wires; logic one; endinterface
EOF
    byte_kernel '`MORE' <<'EOF'
  for (genvar i = 0; i < 8; i++) begin : each assign spare[i] = 1; end
  wires wires ();
  assign m_axis_tdata = {|level, |abort, |two__lines, |\odd.name , |wide, |row[5], |grid[1][1], |lanes};
EOF
    expect_equal "$(FIRST=first.sv run_bytes)" 0
}

test_ports_may_be_declared_in_the_modules_body() {
    cat >k.sv <<'EOF'
module k #(parameter N = (8)) (aclk, aresetn, s_axis_tvalid, s_axis_tlast, m_axis_tready, s_axis_tdata, level,
    s_axis_tready, m_axis_tvalid, m_axis_tlast, m_axis_tdata);
  input aclk, aresetn, s_axis_tvalid, s_axis_tlast, m_axis_tready;
  input [N-1:0] s_axis_tdata, level;
  output s_axis_tready, m_axis_tvalid, m_axis_tlast;
  output [1:0][3:0] m_axis_tdata;
  assign {s_axis_tready, m_axis_tvalid, m_axis_tlast} = {m_axis_tready, s_axis_tvalid, s_axis_tlast};
  assign m_axis_tdata = s_axis_tdata + level + 1;
endmodule
EOF
    expect_equal "$(run_bytes)" 8
}

test_a_loop_that_never_settles_is_a_plain_failure() {
    byte_kernel <<<'assign m_axis_tdata = aresetn ? m_axis_tdata + 1 : 0;'
    expect_error "did not converge" run_bytes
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
    byte_kernel <<'EOF'
  logic [4095:0] a, b;
  always_ff @(posedge aclk) begin
    a <= '1;
    b <= '1;
    if (aresetn && s_axis_tdata != 0) a <= 4096'd5 << 2048;
    if (aresetn && s_axis_tdata == 0) b <= 4096'd5 << 2048;
  end
  assign m_axis_tdata = 8'($countones(a) + $countones(b) - 4096);
EOF
    printf '%s\n' 1 0 1 0 >values
    expect_equal "$(run_bytes | tail -n 3 | xargs)" "2 2 2"
}

test_a_kernel_that_cannot_run_gets_its_cause() {
    local run=(hgum sim "$HGUM_CASES"/hgum_flat/{schema,value}.json)
    echo 'module k(input aclk, aresetn); oops' >broken.sv
    echo 'module k(input aclk, aresetn); endmodule' >portless.sv
    expect_error "broken.sv:1" "${run[@]}" --kernel broken.sv --top k
    { echo '`include "absent.vh"' && seq -f 'wire w%g;' 300; } >long.sv
    expect_error "Cannot find include file" "${run[@]}" --kernel long.sv --top k
    expect_error "k: s_axis_tvalid is missing" "${run[@]}" --kernel portless.sv --top k
    expect_error "absent.sv: cannot read: No such file" "${run[@]}" --kernel absent.sv --top k
    expect_error "give --name or --reply-name" "${run[@]}" --kernel portless.sv --top k \
        --reply "$HGUM_CASES/hgum_lists/schema.json"
    expect_exit 2 "${run[@]}" --kernel portless.sv
    expect_exit 2 "${run[@]}" --top k
}

run_tests "$@"
