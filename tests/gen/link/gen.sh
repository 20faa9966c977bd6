#!/usr/bin/env bash
# What `hgum gen --link` writes, in each tool that a user may give it to.
source "$(dirname "$0")/../../lib.sh"

# generate NAME CASE OPTIONS...: into the folder NAME.
generate() {
    hgum gen "$HGUM_CASES/$2/schema.json" -o "$1" --name "$1" --link "${@:3}"
}

test_the_rtl_is_clean_in_verilator_and_slang() {
    local shape top
    for shape in 1:0 4:8 8:12 16:16 64:0 128:20; do
        local ids=()
        ((${shape#*:} == 0)) || ids=(--id-bits "${shape#*:}")
        generate m hgum_flat --partial-beats --bus-bytes "${shape%:*}" "${ids[@]}"
        for top in m_link_tx m_link_rx m_des; do
            verilator --lint-only -Wall --top-module $top -F m/m.f
        done
        "$HGUM_SOURCE/tests/lint/slang.py" -Wunconnected-output-port --top m_link_tx --top m_link_rx --top hgum_repack \
            -G "BUS_BYTES=${shape%:*}" -F m/m.f
    done
}

test_the_rtl_synthesizes_with_no_path_from_an_input_to_an_output() {
    generate m hgum_flat --partial-beats --bus-bytes 4 --id-bits 8
    cd m
    local top
    for top in m_link_tx m_link_rx hgum_repack; do
        yosys -q -p "read_verilog -defer -sv $(xargs <m.f); synth -flatten -top $top -run :fine; check -assert;
            select -assert-none i:* %coe* o:* %i"
    done
}

# The standard lets nothing else write what an always_ff does, and VCS counts an initial value.
test_no_always_ff_writes_a_variable_that_has_an_initial_value() {
    generate m hgum_flat --partial-beats
    python3 - m/*.sv <<'END'
import re, sys

initialised = 0
for path in sys.argv[1:]:
    text = re.sub(r"//.*", "", open(path).read())
    clocked = "".join(body for _, body in re.findall(r"^( *)always_ff(.*?)(?=^\1\w)", text, re.M | re.S))
    for declaration in re.findall(r"^ *(?:initial|logic|reg|bit|int|\w+_t) [^;(]*;", text, re.M):
        for name in re.findall(r"(\w+) *=", declaration):
            initialised += 1
            assert not re.search(rf"\b{name}\b[^;=]*<=", clocked), f"{path}: {name}"
assert initialised
END
}

test_a_packet_size_that_cannot_work_stops_the_build() {
    generate m hgum_flat
    expect_error PACKET_BYTES_must_hold verilator --lint-only --top-module m_link_tx -GPACKET_BYTES=47 -F m/m.f
    expect_error PACKET_BYTES_must_hold verilator --lint-only --top-module m_link_tx -GPACKET_BYTES=65536 -F m/m.f
}

test_an_address_past_a_byte_stops_the_build() {
    local value lint=(verilator --lint-only -Wall --top-module m_link_tx -F m/m.f)
    generate m hgum_flat
    expect_error ADDRESS_from_0_to_255 "${lint[@]}" -GADDRESS=256
    for value in 256 -1; do
        expect_error DESTINATION_must_be_from_0_to_255 "${lint[@]}" -GDESTINATION=$value
    done
    for value in 255 "8'd255"; do
        "${lint[@]}" -GDESTINATION="$value"
    done
}

test_too_few_id_bits_for_an_address_are_refused() {
    expect_error "cannot hold a link's address" generate m hgum_flat --id-bits 7
    [[ ! -e m ]]
}

test_two_schemas_share_one_design_and_one_program() {
    generate ask hgum_flat --bus-bytes 8
    generate tell hgum_lists --bus-bytes 8
    sed "s|^|ask/|" ask/ask.f >both.f
    sed "s|^|tell/|" tell/tell.f >>both.f
    iverilog -g2012 -s ask_link_rx -s tell_link_tx -o both -c both.f

    cat >main.c <<'END'
#include "ask.h"
#include "ask_link.h"
#include "tell.h"
#include "tell_link.h"

int main(void)
{
    static hgum_link_config config;
    static hgum_link link;
    ask_link_sends(&config);
    tell_link_receives(&config);
    return config.send_fingerprint != ASK_FINGERPRINT || config.receive_fingerprint != TELL_FINGERPRINT ||
           config.word_bytes != 8 || hgum_link_attach(&link, &config, -1, -1) != HGUM_E_NO_MEMORY;
}
END
    local flags=(-Wall -Wextra -Wpedantic -Wconversion -Werror -Iask -Itell)
    cc -std=c99 "${flags[@]}" -c ask/hgum_link*.c ask/hgum_packet*.c
    nm hgum_*.o >symbols
    ! grep -E ' [bBdDC] | U (malloc|calloc|realloc)$' symbols || fail "the library has global state or allocates"
    cc -std=c99 "${flags[@]}" -pthread main.c hgum_*.o -o from_c
    c++ "${flags[@]}" -pthread -x c++ main.c -x none hgum_*.o -o from_cpp
    ./from_c
    ./from_cpp
}

test_the_library_compiles_for_musl_freebsd_and_macos() {
    generate m hgum_flat
    local target file
    for target in x86_64-linux-musl x86_64-freebsd aarch64-macos; do
        for file in m/hgum_link*.c m/hgum_packet*.c; do
            ZIG_GLOBAL_CACHE_DIR=$PWD/zig ZIG_LOCAL_CACHE_DIR=$PWD/zig python3 -m ziglang cc -target $target \
                -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -O0 -c "$file" -o unit.o
        done
    done
}

run_tests "$@"
