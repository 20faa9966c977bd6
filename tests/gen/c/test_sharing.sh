#!/usr/bin/env bash
# Schemas that import one type have one C type for it.
# shellcheck disable=SC2016 # the keys of a schema start with $
source "$(dirname "$0")/../../lib.sh"
warnings=(-Wall -Wextra -Wpedantic -Wshadow -Werror -Igen)

write_common() {
    echo '{"Item": [["id", "u32"], ["name", "string"], ["side", "Side"], ["grid", ["Fixed", ["Fixed", "u8", 2], 3]],
                    ["sizes", ["Array", "u16"]], ["at", ["Optional", "Point"]], ["key", ["Bytes", 20]], ["flags", "Flags"],
                    ["shape", ["Union", [["none", null], ["line", ["Fixed", "Point", 2]]]]]],
           "Point": [["x", "i16"], ["y", "i16"]], "Side": ["Enum", ["buy", "sell"]],
           "Flags": ["Bits", [["low", 3], ["high", 5]]]}' >"$1"
}

# compiles HEADER HEADER BODY: as C and as C++.
compiles() {
    printf '#include "%s_view.h"\n#include "%s_view.h"\n%s\n' "$@" >unit.c
    gcc -std=c99 "${warnings[@]}" -fsyntax-only unit.c && clang++ -std=c++17 -x c++ "${warnings[@]}" -fsyntax-only unit.c
}

test_a_value_goes_from_one_schema_to_another_by_assignment() {
    mkdir parts
    write_common parts/common.json
    echo '{"$import": ["parts/common.json"], "A": [["own", ["Array", "u16"]], ["items", ["Array", "Item"]]]}' >a.json
    # Another wire, byte order and alignment, and another path to the file
    echo '{"$import": ["common.json"], "$wire": "prefix", "$endian": "big",
           "B": [["key", ["Fixed", "u8", 20]], ["best", ["Aligned", "Item", 8]], ["all", ["Array", "Item", {"count": "u8"}]]]}' >parts/b.json
    hgum gen a.json -o gen --name first
    hgum gen parts/b.json -o gen
    cat >pass.c <<'END'
#include "b.h"
#include "first.h"
void pass(const first_message *from, b_message *to)
{
    const b_Item *item = &from->items.items[0];
    to->best = *item;
    to->all = from->items;
}
END
    cat >main.c <<'END'
#include <stdio.h>
#include "first.h"
#include "b.h"
void pass(const first_message *from, b_message *to);
int main(void)
{
    static uint8_t in[999], memory[999], out[999];
    static first_message from;
    static b_message to;
    if (first_decode(&from, HGUM_SUFFIX, in, fread(in, 1, sizeof in, stdin), memory, sizeof memory).error)
        return 1;
    pass(&from, &to);
    return fwrite(out, b_encode(&to, HGUM_PREFIX, out, sizeof out).size, 1, stdout) != 1;
}
END
    # Link-time optimisation compares the types of the two files, whose includes differ in order.
    gcc -std=c99 -O1 -flto "${warnings[@]}" main.c pass.c gen/{first,b}.c -o main
    local item='{"id": 7, "name": "n", "side": "sell", "grid": [[1, 2], [3, 4], [5, 6]], "sizes": [300], "at": {"x": -1, "y": 2},'
    item+=' "key": 5, "flags": {"low": 1, "high": 2}, "shape": {"line": [{"x": 1, "y": 2}, {"x": 3, "y": 4}]}}'
    hgum encode a.json --wire suffix <<<"{\"own\": [], \"items\": [$item]}" | ./main | hgum decode parts/b.json >got
    expect_in got "\"best\": $item, \"all\": [$item]"
    compiles first b 'void f(first_Point *p, b_Item *i) { i->at.value = *p; }'
}

test_unlike_types_of_one_name_stay_distinct() {
    local change
    write_common common.json
    echo '{"$import": ["common.json"], "M": [["item", "Item"]]}' >m.json
    hgum gen m.json -o gen --name a
    for change in 's/"y", "i16"/"y", "u16"/' 's/"x"/"z"/' 's/"buy", "sell"/"sell", "buy"/' 's/"low", 3\], \["high", 5/"low", 4], ["high", 4/' \
        's/"Array", "u16"/&, {"max": 2}/'; do
        write_common common.json
        sed -i "$change" common.json
        hgum gen m.json -o gen --name b
        compiles a b 'void f(a_Item *x, b_Item *y) { x->name = y->name; }'
        expect_exit 1 compiles b a 'void f(a_Item *x, b_Item *y) { *x = *y; }'
        expect_in stderr "incompatible types"
    done
}

test_a_schemas_own_types_are_its_own() {
    write_common common.json
    hgum gen common.json -o gen --name a
    hgum gen common.json -o gen --name b
    compiles a b 'void f(struct a_Point *x, struct b_Point *y) { x->x = y->x; }'
    expect_exit 1 compiles a b 'void f(a_Point *x, b_Point *y) { *x = *y; }'
}

test_any_imported_message_is_shared() {
    local seed message head
    for seed in $(seq "${FIRST_SEED:-1}" "${LAST_SEED:-3}"); do
        "$HGUM_BUILD/tests/idl/random_schema" "$seed" formats >common.json
        message=$(hgum check common.json | sed -E 's/.*ok: message ([^,]+),.*/\1/')
        head='"$import": ["common.json"]'
        ! grep -qF '"$wire"' common.json || head+=', "$wire": "prefix"'
        echo "{$head, \"\$message\": \"$message\"}" >a.json
        echo "{$head, \"Outer\": [[\"own\", [\"Array\", \"u8\"]], [\"inner\", \"$message\"]]}" >b.json
        hgum gen a.json -o gen
        hgum gen b.json -o gen
        compiles b a 'void f(a_message *x, b_message *y) { y->inner = *x; }' || fail "seed $seed"
    done
}

run_tests "$@"
