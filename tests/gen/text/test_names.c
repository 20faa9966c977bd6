/* The renaming rule of docs/names.md. */
#include <stdlib.h>
#include <string.h>

#include "gen/text/names.h"
#include "gen/text/shipped.h"
#include "tests/unit.h"

static struct arena *arena;
static struct diag diag;
static char *complaints;
static size_t complaints_size;

static void set_up(void)
{
    arena = arena_new();
    diag = (struct diag){.out = open_memstream(&complaints, &complaints_size)};
}

static void tear_down(void)
{
    fclose(diag.out);
    free(complaints);
    arena_free(arena);
}

static const char *claim(struct scope *scope, const char *wanted)
{
    return scope_claim(scope, wanted, "s.json", "Msg");
}

static const char *const renamings[][3] = {
    /* wanted, in C, in Verilog */
    {"plain", "plain", "plain"},
    {"max - speed", "max_speed", "max_speed"},
    {"__x", "x", "x"},
    {"3d", "n3d", "n3d"},
    {"µs", "u00B5s", "u00B5s"},
    {"<=", "u003Cu003D", "u003Cu003D"},
    {"😀", "u1F600", "u1F600"},
    {"class", "class_", "class_"},
    {"errno", "errno_", "errno"},
    {"input", "input", "input_"},
    {"vector", "vector", "vector_"},
    {"clas", "clas", "clas"},
    {"classy", "classy", "classy"},
};

START_TEST(a_name_becomes_a_legal_identifier)
{
    ck_assert_str_eq(claim(scope_new(arena, LANGUAGE_C, &diag), renamings[_i][0]), renamings[_i][1]);
    ck_assert_str_eq(claim(scope_new(arena, LANGUAGE_VERILOG, &diag), renamings[_i][0]), renamings[_i][2]);
}

START_TEST(every_listed_word_is_found)
{
    struct scope *scope = scope_new(arena, LANGUAGE_BOTH, &diag);
    char *words =
        arena_printf(arena, "%s%s%s", shipped_text("reserved_c.txt"),
                     shipped_text("reserved_c_platforms.txt"), shipped_text("reserved_verilog.txt"));
    size_t count = 0;

    for (const char *word = strtok(words, " \n"); word; word = strtok(NULL, " \n"), count++)
        ck_assert_msg(!scope_is_free(scope, word), "%s is out of order", word);
    ck_assert_uint_gt(count, 20000);
}

START_TEST(every_listed_header_is_refused)
{
    char *words = arena_printf(arena, "%s%s", shipped_text("reserved_headers.txt"),
                               name_upper(arena, shipped_text("reserved_headers_any_case.txt")));

    for (const char *word = strtok(words, " \n"); word; word = strtok(NULL, " \n"))
        ck_assert_msg(name_fault(word), "%s is out of order", word);
}

START_TEST(the_cores_packages_are_reserved_in_verilog)
{
    struct scope *scope = scope_new(arena, LANGUAGE_VERILOG, &diag);

    ck_assert_str_eq(claim(scope, "hgum_pkg"), "hgum_pkg_");
    ck_assert_str_eq(claim(scope, "hgum_link_pkg"), "hgum_link_pkg_");
}

START_TEST(later_claims_are_numbered)
{
    struct scope *scope = scope_new(arena, LANGUAGE_C, &diag);

    ck_assert_str_eq(claim(scope, "a_b_2"), "a_b_2");
    ck_assert_str_eq(claim(scope, "a_b"), "a_b");
    ck_assert_str_eq(claim(scope, "a/b"), "a_b_3");
    ck_assert_str_eq(claim(scope, "int_"), "int_");
    ck_assert_str_eq(claim(scope, "int"), "int_2");
    ck_assert_str_eq(claim(scope_inside(scope), "a_b"), "a_b_4");
    for (int i = 1; i < 65536; i++)
        claim(scope, "same");
    ck_assert_str_eq(claim(scope, "same"), "same_65536");
    ck_assert_uint_eq(diag.errors, 0);
}

START_TEST(names_that_differ_only_past_the_cut_are_refused_with_both_places)
{
    struct scope *scope = scope_new(arena, LANGUAGE_VERILOG, &diag);

    scope_claim(scope, arena_printf(arena, "x%01000d", 1), "one.json", "A.first");
    scope_claim(scope, arena_printf(arena, "x%01000d", 2), "two.json", "B.second");
    fflush(diag.out);
    ck_assert_uint_eq(diag.errors, 1);
    ck_assert(strstr(complaints, "two.json: B.second") && strstr(complaints, "A.first in one.json"));
}

static const char *const prefixes[][2] = {
    {"dir.d/order.json", "order"},
    {"2-my msg.json", "n2_my_msg"},
    {"a.b.json", "a_b"},
    {"time.json", "time_msg"},
    {"hgum.json", "nhgum"},
    {"hgum_in.json", "nhgum_in"},
    {"error.json", "error_msg"},
    {"memory.json", "memory_msg"},
    {"link.json", "link_msg"},
    {"2_view.json", "n2_view_msg"},
    {"aux.json", "aux_msg"},
    {"COM1.json", "COM1_msg"},
    {"com10.json", "com10"},
    {"Time.json", "Time_msg"},
    {"windows.json", "windows_msg"},
    {"Link.json", "Link"},
    {"(x).json", "x"},
    {".json", "msg"},
    {"-", "msg"},
};

START_TEST(any_file_name_gives_a_valid_prefix)
{
    ck_assert_str_eq(name_from_path(arena, prefixes[_i][0]), prefixes[_i][1]);
    ck_assert_ptr_null(name_fault(prefixes[_i][1]));
}

static const char *const bad_prefixes[] = {"",     "2x",    "_x",        "a-b",    "a__b",     "a_",
                                           "HGum", "stdio", "hgum_link", "a_view", "a_Tokens", "a_link",
                                           "con",  "Nul",   "prn",       "lpt9",   "String",   "process"};

START_TEST(a_bad_prefix_has_a_fault)
{
    ck_assert_ptr_nonnull(name_fault(bad_prefixes[_i]));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("names");
    TCase *tests = unit_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_name_becomes_a_legal_identifier, 0, sizeof renamings / sizeof *renamings);
    tcase_add_test(tests, every_listed_word_is_found);
    tcase_add_test(tests, every_listed_header_is_refused);
    tcase_add_test(tests, the_cores_packages_are_reserved_in_verilog);
    tcase_add_test(tests, later_claims_are_numbered);
    tcase_add_test(tests, names_that_differ_only_past_the_cut_are_refused_with_both_places);
    tcase_add_loop_test(tests, any_file_name_gives_a_valid_prefix, 0, sizeof prefixes / sizeof *prefixes);
    tcase_add_loop_test(tests, a_bad_prefix_has_a_fault, 0, sizeof bad_prefixes / sizeof *bad_prefixes);
    return suite;
}
