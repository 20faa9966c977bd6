#!/usr/bin/env bash
# hgum new, and the tutorial that starts from it.
source "$(dirname "$0")/../lib.sh"
schemas=$HGUM_SOURCE/tests/gen/ports
PATH=$(dirname "$HGUM"):$PATH
export CFLAGS="-O0 -Wall -Wextra -Werror"

# lint_project DIR BUS_BYTES
lint_project() {
    make -s -C "$1" generate BUS_BYTES="$2"
    verilator --lint-only -Wall -y "$1/build/$2" "$1/build/$2"/hgum{,_link}_pkg.sv "$1/kernel.sv" \
        "$1/build/$2/kernel_board.sv" --top-module kernel_board || fail "the kernel of $1"
}

test_the_tutorial_works_as_written() {
    # Each sh block runs, and must print every line of a text block that follows it.
    awk '/^```sh$/ { file = sprintf("%02d.sh", ++n); next }
         /^```text$/ { file = sprintf("%02d.expected", n); next }
         /^```$/ { file = ""; next }
         file { print >file }' "$HGUM_SOURCE/docs/tutorial.md"
    local steps=$PWD step line
    mkdir empty
    cd empty
    for step in "$steps"/*.sh; do
        # shellcheck disable=SC1090
        source "$step" >"$steps/printed" 2>&1
        [[ ! -f kernel.sv ]] || (($(wc -l <kernel.sv) < 40)) || fail "the kernel has $(wc -l <kernel.sv) lines"
        [[ -f ${step%.sh}.expected ]] || continue
        while IFS= read -r line; do
            expect_in "$steps/printed" "$line"
        done <"${step%.sh}.expected"
    done
    expect_in "$steps/printed" kernel_board.m_axis
    lint_project . 16

    sed -i 's/reply->count++/reply->count += 2/' model.c
    expect_exit 2 make test
    expect_in stderr "the kernel's reply differs from the model's"
    grep -qE '^/count: expected [0-9]+, got [0-9]+$' stderr || fail "the host names no field"
    expect_in stderr "the reply to request 1 differs from the model's at /count: expected 2, got 1"
    [[ -s build/16/failure/failure.vcd ]] || fail "there is no waveform"

    # The host sends no damaged request, and so never meets this bug.
    sed -i 's/reply->count += 2/reply->count++/' model.c
    sed -i "s/in_done_error == 0/1'b1/; s/in_done_error != 0/1'b0/" kernel.sv
    expect_exit 2 make test
    expect_in stdout "all 100 replies match the model"
    expect_in stderr "request 1: damaged"
}

test_a_project_for_an_intricate_reply_passes_its_test() {
    cat >odd.json <<END
{
  "\$import": ["shapes.json"],
  "Odd": [
    ["rows", ["Fixed", ["Fixed", "Quote", 30], 2]],
    ["choice", ["Union", [["some", "Quote"], ["none", null]]]],
    ["rest", "All"],
    ["foreign", "Foreign"],
    ["label", ["Text", 5, {"pad": " "}]]
  ]
}
END
    cp "$schemas/shapes.json" .
    hgum new "my project" --request "$schemas/awkward.json" --reply odd.json
    rm odd.json shapes.json
    expect_in "my project/Makefile" --whole
    expect_exit 0 make -C "my project" test BUS_BYTES=8
    expect_in stdout "all 100 replies match the model"
}

test_a_project_for_given_formats_passes_its_test() {
    cat >needy.json <<END
{
  "\$wire": "prefix",
  "\$import": ["formats.json"],
  "Needy": [["known", "Known"], ["some", ["Sized", ["Rest", "u16"], {"plus": -3}]], ["first", "First"], ["given", "Given"]],
  "First": ["Union", [["unknown", "Unknown", {"tag": "other"}], ["zero", null, {"tag": 0}]]]
}
END
    cp "$schemas/formats.json" .
    hgum new p --request formats.json --request-message Frame --reply needy.json
    lint_project p 16
    expect_exit 0 make -C p test
    expect_in stdout "all 100 replies match the model"
}

test_the_kernel_for_any_schemas_is_clean_at_any_width() {
    local seed
    hgum new starter
    lint_project starter 16
    for seed in $(seq "${FIRST_SEED:-3}" "${LAST_SEED:-6}"); do
        "$RANDOM_SCHEMA" "$seed" >request.json
        "$RANDOM_SCHEMA" $((seed + 1000)) >reply.json
        hgum new "$seed" --request request.json --reply reply.json
        cmp request.json "$seed/request.json"
        lint_project "$seed" $((1 << seed % 8))
    done
}

test_small_messages_get_whole_ports() {
    hgum new p --request "$HGUM_SOURCE/tests/workloads/orders.json" --reply "$HGUM_SOURCE/examples/cache/cache_request.json"
    expect_in p/Makefile --whole
    expect_exit 0 make -C p sim
    expect_in p/build/16/request_receiver.vh in_place_symbol_data
    expect_in stdout '{"get": {"id": 0, "key": ""}}'
}

test_so_do_small_values_beside_large_ones() {
    echo '{"M": ["Union", [["batch", "Batch"], ["one", "Name"]]], "Name": ["string", {"max": 4}],
           "Batch": [["names", ["List", "Name"]], ["slots", ["Fixed", "Name", 40]], ["note", ["Optional", "Name"]]]}' >m.json
    hgum new p --request m.json --reply m.json
    expect_in p/Makefile --whole
    expect_exit 0 make -C p sim
    expect_in stdout '"", ""], "note": null}}'
}

# shellcheck disable=SC2016 # the keys of a schema start with $
test_so_does_a_given_format_that_allows_zeros() {
    echo '{"$wire": "prefix", "M": ["Sized", ["Open", "Fields"], {"length": "u8", "plus": 1}],
           "Fields": [["op", ["Union", [["get", "u16", {"tag": 9}]]]], ["limit", ["Optional", "u16"]]]}' >m.json
    hgum new p --reply m.json
    expect_in p/Makefile --whole
    expect_exit 0 make -C p sim
    expect_in stdout '{"op": {"get": 0}, "limit": null}'

    echo '{"$wire": "prefix", "M": ["Sized", ["Rest", "u8", {"max": 9}], {"plus": -1}]}' >needy.json
    expect_exit 0 hgum new q --reply needy.json
    expect_in stderr "the Makefile has no --whole"
}

test_a_chosen_message_is_kept_in_the_copy() {
    hgum new p --request "$schemas/shapes.json" --request-message Quote
    expect_equal "$(hgum check --json p/request.json)" "$(hgum check --json "$schemas/shapes.json" --message Quote)"
}

# shellcheck disable=SC2016 # the keys of a schema start with $
test_each_file_of_a_copied_schema_keeps_its_settings() {
    mkdir -p in/parts
    echo '{"$wire": "prefix", "$endian": "big", "Big": [["x", "u32"]]}' >in/parts/big.json
    echo '{"$import": ["parts/big.json", "@hgum/itch.json"],
           "M": [["b", "u32"]], "All": [["a", "Big"], ["b", "u32"], ["c", "ItchPrice"]]}' >in/v1.json
    sed 's/"b"/"renamed"/g; s/"M"/"$extends": "v1.json", "M"/' in/v1.json >in/v2.json
    hgum check --json in/v1.json >expected
    hgum new p --request in/v2.json
    rm -r in
    hgum check --json p/request.json | cmp - expected
    expect_equal "$(hgum encode p/request.json --message All --hex <<<'{"a": {"x": 1}, "renamed": 2, "c": 3}')" \
        000000010200000000000003
}

# shellcheck disable=SC2016 # the keys of a schema start with $
test_a_chosen_message_extends_in_the_copy_what_it_did() {
    local message
    echo '{"M": [["a", "u8"]], "Side": ["Enum", ["buy"]]}' >v1.json
    echo '{"$extends": "v1.json", "M": [["b", "u8"]], "Side": ["Enum", ["buy", "sell"]], "New": [["c", "u16"]]}' >v2.json
    for message in M Side New; do
        hgum new $message --request v2.json --request-message $message
        expect_equal "$(hgum check --json $message/request.json)" "$(hgum check --json v2.json --message $message)"
    done
}

# shellcheck disable=SC2016 # the keys of a schema start with $
test_a_file_that_both_schemas_import_stays_one_file() {
    mkdir parts
    echo '{"Point": [["x", "u8"]]}' >common.json
    echo '{"Size": [["y", "u8"]]}' >parts/common.json
    echo '{"$import": ["common.json"], "Job": [["at", "Point"]]}' >job.json
    echo '{"$import": ["common.json", "parts/common.json"], "Result": [["at", "Point"], ["size", "Size"]]}' >result.json
    expect_exit 0 hgum new p --request job.json --reply result.json
    expect_in stderr "job.json from its copy, p/request.json"
    expect_equal "$(echo p/*.json)" "p/common.json p/common_2.json p/reply.json p/request.json"
    expect_equal "$(hgum check --json p/reply.json)" "$(hgum check --json result.json)"

    hgum new . --request job.json --reply job.json
    expect_equal "$(echo ./*.json)" "./common.json ./job.json ./reply.json ./request.json ./result.json"
    expect_exit 2 hgum new q --request <(cat job.json || true)
    expect_in stderr "not a pipe"
}

# shellcheck disable=SC2016 # the keys of a schema start with $
test_a_reply_may_gain_a_wire_and_share_the_requests_fingerprint() {
    echo '{"M": [["id", "u32"], ["size", ["Optional", "u8"]]]}' >v1.json
    hgum new p --request v1.json --reply v1.json
    sed -i 's/"M"/"$wire": "prefix", &/' v1.json
    cp v1.json p
    sed 's/"M"/"$extends": "v1.json", &/; s/size/asked/' v1.json >p/request.json
    sed 's/"M"/"$extends": "v1.json", &/' v1.json >p/reply.json
    expect_exit 0 make -C p test VERIFY=true

    sed -i 's/assign out_head_valid = .*/assign out_head_valid = 0;/; s/out_id\b/out_key/' p/kernel.sv
    sed -i 's/"id"/"key"/' p/reply.json
    sed -i 's/size/asked/' p/examples.jsonl
    expect_exit 2 make -C p sim
    expect_in stderr "kernel.sender waits for key_valid"
}

test_nothing_is_overwritten() {
    mkdir p
    echo mine >p/kernel.sv
    expect_error "p/kernel.sv: exists already" hgum new p
    expect_equal "$(ls p) $(cat p/kernel.sv)" "kernel.sv mine"
}

test_a_bad_or_huge_schema_leaves_no_folder() {
    echo '{"M": [["a", "u33x"]]}' >bad.json
    echo '{"M": ["Fixed", "u64", 3000000]}' >huge.json
    expect_error "bad.json: M.a" hgum new p --reply bad.json
    expect_error "above the 16 MiB" hgum new p --request huge.json
    [[ ! -e p ]] || fail "p was made"
}

run_tests "$@"
