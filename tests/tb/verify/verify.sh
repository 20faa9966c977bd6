#!/usr/bin/env bash
# hgum verify passes what hgum gen writes, and catches faults planted in it.
source "$(dirname "$0")/../../lib.sh"

schema=$HGUM_CASES/hgum_nested/schema.json

verify() {
    hgum verify "$schema" --name m --generated gen --cycles 100000 "$@"
}

# plant FILE SED_SCRIPT
plant() {
    hgum gen "$schema" --name m -o gen
    cp "gen/$1" before
    sed -Ei "$2" "gen/$1"
    ! cmp -s before "gen/$1" || fail "$1 no longer has the text that this fault changes"
}

# expect_caught SCENARIO TEXT: by a value small enough to read.
expect_caught() {
    expect_error "$2" verify "${@:3}"
    grep -qE "^FAILED in \"$1.*--seed 1" stderr || fail "$(<stderr)"
    grep -q '^value 1: {' stderr
    (($(grep '^value' stderr | wc -c) < 300)) || fail "the values were not shrunk: $(<stderr)"
}

test_generated_files_pass_and_cover_both_roms() {
    hgum gen "$schema" --name m -o gen
    expect_exit 0 verify
    expect_equal "$(grep -cE 'ROM: ([0-9]+) of \1 entries covered' stdout)" 2
    expect_equal "$(grep -cE '^(damage|resets).* [0-9]+ +[1-9][0-9]* +[0-9]+$' stdout)" 8
    expect_exit 0 verify --json
    expect_in stdout '"missed": []'
}

test_an_entry_that_no_value_reaches_is_listed() {
    echo '{"M": [["a", ["Array", ["Optional", "u8"], {"max": 1}]], ["b", ["Optional", ["Fixed", "u64", 9000]]]]}' >s.json
    expect_exit 0 hgum verify s.json --cycles 5000
    sed -n '/^deserializer ROM/,/^serializer ROM/p' stdout | grep -qE "^  not entry [0-9]+: vector /b/elem"
    sed -n '/^serializer ROM/,$p' stdout | grep -qE "^  not entry [0-9]+: vector /b/elem"
    expect_exit 0 hgum verify s.json --cycles 400000
    expect_not_in stdout "not entry"
}

test_covered_and_spare_entries_add_up_to_the_rom() {
    echo '{"M": ["Union", [["a", "u8"], ["b", null], ["c", ["List", "u8"]]]]}' >s.json
    expect_exit 0 hgum verify s.json --cycles 5000
    expect_in stdout "spare that no good message reaches"
    expect_equal "$(awk '/ ROM: / { print $5 + $9 }' stdout | xargs)" \
        "$(hgum report s.json | sed -nE 's/.*ROM: ([0-9]+) by.*/\1/p' | xargs)"
}

test_sixteen_nested_containers_pass() {
    local type='"u8"'
    for _ in 1 2 3 4; do
        type='["List", ["Optional", ["Array", ["List", '$type']]]]'
    done
    echo "{\"M\": $type}" >s.json
    expect_exit 0 hgum verify s.json --bus-bytes 4 --cycles 100000
}

test_numbers_of_odd_width_are_aligned_after_text() {
    # shellcheck disable=SC2016 # a key of the schema
    echo '{"$wire": "prefix", "M": ["Aligned", "Body", 16],
        "Body": [["a", ["string", {"count": "u8"}]], ["b", ["Bytes", 3]], ["c", ["Array", ["Bytes", 3], {"count": "u8"}]],
            ["d", ["Optional", ["Bytes", 13]]], ["e", "u32"], ["f", ["Rest", ["Bytes", 7]]]]}' >s.json
    expect_exit 0 hgum verify s.json --bus-bytes 4 --cycles 50000
}

test_tagged_ends_pass() {
    echo '{"M": [["a", ["Array", ["Array", "u8"]]], ["o", ["Optional", "string"]], ["f", ["Fixed", "string", 2]]]}' >s.json
    echo '{"/a/end": 4294967295, "/a/elem/end": 0, "/o/end": 7, "/o/elem/end": 9, "/f/end": 78}' >tags.json
    ulimit -v 3000000 # too little for a mark for each possible tag
    expect_exit 0 hgum verify s.json --tags tags.json --bus-bytes 8 --cycles 100000
}

test_files_of_other_options_are_refused() {
    local options
    for options in "--token-bytes 32" "--tokens field" "--id-bits 1" "--frame-words 64" --partial-beats --padding \
        "--bus-bytes 8"; do
        # shellcheck disable=SC2086
        hgum gen "$schema" --name m -o gen $options
        expect_error "use the ${options% *} that hgum gen had" verify
        expect_not_in stderr Verilator
    done
    expect_in stderr "it has BUS_BYTES(8), where this command gives BUS_BYTES(16)"
    hgum gen "$HGUM_CASES/hgum_flat/schema.json" --name m -o gen
    expect_error "use the schema" verify
    expect_error "give the --name" hgum verify "$schema" --generated gen
}

test_a_fault_in_the_deserializers_rom_is_caught() {
    # The second entry's kind, from start to record
    plant m_des.v '\|// 1: |s/\{2.d1/{2'\''d0/'
    expect_caught "" "des" --trace failure.vcd
    expect_in failure.vcd M_TAG_B
}

test_a_fault_in_the_serializers_rom_is_caught() {
    plant m_ser.v 's/rom\[1\] = /&1 ^ /'
    expect_caught "" "ser"
}

test_a_fault_in_the_c_rom_is_caught() {
    plant m_tokens.c 's/\.list = true,/& .silent = true,/'
    expect_error "m_tokens.c is not from this schema" verify
}

test_a_core_that_ignores_tuser_is_caught() {
    plant hgum_des.sv "s/\.s_axis_tuser(\(s_axis_tuser\))?,/.s_axis_tuser(1'b0),/"
    expect_caught "damage" "the sender marked the packet as bad"
}

test_a_core_that_ignores_flush_is_caught() {
    plant hgum_ser_steps.sv "s/\w+\[hgum_pkg::TUSER_FLUSH\]/1'b0/"
    expect_caught "flushes" "lacks tokens of a flushed element"
}

test_a_register_that_misses_reset_is_caught() {
    plant hgum_skid.sv "s/!rst_n/1'b0/"
    expect_caught "" "des"
}

test_an_abort_that_would_decode_is_caught() {
    plant hgum_ser_piece.sv "s/(bytes <= spoils .* : ).0;/\11;/"
    expect_caught "damage" "the generated C decodes the aborted packet"
}

test_whole_ports_are_verified_and_a_fault_in_one_of_their_cores_is_found() {
    local options=("$HGUM_SOURCE/examples/cache/cache_request.json" --whole --bus-bytes 8 --id-bits 3)
    hgum gen "${options[@]}" -o gen
    expect_exit 0 hgum verify "${options[@]}" --cycles 40000 --generated gen --trace ports.vcd
    grep -qE '^whole ports +[1-9][0-9]* +[1-9]' stdout || fail "no message passed, or none was refused"
    grep -qE '^whole ports +[0-9]{3}' stdout || fail "the ports got few messages"
    [[ ! -s ports.vcd ]] || fail "a run that passed left a waveform"
    sed -i 's/total != needs/total == needs/' gen/hgum_whole_tally.sv
    expect_error "it is good, and the ports refused it" hgum verify "${options[@]}" --cycles 40000 --generated gen --trace ports.vcd
    expect_equal "$(grep -c '^FAILED in "whole ports"' stderr)" 1
    expect_in ports.vcd to_framed
}

run_tests "$@"
