#!/usr/bin/env bash
# The spreader and the collector in Icarus, around lanes of every habit. Unless a test says otherwise, packets
# are up to three times as long as the FIFOs, and every stream stalls.
source "$(dirname "$0")/../../lib.sh"

# run LANES BUS_BYTES PARAMETER=VALUE...: sets replies, skips, strays and cycles.
run() {
    local parameters=("LANES=$1" "BUS_BYTES=$2" "${@:3}") word
    hgum gen "$HGUM_SOURCE/tests/workloads/tick.json" -o . --name m --lanes "$1" --bus-bytes "$2" --id-bits 16
    iverilog -g2012 -o bench -s bench "${parameters[@]/#/-Pbench.}" -c m.f "$HGUM_SOURCE/tests/hw_rtl/lanes/bench.sv"
    expect_exit 0 vvp -n bench
    read -r word replies skips strays cycles <stdout
    expect_equal "$word" "done"
}

test_packets_longer_than_the_fifos_come_back_in_order() {
    run 3 64 OVERLAP=1
    expect_equal "$replies $skips $strays" "60 0 0"
}

test_any_lanes_on_any_bus() {
    run 1 32 REQUESTS=20
    run 2 4 REQUESTS=20 LONGEST=40 FIFO_BYTES=1
    run 4 16 REQUESTS=20 OVERLAP=1 FIFO_BYTES=1000
}

test_a_silent_lane_is_skipped_and_the_order_holds() {
    run 3 64 FEWEST=0
    ((replies > 10 && replies < 50)) || fail "$replies replies"
    expect_equal "$skips $strays" "$((60 - replies)) 0"
}

test_an_empty_packet_ends_a_turn_with_no_wait() {
    run 3 64 FEWEST=0 DECLINES=1 OVERLAP=1 PATIENCE=1000000
    expect_equal "$skips $strays" "0 0"
}

test_many_replies_stay_in_order() {
    run 3 64 FEWEST=0 MOST=3 MANY_REPLIES=1 REQUESTS=30
    expect_equal "$skips $strays" "30 0"
    run 3 64 FEWEST=0 MOST=3 MANY_REPLIES=1 REQUESTS=30 DECLINES=1 OVERLAP=1 PATIENCE=1000000
    expect_equal "$skips $strays" "0 0"
}

test_no_reply_is_lost_when_lanes_break_what_the_parameters_promise() {
    run 3 64 ORDERED=0 OVERLAP=1 FEWEST=0
    ((skips > 0)) || fail "no lane was silent"
    run 3 64 ORDERED=0 OVERLAP=1 FEWEST=0 MOST=3 REQUESTS=30
    ((strays > 0)) || fail "no reply was one too many"
    run 3 64 ORDERED=0 SLOWEST=60 PATIENCE=3
    ((skips > 0 && strays > 0)) || fail "no reply was late"
}

test_a_lane_that_never_replies_takes_more_requests_than_its_count_holds() {
    run 1 16 OVERLAP=1 FEWEST=0 MOST=0 REQUESTS=600 LONGEST=16 STALLS=0
    ((skips > 255)) || fail "$skips skips"
}

test_one_beat_packets_go_at_one_a_cycle() {
    run 8 64 OVERLAP=1 REQUESTS=300 LONGEST=16 STALLS=0 FIFO_BYTES=1024
    ((cycles <= 300 + 18)) || fail "$cycles cycles"
}

run_tests "$@"
