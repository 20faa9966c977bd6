#include <stdlib.h>

#include "base/random.h"
#include "idl/value/random.h"
#include "tests/sw_runtime/tokens/token_log.h"
#include "tests/unit.h"

#define VALUES 200

struct fixture {
    struct arena *arena;
    const struct design *design;
    hgum_rom rom;
    uint64_t seed;
};

/* Each iteration of a loop test has its own token width and style. Past STYLES, they are those of given
 * formats. */
#define STYLES 8

static struct fixture begin(int style)
{
    struct fixture f = {.arena = arena_new(), .seed = (uint64_t)style};

    f.design = test_design(f.arena, style < STYLES ? "structure" : "formats", 4U << (style % STYLES / 2 * 2),
                           style % 2 != 0);
    f.rom = design_c_rom(f.design);
    return f;
}

static struct bytes encoded(const struct fixture *f, uint64_t seed, hgum_wire wire)
{
    return random_bytes(f->design->schema->layout, wire, &(struct random_value){.seed = seed, .budget = 600});
}

START_TEST(tokens_are_the_same_on_both_wires_and_in_any_pieces)
{
    struct fixture f = begin(_i);
    hgum_tokenizer on_prefix;
    hgum_tokenizer on_framed;

    hgum_tokenizer_init(&on_prefix, &f.rom, HGUM_PREFIX);
    hgum_tokenizer_init(&on_framed, &f.rom, HGUM_FRAMED);
    for (int n = 0; n < VALUES; n++) {
        const uint64_t value = random_next(&f.seed);
        const struct bytes prefix = encoded(&f, value, HGUM_PREFIX);
        const struct bytes framed = encoded(&f, value, HGUM_FRAMED);
        const struct token_log whole = log_packet(&on_prefix, prefix.data, prefix.size, NULL);

        ck_assert_int_eq(whole.last.error, HGUM_OK);
        ck_assert_uint_eq(whole.last_tokens, 1);
        ck_assert_uint_eq(log_packet(&on_prefix, prefix.data, prefix.size, &f.seed).digest, whole.digest);
        ck_assert_uint_eq(log_packet(&on_framed, framed.data, framed.size, &f.seed).digest, whole.digest);
        free(prefix.data);
        free(framed.data);
    }
    arena_free(f.arena);
}
END_TEST

START_TEST(a_damaged_packet_gets_the_decoders_verdict_and_spoils_no_other)
{
    struct fixture f = begin(_i);
    const hgum_wire wire = _i % 4 < 2 && _i < STYLES ? HGUM_FRAMED : HGUM_PREFIX;
    hgum_tokenizer tokenizer;
    int refused = 0;

    hgum_tokenizer_init(&tokenizer, &f.rom, wire);
    for (int n = 0; n < VALUES; n++) {
        const uint64_t value = random_next(&f.seed);
        struct bytes bytes = encoded(&f, value, wire);

        ck_assert_int_eq(log_packet(&tokenizer, bytes.data, bytes.size, &f.seed).last.error, HGUM_OK);
        if (random_chance(&f.seed, 30))
            bytes.size = random_below(&f.seed, bytes.size);
        else
            bytes.data[random_below(&f.seed, bytes.size)] ^= (uint8_t)(1U << random_below(&f.seed, 8));

        const struct token_log log = log_packet(&tokenizer, bytes.data, bytes.size, &f.seed);
        ck_assert_int_eq(log.last.error == HGUM_OK, decodes(f.design, bytes.data, bytes.size, wire));
        ck_assert_uint_eq(log.last_tokens, 1);
        ck_assert_uint_eq(log.fed_at_last, bytes.size);
        refused += log.last.error != HGUM_OK;
        free(bytes.data);
    }
    ck_assert_int_gt(refused, VALUES / (_i < STYLES ? 4 : 10));
    arena_free(f.arena);
}
END_TEST

START_TEST(shortcuts_give_the_walks_tokens_and_faults)
{
    struct fixture f = begin(_i);
    const size_t count = f.design->des->count;
    hgum_entry *entries = arena_alloc(f.arena, count, sizeof *entries);
    hgum_rom walked = f.rom;
    size_t shortcuts = 0;

    for (size_t addr = 0; addr < count; addr++) {
        entries[addr] = f.rom.entries[addr];
        shortcuts += entries[addr].shortcut.reach != 0;
        entries[addr].shortcut = (hgum_shortcut){0};
    }
    ck_assert_uint_gt(shortcuts, 0);
    walked.entries = entries;
    for (int n = 0; n < VALUES; n++) {
        const hgum_wire wire = n % 2 != 0 && _i < STYLES ? HGUM_FRAMED : HGUM_PREFIX;
        const struct bytes bytes = encoded(&f, random_next(&f.seed), wire);
        hgum_tokenizer quick;
        hgum_tokenizer slow;

        if (n % 4 >= 2)
            bytes.data[random_below(&f.seed, bytes.size)] ^= (uint8_t)(1U << random_below(&f.seed, 8));
        hgum_tokenizer_init(&quick, &f.rom, wire);
        hgum_tokenizer_init(&slow, &walked, wire);
        ck_assert_uint_eq(log_packet(&quick, bytes.data, bytes.size, NULL).digest,
                          log_packet(&slow, bytes.data, bytes.size, &f.seed).digest);
        free(bytes.data);
    }
    arena_free(f.arena);
}
END_TEST

