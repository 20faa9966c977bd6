#!/usr/bin/env bash
# The typed ports' text: what each tool makes of it, and what its port list depends on.
source "$(dirname "$0")/../../lib.sh"
here=$HGUM_SOURCE/tests/gen/ports
# For Yosys: what the selection reaches without a register
# shellcheck disable=SC2016
logic='%co*:-$dff,$dffe,$sdff,$sdffe,$sdffce,$memwr_v2,$memrd,$memrd_v2'

# Both modules, and a module that includes the constants. A .v file is read as Verilog-2005.
lint() {
    local top files
    rm -rf gen
    hgum gen "$1" -o gen --name m "${@:2}"
    cd gen
    mapfile -t files <m.f
    printf 'module constants;\n`include "m_ports.vh"\nendmodule\n' >constants.v
    for top in m_receiver m_sender; do
        verilator --lint-only -Wall +1364-2005ext+v "${files[@]}" --top-module $top || fail "Verilator on $*"
        # A module whose names differ only in case waives all lint, and must need that for nothing else.
        grep -q '^lint_off' $top.v || continue
        sed -i.waived '/^lint_off/d' $top.v
        verilator --lint-only -Wall -Wno-fatal +1364-2005ext+v "${files[@]}" --top-module $top 2>warnings
        ! grep '^%Warning' warnings | grep -v SIMILARNAME || fail "Verilator on $* with no waiver"
    done
    verilator --lint-only -Wall m_types.sv constants.v || fail "Verilator on the types of $*"
    "$HGUM_SOURCE/tests/lint/slang.py" --top m_receiver --top m_sender --top constants -I. "${files[@]}" \
        m_types.sv constants.v || fail "slang on $*"
    expect_exit 0 iverilog -g2012 -Wall -t null -s m_receiver -s m_sender -s constants "${files[@]}" constants.v
    ! grep -E '^(m_receiver|m_sender|constants)\.v' stderr || fail "Icarus on $*"
    yosys -q -e . -p "read_verilog -sv -lib m_des.v m_ser.v;
        read_verilog -sv -defer $(grep -E 'pkg|whole|skid|keep_count|mux|gather|add' m.f | xargs); read_verilog m_receiver.v m_sender.v constants.v;
        hierarchy -check; proc; check -assert; select -assert-none t:\$dlatch" || fail "Yosys on $*"
    cd ..
}

port_names() {
    sed -nE 's/^ *(input|output) +wire +(signed +)?(\[[0-9:]+\] +)?(\w+).*/\1 \2\4/p' "$@"
}

test_random_schemas_are_clean_in_every_tool() {
    local seed
    for seed in $(seq "${FIRST_SEED:-100}" "${LAST_SEED:-102}"); do
        "$RANDOM_SCHEMA" "$seed" >"random_$seed.json"
        lint "random_$seed.json" --bus-bytes $((1 << seed % 8)) --id-bits $((seed % 3))
    done
}

test_wide_fields_and_large_fixeds_are_clean_in_every_tool() {
    lint "$here/shapes.json" --message All --bus-bytes 8
}

test_byte_orders_and_bytes_with_no_value_are_clean_in_every_tool() {
    lint "$here/shapes.json" --message Foreign --bus-bytes 8
}

test_formats_are_clean_in_every_tool() {
    local seed
    lint "$here/formats.json" --message Known --bus-bytes 4
    lint "$here/formats.json" --message Given
    lint "$here/formats.json" --message Less
    for seed in $(seq "${FIRST_SEED:-100}" "${LAST_SEED:-100}"); do
        "$RANDOM_SCHEMA" "$seed" formats >"random_$seed.json"
        lint "random_$seed.json" --bus-bytes $((1 << seed % 8)) --id-bits $((seed % 3))
    done
}

# The ports of a message of formats.json that match a pattern.
format_ports() {
    hgum gen "$here/formats.json" --message "$1" -o "$1" --name m
    port_names "$1/m_sender.v" | awk -v wanted="$2" '$NF ~ wanted { print $NF }' | xargs
}

test_only_a_length_that_the_sender_cannot_know_has_a_port() {
    expect_equal "$(format_ports Feed '_bytes|_variant')" messages_elem_variant
    expect_equal "$(format_ports Known '_bytes|_variant')" option_variant
    expect_equal "$(format_ports Frame _bytes)" ip_udp_bytes
    expect_equal "$(format_ports Given _bytes)" "names_bytes events_elem_bytes"
}

