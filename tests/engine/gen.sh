#!/usr/bin/env bash
# hgum gen and hgum tokens, as users run them.
# shellcheck disable=SC2016 # "$import" is a key of the IDL
source "$(dirname "$0")/../lib.sh"

nested=$HGUM_CASES/hgum_nested

# tags_of SCHEMA VALUE OPTION...
tags_of() {
    hgum tokens --json "$@" | sed -E 's/^\{"tag": ([0-9]+),.*/\1/' | xargs
}

# tokens_of SCHEMA_TEXT VALUE_TEXT OPTION...: "kind:path:data" for each token
tokens_of() {
    echo "$1" >schema.json
    hgum tokens schema.json --json "${@:3}" <<<"$2" |
        sed -E 's/.*"path": "(.*)", "kind": "(\w+)".*"data": "(\w*)".*/\2:\1:\3/' | xargs
}

test_a_tags_file_gives_hgums_token_stream() {
    expect_equal "$(tags_of "$nested/schema.json" "$nested/value.json" --tags "$nested/tags.json")" "1 2 3 4 3 4 5 6 7"
}

test_an_array_has_no_end_unless_it_is_tagged() {
    expect_equal "$(tags_of "$nested/schema.json" "$nested/value.json" --tokens field)" "1 2 3 4 3 4 5 6"
}

test_paths_left_out_get_the_lowest_free_tags() {
    printf '\xef\xbb\xbf{"/b": 1,\r\n"/a/elem/elem/x": "0x10", "/a/start": 0}' >tags.json
    expect_equal "$(tags_of "$nested/schema.json" "$nested/value.json" --tags tags.json)" "0 2 16 3 16 3 4 1"
}

test_every_fault_of_a_tags_file_is_reported() {
    echo '{"/a/strat": 1, "/b": -1, "/a/end": 5, "/a/start": "5", "/a/elem/start": "12x", "/a/elem/end": 4294967296}' >tags.json
    expect_error 'tags.json: /a/strat: no token has this path; did you mean "/a/start"?' \
        hgum gen "$nested/schema.json" -o gen --tags tags.json
    expect_in stderr "/a/start: tag 5 is already that of /a/end"
    expect_equal "$(grep -c 'a tag is a whole number' stderr)" 3
    [[ ! -e gen ]]
}

test_check_reads_tags_past_a_slip_and_suggests_a_containers_start() {
    hgum check "$nested/schema.json" --tags "$nested/tags.json"
    echo '{"/a": 1, "/b": 18446744073709551616, "/a/end": 1.00000000000000001,}' >tags.json
    expect_error '/a: no token has this path; did you mean "/a/start"?' hgum check --tags tags.json <"$nested/schema.json"
    expect_in stderr "no trailing comma"
    expect_equal "$(grep -c 'a tag is a whole number' stderr)" 2
}

test_check_refuses_what_gen_would() {
    wide_schema 17 >schema.json
    hgum check schema.json
    expect_error "wider tokens" hgum check schema.json --bus-bytes 4
    wide_schema 1025 >schema.json
    expect_error "ROM entries" hgum check schema.json --token-bytes 256
    expect_not_in stderr "wider tokens"
}

test_gen_removes_only_its_own_stale_files() {
    hgum gen "$nested/schema.json" -o gen --name m --link
    hgum gen "$nested/schema.json" -o gen --name m_b --link
    cp -r gen before
    expect_exit 1 hgum gen "$nested/schema.json" -o gen --name m --tags missing.json
    diff -r before gen
    hgum gen "$nested/schema.json" -o gen --name m --tags "$nested/tags.json"
    hgum gen "$nested/schema.json" -o clean --name m --tags "$nested/tags.json"
    hgum gen "$nested/schema.json" -o clean --name m_b --link
    diff -r clean gen
    echo '// Written by hand.' >gen/m_link_rx.v
    hgum gen "$nested/schema.json" -o gen --name m
    expect_in gen/m_link_rx.v "by hand"
}

test_a_tag_for_an_ambiguous_path_names_both_places() {
    echo '{"M": [["u", ["Union", [["start", "u8"]]]]]}' >schema.json
    echo '{"/u/start": 1}' >tags.json
    expect_error "both M.u's and M.u.start's" hgum gen schema.json -o gen --tags tags.json
}

