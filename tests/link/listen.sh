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
