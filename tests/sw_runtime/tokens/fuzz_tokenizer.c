/* On any bytes, the tokenizer gives the decoder's verdict, and the same tokens however the bytes are cut.
 */
#include "tests/idl/fuzz_target.h"
#include "tests/sw_runtime/tokens/token_log.h"

static void try_packet(const struct design *design, hgum_wire wire, const uint8_t *data, size_t size)
{
    const hgum_rom rom = design_c_rom(design);
    uint64_t seed = digest_bytes(DIGEST_START, data, size);
    hgum_tokenizer tokenizer;

    hgum_tokenizer_init(&tokenizer, &rom, wire);
    const struct token_log whole = log_packet(&tokenizer, data, size, NULL);
    const struct token_log cut = log_packet(&tokenizer, data, size, &seed);

    require(whole.last_tokens == 1 && whole.last.last && whole.digest == cut.digest);
    require((whole.last.error == HGUM_OK) == decodes(design, data, size, wire));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct design *designs[4];

    if (designs[0] == NULL) {
        static struct arena *arena;
        arena = arena_new();
        designs[0] = test_design(arena, "structure", 4, false);
        designs[1] = test_design(arena, "structure", 32, false);
        designs[2] = test_design(arena, "structure", 8, true);
        designs[3] = test_design(arena, "formats", 8, false);
    }
    try_packet(designs[size % 3], HGUM_PREFIX, data, size);
    try_packet(designs[size % 3], HGUM_FRAMED, data, size);
    try_packet(designs[3], HGUM_PREFIX, data, size);
    return 0;
}
