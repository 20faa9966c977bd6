#include "tb/sim/ports_loop.h"

#include <string.h>

/* The bits of hgum_tape.sv's EVENTS. */
enum {
    GAVE_BEAT = 1,
    GAVE_VERDICT = 2,
    TOOK_BEAT = 4,
};

static void set_input(const struct echo *echo, const char *name, bool high)
{
    const struct device *device = &echo->kernel->bench.device;
    size_t index = 0;

    while (strcmp(device->calls->side_input(device->model, index).name, name) != 0)
        index++;
    device->calls->set_side_input(device->model, index, high);
}

static struct pin tape_events(const struct echo *echo)
{
    return device_pin(&echo->kernel->bench.device, WHOLE_LOOP_TAPE, "EVENTS");
}

/* `given` gets the receiver's output as if that were one stream, whose messages end with their verdicts. */
static bool run_receiver(struct echo *echo, uint64_t messages, struct monitor *given)
{
    const struct pin events = tape_events(echo);

    echo_restart(echo);
    while (given->messages < messages && echo_cycle(echo, messages)) {
        const uint32_t seen = pin_read(events);

        if (seen == 0)
            continue;
        given->latest_move = echo->kernel->bench.cycle;
        given->beats += (seen & GAVE_BEAT) != 0;
        given->messages += (seen & GAVE_VERDICT) != 0;
        if (given->first_offer == 0)
            given->first_offer = given->latest_move;
        if (given->first_end == 0 && given->messages != 0)
            given->first_end = given->latest_move;
    }
    return given->messages == messages;
}

static json_t *time_receiver(struct echo *echo)
{
    struct monitor given = {0};

    if (!run_receiver(echo, echo_messages(echo), &given))
        return NULL;

    json_t *figures = loop_rate(&echo->plan->traffic, &echo->kernel->in, &given);
    json_object_set_new(figures, "port_beats", json_integer((json_int_t)given.beats));
    return figures;
}

/* The tape holds one pass, so that a long run takes no more memory than a short one. */
static json_t *time_sender(struct echo *echo)
{
    const struct pin events = tape_events(echo);
    struct monitor taken = {0};

    set_input(echo, "records", true);
    if (!run_receiver(echo, echo->plan->traffic.count, &(struct monitor){0}))
        return NULL;
    set_input(echo, "plays", true);
    echo_restart(echo);
    echo->repeats_ids = true;
    while (echo->replies < echo_messages(echo)) {
        if (!echo_cycle(echo, 0))
            return NULL;
        if (taken.first_move == 0 && (pin_read(events) & TOOK_BEAT) != 0)
            taken.first_move = echo->kernel->bench.cycle;
    }

    const struct traffic written = as_written(&echo->plan->traffic, &echo->kernel->out);
    return loop_rate(&written, &taken, &echo->kernel->out);
}

static bool add_alone(struct echo *echo, json_t *figures)
{
    json_t *ports = json_object();

    json_object_set_new(figures, "ports", ports);
    set_input(echo, "parted", true);
    return json_object_set_new(ports, "receiver", time_receiver(echo)) == 0 &&
           json_object_set_new(ports, "sender", time_sender(echo)) == 0;
}

struct kernel_plan ports_loop_plan(struct arena *arena, const struct loop_plan *plan, enum loop_form form,
                                   struct diag *diag)
{
    struct kernel_plan kernel = echo_plan(plan, WHOLE_LOOP_TOP);

    kernel.model.loop = typed_ports(arena, plan->design, diag);
    kernel.model.loop_form = form;
    return kernel;
}

json_t *ports_loop_run(struct arena *arena, const struct loop_plan *plan, struct diag *diag)
{
    struct kernel_plan kernel = ports_loop_plan(arena, plan, LOOP_TAPED, diag);

    words_add(arena, &kernel.model.shipped, "hgum_tape.sv", NULL);
    return diag->errors == 0 ? echo_run(arena, plan, &kernel, add_alone, diag) : NULL;
}
