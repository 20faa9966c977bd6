#include "tb/sim/echo.h"

#include <inttypes.h>
#include <string.h>

#include "idl/value/json.h"
#include "tb/check/tokens.h"
#include "tb/statistics.h"

/* From about this many beats on, an optimised model wins back the time that it takes to build. */
#define LONG_RUN 20000

/* What must come back for a message. */
struct expectation {
    bool is_refused;     /* as it comes in */
    bool may_be_refused; /* as it goes out, since a length may count bytes that an Open skips */
    bool was_refused;
    const char *value;  /* as JSON; NULL if the reference decoder has none */
    struct bytes reply; /* once one has been seen to hold that value */
};

static const char *text_of(const struct echo *echo, struct bytes message, hgum_wire wire)
{
    const struct layout *layout = echo->plan->design->schema->layout;
    struct reading reading = {.arena = echo->arena, .wire = wire, .in = message};

    return value_check(&reading, layout) ? value_text(echo->arena, layout, message, wire) : NULL;
}

static void note_span(void *state, const struct span *span)
{
    ((struct expectation *)state)->may_be_refused |= span->kind == SPAN_SKIPPED && span->size != 0;
}

static void make_expectations(struct echo *echo)
{
    const struct design *design = echo->plan->design;
    const struct traffic *traffic = &echo->plan->traffic;
    struct beats tokens = tokens_new(design);

    echo->expectations = arena_alloc(echo->arena, traffic->count, sizeof *echo->expectations);
    for (size_t i = 0; i < traffic->count; i++) {
        const struct bytes message = without_padding(design, HGUM_PREFIX, traffic->messages[i]);
        struct expectation *expected = &echo->expectations[i];
        struct reading reading = {echo->arena, HGUM_PREFIX, message, .note = note_span, .state = expected};
        const bool decodes = value_read(&reading, design->schema->layout);
        const bool has_tokens = tokenize(design, HGUM_PREFIX, message.data, message.size, &tokens) == HGUM_OK;

        /* Typed ports check values too. */
        expected->is_refused = echo->kernel->plan.model.loop != NULL ? !decodes : !has_tokens;
        expected->value = text_of(echo, message, HGUM_PREFIX);
        echo->tokens += tokens.queue.count;
        queue_drop(&tokens.queue, tokens.queue.count);
    }
    queue_free(&tokens.queue);
}

static const uint8_t *id_of(struct echo *echo, uint64_t number)
{
    if (echo->repeats_ids)
        number %= echo->plan->traffic.count;
    beats_draw_id(&echo->id, 0, echo->plan->conditions.seed + number, echo->plan->design->options.id_bits);
    return beats_at(&echo->id, 0)->id;
}

static bool holds_value(const struct echo *echo, struct expectation *expected, struct bytes reply)
{
    if (expected->reply.data != NULL && bytes_equal(expected->reply, reply))
        return true;

    const char *value = text_of(echo, reply, echo->kernel->plan.wire_out);
    if (value == NULL || strcmp(value, expected->value) != 0)
        return false;
    expected->reply = bytes_copy(echo->arena, reply);
    return true;
}

static void check_reply(void *host, const struct packet *packet)
{
    struct echo *echo = host;
    const uint64_t number = echo->replies++;
    const uint64_t index = number % echo->plan->traffic.count;
    struct expectation *expected = &echo->expectations[index];
    const char *fault = NULL;

    if (packet->bad != expected->is_refused && !(packet->bad && expected->may_be_refused))
        fault = packet->bad ? "was refused" : "is bad, but was not refused";
    else if (memcmp(packet->id, id_of(echo, number), sizeof packet->id) != 0)
        fault = "came back with another tid";
    else if (!packet->bad && expected->value != NULL && !holds_value(echo, expected, packet->bytes))
        fault = "came back changed";
    if (fault != NULL)
        diag_error(echo->diag, "hgum", NULL, "cycle %" PRIu64 ": message %" PRIu64 " %s",
                   echo->kernel->bench.cycle, index + 1, fault);
    else if (packet->bad && !expected->was_refused && echo->refused++ == 0)
        progress("%s: this message %s", echo->plan->traffic.names[index],
                 expected->is_refused
                     ? "is refused; hgum decode lists every bad one, with its cause and place"
                     : "decodes, but cannot be sent on without the bytes that an Open skips");
    expected->was_refused |= packet->bad;
}

