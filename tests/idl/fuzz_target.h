/* What libFuzzer calls. */
#ifndef TESTS_IDL_FUZZ_TARGET_H
#define TESTS_IDL_FUZZ_TARGET_H

#include <stdlib.h>

#include "tests/idl/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds)
{
    if (!holds)
        abort();
}

#endif
