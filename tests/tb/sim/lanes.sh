#!/usr/bin/env bash
# hgum sim --lanes, with the loop and with a kernel.
source "$(dirname "$0")/../../lib.sh"

# sieve OPTION...: the numbers 1 to 20, through two lanes
sieve() {
    echo '{"M": [["n", "u32"]]}' >m.json
    seq 20 | sed 's/.*/{"n":&}/' >values.jsonl
    hgum sim m.json values.jsonl --lanes 2 --bus-bytes 64 --stall 30 --patience 400 --id-bits 8 \
        --kernel "$HGUM_SOURCE/tests/tb/sim/sieve.sv" --top sieve "$@"
}

numbers_out() {
    tr -dc '0-9\n' <stdout | xargs
}

test_a_kernel_that_drops_requests_keeps_the_order_of_the_rest() {
    expect_exit 0 sieve --param DIVISOR=3 --replies 14
    expect_equal "$(numbers_out)" "1 2 4 5 7 8 10 11 13 14 16 17 19 20"
}

test_a_silence_that_was_not_announced_is_reported_and_loses_nothing() {
    expect_error "14 of 20 replies are out" sieve --param DIVISOR=3
    expect_in stderr "lane 0 gave no reply for 200 cycles"
    expect_equal "$(numbers_out | xargs -n1 | sort -n | xargs)" "1 2 4 5 7 8 10 11 13 14 16 17 19 20"
}

test_a_kernel_of_another_width_is_refused() {
    expect_error "must be 16 bytes wide" sieve --param BYTES=64
}

test_the_loop_refuses_bad_packets_in_their_place() {
    echo '{"M": [["a", ["List", "u8"]]]}' >m.json
    printf '%s\n' 0100000007 0200000007 "50000000$(printf '%0160d' 1)" 010000000708 00000000 >packets.hex
    expect_exit 0 hgum sim m.json packets.hex --hex --lanes 2 --bus-bytes 64 --stall 30 --id-bits 9 --repeat 3
    expect_in stdout "9 messages came back unchanged, and 6 bad ones were refused: 312 bytes in 18 beats of 64"
    expect_in stdout "ser        paired"
}

run_tests "$@"
