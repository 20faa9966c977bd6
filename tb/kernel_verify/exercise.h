/* Some requests, and the circumstances in which a kernel gets them. All that a run does follows from these.
 */
#ifndef TB_KERNEL_VERIFY_EXERCISE_H
#define TB_KERNEL_VERIFY_EXERCISE_H

#include "tb/kernel/kernel.h"

struct request {
    struct bytes bytes;
    bool damaged; /* every receiver refuses it */
    bool marked;  /* with tuser */
};

/* How one end of the kernel is held back. */
struct stall {
    const char *name;
    struct pace pace;
    bool dams; /* the pace lasts only until the kernel takes no more */
};

/* The input takes the first INPUT_STALLS. The very first never holds back. */
#define INPUT_STALLS 5
#define STALLS 7
extern const struct stall stalls[STALLS];

/* The stalls are indexes of that table. */
struct circumstances {
    bool one_at_a_time;
    unsigned input_stall, output_stall;
    enum power_up power_up;
    uint64_t reset_after; /* cycles, and then all is sent anew; 0 for no reset */
    uint32_t seed;
};

struct exercise {
    struct request *requests;
    size_t count;
    struct circumstances how;
};

/* By enum power_up. */
#define POWER_UPS 3
extern const char *const power_up_names[POWER_UPS];

size_t exercise_damaged(const struct exercise *exercise);

/* The circumstances on one line, and then a line for each request. */
void exercise_print(FILE *out, const struct exercise *exercise, const struct kernel_plan *plan);

#endif
