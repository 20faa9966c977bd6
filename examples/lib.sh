# shellcheck shell=bash
# For the demos of kernels with a C host. A demo runs in its own folder, and builds in a temporary one.
set -euo pipefail
: "${HGUM:=hgum}" "${BUS_BYTES:=16}"
cd "$(dirname "$0")"
work=$(mktemp -d)
export work
trap 'rm -rf "$work"' EXIT

# build_host NAME...: compiles host.c with the codec of each NAME.json.
build_host() {
    local name codecs=()
    for name; do
        "$HGUM" gen "$name.json" -o "$work" --bus-bytes "$BUS_BYTES" --link
        codecs+=("$work/$name.c")
    done
    "${CC:-cc}" -O1 -Wall -Wextra -pthread -I"$work" -o "$work/host" host.c \
        "${codecs[@]}" "$work"/hgum_*.c
}

# serve HOST_ARGS TOP SIM_ARGS...: runs the host against the module TOP in Verilator.
serve() {
    "$HGUM" sim "${@:3}" --top "$2" --bus-bytes "$BUS_BYTES" \
        --listen "unix:$work/kernel.sock" --host "\"\$work/host\" $1 \"\$HGUM_ADDRESS\""
}