# shellcheck disable=SC2016 # the keys of a schema start with $
test_the_sender_works_out_a_length_around_odd_alignments() {
    local fields values name
    fields=$(printf ', ["even%s", "u16"], ["odd%s", ["Bytes", 3]]' {1..20}{,})
    values=$(printf ', "even%s": 5, "odd%s": 7' {1..20}{,})
    echo '{"$wire": "prefix", "M": ["Sized", ["Aligned", "S", 8]], "S": [["name", "string"]'"$fields]}" >odd.json
    hgum gen odd.json -o gen --name m
    (($(wc -c <gen/m_sender.v) < 100000)) || fail "each padding repeats the sum before it"
    lint odd.json
    expect_not_in gen/m_sender.v _bytes,
    for name in "" a ab abc abcd; do echo "{\"name\": \"$name\"$values}"; done >odd.jsonl
    expect_exit 0 hgum sim odd.json odd.jsonl --whole
    expect_in stdout "5 messages came back unchanged"
}

test_a_region_adds_no_channel() {
    expect_equal "$(format_ports Frame _valid)" "to_valid ip_udp_payload_valid abort_valid"
    expect_equal "$(format_ports Known '(image|option).*_valid')" "image_valid option_start_valid option_some_valid"
}

test_ports_with_no_engine_are_clean_in_every_tool() {
    lint "$here/shapes.json" --message Switch
    lint "$HGUM_SOURCE/examples/cache/cache_request.json" --whole --bus-bytes 8 --id-bits 2
}

test_awkward_names_are_clean_and_fields_keep_theirs() {
    lint "$here/awkward.json"
    port_names gen/m_receiver.v >ports
    for port in input_ 'signed byte_' aclk_2 id ID a_count a_count_2 a_length a_length_2 list_start list_end \
        list_valid list_valid_2 list_end_2; do
        grep -qx "output $port" ports || fail "no port $port in: $(cat ports)"
    done
    for module in gen/m_receiver.v gen/m_sender.v; do
        expect_in $module "// The doc of a."
        expect_in $module "// The doc of list."
    done
}

test_the_port_list_is_the_same_at_every_width() {
    local width
    for width in 1 16 128; do
        hgum gen "$here/shapes.json" --message All -o $width --name m --bus-bytes $width --token-bytes $((width < 4 ? 4 : 2 * width))
        port_names $width/m_receiver.v $width/m_sender.v >$width.ports
    done
    expect_in 1.ports "output wide_matrix"
    diff 1.ports 16.ports
    diff 1.ports 128.ports
}

test_only_done_ready_reaches_an_output_without_a_register() {
    hgum gen "$here/shapes.json" --message Nested -o . --name m --bus-bytes 4 --id-bits 2
    yosys -q -p "read_verilog -sv $(xargs <m.f); design -save all;
        hierarchy -top m_sender; setattr -mod -unset keep_hierarchy; prep -flatten; select -assert-none i:* $logic o:* %i; design -load all;
        hierarchy -top m_receiver; setattr -mod -unset keep_hierarchy; prep -flatten; select -assert-none i:* i:done_ready %d $logic o:* %i;
        tee -q -o reached select -list i:done_ready $logic o:* %i"
    expect_equal "$(sort reached | xargs)" "m_receiver/names_last m_receiver/names_start_valid"
}

test_in_the_sender_only_the_end_of_a_list_of_wide_elements_reaches_an_output_without_a_register() {
    hgum gen "$here/shapes.json" --message WideElements -o . --name m
    yosys -q -p "read_verilog -sv $(xargs <m.f); hierarchy -top m_sender; setattr -mod -unset keep_hierarchy; prep -flatten;
        tee -q -o reached select -list i:* $logic o:* %i;
        select -assert-none i:* i:stream_valid %d i:stream_end %d $logic o:* %i"
    expect_equal "$(cat reached)" m_sender/stream_ready
}

test_verilators_memory_grows_no_faster_than_the_fields() {
    local top
    echo "{\"M\": [$(seq -s, -f '["f%g", "u32"]' 2000)]}" >many.json
    hgum gen many.json -o . --name m
    for top in m_sender m_receiver; do
        (ulimit -v 600000 && verilator --lint-only -f m.f --top-module $top) || fail "$top needs over 600 MB"
    done
}

