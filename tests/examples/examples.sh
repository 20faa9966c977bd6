#!/usr/bin/env bash
# The examples, as their demos run them, and on what the demos do not send.
source "$(dirname "$0")/../lib.sh"
examples=$HGUM_SOURCE/examples

test_axpydot_agrees_with_plain_c_with_either_kernel_as_its_twin() {
    expect_exit 0 "$examples/axpydot/demo"
    expect_equal "$(grep -c '100000 elements: .*, as in plain C' stdout)" 4
}

test_axpydot_takes_over_eight_elements_a_cycle_on_a_wide_bus() {
    local from=$examples/axpydot cycles
    {
        printf '{"job": {"id": 1, "owner": 2}, "a": 3, "items": ['
        printf '{"w": 10, "v": 2, "u": -5}, %.0s' {1..19999}
        echo '{"w": 10, "v": 2, "u": -5}]}'
    } >values.json
    expect_exit 0 hgum sim "$from/vectors.json" values.json --with "$from/pairs.json" --reply "$from/product.json" \
        --kernel "$from/axpy.sv" --kernel "$from/dot.sv" --kernel "$from/axpydot.sv" --top axpydot \
        --bus-bytes 64
    expect_in stdout '{"job": {"id": 1, "owner": 2}, "sum": -400000}'
    cycles=$(sed -nE 's/.* in ([0-9]+) cycles.*/\1/p' stderr)
    # There are ten lanes, and the time includes the first frame's wait in the buffer.
    ((cycles > 20000 / 10 && cycles < 20000 / 8)) || fail "it took $cycles cycles"
}

test_ranking_agrees_with_plain_c() {
    expect_exit 0 "$examples/ranking/demo"
    expect_in stdout "200 requests, 3231 documents: all features as in plain C"
}

test_ranking_aborts_its_reply_to_too_many_terms_and_goes_on() {
    local from=$examples/ranking
    local docs='"docs": [{"id": 5, "streams": [{"kind": 0, "hits": [{"pos": 9, "term": 1, "flags": 0}]}]}]'
    {
        echo "{\"query\": 1, \"model\": 0, \"terms\": [$(printf '"a", %.0s' {1..16}) \"b\"], $docs}"
        echo "{\"query\": 2, \"model\": 0, \"terms\": [\"a\", \"b\"], $docs}"
    } >values.jsonl
    expect_exit 1 hgum sim "$from/ranking.json" values.jsonl --reply "$from/scores.json" --kernel "$from/extract.sv" \
        --top extract --bus-bytes 16 --stall 50
    expect_in stderr "aborted"
    expect_equal "$(cat stdout)" \
        '{"query": 2, "docs": [{"id": 5, "terms": [{"hits": 0, "first": 65535}, {"hits": 1, "first": 9}]}]}'
}

test_the_vhdl_kernel_counts_and_is_verified() {
    BUS_BYTES=8 expect_exit 0 "$examples/vhdl/demo"
    expect_equal "$(head -n 3 stdout | xargs)" "{id: 1, count: 2} {id: 2, count: 3} {id: 3, count: 0}"
    expect_in stdout "the kernel passed"
}

test_cache_agrees_with_plain_c() {
    expect_exit 0 "$examples/cache/demo"
    expect_in stdout "of them hits: all as in plain C"
}

test_feed_agrees_with_plain_c() {
    expect_exit 0 "$examples/feed/demo"
    expect_in stdout "trades: all volumes as in plain C"
}

run_tests "$@"
