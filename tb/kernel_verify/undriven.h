/* Finds an input of a sender that nothing drives. Simulation has no X, but such an input keeps its power-up
 * value: it never changes within a run, and differs between two. */
#ifndef TB_KERNEL_VERIFY_UNDRIVEN_H
#define TB_KERNEL_VERIFY_UNDRIVEN_H

#include "tb/kernel/kernel.h"

/* What one run has shown of the inputs. It outlives the kernel, in the kernel's arena. */
struct input_watch {
    struct watched_input *items;
    size_t count;
    bool has_vhdl;
};

struct input_watch input_watch_open(const struct kernel *kernel);

/* Call after each cycle. */
void input_watch_sample(struct input_watch *watch);

/* Such as "kernel.sender.flush", or NULL. */
const char *find_undriven(struct arena *arena, const struct input_watch *one,
                          const struct input_watch *other);

#endif
