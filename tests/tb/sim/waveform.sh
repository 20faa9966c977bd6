#!/usr/bin/env bash
# --trace changes no result, replaces no input, and stays small in a hang.
# shellcheck disable=SC2119 # the arguments of the functions of bytes.sh are optional
source "$(dirname "$0")/../../lib.sh"
source "$(dirname "$0")/bytes.sh"

# The number of the last cycle in k.vcd, which has 10,000 ps for each.
last_cycle() {
    echo $(($(grep '^#' k.vcd | tail -n 1 | tr -d '#') / 10000 + 1))
}

# A byte kernel that counts its cycles, as `age`.
counting_kernel() {
    byte_kernel <<'EOF'
  int age = 0;
  always_ff @(posedge aclk) age <= age + 1;
  assign m_axis_tdata = 1;
EOF
}

test_a_seed_gives_the_same_with_a_waveform() {
    byte_kernel <<'EOF'
  logic [7:0] only_seen, no_reset, drawn;
  always_ff @(posedge aclk) begin
    only_seen <= only_seen + 1;
    if (aresetn) no_reset <= s_axis_tdata;
    drawn <= 8'($urandom);
  end
  assign m_axis_tdata = no_reset ^ drawn;
EOF
    for seed in 1 2 3; do
        run_bytes --seed "$seed" >>plain
        run_bytes --seed "$seed" --trace k.vcd >>traced
    done
    cmp plain traced
    (($(sort -u plain | wc -l) > 1)) || fail "the seed chose nothing"
}

test_a_hang_is_cut_off() {
    HANDSHAKE="{age < 20, 2'b00}" counting_kernel
    seq 9 >values
    expect_error "k.vcd ends at cycle 1020" run_bytes --trace k.vcd
    expect_equal "$(last_cycle)" 1020
}

test_an_endless_reply_is_cut_off() {
    HANDSHAKE="{age < 20, age > 20, 1'b0}" counting_kernel
    expect_error "k.vcd ends at cycle 1017" run_bytes --trace k.vcd --patience 10000
    expect_in stderr "cycle 11018: k.vcd pauses"
    expect_equal "$(last_cycle)" 1017
}

test_a_slow_kernel_is_shown_whole() {
    HANDSHAKE="{age == 5000, age == 5000, 1'b1}" counting_kernel
    expect_exit 0 run_bytes --trace k.vcd
    expect_equal "$(grep -c '^#' k.vcd)" $((2 * $(last_cycle)))
    (($(last_cycle) > 5000))
}

# make_sim SED_SCRIPT: must fail in a new project whose kernel is so changed, with a small waveform.
make_sim() {
    hgum new project 2>/dev/null
    sed -i "$1" project/kernel.sv
    expect_exit 2 timeout 30 make -C project sim
    # The link's session counter changes in every cycle, so the whole wait would take 150 MB.
    (($(wc -c <project/build/16/kernel.vcd) < 3000000))
}

test_a_new_projects_hang_writes_little() {
    make_sim "s/wire good = .*/wire good = 0;/; s/assign out_abort_valid = .*/assign out_abort_valid = 0;/"
    expect_in stderr "kernel.vcd ends at cycle"
}

test_replies_without_end_to_one_verdict_are_stopped() {
    make_sim "s/assign in_done_ready = .*/assign in_done_ready = 0;/"
    expect_in stderr "its output goes on after reply 1"
}

test_no_input_is_replaced() {
    local file
    echo 'assign m_axis_tdata = 1;' >body.vh
    byte_kernel <<<'`include "body.vh"'
    run_bytes >/dev/null
    ln -s k.sv link.vcd
    for file in s.json values k.sv link.vcd body.vh; do
        cp "$file" before
        expect_error "choose another name" run_bytes --trace "$file"
        cmp before "$file"
    done
    expect_error "choose another name" hgum sim s.json values --trace values
    expect_error "choose another name" hgum verify s.json --cycles 1000 --trace s.json
    run_bytes --trace waves
    run_bytes --trace waves
}

run_tests "$@"
