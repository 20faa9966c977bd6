#!/usr/bin/env bash
# hgum gen --vhdl, and --kernel with a VHDL file. tests/examples runs such a kernel.
source "$(dirname "$0")/../../lib.sh"

# check SCHEMA [OPTION...]: GHDL takes the package, and each wrapper connects each port of its module.
check() {
    rm -rf gen ./*.cf
    hgum gen "$@" -o gen --name m --vhdl
    ghdl -a --std=93 -Werror -Wno-hide gen/m_pkg.vhd
    ghdl -a --std=08 -Werror -Wno-hide gen/m_pkg.vhd
    verilator --lint-only -Wall -Wno-MULTITOP -Igen -F gen/m.f gen/m_vhdl.v
    expect_equal "$(grep -c '^ *constant M_' gen/m_pkg.vhd)" \
        "$(($(cat gen/m_[pt]*.vh | grep -c ^localparam) + $(grep -c 'constant M_\(HGUM_\|BUS_BYTES\)' gen/m_pkg.vhd)))"
}

test_names_that_vhdl_cannot_have_are_numbered() {
    cat >m.json <<'END'
{"M": [["range", "u8"], ["range_2", "u8"], ["type", "i16"], ["id", "u8"], ["ID", "u8"], ["framed", "bool"],
       ["std_logic", "u8"], ["inner", "u8"], ["Signal", "Side"]],
 "Side": ["Enum", {"down": -2, "up_": 1}, {"signed": true}]}
END
    check m.json
    expect_in gen/m_pkg.vhd "range_3 : out std_logic_vector(7 downto 0);  -- the port range"
    expect_in gen/m_pkg.vhd "range_2 : out std_logic_vector(7 downto 0);"
    expect_in gen/m_pkg.vhd "type_2 : in signed(15 downto 0);"
    expect_in gen/m_vhdl.v ".ID(ID_2),"
    expect_in gen/m_pkg.vhd 'constant M_ENUM_SIDE_DOWN : signed(7 downto 0) := "11111110";'
    expect_in gen/m_pkg.vhd 'constant M_HGUM_E_TRAILING : std_logic_vector(4 downto 0) := "00010";'
}

test_the_package_is_legal_for_any_schema() {
    local seed
    check "$HGUM_SOURCE/tests/gen/ports/awkward.json" --id-bits 3
    check "$HGUM_CASES/hgum_nested/schema.json" --tokens field
    for seed in $(seq "${LAST_SEED:-3}"); do
        "$RANDOM_SCHEMA" "$seed" >random.json
        check random.json --bus-bytes $((1 << seed % 7))
    done
}

test_files_of_an_earlier_run_are_replaced_or_removed() {
    echo '{"M": "u8"}' >m.json
    hgum gen m.json -o gen --vhdl
    hgum gen m.json -o gen --vhdl
    hgum gen m.json -o gen
    [[ ! -e gen/m_pkg.vhd && ! -e gen/m_vhdl.v ]] || fail "a stale file is left"
}

test_an_error_in_a_kernel_gets_its_line() {
    echo '{"M": "u8"}' >m.json
    printf 'entity k is\n  port (a : in no_such_type);\nend;\n' >k.vhd
    expect_error "k.vhd:2:" hgum verify m.json --kernel k.vhd --top k
}

test_an_undriven_port_is_named_as_the_kernel_names_it() {
    local from=$HGUM_SOURCE/examples/vhdl
    sed 's/"count"/"range"/' "$from/tally.json" >tally.json
    sed 's/count => std_logic_vector(count_q)/range_2 => unset/; s/signal id,/signal unset, id,/' "$from/counter.vhd" >k.vhd
    expect_error "nothing drives counter.sender.range_2:" \
        hgum verify "$from/survey.json" --reply tally.json --kernel k.vhd --top counter
}

run_tests "$@"