static struct token_log log_case(const char *name, const char *file, hgum_wire wire)
{
    struct arena *arena = arena_new();
    struct diag diag = {.out = stderr};
    const char *dir = arena_printf(arena, "%s/%s", getenv("HGUM_CASES"), name);
    const struct schema *schema = schema_load(arena, arena_printf(arena, "%s/schema.json", dir), NULL, &diag);
    const struct design_options options = {.name = "m", .bus_bytes = 8, .tokens.token_bytes = 8};
    const hgum_rom rom = design_c_rom(design_build(arena, schema, &options, &diag));
    struct bytes bytes = {0};
    hgum_tokenizer tokenizer;

    ck_assert(input_read(arena_printf(arena, "%s/%s", dir, file), 1, &bytes, &diag));
    hgum_tokenizer_init(&tokenizer, &rom, wire);
    struct token_log log = log_packet(&tokenizer, bytes.data, bytes.size, NULL);
    /* Without a List, nothing on the wire is hidden from the tokens. */
    if (strncmp(name, "ros_", 4) == 0)
        ck_assert_uint_eq(log.data_digest, digest_bytes(DIGEST_START, bytes.data, bytes.size));
    free(bytes.data);
    arena_free(arena);
    return log;
}

START_TEST(tokens_hold_the_wires_bytes)
{
    ck_assert_int_eq(log_case("ros_imu", "prefix.bin", HGUM_PREFIX).last.error, HGUM_OK);
    ck_assert_int_eq(log_case("ros_diagnosticarray", "prefix.bin", HGUM_PREFIX).last.error, HGUM_OK);
}
END_TEST

START_TEST(frames_and_filler_only_cut_vector_tokens)
{
    const struct token_log plain = log_case("borsh_levels", "prefix.bin", HGUM_PREFIX);
    const struct token_log cut = log_case("borsh_levels", "framed_cut.bin", HGUM_FRAMED);

    ck_assert_int_eq(cut.last.error, HGUM_OK);
    ck_assert_uint_eq(cut.data_digest, plain.data_digest);
    ck_assert_uint_eq(cut.tokens, plain.tokens + 1);
}
END_TEST

START_TEST(an_empty_packet_gives_a_first_token_of_no_bytes_as_the_rtl_does)
{
    static const char text[] = "{\"M\": [\"Fixed\", \"string\", 3]}";
    struct arena *arena = arena_new();
    struct diag diag = {.out = stderr};
    const struct schema *schema = schema_parse(arena, text, sizeof text - 1, "m.json", &diag);
    const struct design_options options = {
        .name = "m", .bus_bytes = 4, .tokens = {.token_bytes = 4, .field_tokens = true}};
    const hgum_rom rom = design_c_rom(design_build(arena, schema, &options, &diag));
    hgum_tokenizer tokenizer;

    hgum_tokenizer_init(&tokenizer, &rom, HGUM_PREFIX);
    const struct token_log log = log_packet(&tokenizer, NULL, 0, NULL);
    ck_assert_uint_eq(log.tokens, 2);
    ck_assert_int_eq(log.last.error, HGUM_E_TRUNCATED);
    arena_free(arena);
}
END_TEST

