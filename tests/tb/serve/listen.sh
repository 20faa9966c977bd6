#!/usr/bin/env bash
# The command line of `hgum sim --listen`.
source "$(dirname "$0")/../../lib.sh"

serve() {
    hgum sim "$HGUM_CASES/hgum_lists/schema.json" --name m --id-bits 16 \
        --kernel "$HGUM_SOURCE/tests/hw_rtl/link/echo.sv" --top echo "$@"
}

test_the_server_ends_with_its_host_command() {
    expect_exit 0 serve --listen unix:socket --host 'test -S socket && printenv HGUM_ADDRESS'
    expect_equal "$(<stdout)" unix:socket
    [[ ! -e socket ]]
    expect_error "--host: failed with exit status 3" serve --listen tcp:0 --host 'exit 3'
}

fingerprint_of() {
    hgum check "$1" 2>&1 | grep -o '0x[0-9a-f]*'
}

case=$HGUM_CASES/hgum_lists
fingerprint=$(fingerprint_of "$case/schema.json")
export send_packet=$HGUM_SOURCE/tests/tb/serve/send_packet.py message=$case/prefix.bin

# send FINGERPRINT LOG_WORD [FILE [--leave]]: prints a host command.
send() {
    echo "python3 \"\$send_packet\" $1 $2 \"${3:-\$message}\" ${4:-};"
}

test_a_host_of_another_schema_or_width_is_shown_beside_the_kernel() {
    expect_exit 0 serve --listen unix:socket --host "$(send 0x1234 4) $(send "$fingerprint" 3)"
    expect_in stderr "its fingerprint is 0x00001234, and the kernel's is $fingerprint"
    expect_in stderr "its --bus-bytes is 8, and the kernel's is 16"
}

test_a_host_that_would_wait_for_ever_fails_the_count_of_replies() {
    expect_error "--replies: the kernel cannot answer a host of another schema" \
        serve --listen unix:socket --replies 1 --host "$(send 0x1234 4 "$message" --stay)"
}

test_the_requests_of_a_host_that_has_left_are_served() {
    local request
    request=$(send "$fingerprint" 4 "$message" --leave)
    expect_exit 0 serve --listen unix:socket --host "kill -STOP \$PPID; $request $request kill -CONT \$PPID"
    expect_in stderr "2 in and 2 out"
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

write_second_server() {
    { declare -f hgum serve && echo "serve --listen \$1 --host true"; } >second
}

test_a_dead_socket_is_replaced_and_a_live_one_is_not() {
    expect_exit 137 serve --listen unix:socket --host "kill -KILL \$PPID"
    [[ -S socket ]]
    ln -s socket alias
    expect_error "cannot listen here" serve --listen unix:alias
    [[ -L alias ]]

    write_second_server
    expect_exit 0 serve --listen unix:socket --host "! bash second unix:socket && $(send "$fingerprint" 4)"
    expect_in stderr "cannot listen here: Address already in use"
    expect_in stderr "1 in and 1 out"
}

test_a_socket_that_is_bound_and_does_not_listen_is_live() {
    local kind
    write_second_server
    for kind in STREAM DGRAM; do
        expect_error "Address already in use" python3 -c "
import socket, subprocess, sys
bound = socket.socket(socket.AF_UNIX, socket.SOCK_$kind)
bound.bind('$kind')
sys.exit(subprocess.call(['bash', 'second', 'unix:$kind']))"
        [[ -S $kind ]]
    done
}

test_a_file_that_has_taken_the_sockets_place_stays() {
    expect_exit 0 serve --listen unix:socket --host 'rm socket && echo precious >socket'
    expect_equal "$(<socket)" precious
}

# hang MISTAKE [OPTION...]: a host asks a typed kernel for that mistake, and waits for ever.
hang() {
    local typed=$HGUM_SOURCE/tests/tb/sim/typed
    echo "{\"mistake\": \"$1\", \"items\": [$(seq -s , "${items:-200}")]}" >request.json
    hgum encode "$typed.json" request.json >request
    hgum sim "$typed.json" --kernel "$typed.sv" --top typed --patience 1000 --listen unix:socket "${@:2}" \
        --host "$(send "$(fingerprint_of "$typed.json")" 4 request "${leaves:-}")"
}

test_a_hang_in_mid_reply_says_who_waits_for_whom() {
    local wait="typed.sender waits for items_valid (/items/elem) or items_valid with items_end (/items/end)"
    expect_error "$wait" hang lose_end
    expect_in stderr "nothing has moved for 1000 cycles, in the middle of a message"
    expect_in stderr "the host waits for typed.m_axis to give the rest of reply 1"
    items=1 expect_error "$wait" hang lose_end
    expect_in stderr "the host waits for typed.m_axis to give reply 1"
    expect_error "$wait" hang lose_end --replies 1
    expect_not_in stderr "100000 cycles"
}

test_a_hang_in_mid_request_says_who_waits_for_whom() {
    local wait="typed.receiver offers /items/elem on items_valid, and waits for items_ready"
    expect_error "$wait" hang stop_reading
    expect_in stderr "waits for typed.s_axis to take the rest"
    items=1 expect_error "$wait" hang stop_reading
}

test_a_hang_shows_even_if_the_host_has_left() {
    leaves=--leave expect_error "the host waits for typed.m_axis to give the rest of reply 1" hang lose_end
}

test_make_test_ends_with_the_report_when_the_kernel_hangs() {
    hgum new project
    sed -i 's/assign in_done_ready = .*/assign in_done_ready = 1;/; s/wire good = .*/wire good = 0;/' project/kernel.sv
    sed -i 's/assign out_abort_valid = .*/assign out_abort_valid = 0;/' project/kernel.sv
    expect_exit 2 make -C project test CFLAGS=-O0
    expect_in stderr "and a request has had no reply"
    expect_in stderr "the host waits for kernel.m_axis to give reply 1"
    expect_not_in stderr "note: cycle"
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
