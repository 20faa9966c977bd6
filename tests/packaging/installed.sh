#!/usr/bin/env bash
# Installs a release tarball, removes all else, and uses what is left as a new user would.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/packaging/checkout.sh
source "$HGUM_SOURCE/tests/packaging/checkout.sh"

# Hides every program and library but those that the build is said to need.
with_bare_tools() {
    PATH=$PWD/tools PKG_CONFIG_LIBDIR=$PWD/tools "$@"
}

install_from_tarball() {
    mkdir tools source
    for tool in cc as ld ar rm meson ninja pkg-config; do
        ln -s "$(command -v "$tool")" tools
    done
    cp "$(pkg-config --variable=pcfiledir jansson)/jansson.pc" tools

    commit_checkout checkout
    expect_exit 0 meson setup checkout/build checkout
    expect_exit 0 meson dist -C checkout/build --no-tests
    tar -C source --strip-components=1 -xf checkout/build/meson-dist/hgum-*.tar.xz
    expect_exit 0 with_bare_tools meson setup source/build source --buildtype=plain --prefix="$prefix" --libdir=lib
    expect_exit 0 with_bare_tools meson install -C source/build
    rm -rf checkout source
}

test_gen_writes_the_same_bytes_as_the_checkout_does_anywhere_in_any_locale() {
    local schema=$HGUM_CASES/borsh_order/schema.json
    "$HGUM_BUILD/cli/hgum" gen "$schema" -o there --link
    mkdir elsewhere
    cp "$schema" elsewhere
    LC_ALL=C.UTF-8 TZ=Asia/Tokyo hgum gen elsewhere/schema.json -o "$PWD/here" --link
    diff -r here there
}

test_sim_and_verify_run() {
    cp "$HGUM_CASES"/hgum_nested/{schema,value}.json .
    expect_exit 0 hgum sim schema.json value.json
    expect_in stdout cycles
    expect_exit 0 hgum verify schema.json
}

test_a_new_project_passes_its_test() {
    hgum new project
    expect_exit 0 env -u HGUM PATH="$prefix/bin:$PATH" make -C project test
}

test_pkg_config_finds_the_runtime_and_the_cores() {
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    # pkg-config escapes the prefix's space, and xargs undoes that.
    pkg-config --cflags --libs hgum | xargs cc "$HGUM_SOURCE/tests/packaging/user/runtime.c" -o runtime
    expect_equal "$(./runtime)" linked
    cd "$(pkg-config --variable=rtldir hgum | xargs)"
    verilator --lint-only -Wall hgum_pkg.sv -y . hgum_des.sv
}

test_the_cores_the_schemas_and_the_harness_are_installed() {
    local core
    for core in "$HGUM_SOURCE"/hw_rtl/*/*.sv; do
        cmp "$core" "$prefix/share/hgum/rtl/${core##*/}"
    done
    cmp "$prefix/share/hgum/hgum.schema.json" "$HGUM_SOURCE/idl/hgum.schema.json"
    diff -r -x meson.build "$prefix/share/hgum/schemas" "$HGUM_SOURCE/schemas"
    diff -r "$prefix/share/hgum/harness" "$HGUM_SOURCE/tb/shim"
}

test_cmake_with_make_regenerates_after_an_edit() {
    cp -r "$HGUM_SOURCE/tests/packaging/user" source
    expect_exit 0 cmake -S source -B build -G "Unix Makefiles" -DCMAKE_PREFIX_PATH="$prefix"
    one_build_follows_each_edit cmake --build build
}

test_cmake_with_ninja_regenerates_after_an_edit_and_with_the_prefix_moved() {
    cp -r "$HGUM_SOURCE/tests/packaging/user" source
    cp -r "$prefix" moved
    expect_exit 0 cmake -S source -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/moved"
    expect_not_in build/build.ninja "any prefix"
    one_build_follows_each_edit cmake --build build
}

# completions WORDS...: what Tab offers for the last of them.
completions() {
    COMP_WORDS=(hgum "$@") COMP_CWORD=$#
    _hgum hgum "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_and_choices() {
    # shellcheck source=packaging/completion.bash
    source "$prefix/share/bash-completion/completions/hgum"
    expect_equal "$(completions de)" decode
    expect_equal "$(completions decode --e)" --explain
    expect_equal "$(completions decode --wire '')" "prefix suffix framed"
    expect_equal "$(completions decode --wire = f)" framed
    expect_equal "$(completions decode sche)" ""
}

test_the_man_page_has_every_example_and_option() {
    MANWIDTH=300 LC_ALL=C expect_exit 0 man --warnings -M "$prefix/share/man" hgum
    expect_equal "$(cat stderr)" ""
    for command in $(hgum --help | sed -nE 's/^  (\w+) .*/\1/p'); do
        expect_in stdout "$(hgum "$command" --help | tail -n 1)"
        for option in $(hgum "$command" --help | grep -o -- '--[a-z-]*'); do
            expect_in stdout "$option"
        done
    done
}

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
prefix="$home/any prefix"
(cd "$home" && install_from_tarball)
export HGUM=$prefix/bin/hgum XDG_CACHE_HOME=$home/cache
(run_tests "$@")
