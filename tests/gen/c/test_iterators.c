/* The order in which views give variable-size elements, and the work that it takes. */
#include <stdlib.h>

#include "hgum_seek.h"

/* Every step over a string or container on suffix reads one count. */
static size_t steps;
#define hgum_take_count_back(...) (steps++, hgum_take_count_back(__VA_ARGS__))

#include "api_view.h"
#include "base/random.h"
#include "tests/unit.h"

#define MOST_NAMES 300000

static uint32_t numbers[MOST_NAMES];
static hgum_string names[MOST_NAMES];
static uint8_t bytes[MOST_NAMES * 12];
static hgum_mark marks[2 * MOST_NAMES];

/* Name i is the bytes of the number i, of which one in three has a byte too few. */
static void make_names(void)
{
    for (uint32_t i = 0; i < MOST_NAMES; i++) {
        hgum_store_u32((uint8_t *)&numbers[i], i);
        names[i] = (hgum_string){(const char *)&numbers[i], i % 3 == 0 ? 3 : 4};
    }
}

static size_t number_of(hgum_string name)
{
    return (size_t)hgum_load_uint((const uint8_t *)name.data, (unsigned)name.size);
}

static api_message_view view_of(const api_message *message, hgum_wire wire, size_t mark_count)
{
    const size_t size = api_encode(message, wire, bytes, sizeof bytes).size;
    api_message_view view;

    ck_assert_int_eq(api_view_marked(&view, wire, bytes, size, marks, mark_count).error, HGUM_OK);
    steps = 0;
    return view;
}

static api_string_list_view view_of_names(size_t count, hgum_wire wire, size_t mark_count)
{
    return view_of(&(api_message){API_MSG_NAMES, .as.names = {names, count}}, wire, mark_count).as.names;
}

static bool goes_through(api_string_list_view rest, size_t first, size_t end)
{
    for (hgum_string name = {0}; api_string_list_next(&rest, &name); first++)
        if (number_of(name) != first || rest.count != end - first - 1)
            return false;
    return first == end;
}

static size_t n_log_n(size_t n)
{
    size_t total = 0;
    for (size_t left = n; left != 0; left /= 2)
        total += n;
    return total;
}

START_TEST(next_goes_first_to_last_with_any_number_of_marks)
{
    for (size_t count = 0; count < 600; count++) {
        const size_t mark_counts[] = {0, 1, count / 2, count, count + 1};
        for (size_t i = 0; i < sizeof mark_counts / sizeof *mark_counts; i++)
            ck_assert(goes_through(view_of_names(count, (hgum_wire)_i, mark_counts[i]), 0, count));
    }
}

/* Those at which the trail's digits are widest and narrowest for their count. */
static const size_t long_counts[] = {256, 257, 65536, 65537, MOST_NAMES};

START_TEST(next_on_suffix_takes_n_log_n_steps_or_with_marks_n)
{
    const size_t count = long_counts[_i];

    ck_assert(goes_through(view_of_names(count, HGUM_SUFFIX, 0), 0, count));
    ck_assert_uint_le(steps, n_log_n(count) * 5 / 4);
    ck_assert(goes_through(view_of_names(count, HGUM_SUFFIX, 1 + count), 0, count));
    ck_assert_uint_eq(steps, count);
}

START_TEST(a_short_container_is_searched_in_one_walk)
{
    const size_t count = (size_t)_i;

    ck_assert(goes_through(view_of_names(count, HGUM_SUFFIX, 0), 0, count));
    ck_assert_uint_eq(steps, 2 * count - 1);
}

static size_t steps_through_pages(size_t page_count, size_t page_size, size_t mark_count)
{
    static api_string_list pages[MOST_NAMES];
    size_t first = 0;

    for (size_t i = 0; i < page_count; i++)
        pages[i] = (api_string_list){names + i * page_size, page_size};
    const api_message message = {API_MSG_PAGES, .as.pages = {pages, page_count}};
    api_string_list_array_view rest = view_of(&message, HGUM_SUFFIX, mark_count).as.pages;
    for (api_string_list_view page; api_string_list_array_next(&rest, &page); first += page_size)
        ck_assert(goes_through(page, first, first + page_size));
    ck_assert_uint_eq(first, page_count * page_size);
    return steps;
}

