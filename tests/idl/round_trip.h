/* The properties of values that both the tests and the fuzzers hold the compiler to. */
#ifndef TESTS_IDL_ROUND_TRIP_H
#define TESTS_IDL_ROUND_TRIP_H

#include "idl/value.h"

/* Whether the value comes back the same, bytes too, from each wire and from its printed text. */
bool survives_round_trips(const struct type *type, const json_t *value);

/* Drops what it is told. */
struct diag silent_diag(void);

/* tests/idl/data/everything.json, under $HGUM_SOURCE. */
const struct type *type_of_everything(void);

#endif
