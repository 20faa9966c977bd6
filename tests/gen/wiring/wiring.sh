#!/usr/bin/env bash
# The wiring that a kernel includes, and the top for a board.
source "$(dirname "$0")/../../lib.sh"
here=$HGUM_SOURCE/tests/gen/wiring
adder=(ask.json --reply sum.json --kernel adder.sv)
mirror=("$here/ask.json" --kernel "$here/mirror.sv" --id-bits 16 --bus-bytes 8)

# clean_in_each_tool KERNEL GEN_ARGS...: the board's top, with the kernel in the file KERNEL.sv.
clean_in_each_tool() {
    local top files verilator
    top=$(basename "$1")
    rm -rf gen
    hgum gen "${@:2}" --kernel "$1.sv" --top "$top" --link -o gen
    mapfile -t files < <(sed 's|^|gen/|' gen/hgum_cores.f gen/*.own.f)
    files+=("$1.sv" "gen/${top}_board.sv")
    for verilator in verilator ${NEWEST_VERILATOR:+"$NEWEST_VERILATOR/verilator"}; do
        "$verilator" --lint-only -Wall -Igen "${files[@]}" --top-module "${top}_board" || fail "$verilator on $*"
    done
    expect_exit 0 iverilog -g2012 -Wall -t null -Igen -s "${top}_board" "${files[@]}"
    ! grep -E "\.vh|$top(_board)?\.sv" stderr || fail "Icarus on $*"
    # What hgum's own modules hold has tests of its own.
    yosys -q -e . -p "read_verilog -sv -lib gen/hgum_pkg.sv $(echo gen/*_{receiver,sender,link_rx,link_tx}.v);
        read_verilog -sv -Igen $1.sv gen/${top}_board.sv; hierarchy -check -top ${top}_board; proc; check -assert" ||
        fail "Yosys on $*"
}

test_a_starting_kernel_is_clean_in_each_tool_for_any_schemas() {
    local seed
    for seed in $(seq "${FIRST_SEED:-1}" "${LAST_SEED:-2}"); do
        "$RANDOM_SCHEMA" "$seed" >request.json
        "$RANDOM_SCHEMA" $((seed + 1000)) >reply.json
        hgum new "p$seed" --request request.json --reply reply.json
        # shellcheck disable=SC2046 # the option, or nothing
        clean_in_each_tool "p$seed/kernel" request.json --reply reply.json --bus-bytes $((1 << seed % 8)) \
            $(sed -n 's/^OPTIONS.* --whole/--whole/p' "p$seed/Makefile")
    done
}

test_names_that_meet_get_signals_of_their_own() {
    echo '{"M": [["id", "u8"], ["ID", "u16"], ["ready", "bool"], ["id_valid", "u32"], ["side", ["Enum", {"down": -2}, {"signed": true}]],
                 ["list", ["List", "u8"]], ["head", "u8"], ["list_count", "u64"], ["done", "u8"]]}' >request.json
    cp request.json reply.json
    hgum new p --request request.json --reply reply.json
    clean_in_each_tool p/kernel request.json --reply reply.json
    expect_in gen/request_receiver.vh "[7:0] in_id;"
    expect_in gen/request_receiver.vh "[15:0] in_ID_2;"
    expect_in gen/request_receiver.vh "[0:0] in_ready_2;"
    expect_in gen/request_receiver.vh "[31:0] in_id_valid_3;"
    expect_in gen/request_receiver.vh "signed [7:0] IN_ENUM_M_SIDE_DOWN = 8'd254;"
}

test_a_kernel_needs_no_edit_for_new_fields_of_its_request() {
    cp "$here"/{adder.sv,sum.json} .
    # Before, between and after the old ones, and with the names of the old ones' signals
    echo '{"Ask": [["tags", ["List", "string"]], ["first", "u8"], ["id", "u32"], ["ID", "u8"], ["note", "string"],
                   ["scale_valid", "bool"], ["scale", "u8"], ["values_count", "u8"], ["values", ["Array", "u16"]],
                   ["last", ["Optional", "u64"]], ["ready", "bool"]]}' >ask.json
    echo '{"tags": ["a"], "first": 1, "id": 7, "ID": 2, "note": "n", "scale_valid": false, "scale": 2, "values_count": 0,
           "values": [1, 2, 3], "last": 4, "ready": false}' >value.json
    expect_exit 0 hgum sim "${adder[@]}" value.json --top adder --repeat 2 --stall 50
    expect_equal "$(xargs <stdout)" "{id: 7, total: 12} {id: 7, total: 12}"
    clean_in_each_tool adder ask.json --reply sum.json
    expect_exit 0 hgum sim "${adder[@]}" value.json --top adder --whole --repeat 2 --stall 50
    expect_equal "$(xargs <stdout)" "{id: 7, total: 12} {id: 7, total: 12}"

    echo '{"Ask": [["note", ["string", {"max": 9}]], ["id", "u32"], ["maybe", ["Optional", "u8"]], ["scale", "u8"],
                   ["values", ["Array", "u16"]]]}' >ask.json
    echo '{"note": "n", "id": 7, "maybe": null, "scale": 2, "values": [1, 2, 3]}' >value.json
    expect_exit 0 hgum sim "${adder[@]}" value.json --top adder --whole --repeat 2
    expect_equal "$(xargs <stdout)" "{id: 7, total: 12} {id: 7, total: 12}"
}

test_a_new_field_of_the_reply_is_named_as_undriven() {
    cp "$here"/{adder.sv,ask.json} .
    echo '{"Sum": [["first", "u8"], ["id", "u32"], ["total", "u32"], ["notes", ["List", "u8"]]]}' >sum.json
    echo '{"id": 7, "scale": 2, "values": []}' >value.json
    expect_error "nothing drives out_first, from sum_sender.vh" hgum sim "${adder[@]}" value.json --top adder
    expect_in stderr "nothing drives out_notes_valid"
    expect_in stderr "or give --whole if it was written for that"
    expect_not_in stderr out_total
    expect_equal "$(cat stdout)" ""

    # This one renames the channel that it starts, so the kernel does not even compile.
    sed -i 's/^endmodule/assign out_total_valid = out_total_ready;\n&/' adder.sv
    echo '{"Sum": [["id", "u32"], ["note", "string"], ["fresh", "u8"], ["total", "u32"]]}' >sum.json
    expect_error "nothing drives out_fresh, from sum_sender.vh" hgum sim "${adder[@]}" value.json --top adder
    expect_not_in stderr "drives out_id"
}

test_a_board_carries_long_and_aborted_messages_and_has_its_kernels_own_ports() {
    local board=("${mirror[@]}" --kernel gen/mirror_board.sv --top mirror_board --link
        --clock tick_clk=1/3 --reset tick_resetn=0 --param OFFSET=5)
    clean_in_each_tool "$here/mirror" "$here/ask.json" --id-bits 16 --bus-bytes 8
    # The first takes three packets each way.
    printf '{"id": 1, "scale": 2, "values": [%s]}\n' "$(seq -s ', ' 10000)" "" >values.jsonl
    expect_exit 0 hgum sim "${board[@]}" values.jsonl --stall 30
    sed 's/"id": 1/"id": 6/' values.jsonl | cmp - stdout
    expect_in stderr "2 in and 2 out"

    printf '0100000002\n010000000200000000\n' >values.hex
    expect_exit 1 hgum sim "${board[@]}" values.hex --hex
    expect_in stderr "reply 1"
    expect_in stderr aborted
    expect_equal "$(cat stdout)" '{"id": 6, "scale": 2, "values": []}'
}

test_a_fault_in_a_boards_link_is_seen() {
    cp "$here"/{adder.sv,ask.json,sum.json} .
    echo '{"id": 7, "scale": 2, "values": []}' >value.json
    hgum gen "${adder[@]}" --top adder --link -o gen
    sed 's/ sum_link_tx / ask_link_tx /' gen/adder_board.sv >adder_board.sv
    expect_error "m_axis gave a bad link packet" \
        hgum sim "${adder[@]}" value.json --kernel adder_board.sv --top adder_board --link
}

test_a_board_takes_a_kernel_that_is_wired_by_hand() {
    printf 'module plain #(parameter int BUS_BYTES = 16) (input wire aclk, aresetn,
        input wire s_axis_tvalid, s_axis_tlast, m_axis_tready, output wire m_axis_tvalid, m_axis_tlast, s_axis_tready,
        input wire [8*BUS_BYTES-1:0] s_axis_tdata, output wire [8*BUS_BYTES-1:0] m_axis_tdata,
        input wire [BUS_BYTES-1:0] s_axis_tkeep, output wire [BUS_BYTES-1:0] m_axis_tkeep);
        wire unused = aclk ^ aresetn;
        assign {m_axis_tvalid, m_axis_tlast, m_axis_tdata} = {s_axis_tvalid, s_axis_tlast, s_axis_tdata};
        assign {m_axis_tkeep, s_axis_tready} = {s_axis_tkeep, m_axis_tready};\nendmodule\n' >plain.sv
    clean_in_each_tool plain "$here/ask.json" --bus-bytes 4 --id-bits 8 --depfile gen.d
    expect_in gen.d plain.sv
}

test_a_board_takes_a_kernel_in_vhdl() {
    local from=$HGUM_SOURCE/examples/vhdl
    local design=("$from/survey.json" --reply "$from/tally.json" --kernel "$from/counter.vhd" --link)
    hgum gen "${design[@]}" --top counter --vhdl -o gen
    expect_exit 0 hgum sim "${design[@]}" "$from/surveys.jsonl" --kernel gen/counter_board.sv --top counter_board
    expect_equal "$(xargs <stdout)" "{id: 1, count: 2} {id: 2, count: 3} {id: 3, count: 0}"
}

# shellcheck disable=SC2016 # Verilog's directives start with a backtick
test_a_header_that_cannot_be_copied_is_refused() {
    local gen=(hgum gen "$here/ask.json" --link -o gen --kernel k.sv --top k)
    echo 'module other; endmodule // module k' >k.sv
    expect_error "no file of --kernel has a module k" "${gen[@]}"
    echo 'module k (a, b); input a, b; endmodule' >k.sv
    expect_error "k.sv: k: its header names its ports without declaring them" "${gen[@]}"
    echo 'module k (input a `ifdef B , input b `endif); endmodule' >k.sv
    expect_error 'cannot see through the `ifdef' "${gen[@]}"
    echo 'module k #(A = 1 `ifndef B , C = 2 `endif) (input a); endmodule' >k.sv
    expect_error 'cannot see through the `ifndef' "${gen[@]}"
    echo 'module k (input aclk, input [3:0' >k.sv
    expect_error "its header does not end" "${gen[@]}"
    echo 'module k (input aclk); endmodule' >k.sv
    expect_error "s_axis_tvalid is missing" "${gen[@]}"
    expect_exit 2 "${gen[@]}" --lanes 2
    expect_exit 2 hgum gen "$here/ask.json" -o gen --kernel k.sv --top k
    expect_exit 2 hgum gen "$here/ask.json" -o gen --reply "$here/sum.json"
    [[ ! -e gen ]] || fail "something was written"
}

run_tests "$@"
