#!/usr/bin/env bash
# hgum sim without a kernel.
source "$(dirname "$0")/../../lib.sh"

nested=("$HGUM_CASES"/hgum_nested/{schema,value}.json)

# figure EXPRESSION: of the JSON in the file stdout, which is `r`.
figure() {
    python3 -c 'import json, sys; r = json.load(open("stdout")); print(eval(sys.argv[1]))' "$1"
}

test_hgums_tags_pass_round_the_loop() {
    expect_exit 0 hgum sim "${nested[@]}" --tags "$HGUM_CASES/hgum_nested/tags.json" --id-bits 70 --json
    expect_equal "$(figure '[s["beats"] for s in r["streams"] if "tok" in s["name"]]')" "[9, 9, 9, 9]"
}

test_figures_count_every_repeat() {
    expect_exit 0 hgum sim "${nested[@]}" --repeat 7 --json
    expect_equal "$(figure 'r["bytes"], r["beats"], r["streams"][-1]["messages"]')" "(231, 21, 7)"
    expect_equal "$(figure 'round(r["loop"]["bytes_per_cycle"] * r["loop"]["cycles"])')" 231
    expect_exit 0 hgum sim "${nested[@]}" --min-cycles 100 --json
    expect_equal "$(figure 'r["repeat"]')" 34
}

test_a_rom_of_one_constant_entry_passes() {
    echo '{"M": [["sum", "i64"]]}' >s.json
    echo '{"sum": 45926718278}' >value
    expect_exit 0 hgum sim s.json value --bus-bytes 8 --repeat 4
}

test_a_seed_fixes_the_stalls() {
    local run=(hgum sim "${nested[@]}" --repeat 50 --json)
    "${run[@]}" --stall 80 --seed 1 >first
    "${run[@]}" --stall 80 --seed 1 >again
    "${run[@]}" --stall 80 --seed 2 >other
    cmp first again
    ! cmp -s first other || fail "another seed gave the same stalls"
    expect_exit 0 cat first
    expect_equal "$(figure 'r["loop"]["cycles"] > 1.5 * r["engines"]["ser_framed"]["cycles"]')" True
}

test_a_waveform_names_the_tags() {
    expect_exit 0 hgum sim "${nested[@]}" --name m --trace loop.vcd
    grep -qE 'timescale +1ps' loop.vcd || fail "the waveform has another unit of time"
    expect_in loop.vcd M_TAG_A_ELEM_ELEM
    # As text, too: the bits of "TAG_B".
    expect_in loop.vcd 0101010001000001010001110101111101000010
}

test_captured_messages_go_in_as_they_are_and_bad_ones_are_counted() {
    echo '{"M": [["flags", ["Bits", [["a", 1]]]], ["name", "string"]]}' >s.json
    printf '%s\n' 'ff 01000000 61' '' '01 02000000 61' '00 00000000' >hex
    expect_exit 0 hgum sim s.json hex --hex --repeat 2
    expect_in stdout "4 messages came back unchanged, and 2 bad ones were refused: 34 bytes"
    expect_in stderr "hex: line 3: this message is refused"
}

test_a_wrong_value_is_named_by_its_line() {
    printf '%s\n' '{"a": [], "b": 1}' '{"a": [], "b": 256}' >values
    expect_error "values: line 2, /b" hgum sim "${nested[0]}" values
    expect_not_in stderr Verilator
}

test_a_missing_verilator_names_its_package() {
    mkdir bin
    ln -s "$(command -v c++)" bin
    expect_error "apt install verilator" env PATH="$PWD/bin" "$HGUM" sim "${nested[@]}"
    expect_error "apt install verilator" env PATH="$PWD/bin" "$HGUM" verify "${nested[0]}"
    expect_in stderr "apt install make"
}

test_runs_share_a_new_cache_with_an_odd_name() {
    CCACHE_DIR=$(ccache --get-config cache_dir)
    # shellcheck disable=SC2016
    export CCACHE_DIR XDG_CACHE_HOME=$PWD/'a b:$c "d'
    mkdir -p "$XDG_CACHE_HOME"/hgum/verilator/{runtime-1,mine}
    touch -d '40 days ago' "$XDG_CACHE_HOME"/hgum/verilator/*
    hgum sim "${nested[@]}" >first 2>first.log &
    hgum sim "${nested[@]}" >second 2>second.log
    wait $!
    expect_in first "came back unchanged"
    cmp first second
    expect_equal "$(cd "$XDG_CACHE_HOME/hgum/verilator" && echo * | sed -E 's/[0-9]{4,}/N/')" "mine runtime-N"
}

test_a_second_run_compiles_nothing() {
    hgum sim "${nested[@]}" >first
    CCACHE_STATSLOG=$PWD/log expect_exit 0 hgum sim "${nested[@]}"
    expect_equal "$(grep -c 'cache_hit' log)" 3
}

test_a_run_needs_no_ccache_and_ignores_the_make_around_it() {
    mkdir bin
    ln -s "$(command -v verilator)" bin
    cp -sn /usr/bin/* bin 2>/dev/null || true
    rm bin/ccache
    expect_exit 0 env PATH="$PWD/bin" MAKEFLAGS=n "$HGUM" sim "${nested[@]}"
    expect_in stdout "came back unchanged"
}

test_the_demo_fills_the_bus() {
    expect_exit 0 "$HGUM_SOURCE/examples/pointcloud/demo"
    expect_in stdout "1 message came back unchanged"
    grep -qE '^loop .* 99\.[0-9]%' stdout
}

run_tests "$@"
