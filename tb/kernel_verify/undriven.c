#include "tb/kernel_verify/undriven.h"

#include "gen/vhdl/vhdl.h"
#include "gen/whole/whole.h"
#include "tb/model/ghdl.h"
#include "tb/model/sender_inputs.h"

struct watched_input {
    const char *scope, *port;
    const struct design *design;
    struct pin pin, valid, ready, unless;
    uint8_t *first; /* its value after reset */
    bool was_read, has_changed;
};

static struct pin pin_of(const struct kernel *kernel, const char *scope, const char *port)
{
    return port != NULL ? device_pin(&kernel->bench.device, scope, port) : (struct pin){0};
}

static struct sender_inputs inputs_of(struct arena *arena, const struct watched_engine *engine)
{
    static struct sender_input token_port[] = {
        {"s_tok_tvalid", NULL, NULL, NULL},
        {"s_tok_tlast", "s_tok_tvalid", "s_tok_tready", NULL},
        {"s_tok_tuser", "s_tok_tvalid", "s_tok_tready", NULL},
        {"s_tok_tdata", "s_tok_tvalid", "s_tok_tready", NULL},
    };

    if (!engine->probe.serializes)
        return (struct sender_inputs){0};
    if (engine->channels != NULL)
        return sender_inputs_of(arena, engine->channels);
    return (struct sender_inputs){token_port, sizeof token_port / sizeof *token_port};
}

static void watch_inputs(const struct kernel *kernel, struct input_watch *watch, const char *scope,
                         const struct design *design, struct sender_inputs inputs)
{
    struct arena *arena = kernel->arena;

    for (size_t i = 0; i < inputs.count; i++) {
        const struct sender_input *input = &inputs.items[i];
        const struct pin pin = pin_of(kernel, scope, input->name);

        if (pin.data == NULL)
            continue;
        watch->items = arena_grow(arena, watch->items, watch->count, sizeof *watch->items);
        watch->items[watch->count++] = (struct watched_input){
            .scope = arena_printf(arena, "%s", scope), /* which goes with the kernel */
            .port = input->name,
            .design = design,
            .pin = pin,
            .valid = pin_of(kernel, scope, input->valid),
            .ready = pin_of(kernel, scope, input->ready),
            .unless = pin_of(kernel, scope, input->unless),
            .first = memcpy(arena_alloc(arena, pin_bytes(pin), 1), pin.data, pin_bytes(pin)),
        };
    }
}

struct input_watch input_watch_open(const struct kernel *kernel)
{
    struct input_watch watch = {.has_vhdl = plan_has_vhdl(&kernel->plan.model)};

    for (size_t i = 0; i < kernel->engine_count; i++)
        watch_inputs(kernel, &watch, kernel->engines[i].name, kernel->engines[i].design,
                     inputs_of(kernel->arena, &kernel->engines[i]));
    for (const struct watched_ports *ports = kernel->ports; ports < kernel->ports + kernel->ports_count;
         ports++)
        if (ports->is_sender && !ports->has_own_engine)
            watch_inputs(kernel, &watch, ports->name, ports->channels->design,
                         sender_inputs_of(kernel->arena, ports->channels));
    return watch;
}

void input_watch_sample(struct input_watch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        struct watched_input *input = &watch->items[i];

        if (input->has_changed)
            continue;
        input->has_changed = memcmp(input->first, input->pin.data, pin_bytes(input->pin)) != 0;
        input->was_read |= input->valid.data == NULL ||
                           (pin_read(input->valid) && pin_read(input->ready) && !pin_read(input->unless));
    }
}

static bool stood_still(const struct watched_input *input)
{
    return input->was_read && !input->has_changed;
}

/* A kernel in VHDL knows neither the instance inside its component nor the port's name in Verilog. */
static const char *name_as_written(struct arena *arena, const struct watched_input *input, bool has_vhdl)
{
    const char *instance = strrchr(input->scope, '.');
    struct output *ports = output_new(arena);

    if (!has_vhdl || instance == NULL || strcmp(instance + 1, VHDL_INSTANCE) != 0)
        return arena_printf(arena, "%s.%s", input->scope, input->port);
    emit_typed_ports(arena, ports, input->design, &(struct diag){.out = stderr});
    return arena_printf(arena, "%.*s.%s", (int)(instance - input->scope), input->scope,
                        vhdl_sender_port(arena, ports, input->design, input->port));
}

const char *find_undriven(struct arena *arena, const struct input_watch *one, const struct input_watch *other)
{
    for (size_t i = 0; one->count == other->count && i < one->count; i++)
        if (stood_still(&one->items[i]) && stood_still(&other->items[i]) &&
            memcmp(one->items[i].first, other->items[i].first, pin_bytes(one->items[i].pin)) != 0)
            return name_as_written(arena, &one->items[i], one->has_vhdl);
    return NULL;
}
