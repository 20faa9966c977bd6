#!/usr/bin/env bash
# Schemas with one wire pass round the loop and through hgum verify.
source "$(dirname "$0")/../../lib.sh"

# No Rest or Open runs to the packet's end, so aborted bytes must never decode. The message may end in a full
# Sized, in padding wider than a token, or after its first byte.
write_schema() {
    cat >s.json <<'END'
{"$wire": "prefix", "$endian": "big",
 "M": ["Union", [["chunks", ["Array", "Chunk", {"count": "u8", "round": 16}], {"tag": 1}],
                 ["placed", ["Aligned", "Placed", 8], {"tag": 2}],
                 ["other", "Other", {"tag": "other"}]]],
 "Chunk": ["Sized", "Body", {"length": "u8", "plus": 2}],
 "Body": ["Union", [["known", ["Open", "u16"]], ["raw", ["Rest", "u8", {"max": 9}]]]],
 "Placed": [["name", ["string", {"nul": true, "count": "u16"}]], ["wide", ["Array", "u64", {"max": 3}]],
            ["rest", ["Sized", ["Rest", "u32"], {"length": "u16", "plus": -3}]]],
 "Other": [["tag", "u8"]]}
END
}

test_lengths_padding_and_aborts_verify() {
    write_schema
    expect_exit 0 hgum verify s.json --bus-bytes 4 --cycles 300000
    expect_in stdout "damaged tokens to prefix"
    expect_not_in stdout "not entry"
}

test_a_length_that_counts_skipped_bytes_is_refused_by_the_serializer() {
    write_schema
    printf '01 01 %s\n' '05 00 1234 000000000000000000000000' '06 00 1234 ff 0000000000000000000000' >hex
    expect_exit 0 hgum sim s.json hex --hex --bus-bytes 4 --stall 30
    expect_in stdout "1 message came back unchanged, and 1 bad one was refused"
    expect_in stderr "hex: line 2: this message decodes, but the serializer refuses its tokens"
    expect_in stderr "hgum: simulating"
    expect_not_in stdout framed
}

test_a_padded_capture_comes_back_without_its_padding() {
    echo '{"M": ["Array", "u8"]}' >s.json
    printf '%s\n' 0100000007 0100000007ffffffff 0200000007 >hex
    expect_exit 0 hgum sim s.json hex --hex --padding --bus-bytes 4 --stall 30
    expect_in stdout "2 messages came back unchanged, and 1 bad one was refused: 19 bytes"
    expect_in stderr "hex: line 3: this message is refused"
}

test_every_construct_verifies_in_tokens_narrower_than_the_bus() {
    expect_exit 0 hgum verify "$HGUM_SOURCE/tests/sw_runtime/tokens/formats.json" --bus-bytes 32 --token-bytes 8 --cycles 300000
    expect_in stdout "damaged prefix"
}

test_a_message_of_no_bytes_is_refused() {
    # shellcheck disable=SC2016
    echo '{"$wire": "prefix", "M": ["Rest", "u16"]}' >s.json
    expect_exit 0 hgum verify s.json --bus-bytes 4 --cycles 50000 --padding
}

test_a_serializer_that_misses_a_wrong_length_is_caught() {
    write_schema
    hgum gen s.json --name m -o gen --bus-bytes 4
    sed -i 's/(seals && !reaches)/0/' gen/hgum_ser_length.sv
    expect_error "a length does not match its contents" hgum verify s.json --name m --generated gen --bus-bytes 4
}

run_tests "$@"
