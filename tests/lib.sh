# shellcheck shell=bash
# For test scripts. A script defines functions named test_*, and ends with `run_tests "$@"`.
# Each test runs under `set -e` in its own empty folder. Arguments choose tests by name.
set -euo pipefail

: "${HGUM:?must name the hgum program}"
HGUM_SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export HGUM_SOURCE HGUM_CASES=$HGUM_SOURCE/tests/cases

hgum() {
    "$HGUM" "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "expected: $2"$'\n'"     got: $1"
}

# expect_in FILE TEXT
expect_in() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\":"$'\n'"$(head -c 4000 "$1")"
}

# expect_not_in FILE TEXT
expect_not_in() {
    [[ -f $1 ]] || fail "$1 does not exist"
    ! grep -F -- "$2" "$1" || fail "$1 holds \"$2\""
}

# expect_exit STATUS COMMAND...: keeps what the command printed in the files stdout and stderr.
expect_exit() {
    local status=0
    "${@:2}" >stdout 2>stderr || status=$?
    ((status == $1)) || fail "exit status $status, not $1, from: ${*:2}"$'\n'"$(tail -c 2000 stdout)"$'\n'"$(head -c 4000 stderr)"
}

# expect_error TEXT COMMAND...: the command fails with status 1 and says TEXT.
expect_error() {
    expect_exit 1 "${@:2}"
    expect_in stderr "$1"
}

run_tests() {
    local names=("$@") name status failed=0
    ((${#names[@]})) || mapfile -t names < <(compgen -A function test_)
    ((${#names[@]})) || fail "no tests"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for name in "${names[@]}"; do
        mkdir "$scratch/$name"
        # Inside a condition, bash would ignore the test's `set -e`.
        set +e
        (
            set -eE
            trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
            cd "$scratch/$name"
            "$name"
        )
        status=$?
        set -e
        if ((status == 0)); then
            echo "ok     $name"
        else
            echo "FAILED $name"
            failed=1
        fi
    done
    return "$failed"
}
