/* Makes requests: random ones, damaged ones, and ones from values. Their bytes are in the arena. */
#ifndef TB_KERNEL_VERIFY_REQUESTS_H
#define TB_KERNEL_VERIFY_REQUESTS_H

#include <jansson.h>

#include "tb/kernel_verify/exercise.h"

bool request_is_good(const struct kernel_plan *plan, struct bytes bytes);

/* A copy of the bytes. It is damaged only if the tokenizers refuse it, which check no bool, Enum or text.
 */
struct request request_of_bytes(struct arena *arena, const struct kernel_plan *plan, struct bytes bytes,
                                bool marked);

/* False if the value does not fit the schema. */
bool request_of_value(struct arena *arena, const struct kernel_plan *plan, const json_t *value,
                      struct request *request);

/* A few requests or many, of which one may be long. */
struct exercise random_requests(struct arena *arena, const struct kernel_plan *plan, uint64_t *seed);

/* The same requests, with damaged copies of them in between. Those may have tuser if `marks`. */
struct exercise with_damage(struct arena *arena, const struct kernel_plan *plan, const struct exercise *good,
                            bool marks, uint64_t *seed);

#endif
