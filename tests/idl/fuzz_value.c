/* Any text is either refused with an error, or encodes to bytes that decode. */
#include "idl/json_file.h"
#include "tests/idl/fuzz_target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct type *type = type_of_everything();
    struct diag diag = silent_diag();
    json_t *value = json_text_load((const char *)data, size, "value.json", &diag);
    struct bytes bytes = {0};
    bool good = value && value_encode(type, value, HGUM_PREFIX, &bytes, "value.json", &diag);
    require(good == (diag.errors == 0));
    if (good) {
        json_t *decoded = value_decode(type, bytes.data, bytes.size, HGUM_PREFIX, "value.bin", &diag);
        require(decoded && survives_round_trips(type, decoded));
        json_decref(decoded);
    }
    free(bytes.data);
    json_decref(value);
    return 0;
}
