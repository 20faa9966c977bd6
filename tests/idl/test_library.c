/* What the command line cannot show of idl/: random values, and files of several values. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "idl/json/file.h"
#include "idl/json/print.h"
#include "tests/idl/round_trip.h"
#include "tests/unit.h"

static const struct layout *layout_from(struct arena *arena, const char *text)
{
    const struct schema *schema =
        schema_parse(arena, text, strlen(text), "test", &(struct diag){.out = stderr});
    ck_assert_ptr_nonnull(schema);
    return schema->layout;
}

static struct bytes random_message(const struct layout *layout, hgum_wire wire, size_t budget, uint64_t *seed)
{
    return random_bytes(layout, wire, &(struct random_value){.seed = random_next(seed), .budget = budget});
}

START_TEST(random_values_make_round_trips)
{
    const struct schema *schema = _i == 0 ? schema_of_everything() : schema_of_formats();
    const struct layout *layout = schema->layout;
    struct arena *arena = arena_new();
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const hgum_wire wire = schema->one_wire ? HGUM_PREFIX : (hgum_wire)(i % 3);
        const struct bytes bytes = random_message(layout, wire, 400, &seed);
        const char *text = value_text(arena, layout, bytes, wire);
        json_t *value = json_text_load(text, strlen(text), "text", &(struct diag){.out = stderr});
        struct bytes again;
        ck_assert(survives_round_trips(schema, bytes, wire));
        ck_assert(value_encode(layout, value, wire, &again, "text", 0, &(struct diag){.out = stderr}));
        ck_assert(again.size == bytes.size && memcmp(again.data, bytes.data, bytes.size) == 0);
        json_decref(value);
        free(again.data);
        free(bytes.data);
    }
    arena_free(arena);
}

START_TEST(random_values_keep_to_their_budget)
{
    uint64_t seed = 2;
    size_t largest = 0;
    for (int i = 0; i < 2000; i++) {
        struct bytes bytes = random_message(schema_of_everything()->layout, HGUM_PREFIX, 300, &seed);
        largest = bytes.size > largest ? bytes.size : largest;
        free(bytes.data);
    }
    ck_assert_uint_le(largest, 300);
    ck_assert_uint_gt(largest, 250);
}

START_TEST(random_lengths_favour_the_ends_and_the_edges)
{
    struct arena *arena = arena_new();
    const struct layout *layout = layout_from(arena, "{\"M\": [\"List\", \"u32\", {\"max\": 500}]}");
    unsigned seen[501] = {0};
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const struct bytes bytes =
            random_bytes(layout, HGUM_PREFIX, &(struct random_value){seed, 4000, {1024, 1024, 1024}});
        seen[bytes.size / 4 - 1]++;
        free(bytes.data);
    }
    const size_t wanted[] = {0, 1, 255, 256, 257, 500};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
        ck_assert_uint_gt(seen[wanted[i]], 20);
    arena_free(arena);
}

START_TEST(no_part_of_a_message_decodes)
{
    uint64_t seed = 4;
    for (int i = 0; i < 300; i++) {
        hgum_wire wire = (hgum_wire)(i % 3);
        struct bytes bytes = random_message(schema_of_everything()->layout, wire, 100, &seed);
        for (size_t size = 0; size < bytes.size; size++) {
            uint8_t *part = bytes.data + (wire == HGUM_SUFFIX ? bytes.size - size : 0);
            struct reading reading = {.arena = arena_new(), .wire = wire, .in = {part, size}};
            ck_assert(!value_read(&reading, schema_of_everything()->layout));
            ck_assert_int_eq(reading.fault.code, HGUM_E_TRUNCATED);
            arena_free(reading.arena);
        }
        free(bytes.data);
    }
}

#define MARK "\xEF\xBB\xBF"

static const struct {
    const char *text, *values;
} value_files[] = {
    {MARK "1\r\n\r\n\"a\"\r\n-0\n[]", "[[1, 1], [3, \"a\"], [4, -0], [5, []]]"},
    {"\n{\n \"a\": 1\n}\n", "[[2, {\"a\": 1}]]"},
    {MARK MARK "1\n" MARK "\n2\n" MARK, "[[1, 1], [3, 2]]"},
    {MARK "\n" MARK, NULL},
    {"[1], [2]\n", NULL},
    {"[1]\n[2\n", NULL},
    {"\n", NULL},
};

START_TEST(a_file_holds_one_value_or_one_a_line)
{
    FILE *file = allocated(tmpfile());
    fputs(value_files[_i].text, file);
    rewind(file);
    dup2(fileno(file), STDIN_FILENO);

    struct arena *arena = arena_new();
    struct diag diag = silent_diag();
    json_t *values = json_file_load_values(NULL, &diag);
    ck_assert_pstr_eq(diag.errors == 0 ? json_text(arena, values) : NULL, value_files[_i].values);
    ck_assert_uint_le(diag.errors, 1);
    json_decref(values);
    arena_free(arena);
    fclose(file);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("idl");
    TCase *tests = unit_case(suite);
    tcase_add_loop_test(tests, random_values_make_round_trips, 0, 2);
    tcase_add_test(tests, random_values_keep_to_their_budget);
    tcase_add_test(tests, random_lengths_favour_the_ends_and_the_edges);
    tcase_add_test(tests, no_part_of_a_message_decodes);
    tcase_add_loop_test(tests, a_file_holds_one_value_or_one_a_line, 0,
                        sizeof value_files / sizeof *value_files);
    return suite;
}
