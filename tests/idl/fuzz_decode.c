/* On each wire, any bytes are either refused with one error, or are a value whose spans cover them all. */
#include "tests/idl/fuzz_target.h"

static void try_wire(const uint8_t *data, size_t size, hgum_wire wire)
{
    const struct type *type = type_of_everything();
    struct diag diag = silent_diag();
    struct spans spans = {.arena = arena_new()};
    json_t *value = value_decode_spans(type, data, size, wire, "value.bin", &diag, &spans);
    require(diag.errors == !value);

    size_t covered = 0;
    for (size_t i = 0; i < spans.count; i++) {
        require(spans.items[i].offset + spans.items[i].size <= size);
        covered += spans.items[i].size;
    }
    require(!value || (covered == size && survives_round_trips(type, value)));
    json_decref(value);
    arena_free(spans.arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_wire(data, size, HGUM_PREFIX);
    try_wire(data, size, HGUM_SUFFIX);
    try_wire(data, size, HGUM_FRAMED);
    return 0;
}
