#!/usr/bin/env bash
# Generated C as users' compilers and linkers meet it.
source "$(dirname "$0")/../../lib.sh"
here=$HGUM_SOURCE/tests/gen/c
everything=$HGUM_SOURCE/tests/idl/data/everything.json
warnings=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

system_headers() {
    printf '#include <%s.h>\n' assert ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdarg \
        stdbool stddef stdint stdio stdlib string time wchar wctype unistd fcntl poll pthread dirent termios netdb \
        sys/{types,stat,socket,time,wait,mman,ioctl,uio} netinet/{in,tcp} arpa/inet net/if syslog
    printf '#ifndef __cplusplus\n#include <complex.h>\n#endif\n'
}

# compiles_everywhere FILE FLAG...: after the system's headers.
compiles_everywhere() {
    local compiler
    { system_headers && echo "#include \"$1\""; } >unit.c
    for compiler in {gcc,clang}" -std=c99" {g++,clang++}" -std=c++17 -x c++"; do
        # shellcheck disable=SC2086
        $compiler -D_GNU_SOURCE "${warnings[@]}" "${@:2}" -c unit.c
    done
}

test_every_type_compiles_cleanly_as_c99_and_cpp17() {
    hgum gen "$everything" -o m --name m
    compiles_everywhere m/m.c -O2
    gcc -std=c99 -O3 "${warnings[@]}" -c m/m.c
}

test_given_formats_compile_cleanly_and_have_no_code_for_other_wires() {
    local schema
    for schema in "$here/data/additions.json" "$here/data/aligned.json" "$HGUM_SOURCE/tests/idl/data/formats.json"; do
        hgum gen "$schema" -o m --name m
        compiles_everywhere m/m.c -fsyntax-only
    done
    cat m/m.c m/m_view.h >all
    expect_not_in all _back
    expect_not_in all HGUM_FRAMED
}

test_awkward_names_and_docs_compile_cleanly() {
    cp "$here/data/awkward.json" '2-my msg.json'
    hgum gen '2-my msg.json' -o out
    hgum gen '2-my msg.json' -o out --name m
    compiles_everywhere out/n2_my_msg.c -fsyntax-only
    printf '#include "out/%s"\n' m_tokens.h m.c >both.c
    compiles_everywhere both.c -fsyntax-only
    expect_in out/m.h 'uint8_t const_;'
    expect_in out/m.h 'uint16_t a_b_2;'
    expect_in out/m.h 'ends a comment'
}

test_every_macro_of_the_systems_headers_can_name_a_field() {
    system_headers | gcc -D_GNU_SOURCE -dM -E - | awk '$2 ~ /^[A-Za-z][A-Za-z0-9_]*$/ {print $2}' >macros
    expect_in macros stderr
    echo "{\"Msg\": [$(sed 's/.*/["&", "u8"]/' macros | paste -sd,)]}" >schema.json
    hgum gen schema.json -o m --name m
    compiles_everywhere m/m_view.h -fsyntax-only
}

test_two_schemas_link_into_one_cpp_program() {
    hgum gen "$HGUM_CASES/hgum_flat/schema.json" -o flat --name flat
    hgum gen "$HGUM_CASES/hgum_nested/schema.json" -o nested --name nested
    cc -c flat/flat.c nested/nested.c
    cat >main.cpp <<'EOF'
#include "flat/flat_view.h"
#include "nested/nested_view.h"
int main() {
    flat_Msg flat{};
    nested_Msg nested{};
    return flat_size(&flat, HGUM_PREFIX).size != 8 || nested_size(&nested, HGUM_PREFIX).size != 5;
}
EOF
    g++ main.cpp flat.o nested.o -o both
    ./both
}

test_the_codec_needs_no_malloc_and_has_no_state() {
    hgum gen "$everything" -o m --name m
    gcc -fno-pic -fno-stack-protector -c m/m.c
    expect_equal "$(nm --undefined-only m.o | awk '{print $2}' | xargs)" 'memcpy memset'
    expect_equal "$(size m.o | awk 'NR == 2 {print $2 + $3}')" 0
}

test_the_inline_calls_are_also_in_the_object() {
    hgum gen "$here/data/golden.json" -o m --name m
    gcc -std=c99 -O2 -c m/m.c
    expect_equal "$(nm m.o | grep -cE ' T m_(encode|decode_direct)$')" 2
}