test_a_start_shares_a_token_only_where_its_count_fits() {
    local schema='{"M": [["a", "u32"], ["b", "u8"], ["s", "string"]]}' value='{"a": 1, "b": 2, "s": "A"}'
    expect_equal "$(tokens_of "$schema" "$value")" "start:/a:010000000201000000 vector:/s/elem:41"
    expect_equal "$(tokens_of "$schema" "$value" --bus-bytes 8)" \
        "record:/a:0100000002 start:/s/start:01000000 vector:/s/elem:41"
}

test_a_wide_field_is_cut_in_both_styles() {
    local schema='{"M": [["a", "u8"], ["b", ["Bytes", 5]]]}' value='{"a": 1, "b": "0x0605040302"}'
    expect_equal "$(tokens_of "$schema" "$value" --bus-bytes 4)" "record:/a:01020304 record:/b:0506"
    expect_equal "$(tokens_of "$schema" "$value" --bus-bytes 4 --tokens field)" "record:/a:01 record:/b:02030405 record:/b:06"
}

test_a_wide_fixed_shows_its_count_only_among_field_tokens() {
    local schema='{"M": ["Fixed", "u16", 3]}'
    expect_equal "$(tokens_of "$schema" '[1, 2, 3]' --bus-bytes 4)" "vector:/elem:01000200 vector:/elem:0300"
    expect_equal "$(tokens_of "$schema" '[1, 2, 3]' --bus-bytes 4 --tokens field)" \
        "start:/start:03000000 vector:/elem:0100 vector:/elem:0200 vector:/elem:0300"
}

test_an_image_is_a_few_entries() {
    echo '{"Image": ["Fixed", ["Fixed", ["Bytes", 3], 1920], 1080]}' >image.json
    hgum gen image.json -o gen
    expect_equal "$(grep -c 'rom\[[0-9]*\] =' gen/image_des.v gen/image_ser.v | xargs)" "gen/image_des.v:3 gen/image_ser.v:3"
}

# wide_schema FIELDS: each is 1,024 tokens on a 4-byte bus
wide_schema() {
    echo "{\"M\": [$(seq -s, -f '["f%g", ["Bytes", 4096]]' "$1")]}"
}

test_the_rom_limit_is_exact() {
    wide_schema 16 >schema.json
    hgum gen schema.json -o gen --bus-bytes 4
    expect_in gen/schema_des.v "rom[16383] ="
    wide_schema 17 >schema.json
    expect_error "needs more than the 16384 ROM entries" hgum gen schema.json -o more --bus-bytes 4
    wide_schema 30000 >schema.json
    expect_error "needs more than the 16384 ROM entries" hgum gen schema.json -o more --bus-bytes 4
    [[ ! -e more ]]
}

# Random lengths stay far below these, where a count's upper bits are borrowed from many times.
test_counts_past_two_bytes_go_round_the_loop() {
    echo '{"M": [["a", ["List", "u8"]], ["b", ["Array", ["Optional", "u8"]]], ["c", ["Fixed", "u8", 65537]],
                 ["d", ["List", ["Bytes", 5]]]]}' >schema.json
    items() {
        yes "$2" | head -n "$1" | paste -sd,
    }
    set +o pipefail
    echo "{\"a\": [$(items 131072 1)], \"b\": [$(items 65536 null)], \"c\": [$(items 65537 2)], \"d\": [$(items 65793 3)]}" >value.json
    hgum sim schema.json value.json --bus-bytes 4 >figures
    expect_in figures "1 message came back unchanged: $((131072 + 65536 + 65537 + 5 * 65793 + 12)) bytes"
}

test_bad_widths_are_usage_errors() {
    local options
    for options in "--bus-bytes 3" "--bus-bytes 256" "--token-bytes 8" "--frame-words 100" "--tokens wide --tags t" "--name 1x"; do
        # shellcheck disable=SC2086 # several words
        expect_exit 2 hgum gen "$nested/schema.json" -o gen $options
    done
    expect_exit 2 hgum gen "$nested/schema.json"
    expect_exit 2 hgum check "$nested/schema.json" --token-bytes 8
    expect_in stderr 'a power of two from 16 to 256, not "8"; a token is at least as wide as the bus'
}

