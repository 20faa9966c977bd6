#include "tb/sim/batch.h"

#include <inttypes.h>

#include "hgum_bytes.h"
#include "idl/value/json.h"

/* The cycles for which a reply too many is awaited. They do not count in the statistics. */
#define AFTERMATH 256

static void print_reply(void *host, const struct packet *packet)
{
    const struct kernel *kernel = host;
    struct diag *diag = kernel->diag;
    char name[32];

    snprintf(name, sizeof name, "reply %" PRIu64, kernel->out.messages);
    if (packet->bad)
        diag_error(diag, name, NULL, "%s", hgum_error_text(HGUM_E_BAD_PACKET));
    else
        value_decode(stdout, kernel->plan.reply->schema->layout, packet->bytes, kernel->plan.wire_out, name,
                     diag);
}

/* Each request's tid is its number, from 0. */
static void send_request(struct kernel *kernel, const struct traffic *traffic, uint64_t number)
{
    struct packet packet = {.bytes = traffic->messages[number % traffic->count]};

    hgum_store_uint(packet.id, number, sizeof number);
    kernel_send(kernel, &packet);
}

static bool may_be_idle(struct kernel *kernel, uint64_t replies)
{
    if (replies == BATCH_ANY_REPLIES && !kernel_is_in_mid_message(kernel))
        return true;
    diag_error(kernel->diag, "hgum", NULL, "cycle %" PRIu64 ": nothing has moved for %" PRIu64 " cycles, %s",
               kernel->bench.cycle, kernel->bench.quiet,
               replies == BATCH_ANY_REPLIES
                   ? "in the middle of a message"
                   : arena_printf(kernel->arena, "and %" PRIu64 " of %" PRIu64 " replies are out",
                                  kernel->out.messages, replies));
    kernel_explain(kernel);
    return false;
}

/* With no count to reach, nothing else would end the run of a kernel that replies for ever. */
static bool is_flooded(struct kernel *kernel)
{
    const uint64_t cycles = KERNEL_LONG_WAIT * kernel->plan.patience;

    if (kernel->fruitful_cycle <= kernel->in.latest_move + cycles)
        return false;
    diag_error(kernel->diag, kernel->plan.model.top, NULL,
               "it still replies %" PRIu64 " cycles after its last input; if it should, raise --patience",
               cycles);
    return true;
}

static bool exchange(struct kernel *kernel, const struct traffic *traffic, uint64_t replies)
{
    const uint64_t requests = traffic->count * traffic->repeat;
    enum kernel_state state = KERNEL_BUSY;

    for (uint64_t sent = 0; kernel->in.messages < requests || kernel->out.messages < replies;) {
        if (state == KERNEL_IDLE)
            return may_be_idle(kernel, replies);
        if (kernel_backlog(kernel) == 0 && sent < requests)
            send_request(kernel, traffic, sent++);
        state = kernel_cycle(kernel);
        if (state == KERNEL_FAILED || (kernel->out.messages > replies && kernel_backlog(kernel) != 0))
            return state != KERNEL_FAILED;
        if (replies == BATCH_ANY_REPLIES && is_flooded(kernel))
            return false;
    }
    return true;
}

static void await_surplus(struct kernel *kernel, uint64_t replies)
{
    kernel->all_replied = true;
    for (unsigned i = 0; i < AFTERMATH && kernel->out.messages == replies; i++)
        if (kernel_cycle(kernel) != KERNEL_BUSY)
            break;
    kernel_await_verdicts(kernel);
    if (kernel->out.messages > replies || kernel->out.inside)
        diag_error(kernel->diag, kernel->plan.model.top, NULL,
                   "its output goes on after reply %" PRIu64 "; if it should, give --replies N", replies);
}

bool simulate_batch(struct arena *arena, const struct kernel_plan *plan, const struct traffic *traffic,
                    uint64_t replies, struct diag *diag)
{
    struct kernel *kernel = kernel_open(arena, plan, diag);
    bool finished;

    if (kernel == NULL)
        return false;
    kernel->receive = print_reply;
    kernel->host = kernel;
    progress("simulating");
    finished = exchange(kernel, traffic, replies);
    kernel_report(kernel);
    if (finished)
        await_surplus(kernel, replies);
    kernel_close(kernel);
    return diag->errors == 0;
}
