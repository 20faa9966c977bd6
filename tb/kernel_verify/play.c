#include "tb/kernel_verify/play.h"

#include "hgum_bytes.h"

/* Quiet cycles that show a kernel to be done with what it has, on top of the longest wait that it has had. */
#define SETTLED 32

struct player {
    struct arena *arena;
    const struct subject *subject;
    const struct exercise *exercise;
    const struct transcript *reference;
    struct transcript *transcript;
    struct kernel *kernel;

    size_t next, good_sent, damaged_sent;
    size_t due, due_good; /* the reference's replies to those */
    uint64_t still;       /* cycles since a beat went in or out */
    enum kernel_state state;
};

static void keep_reply(void *host, const struct packet *packet)
{
    const struct player *p = host;
    struct transcript *t = p->transcript;
    struct reply reply = {bytes_copy(p->arena, packet->bytes), .aborted = packet->bad, .after = p->good_sent};

    memcpy(reply.id, packet->id, sizeof reply.id);
    t->replies = arena_grow(p->arena, t->replies, t->count, sizeof reply);
    t->replies[t->count++] = reply;
    t->aborted += reply.aborted;
}

/* A good request's tid does not depend on the damaged ones around it. */
static void send_next(struct player *p)
{
    const struct request *request = &p->exercise->requests[p->next++];
    struct packet packet = {request->bytes, .bad = request->marked};

    if (request->damaged && p->reference == NULL)
        return;
    hgum_store_uint(packet.id, request->damaged ? ~(uint64_t)p->damaged_sent++ : p->good_sent++,
                    sizeof(uint64_t));
    kernel_send(p->kernel, &packet);
    while (p->reference != NULL && p->due < p->reference->count &&
           p->reference->replies[p->due].after <= p->good_sent)
        p->due_good += !p->reference->replies[p->due++].aborted;
    p->still = 0;
    p->state = KERNEL_BUSY;
}

static bool is_flooded(const struct player *p)
{
    const uint64_t replies = p->subject->plan->replies;

    return p->transcript->count >
           (p->good_sent + p->damaged_sent) * (replies != ANY_REPLIES ? replies : p->subject->patience);
}

/* False once the run has ended badly. */
static bool step(struct player *p)
{
    struct kernel *kernel = p->kernel;
    struct transcript *t = p->transcript;

    p->state = kernel_cycle(kernel);
    input_watch_sample(&t->inputs);
    if (monitor_moved(&kernel->in) || monitor_moved(&kernel->out)) {
        t->longest_wait = p->still > t->longest_wait ? p->still : t->longest_wait;
        p->still = 0;
    } else {
        p->still++;
    }
    if (stalls[p->exercise->how.output_stall].dams && p->still > 2 * SETTLED + p->subject->longest_wait)
        kernel->sink.pace = stalls[0].pace;
    if (p->state == KERNEL_FAILED)
        t->ending = kernel->is_stuck ? ENDED_STUCK : ENDED_BROKEN;
    else if (is_flooded(p))
        t->ending = ENDED_FLOODED;
    return t->ending == ENDED_WELL;
}

static bool is_owed_replies(const struct player *p)
{
    const struct transcript *t = p->transcript;

    if (p->reference == NULL)
        return t->count < p->good_sent * p->subject->plan->replies;
    /* An aborted reply is the one that was due, unless it may be a damaged request's. */
    return t->count < p->due || (p->damaged_sent != 0 && t->count - t->aborted < p->due_good);
}

/* With no count to wait for, only --patience tells that the reference has all its replies. */
static bool has_settled(const struct player *p, uint64_t quiet)
{
    const struct kernel *kernel = p->kernel;

    if (kernel_backlog(kernel) != 0 || kernel->out.valid || kernel->out.inside || is_owed_replies(p))
        return false;
    if (p->state == KERNEL_IDLE || p->next == 0)
        return true;
    return p->still >= quiet && (p->reference != NULL || p->subject->plan->replies != ANY_REPLIES);
}

static bool is_ready_to_send(const struct player *p)
{
    if (p->next == p->exercise->count)
        return false;
    return p->exercise->how.one_at_a_time ? has_settled(p, SETTLED / 4) : kernel_backlog(p->kernel) == 0;
}

/* Returns at the end of the run, or after that many cycles. */
static void exchange(struct player *p, uint64_t cycles)
{
    for (; cycles != 0; cycles--) {
        while (is_ready_to_send(p))
            send_next(p);
        if (p->next == p->exercise->count && has_settled(p, 2 * (SETTLED + p->subject->longest_wait)))
            return;
        if (p->state == KERNEL_IDLE)
            p->transcript->ending = ENDED_SHORT;
        if (p->state == KERNEL_IDLE || !step(p))
            return;
    }
}

static void reset_and_rewind(struct player *p)
{
    struct transcript *t = p->transcript;

    t->ending = kernel_reset(p->kernel) ? ENDED_WELL : ENDED_BROKEN;
    t->replies = NULL;
    t->count = t->aborted = 0;
    p->next = p->good_sent = p->damaged_sent = p->due = p->due_good = p->still = 0;
    p->state = KERNEL_BUSY;
}

static void run(struct player *p)
{
    const struct circumstances *how = &p->exercise->how;
    struct kernel *kernel = p->kernel;
    struct transcript *t = p->transcript;

    kernel->receive = keep_reply;
    kernel->host = p;
    kernel->source.pace = stalls[how->input_stall].pace;
    kernel->sink.pace = stalls[how->output_stall].pace;
    t->inputs = input_watch_open(kernel);
    exchange(p, how->reset_after);
    if (how->reset_after != 0 && t->ending == ENDED_WELL)
        reset_and_rewind(p);
    if (t->ending == ENDED_WELL)
        exchange(p, UINT64_MAX);
    if (t->ending == ENDED_SHORT)
        kernel_explain(kernel);
    if (t->ending == ENDED_WELL) {
        kernel->all_replied = true;
        kernel_await_verdicts(kernel);
        t->ending = kernel->diag->errors == 0 ? ENDED_WELL : kernel->is_stuck ? ENDED_STUCK : ENDED_BROKEN;
    }
    for (size_t i = 0; i < kernel->engine_count; i++)
        t->was_misfed |= kernel->engines[i].was_misfed;
    for (size_t i = 0; i < kernel->ports_count; i++)
        t->was_misfed |= kernel->ports[i].was_misfed;
    t->cycles = kernel->bench.cycle;
}

const struct transcript *play(struct arena *arena, struct subject *subject, const struct exercise *exercise,
                              const struct transcript *reference)
{
    struct transcript *t = arena_alloc(arena, 1, sizeof *t);
    struct kernel_plan plan = subject->plan->kernel;
    struct arena_stream log;
    struct diag diag = {.out = arena_stream_open(&log)};
    struct player player = {arena, subject, exercise, reference, t, .state = KERNEL_BUSY};

    plan.conditions = (struct conditions){.seed = exercise->how.seed, .trace = subject->trace};
    plan.power_up = exercise->how.power_up;
    plan.patience = subject->patience;
    subject->calls->mute(!subject->speaks);
    player.kernel = kernel_start(arena, &plan, subject->calls, &diag);
    if (player.kernel != NULL) {
        run(&player);
        kernel_close(player.kernel);
    } else {
        t->ending = ENDED_BROKEN;
    }
    t->log = arena_stream_close(arena, &log);
    subject->cycles += t->cycles;
    if (reference == NULL && t->ending == ENDED_WELL && t->longest_wait > subject->longest_wait)
        subject->longest_wait = t->longest_wait;
    return t;
}