test_output_depends_on_neither_folder_nor_locale() {
    mkdir elsewhere
    cp "$HGUM_CASES/borsh_order/schema.json" elsewhere
    hgum gen "$HGUM_CASES/borsh_order/schema.json" -o first --link
    (cd elsewhere && LC_ALL=C.UTF-8 TZ=Asia/Tokyo hgum gen schema.json -o ../second --link)
    diff -r first second
}

test_c_and_rtl_hold_the_same_fingerprint() {
    hgum gen "$nested/schema.json" -o gen --name m
    local fingerprint
    fingerprint=$(sed -nE 's/.*M_FINGERPRINT.*0x([0-9A-Fa-f]{8}).*/\L\1/p' gen/m.h)
    expect_in gen/m_des.v "FINGERPRINT = 32'h$fingerprint;"
    expect_in gen/m_ser.v "FINGERPRINT = 32'h$fingerprint;"
}

test_make_follows_the_depfile_to_imports_and_tags() {
    local file
    mkdir 'my #types'
    echo '{"$import": ["my #types/a b$.json"], "M": [["x", "T"]]}' >m.json
    echo '{"T": "u8"}' >'my #types/a b$.json'
    echo '{"/x": 9}' >tags.json
    printf 'gen/m.h:\n\t"$(HGUM)" gen m.json -o gen --tags tags.json --depfile m.d\n-include m.d\n' >Makefile
    make -s
    for file in m.json 'my #types/a b$.json' tags.json; do
        make -q
        touch -d '1 hour' "$file"
        expect_exit 1 make -q
        touch -d '1 hour ago' "$file"
    done
}

test_two_schemas_with_awkward_names_share_one_design_and_one_program() {
    cat >'2-my msg.json' <<'END'
{"Msg": [["input", "u8", {"doc": "a */ b\n`define X \\"}], ["id", "u8"], ["ID", "u8"],
         ["a_b", "C"], ["a", "B"], ["l", ["List", "E"]], ["*/ \"\\", "string"]],
 "C": [["c", "u8"]], "B": [["b_c", "u8"]], "E": [["start", "u8"], ["end", "string"], ["elem", "u8"]]}
END
    hgum gen '2-my msg.json' -o one --name one --tokens field
    hgum gen '2-my msg.json' -o one --name wide
    hgum gen "$nested/schema.json" -o two --name two
    cat >top.sv <<'END'
/* verilator lint_off PINMISSING */
module top;
  `include "one_tokens.vh"
  `include "wide_tokens.vh"
  `include "two_tokens.vh"
  one_des a ();
  wide_ser b ();
  two_des c ();
endmodule
END
    { sed 's|^|one/|' one/one.f one/wide.f && sed 's|^|two/|' two/two.f; } >all.f
    verilator --lint-only -Wall -Ione -Itwo -f all.f top.sv --top-module top
    iverilog -g2012 -Ione -Itwo -s top -o top -c all.f top.sv
    {
        printf '#include "%s"\n' one/one.h one/one_tokens.h one/wide.h one/wide_tokens.h two/two.h two/two_tokens.h
        echo 'int main(void) { return one_rom.max_lanes != 1 || two_rom.max_lanes != TWO_TOKEN_BYTES; }'
    } >main.c
    cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror main.c one/*.c two/*.c -o main
    ./main
    clang++ -x c++ -std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only main.c one/*_tokens.c
}

test_files_of_another_version_do_not_compile() {
    hgum gen "$nested/schema.json" -o gen --name m
    cd gen
    sed -i 's/int VERSION = /&100 + /' hgum_pkg.sv
    sed -i 's/define HGUM_ROM_VERSION /&100 + /' hgum_rom.h
    expect_error "run_hgum_gen_again" verilator --lint-only -f m.f --top-module m_des
    expect_error "run_hgum_gen_again" verilator --lint-only -f m.f --top-module m_ser
    expect_error "run hgum gen again" cc -c m_tokens.c
}

run_tests "$@"
