/* What crossed each stream of a bench, and how full its frame buffers became. */
#ifndef TB_STATISTICS_H
#define TB_STATISTICS_H

#include <jansson.h>

#include "tb/bench.h"

/* Adds "streams" and "frame_buffers" to an object. */
void statistics_gather(json_t *object, const struct bench *bench);

/* The same two, as a table. */
void statistics_print(FILE *out, const json_t *object);

/* With one wire, the loop's framed engines only do again what the other two do. */
bool is_worth_printing(const json_t *object, const char *name);

/* An integer member of an object. */
long long json_count(const json_t *object, const char *key);

#endif
