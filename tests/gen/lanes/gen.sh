#!/usr/bin/env bash
# What hgum gen --lanes writes, in each open tool.
source "$(dirname "$0")/../../lib.sh"

gen() {
    hgum gen "$HGUM_SOURCE/tests/workloads/tick.json" -o . --name m "$@"
}

test_every_shape_is_clean_in_verilator_and_slang() {
    local shape options
    for shape in "8 --bus-bytes 64" "1 --bus-bytes 1 --id-bits 3" "3 --bus-bytes 128 --id-bits 40"; do
        read -ra options <<<"$shape"
        gen --lanes "${options[@]}"
        verilator --lint-only -Wall -f m.f --top-module m_lanes
        "$HGUM_SOURCE/tests/lint/slang.py" --top m_lanes -F m.f
    done
}

test_yosys_finds_no_latch_and_a_memory_for_each_fifo() {
    gen --lanes 2 --bus-bytes 32
    yosys -q -e . -p "read_verilog -sv -defer $(xargs <m.f); hierarchy -top m_lanes; proc; flatten; memory_collect;
        check -assert; select -assert-none t:\$dlatch; select -assert-count 10 t:\$mem_v2"
}

test_the_engines_are_a_lane_wide_and_the_link_a_bus_wide() {
    gen --bus-bytes 16
    cat m_des.v m_ser.v >engines
    gen --bus-bytes 64 --link
    cat m_link.h m_link_rx.v m_link_tx.v >ends
    gen --bus-bytes 64 --link --lanes 4
    cat m_des.v m_ser.v | cmp - engines
    cat m_link.h m_link_rx.v m_link_tx.v | cmp - ends
}

test_a_run_without_lanes_removes_them() {
    gen --lanes 2
    expect_in m.own.f m_lanes.v
    gen
    [[ ! -e m_lanes.v ]] || fail "m_lanes.v is still there"
}

test_a_patience_of_no_cycles_stops_the_build() {
    gen --lanes 2
    expect_error PATIENCE_must_be_from_1 verilator --lint-only -f m.f --top-module m_lanes -GPATIENCE=0
    verilator --lint-only -Wall -f m.f --top-module m_lanes -GPATIENCE=1
}

test_a_number_of_lanes_out_of_range_is_refused() {
    expect_exit 2 gen --lanes 0
    expect_exit 2 gen --lanes 65
    expect_in stderr "1 to 64"
}

run_tests "$@"