static void send_message(struct echo *echo, uint64_t number)
{
    struct packet packet = {.bytes = echo->plan->traffic.messages[number % echo->plan->traffic.count]};

    memcpy(packet.id, id_of(echo, number), sizeof packet.id);
    kernel_send(echo->kernel, &packet);
    for (size_t i = 0; i < kernel_backlog(echo->kernel); i++)
        beats_at(&echo->kernel->script, i)->dest = echo->dest;
}

struct kernel_plan echo_plan(const struct loop_plan *plan, const char *top)
{
    return (struct kernel_plan){
        .request = plan->design,
        .reply = plan->design,
        .wire_in = HGUM_PREFIX,
        .wire_out = plan->design->schema->one_wire ? HGUM_PREFIX : HGUM_SUFFIX,
        .model = {.designs = &plan->design,
                  .design_count = 1,
                  .top = top,
                  .optimised = plan->traffic.beats * plan->traffic.repeat >= LONG_RUN},
        .conditions = plan->conditions,
        .patience = KERNEL_PATIENCE,
    };
}

void echo_restart(struct echo *echo)
{
    const struct bench *bench = &echo->kernel->bench;

    for (size_t i = 0; i < bench->streams.count; i++) {
        struct monitor *monitor = bench_stream(bench, i)->monitor;

        monitor->beats = monitor->bytes = monitor->messages = 0;
        monitor->first_offer = monitor->first_move = monitor->first_end = 0;
    }
    echo->sent = echo->replies = 0;
}

bool echo_cycle(struct echo *echo, uint64_t messages)
{
    if (kernel_backlog(echo->kernel) == 0 && echo->sent < messages)
        send_message(echo, echo->sent++);
    if (kernel_cycle(echo->kernel) == KERNEL_IDLE)
        diag_error(echo->diag, "hgum", NULL, "only %" PRIu64 " of %" PRIu64 " messages came back",
                   echo->replies, echo_messages(echo));
    return echo->diag->errors == 0;
}

bool echo_round(struct echo *echo)
{
    echo_restart(echo);
    while (echo->replies < echo_messages(echo))
        if (!echo_cycle(echo, echo_messages(echo)))
            return false;
    return true;
}

static json_t *measure(struct echo *echo, echo_more *more)
{
    struct kernel *kernel = echo->kernel;

    progress("simulating");
    if (!echo_round(echo))
        return NULL;

    json_t *figures = loop_totals(echo->plan, echo->refused, echo->tokens);
    json_object_set_new(figures, "loop", loop_rate(&echo->plan->traffic, &kernel->in, &kernel->out));
    statistics_gather(figures, &kernel->bench);
    kernel->source.pace = kernel->sink.pace = (struct pace){0};
    if (more(echo, figures))
        return figures;
    json_decref(figures);
    return NULL;
}

json_t *echo_run(struct arena *arena, const struct loop_plan *plan, const struct kernel_plan *kernel,
                 echo_more *more, struct diag *diag)
{
    struct echo echo = {.arena = arena, .diag = diag, .plan = plan, .id = beats_new(1)};

    echo.kernel = kernel_open(arena, kernel, diag);
    if (echo.kernel == NULL)
        return NULL;
    echo.kernel->receive = check_reply;
    echo.kernel->host = &echo;
    kernel_quieten(echo.kernel);
    beats_add(&echo.id, NULL);
    make_expectations(&echo);

    json_t *figures = measure(&echo, more);
    kernel_close(echo.kernel);
    queue_free(&echo.id.queue);
    return figures;
}
