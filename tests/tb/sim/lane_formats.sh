#!/usr/bin/env bash
# hgum sim --lanes on a given format: the loop, a kernel on whole ports, and that kernel on a link.
source "$(dirname "$0")/../../lib.sh"

here=$HGUM_SOURCE/tests/tb/sim

# Good packets of name.json, around one that is cut short and one whose name is too long.
write_names() {
    printf '%s\n' 0001026869 000205 "000314$(printf '41%.0s' {1..20})" "000415$(printf '41%.0s' {1..21})" 000500 >packets.hex
}

# next_id OPTION...: a kernel on whole ports, in two lanes
next_id() {
    hgum sim "$here/name.json" --whole --lanes 2 --bus-bytes 32 --kernel "$here/next_id.sv" --top next_id "$@"
}

test_the_loop_takes_a_given_format() {
    write_names
    expect_exit 0 hgum sim "$here/name.json" packets.hex --hex --whole --lanes 2 --bus-bytes 32 --stall 30
    expect_in stdout "3 messages came back unchanged, and 2 bad ones were refused"
    expect_not_in stdout m_tok
}

test_the_loop_takes_padding() {
    printf '%s\n' 0001026869 0001026869ffffffff 000205 >packets.hex
    expect_exit 0 hgum sim "$here/name.json" packets.hex --hex --padding --lanes 1 --bus-bytes 4
    expect_in stdout "2 messages came back unchanged, and 1 bad one was refused"
}

test_a_kernel_on_whole_ports_answers_the_good_requests_in_order() {
    write_names
    expect_exit 0 next_id packets.hex --hex --stall 30 --replies 3
    expect_equal "$(grep -o '[0-9]*' stdout | xargs)" "2 4 6"
    expect_in stderr "lane[1].kernel.receiver"
}

test_a_host_gets_its_replies_in_order() {
    local host="python3 \"$here/host.py\""
    expect_exit 0 next_id --listen unix:socket --host "$host"
    expect_equal "$(xargs <stdout)" "$(seq 20 | xargs)"
    expect_exit 0 next_id --listen unix:socket --host "$host" --replies 1
    expect_equal "$(xargs <stdout)" "$(seq 20 | xargs)"
}

run_tests "$@"
