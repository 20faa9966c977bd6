#include "idl/json_literal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "idl/arena.h"

#define DIGITS "0123456789"
#define MARK '\xFF'

struct decimal {
    const char *point; /* just after the whole part */
    const char *end;   /* of the fraction */
    long exponent;
};

/* False unless all of the token is a number by JSON's grammar. */
static bool split(const char *token, size_t size, struct decimal *number)
{
    const char *at = token + (*token == '-');
    size_t digits = *at == '0' ? 1 : strspn(at, DIGITS);
    number->point = at += digits;
    if (digits > 0 && *at == '.') {
        digits = strspn(++at, DIGITS);
        at += digits;
    }
    number->end = at;
    if (digits > 0 && (*at == 'e' || *at == 'E')) {
        number->exponent = strtol(++at, NULL, 10);
        at += *at == '+' || *at == '-';
        digits = strspn(at, DIGITS);
        at += digits;
    }
    return digits > 0 && at == token + size;
}

static bool is_whole(const char *token, const struct decimal *number)
{
    const char *after = number->end; /* the last digit that is not zero */
    while (after > token && strchr("0.-", after[-1]))
        after--;
    return after == token || number->exponent >= after - number->point - (after > number->point);
}

/* Rounding to a double may have put it there, from either side. */
static bool is_between_two_f32(double number)
{
    return (float)nextafter(number, -INFINITY) != (float)nextafter(number, INFINITY);
}

bool needs_literal(const char *token, size_t size)
{
    struct decimal decimal = {0};
    if (!split(token, size, &decimal))
        return false;
    if (decimal.point == token + size) {
        errno = 0;
        return strtoll(token, NULL, 10) != 0 && errno == ERANGE;
    }
    double number = strtod(token, NULL);
    if (!is_whole(token, &decimal))
        return number == trunc(number) || is_between_two_f32(number);
    return isinf(number) || (fabs(number) >= 0x1p53 && is_between_two_f32(number));
}

void make_literal(json_t *string)
{
    size_t size = json_string_length(string);
    char *text = memcpy(allocated(malloc(size)), json_string_value(string), size);
    text[0] = MARK;
    json_string_setn_nocheck(string, text, size);
    free(text);
}

const char *literal_text(const json_t *value)
{
    const char *text = json_string_value(value);
    return text && *text == MARK ? text + 1 : NULL;
}

const char *string_text(const json_t *value)
{
    return literal_text(value) ? NULL : json_string_value(value);
}
