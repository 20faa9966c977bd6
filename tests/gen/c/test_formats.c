/* The calls of a schema with one wire, as a user writes them. */
#include "given_view.h"
#include "tests/unit.h"

static uint8_t buffer[600];

static hgum_result encode_record(given_Record record)
{
    const given_message message = {HGUM_TEXT("AB"), {&record, 1}, {NULL, 0}};
    return given_encode(&message, HGUM_PREFIX, buffer, sizeof buffer);
}

START_TEST(a_text_is_set_from_a_literal_and_read_without_its_filling)
{
    const size_t size = encode_record((given_Record){GIVEN_RECORD_UNKNOWN, .as.unknown = {7}}).size;
    uint8_t memory[100];
    given_message message;
    given_message_view view;

    ck_assert_mem_eq(buffer,
                     "\x89\xAB\xCD\xEF"
                     "AB  "
                     "\0\0\0\0\0\0\0\1"
                     "\2\0\0\0\7"
                     "\0\1\x11\x70",
                     size);
    ck_assert_int_eq(given_decode(&message, HGUM_PREFIX, buffer, size, memory, sizeof memory).error, HGUM_OK);
    ck_assert_str_eq(message.station.data, "AB");
    ck_assert_int_eq(given_view(&view, HGUM_PREFIX, buffer, size).error, HGUM_OK);
    ck_assert_ptr_eq(view.from_magic, buffer); /* the analyzer cannot tell this from the result */
    ck_assert_uint_eq(given_Msg_get_station(&view).size, 2);

    message.station.size = 5;
    ck_assert_int_eq(given_encode(&message, HGUM_PREFIX, buffer, sizeof buffer).error, HGUM_E_COUNT);
}

START_TEST(an_other_variant_cannot_have_the_tag_of_another)
{
    const hgum_result result = encode_record((given_Record){GIVEN_RECORD_UNKNOWN, .as.unknown = {70000}});

    ck_assert_int_eq(result.error, HGUM_E_SELECTOR);
    ck_assert_uint_eq(result.offset, 17);
    ck_assert_int_eq(encode_record((given_Record){.kind = 2}).error, HGUM_E_SELECTOR);
}

START_TEST(contents_must_fit_their_count_and_length)
{
    static const int64_t samples[256];
    given_Record record = {GIVEN_RECORD_READING,
                           .as.reading = {GIVEN_READING_TREND_DOWN, .samples = {samples, 30}}};

    ck_assert_int_eq(encode_record(record).error, HGUM_OK);
    record.as.reading.samples.count = 31;
    ck_assert_int_eq(encode_record(record).error, HGUM_E_LENGTH);
    ck_assert_uint_eq(encode_record(record).offset, 16);
    record.as.reading.samples.count = 256;
    ck_assert_int_eq(encode_record(record).error, HGUM_E_COUNT);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("formats");
    TCase *tests = unit_case(suite);
    tcase_add_test(tests, a_text_is_set_from_a_literal_and_read_without_its_filling);
    tcase_add_test(tests, an_other_variant_cannot_have_the_tag_of_another);
    tcase_add_test(tests, contents_must_fit_their_count_and_length);
    return suite;
}