static const struct example {
    const char *type, *packet, *tokens;
} examples[] = {
#define BYTE_LENGTH "{\"length\": \"u8\", \"plus\": 1}"
    /* Padding and the zero byte have no token, and the byte is checked. */
    {"[\"string\", {\"nul\": true, \"count\": \"u8\", \"round\": 4}]", "03686900ff", "start 03 vector 6869"},
    {"[\"string\", {\"nul\": true, \"count\": \"u8\"}]", "03686921", "start 03 error 16"},
    {"[\"string\", {\"nul\": true, \"count\": \"u8\"}]", "00", "error 03"},
    {"[\"Aligned\", [\"Array\", \"u32\", {\"count\": \"u8\"}], 4]", "01ffffff0a0b0c0d",
     "start 01 vector 0a0b0c0d"},
    {"[\"Aligned\", [\"Array\", \"u32\", {\"count\": \"u8\"}], 4]", "00", "start 00"},
    /* A Sized has a start and no end, and its contents must fill it. */
    {"[\"Sized\", \"u16\", " BYTE_LENGTH "]", "030102", "start 03 record 0102"},
    {"[\"Sized\", \"u16\", " BYTE_LENGTH "]", "04010203", "start 04 error 0f"},
    {"[\"Sized\", \"u16\", " BYTE_LENGTH "]", "020102", "start 02 error 0f"},
    {"[\"Sized\", \"u16\", " BYTE_LENGTH "]", "000102", "error 0f"},
    {"[\"Sized\", [\"Open\", \"u16\"], " BYTE_LENGTH "]", "04010203", "start 04 record 0102"},
    /* A Rest has a List's tokens. */
    {"[\"Rest\", \"u16\"]", "010203040506", "start vector 01020304 vector 0506 end"},
    {"[\"Rest\", \"u16\"]", "0102030405", "start vector 01020304 error 01"},
    {"[\"Rest\", \"u16\", {\"max\": 2}]", "010203040506", "start vector 01020304 error 03"},
    {"[\"Rest\", \"u16\"]", "", "error 01"},
    {"[\"Open\", \"Growing\"]", "07", "record 07 start 00"},
    /* The selector is the first field of an "other" variant. */
    {"[\"Union\", [[\"a\", null, {\"tag\": 9}], [\"b\", \"Other\", {\"tag\": \"other\"}]]]", "0507",
     "start 05 record 07"},
    {"[\"Union\", [[\"a\", null, {\"tag\": 9}]]]", "00", "error 04"},
};

START_TEST(a_given_format_has_the_documented_tokens)
{
    const struct example *example = &examples[_i];
    struct arena *arena = arena_new();
    struct diag diag = {.out = stderr};
    const char *text = arena_printf(arena,
                                    "{\"$wire\": \"prefix\", \"M\": %s, "
                                    "\"Growing\": [[\"a\", \"u8\"], [\"b\", [\"Optional\", \"u8\"]]], "
                                    "\"Other\": [[\"tag\", \"u8\"], [\"x\", \"u8\"]]}",
                                    example->type);
    const struct schema *schema = schema_parse(arena, text, strlen(text), "m.json", &diag);
    const struct design_options options = {.name = "m", .bus_bytes = 4, .tokens.token_bytes = 4};
    const hgum_rom rom = design_c_rom(design_build(arena, schema, &options, &diag));
    const size_t size = strlen(example->packet) / 2;
    uint8_t *packet = arena_alloc(arena, size + 1, 1);
    const char *tokens = "";
    hgum_tokenizer tokenizer;
    hgum_token token;

    for (size_t i = 0; i < size; i++)
        packet[i] = (uint8_t)strtoul(arena_printf(arena, "%.2s", example->packet + 2 * i), NULL, 16);
    hgum_tokenizer_init(&tokenizer, &rom, HGUM_PREFIX);
    hgum_tokenizer_feed(&tokenizer, packet, size, true);
    while (hgum_tokenizer_next(&tokenizer, &token)) {
        tokens = arena_printf(arena, "%s %s", tokens,
                              token.error != HGUM_OK ? "error" : token_kind_name(token.kind));
        for (size_t i = 0; i < token.size; i++)
            tokens = arena_printf(arena, "%s%s%02x", tokens, i == 0 ? " " : "", token.data[i]);
    }
    ck_assert_str_eq(tokens + 1, example->tokens);
    arena_free(arena);
}
END_TEST

START_TEST(suffix_is_refused_and_the_state_is_small)
{
    hgum_tokenizer tokenizer;

    ck_assert_int_eq(hgum_tokenizer_init(&tokenizer, &(hgum_rom){0}, HGUM_SUFFIX), HGUM_E_USAGE);
    ck_assert_int_eq(log_case("hgum_flat", "suffix.bin", HGUM_SUFFIX).last.error, HGUM_E_USAGE);
    ck_assert_uint_lt(sizeof tokenizer, 1000);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tokenizer");
    TCase *tests = unit_case(suite);

    tcase_add_loop_test(tests, tokens_are_the_same_on_both_wires_and_in_any_pieces, 0, 2 * STYLES);
    tcase_add_loop_test(tests, a_damaged_packet_gets_the_decoders_verdict_and_spoils_no_other, 0, 2 * STYLES);
    tcase_add_loop_test(tests, shortcuts_give_the_walks_tokens_and_faults, 0, 2 * STYLES);
    tcase_add_test(tests, tokens_hold_the_wires_bytes);
    tcase_add_test(tests, frames_and_filler_only_cut_vector_tokens);
    tcase_add_test(tests, an_empty_packet_gives_a_first_token_of_no_bytes_as_the_rtl_does);
    tcase_add_loop_test(tests, a_given_format_has_the_documented_tokens, 0,
                        sizeof examples / sizeof *examples);
    tcase_add_test(tests, suffix_is_refused_and_the_state_is_small);
    return suite;
}