static const size_t books[][2] = {{2, 20000}, {200, 200}, {2000, 2}};

START_TEST(nested_containers_keep_those_bounds)
{
    const size_t pages = books[_i][0];
    const size_t values = pages + pages * books[_i][1];

    ck_assert_uint_le(steps_through_pages(pages, books[_i][1], 0), n_log_n(values));
    ck_assert_uint_le(steps_through_pages(pages, books[_i][1], values / 2), n_log_n(values));
    ck_assert_uint_eq(steps_through_pages(pages, books[_i][1], 1 + pages + values), values);
}

START_TEST(next_unordered_goes_last_to_first_on_suffix_in_one_step_each)
{
    api_string_list_view rest = view_of_names(100, (hgum_wire)_i, 0);
    size_t taken = 0;

    for (hgum_string name = {0}; api_string_list_next_unordered(&rest, &name); taken++)
        ck_assert_uint_eq(number_of(name), _i == HGUM_SUFFIX ? rest.count : taken);
    ck_assert_uint_eq(taken, 100);
    ck_assert_uint_le(steps, 100);
}

START_TEST(a_view_can_be_copied_indexed_and_taken_from_both_ends_at_any_point)
{
    hgum_string index[300] = {0};
    size_t first = 0;
    size_t end = sizeof index / sizeof *index;
    api_string_list_view rest = view_of_names(end, HGUM_SUFFIX, _i ? 1 + end : 0);
    uint64_t seed = 1;

    while (first != end) {
        const bool front = random_chance(&seed, 80);
        hgum_string name = {0};

        api_string_list_index(&rest, index);
        ck_assert(number_of(index[0]) == first && goes_through(rest, first, end));
        ck_assert((front ? api_string_list_next : api_string_list_next_unordered)(&rest, &name));
        ck_assert_uint_eq(number_of(name), front ? first++ : --end);
    }
}

/* The check expects each element to be as large as the first, for as long as they are. */
START_TEST(a_long_row_of_like_elements_is_checked_whole_wherever_it_changes_or_is_cut)
{
    enum {
        COUNT = 40,
        STRIDE = 4 + 3,
        HEAD = 1 + 4
    };
    hgum_string row[COUNT];
    api_message_view view;

    for (size_t odd = 0; odd <= COUNT; odd++) {
        for (size_t i = 0; i < COUNT; i++)
            row[i] = (hgum_string){(const char *)&numbers[i], i == odd ? 4 : 3};
        const api_message message = {API_MSG_NAMES, .as.names = {row, COUNT}};

        ck_assert(goes_through(view_of(&message, HGUM_FRAMED, 0).as.names, 0, COUNT));
        ck_assert(goes_through(view_of(&message, HGUM_PREFIX, 0).as.names, 0, COUNT));
        for (size_t cut = 0; cut < COUNT; cut++) {
            const size_t text = HEAD + cut * STRIDE + (cut > odd) + 4;
            const hgum_result result = api_view(&view, HGUM_PREFIX, bytes, text + 2);

            ck_assert(result.error == HGUM_E_TRUNCATED && result.offset == text);
        }
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("iterators");
    TCase *tests = unit_case(suite);
    make_names();
    tcase_add_loop_test(tests, next_goes_first_to_last_with_any_number_of_marks, HGUM_PREFIX,
                        HGUM_FRAMED + 1);
    tcase_add_loop_test(tests, next_on_suffix_takes_n_log_n_steps_or_with_marks_n, 0,
                        sizeof long_counts / sizeof *long_counts);
    tcase_add_loop_test(tests, a_short_container_is_searched_in_one_walk, 1, HGUM_TRAIL_DIGITS + 2);
    tcase_add_loop_test(tests, nested_containers_keep_those_bounds, 0, sizeof books / sizeof *books);
    tcase_add_loop_test(tests, next_unordered_goes_last_to_first_on_suffix_in_one_step_each, HGUM_PREFIX,
                        HGUM_FRAMED + 1);
    tcase_add_loop_test(tests, a_view_can_be_copied_indexed_and_taken_from_both_ends_at_any_point, 0, 2);
    tcase_add_test(tests, a_long_row_of_like_elements_is_checked_whole_wherever_it_changes_or_is_cut);
    return suite;
}
