#!/usr/bin/env bash
# The command line of `hgum sim --listen`.
source "$(dirname "$0")/../lib.sh"

serve() {
    hgum sim "$HGUM_CASES/hgum_lists/schema.json" --name m --id-bits 16 \
        --kernel "$HGUM_SOURCE/tests/link/echo.sv" --top echo "$@"
}

test_the_server_ends_with_its_host_command() {
    expect_exit 0 serve --listen unix:socket --host 'test -S socket && printenv HGUM_ADDRESS'
    expect_equal "$(<stdout)" unix:socket
    [[ ! -e socket ]]
    expect_error "--host: failed with exit status 3" serve --listen tcp:0 --host 'exit 3'
}

case=$HGUM_CASES/hgum_lists
fingerprint=$(hgum check "$case/schema.json" 2>&1 | grep -o '0x[0-9a-f]*')
export send_packet=$HGUM_SOURCE/tests/link/send_packet.py message=$case/prefix.bin

# send FINGERPRINT LOG_WORD [FILE]: prints a host command.
send() {
    echo "python3 \"\$send_packet\" $1 $2 \"${3:-\$message}\";"
}

test_a_host_of_another_schema_or_width_is_shown_beside_the_kernel() {
    expect_exit 0 serve --listen unix:socket --host "$(send 0x1234 4) $(send "$fingerprint" 3)"
    expect_in stderr "its fingerprint is 0x00001234, and the kernel's is $fingerprint"
    expect_in stderr "its --bus-bytes is 8, and the kernel's is 16"
}

test_a_refused_request_is_explained() {
    echo surplus | cat "$message" - >long
    expect_exit 0 serve --listen unix:socket --host "$(send "$fingerprint" 4) $(send "$fingerprint" 4 long)"
    grep -qE ': message 2, after /.*: bytes remain after the message' stderr || fail "$(<stderr)"
}

test_the_wait_for_a_host_is_in_no_figure() {
    expect_exit 0 serve --listen unix:socket --host "$(send "$fingerprint" 4) $(send "$fingerprint" 4)"
    local cycles
    cycles=$(sed -nE 's/^2 in and 2 out, in ([0-9]+) cycles/\1/p' stderr)
    ((cycles < 200))
    expect_equal "$(awk '$1 == "echo.m_axis" { print $3 + $4 + $5 }' stderr)" "$cycles"
}

test_a_file_in_the_way_is_left_alone() {
    echo precious >socket
    expect_error "cannot listen here" serve --listen unix:socket
    expect_equal "$(<socket)" precious
}

test_a_bad_address_shows_the_good_ones() {
    expect_error "tcp:[HOST:]PORT" serve --listen 9000
}

test_options_that_cannot_work_are_refused() {
    expect_exit 2 serve --listen unix:socket --galapagos tcp
    expect_in stderr "--bus-bytes 8 or 64"
    expect_exit 2 serve --listen unix:socket --packet-bytes 47
    expect_in stderr "no room"
    expect_exit 2 serve --listen unix:socket --repeat 2
    expect_in stderr "does not go with --listen"
    expect_exit 2 serve --host true
    expect_in stderr "needs --listen"
}

test_the_demo_agrees_with_plain_c_under_both_galapagos_headers() {
    local protocol
    for protocol in tcp udp; do
        expect_exit 0 "$HGUM_SOURCE/examples/link/demo" $protocol
        expect_equal "$(grep -c 'from node 2, as in plain C' stdout)" 5
    done
}

run_tests "$@"