test_a_kernel_with_a_channel_for_a_lists_end_does_not_compile() {
    local role
    hgum gen "$here/shapes.json" --message PlainList -o . --name m
    for role in receiver sender; do
        echo "module top; wire v, r; m_$role p (.xs_end_valid(v), .xs_end_ready(r)); endmodule" >top.v
        expect_error xs_end_ready verilator --lint-only -Wno-fatal -f m.f top.v --top-module top
        expect_error xs_end_ yosys -q -p "read_verilog -sv -defer $(xargs <m.f) top.v; hierarchy -check -top top"
        ! iverilog -g2012 -t null -s top -c m.f top.v 2>stderr || fail "Icarus took it"
        expect_in stderr xs_end_ready
    done
}

test_only_a_schema_that_can_hold_a_bad_value_has_checks() {
    echo "{\"M\": [[\"a\", [\"List\", [\"Enum\", [$(seq -s, -f '"v%g"' 256)]]]]]}" >full.json
    hgum gen full.json -o full --name m
    hgum gen "$here/shapes.json" --message Switch -o some --name m
    expect_equal "$(grep -lE 'has_flaw|is_known|CODED_ERRORS' {full,some}/m_{receiver,sender}.v | xargs)" \
        "some/m_receiver.v some/m_sender.v"
}

test_the_package_and_the_constants_match_the_wire() {
    hgum gen "$here/shapes.json" --message Quote -o . --name m
    expect_not_in m.f m_types.sv
    echo '{"side": "sell", "at": [{"x": -2, "y": 3}, {"x": 4, "y": 5}], "flags": {"a": 5, "b": -7}}' >value.json
    cat >check.sv <<END
module check;
  import m_types::*;
  \`include "m_ports.vh"
  localparam Quote_t Q = 'h$(hgum encode "$here/shapes.json" value.json --message Quote | od -An -v -tx1 -w1 | tac | tr -d ' \n');
  if (Q.side != QUOTE_SIDE_SELL || Q.side != M_ENUM_QUOTE_SIDE_SELL || Q.side == QUOTE_SIDE_BUY) \$error("side");
  if (Q.at[0].x != -2 || Q.at[0].y != 3 || Q.at[1].x != 4) \$error("at");
  if (Q.flags.a != 5 || Q.flags.b != -7) \$error("flags");
endmodule
END
    "$HGUM_SOURCE/tests/lint/slang.py" --top check -I. m_types.sv check.sv
}

test_the_package_puts_big_endian_numbers_in_order() {
    hgum gen "$here/shapes.json" --message Head -o . --name m
    echo '{"bits": {"a": 5, "b": -7, "c": 9}, "small": {"a": 1, "b": 6}, "text": "ab", "trend": "down", "nothing": {},
           "pairs": [{"x": 1}, {"x": -3}], "words": [258, -4], "wide": 66051}' >value.json
    cat >check.sv <<END
module check;
  import m_types::*;
  \`include "m_ports.vh"
  localparam Head_t WIRE = 'h$(hgum encode "$here/shapes.json" value.json --message Head | od -An -v -tx1 -w1 | tac | tr -d ' \n');
  localparam Head_t H = Head_swap(WIRE);
  if (H.bits.a != 5 || H.bits.b != -7 || H.bits.c != 9 || H.small_.a != 1 || H.small_.b != 6) \$error("bits");
  if (H.trend != TREND_DOWN || H.trend != M_ENUM_TREND_DOWN || M_ENUM_TREND_DOWN != -300) \$error("trend");
  if (H.text != 24'h006261 || H.pairs[1].x != -3 || H.words[0] != 258 || H.wide != 66051) \$error("numbers");
  if (Head_swap(H) != WIRE) \$error("back");
endmodule
END
    "$HGUM_SOURCE/tests/lint/slang.py" --top check -I. m_types.sv check.sv
}

test_field_tokens_get_no_typed_ports() {
    hgum gen "$here/shapes.json" -o . --name m --tokens field
    expect_in m.f m_des.v
    expect_not_in m.f m_receiver.v
}

run_tests "$@"