test_another_runtime_is_refused_with_a_clear_message() {
    hgum gen "$here/data/golden.json" -o m --name m
    sed -i 's/define HGUM_CODEC_VERSION .*/define HGUM_CODEC_VERSION 0/' m/hgum_codec.h
    expect_error 'm.h does not match this hgum runtime' gcc -c m/m.c
}

test_only_a_bounded_schema_has_a_largest_size() {
    hgum gen "$here/data/golden.json" -o m --name m
    expect_in m/m.h "#define M_MAX_SIZE $((8 + 1 + 1 + 4 + 40 + 4 + 100 * 8))U"
    expect_in m/m.h "#define M_MAX_FRAMED_SIZE $((8 + 1 + 1 + 4 + 40 + 4 + 100 * 8 + 4))U"
    hgum gen "$here/data/api.json" -o m --name m
    expect_not_in m/m.h M_MAX_
}

test_code_grows_with_the_types_and_not_with_the_inlined_tree() {
    local level
    for level in {1..9}; do
        echo "\"T$level\": [[\"a\", \"T$((level + 1))\"], [\"b\", \"T$((level + 1))\"]],"
    done >types
    echo "{$(cat types) \"T10\": [[\"text\", \"string\"]]}" >schema.json
    hgum gen schema.json -o m --name m
    gcc -O2 -c m/m.c
    (($(cat m/m.[ch] m/m_view.h | wc -l) < 1500)) || fail "the source is too long"
    (($(size m.o | awk 'NR == 2 {print $1}') < 50000)) || fail "the object is too large"
}

test_the_deepest_schema_gives_a_modest_object() {
    local type='"u8"'
    for _ in {1..16}; do
        type="[\"List\", [\"Optional\", $type]]"
    done
    echo "{\"Msg\": $type}" >schema.json
    hgum gen schema.json -o m --name m
    gcc -O2 -c m/m.c
    (($(size m.o | awk 'NR == 2 {print $1}') < 150000)) || fail "the object is too large"
}

test_sizes_do_not_wrap_on_32_bit_arm() {
    hgum gen "$here/data/api.json" -o m --name api
    arm-linux-gnueabihf-gcc -static -O2 -Im "$here/overflow.c" m/api.c -o overflow
    qemu-arm ./overflow
}

test_a_gigabyte_list_streams_in_under_a_megabyte() {
    hgum gen "$here/data/api.json" -o m --name api --bus-bytes 64
    gcc -O2 -static -Im "$here/gigabyte.c" m/api.c m/api_tokens.c -o gigabyte
    # All that the process can write to: 512 kB of data and heap, and 128 kB of stack.
    (ulimit -d 512 -s 128 && exec env -i ./gigabyte) >bytes
    (($(cat bytes) > 1 << 30)) || fail "only $(cat bytes) bytes passed"
}

test_the_examples_in_the_manual_run() {
    # block LANGUAGE N: the Nth such block of the page.
    block() {
        awk -v fence='```'"$1" -v n="$2" '/^```/ {on = $0 == fence && ++seen == n; next} on' "$HGUM_SOURCE/docs/c-api.md"
    }
    block json 1 >schema.json
    hgum gen schema.json -o m --name m
    {
        printf '#include <%s.h>\n' inttypes stdio m_view
        block c 5
        echo 'int main(void) { FILE *file = fopen("sent.bin", "wb");'
        block c 1 && block c 3 && block c 4 && block c 6
        echo 'return checked.error || error || fclose(file); }'
    } >main.c
    gcc -std=c99 "${warnings[@]}" -Im main.c m/m.c -o main
    expect_equal "$(./main | xargs)" '2 of 7 1 of 9'
    # The id and note, the elements, and a header for each buffer of them and for the end.
    expect_equal "$(wc -c <sent.bin)" $((17 + 8 * 1000000 + 4 * (1957 + 1)))
}

# After a change to the emitters, read the difference, and accept it with ACCEPT=1.
test_the_output_matches_its_golden_files() {
    local file
    hgum gen "$here/data/golden.json" -o m --name m
    for file in m.h m_view.h m.c; do
        [[ -z ${ACCEPT:-} ]] || cp "m/$file" "$here/golden/$file.txt"
        diff -u "$here/golden/$file.txt" "m/$file"
    done
}

run_tests "$@"
