#include "tb/kernel/kernel.h"

#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "idl/json/print.h"
#include "tb/kernel/link_ends.h"
#include "tb/statistics.h"

/* What vendors' AXI cores ask for. */
#define RESET_CYCLES 16

static bool open_port(struct kernel *kernel, struct monitor *monitor, const char *name)
{
    const struct device *device = &kernel->bench.device;
    struct port port;
    const char *fault = port_open(&port, device, MODEL_PORTS, name);

    if (fault == NULL && port.last.data == NULL)
        fault = "tlast is missing";
    if (fault == NULL && port.keep.data == NULL && port.width != 1)
        fault = "tkeep is missing";
    if (fault != NULL) {
        diag_error(kernel->diag, kernel->plan.model.top, NULL, "%s_%s", name, fault);
        return false;
    }
    if (port.width != outer_bus_bytes(&kernel->plan.request->options))
        fprintf(kernel->diag->out, "hgum: note: %s is %u bytes wide, but --bus-bytes makes the engines %u\n",
                name, port.width, outer_bus_bytes(&kernel->plan.request->options));
    *monitor = monitor_new(port);
    bench_watch(&kernel->bench, (struct stream){kernel->plan.model.top, name, monitor,
                                                device_pin(device, MODEL_PORTS, "aresetn")});
    return true;
}

/* Streams are sampled once in a cycle of aclk, which would show false faults on any other clock. */
static const bool *find_scopes_on_aclk(struct kernel *kernel, size_t scopes)
{
    const struct device *device = &kernel->bench.device;
    bool *on_aclk = arena_alloc(kernel->arena, scopes, sizeof *on_aclk);

    for (size_t i = 0; i < scopes; i++)
        on_aclk[i] = pin_read(device_pin(device, device->calls->scope(device->model, i), "aclk")) != 0;
    bench_lower_clock(&kernel->bench);
    for (size_t i = 0; i < scopes; i++)
        on_aclk[i] &= pin_read(device_pin(device, device->calls->scope(device->model, i), "aclk")) == 0;
    return on_aclk;
}

static void find_engines(struct kernel *kernel)
{
    const struct device *device = &kernel->bench.device;
    size_t scopes = 0;

    while (device->calls->scope(device->model, scopes) != NULL)
        scopes++;
    kernel->engines = arena_alloc(kernel->arena, scopes, sizeof *kernel->engines);
    kernel->ports = arena_alloc(kernel->arena, scopes, sizeof *kernel->ports);
    const bool *on_aclk = find_scopes_on_aclk(kernel, scopes);
    for (size_t i = 0; i < scopes; i++) {
        struct watched_engine *engine = &kernel->engines[kernel->engine_count];
        const char *scope = device->calls->scope(device->model, i);
        const struct pin design = device_pin(device, scope, "PORTS");

        if (design.data != NULL)
            kernel->ports_count +=
                ports_watch(&kernel->ports[kernel->ports_count], device, scope, on_aclk[i],
                            kernel->plan.model.designs[pin_read(design)], kernel->arena, kernel->diag);
        if (!on_aclk[i] || !probe_open(&engine->probe, device, scope))
            continue;
        engine->design = kernel->plan.model.designs[pin_read(device_pin(device, scope, "DESIGN"))];
        engine_identify(engine, device, kernel->arena, kernel->diag);
        bench_probe(&kernel->bench, &engine->probe);
        kernel->engine_count++;
    }
}

static bool wire_up(struct kernel *kernel, uint64_t seed)
{
    const struct pace pace = kernel->plan.conditions.pace;

    if (!bench_clock(&kernel->bench, MODEL_PORTS)) {
        diag_error(kernel->diag, kernel->plan.model.top, NULL,
                   "it needs the one-bit inputs aclk and aresetn");
        return false;
    }
    if (!open_port(kernel, &kernel->in, "s_axis") || !open_port(kernel, &kernel->out, "m_axis") ||
        !side_inputs_connect(&kernel->bench, &kernel->plan.sides, kernel->plan.model.top, kernel->diag))
        return false;
    kernel->out.records = true;
    kernel->script = beats_new(kernel->in.port.width);
    kernel->source = joint_new(NULL, &kernel->in.port, pace, random_next(&seed));
    kernel->source.script = &kernel->script;
    kernel->sink = joint_new(&kernel->out.port, NULL, pace, random_next(&seed));
    bench_drive(&kernel->bench, &kernel->source);
    bench_drive(&kernel->bench, &kernel->sink);
    return true;
}

static enum kernel_state fail(const struct kernel *kernel)
{
    const char *fault = kernel->bench.fault;

    for (size_t i = 0; i < kernel->engine_count; i++)
        if (kernel->engines[i].probe.serializes && kernel->bench.broken == &kernel->engines[i].probe.in)
            fault = engine_broken_rule(&kernel->engines[i], fault, kernel->arena);
    diag_error(kernel->diag, "hgum", NULL, "cycle %" PRIu64 ": %s", kernel->bench.cycle, fault);
    return KERNEL_FAILED;
}

bool kernel_reset(struct kernel *kernel)
{
    queue_drop(&kernel->script.queue, kernel_backlog(kernel));
    queue_drop(&kernel->reply, kernel->reply.count);
    kernel->source.limit = 0;
    kernel->reply_is_bad = false;
    link_ends_reset(kernel);
    if (!bench_reset(&kernel->bench, RESET_CYCLES * side_inputs_slowness(&kernel->plan.sides))) {
        fail(kernel);
        return false;
    }
    for (size_t i = 0; i < kernel->bench.streams.count; i++)
        bench_stream(&kernel->bench, i)->monitor->messages = 0;
    for (size_t i = 0; i < kernel->engine_count; i++)
        engine_note_errors(&kernel->engines[i], kernel->bench.cycle);
    for (size_t i = 0; i < kernel->ports_count; i++)
        ports_note_errors(&kernel->ports[i], kernel->bench.cycle);
    return true;
}

struct kernel *kernel_open(struct arena *arena, const struct kernel_plan *plan, struct diag *diag)
{
    struct loaded_model model;

    return model_load(arena, &plan->model, &model, diag) ? kernel_start(arena, plan, model.calls, diag)
                                                         : NULL;
}

struct kernel *kernel_start(struct arena *arena, const struct kernel_plan *plan,
                            const struct model_calls *calls, struct diag *diag)
{
    struct kernel *kernel = arena_alloc(arena, 1, sizeof *kernel);
    uint64_t seed = plan->conditions.seed;
    const uint64_t power_ups[] = {
        [POWER_UP_RANDOM] = random_next(&seed), [POWER_UP_ZEROS] = MODEL_ZEROS, [POWER_UP_ONES] = MODEL_ONES};

    if (!waveform_prepare(plan->conditions.trace, diag))
        return NULL;
    *kernel = (struct kernel){.arena = arena, .diag = diag, .plan = *plan, .reply = {.item_size = 1}};
    kernel->waveform = (struct waveform){.path = plan->conditions.trace, .patience = plan->patience};
    bench_open(&kernel->bench, calls, power_ups[plan->power_up], plan->conditions.trace);
    if (!wire_up(kernel, seed) || !kernel_reset(kernel)) {
        kernel_close(kernel);
        return NULL;
    }
    find_engines(kernel);
    return kernel;
}

void kernel_quieten(struct kernel *kernel)
{
    for (size_t i = 0; i < kernel->ports_count; i++)
        kernel->ports[i].is_quiet = true;
    for (size_t i = 0; i < kernel->engine_count; i++)
        kernel->engines[i].is_quiet = true;
}

void kernel_close(struct kernel *kernel)
{
    const uint64_t patience = kernel->plan.patience;

    bench_close(&kernel->bench);
    if (kernel->bench.quiet >= patience)
        waveform_cut(&kernel->waveform, kernel->waveform.quiet);
    else if (kernel->bench.cycle - kernel->fruitful_cycle > KERNEL_LONG_WAIT * patience)
        waveform_cut(&kernel->waveform, kernel->waveform.fruitless);
    for (size_t i = 0; i < kernel->engine_count; i++)
        probe_free(&kernel->engines[i].probe);
    monitor_free(&kernel->in);
    monitor_free(&kernel->out);
    joint_free(&kernel->source);
    joint_free(&kernel->sink);
    queue_free(&kernel->script.queue);
    queue_free(&kernel->reply);
    link_ends_free(kernel);
}

void kernel_send(struct kernel *kernel, const struct packet *packet)
{
    const size_t first = kernel_backlog(kernel);

    /* With every request answered, the quiet cycles were the host's, and are no part of the statistics. */
    if (first == 0 && kernel->out.messages >= kernel->in.messages && !kernel->out.inside)
        bench_drop_cycles(&kernel->bench);
    if (kernel->link != NULL)
        packet = link_ends_cut(kernel, packet);
    beats_add_packet(&kernel->script, packet->bytes.data, packet->bytes.size);
    beats_set_id(&kernel->script, first, packet->id, kernel->in.port.id.bits);
    beats_at(&kernel->script, kernel_backlog(kernel) - 1)->user = packet->bad;
    kernel->bench.quiet = 0;
    if (first == 0)
        kernel->fruitful_cycle = kernel->bench.cycle;
}

static void collect_beat(struct kernel *kernel)
{
    const struct beat *beat = monitor_latest(&kernel->out);

    beats_bytes(&kernel->out.log, &kernel->reply);
    queue_drop(&kernel->out.log.queue, 1);
    kernel->reply_is_bad |= (beat->user & 1) != 0;
    if (beat->last) {
        struct packet packet = {queue_bytes(&kernel->reply), .bad = kernel->reply_is_bad};

        memcpy(packet.id, beat->id, sizeof packet.id);
        if (kernel->link == NULL || link_ends_join(kernel, &packet))
            kernel->receive(kernel->host, &packet);
        queue_drop(&kernel->reply, kernel->reply.count);
        kernel->reply_is_bad = false;
        kernel->fruitful_cycle = kernel->bench.cycle;
    }
}

static bool holds_verdict(const struct kernel *kernel)
{
    for (size_t i = 0; i < kernel->engine_count; i++)
        if (engine_holds_verdict(&kernel->engines[i]))
            return true;
    for (size_t i = 0; i < kernel->ports_count; i++)
        if (ports_holds_verdict(&kernel->ports[i]))
            return true;
    return false;
}

static bool is_blocked(const struct bench *bench)
{
    for (size_t i = 0; i < bench->streams.count; i++)
        if (monitor_blocked(bench_stream(bench, i)->monitor))
            return true;
    return false;
}

static enum kernel_state check_progress(struct kernel *kernel)
{
    struct bench *bench = &kernel->bench;
    const uint64_t patience = kernel->plan.patience;

    if (bench->quiet >= patience && kernel_backlog(kernel) == 0 && !is_blocked(bench) &&
        !holds_verdict(kernel))
        return KERNEL_IDLE;
    if (bench->quiet >= patience && kernel->may_be_slow && bench->quiet < KERNEL_LONG_WAIT * patience)
        return KERNEL_BUSY;
    if (bench->quiet >= patience && kernel->all_replied && holds_verdict(kernel))
        bench_fail(bench,
                   "the run ends with a verdict that was never taken, so a further request would hang");
    else if (bench->quiet >= patience)
        bench_fail(bench, "nothing has moved for %" PRIu64 " cycles", bench->quiet);
    else if (bench->cycle - kernel->fruitful_cycle > KERNEL_LONG_WAIT * patience)
        bench_fail(bench, "beats move, but none has gone in and no reply has ended for %" PRIu64 " cycles",
                   KERNEL_LONG_WAIT * patience);
    else
        return KERNEL_BUSY;
    kernel->is_stuck = true;
    fail(kernel);
    kernel_explain(kernel);
    return KERNEL_FAILED;
}

enum kernel_state kernel_cycle(struct kernel *kernel)
{
    kernel->source.limit = kernel_backlog(kernel);
    if (kernel->in.beats == 0)
        bench_drop_cycles(&kernel->bench);
    const bool good = bench_cycle(&kernel->bench);
    if (kernel->in.beats != 0 && kernel->bench.quiet == 0)
        bench_keep_cycles(&kernel->bench);
    if (!good)
        return fail(kernel);
    if (kernel->source.sent != 0) {
        queue_drop(&kernel->script.queue, 1);
        kernel->source.sent = 0;
        kernel->fruitful_cycle = kernel->bench.cycle;
    }
    if (monitor_moved(&kernel->out))
        collect_beat(kernel);
    for (size_t i = 0; i < kernel->engine_count; i++)
        engine_note_errors(&kernel->engines[i], kernel->bench.cycle);
    for (size_t i = 0; i < kernel->ports_count; i++) {
        const char *rule = ports_broken_rule(&kernel->ports[i], kernel->arena);

        if (rule != NULL && !bench_fail(&kernel->bench, "%s", rule))
            return fail(kernel);
        ports_note_errors(&kernel->ports[i], kernel->bench.cycle);
    }
    if (kernel->waveform.path != NULL)
        waveform_follow(&kernel->waveform, &kernel->bench, kernel->bench.cycle - kernel->fruitful_cycle);
    return check_progress(kernel);
}

bool kernel_is_in_mid_message(const struct kernel *kernel)
{
    for (size_t i = 0; i < kernel->bench.streams.count; i++)
        if (bench_stream(&kernel->bench, i)->monitor->inside)
            return true;
    return false;
}

void kernel_await_verdicts(struct kernel *kernel)
{
    const uint64_t replies = kernel->out.messages;

    while (kernel->diag->errors == 0 && kernel->out.messages == replies && holds_verdict(kernel))
        kernel_cycle(kernel);
}

void kernel_explain(const struct kernel *kernel)
{
    const char *top = kernel->plan.model.top;
    FILE *out = kernel->diag->out;

    if (kernel_backlog(kernel) != 0)
        fprintf(out, "  the host offers request %" PRIu64 ", and waits for %s.s_axis to take %s\n",
                kernel->in.messages + 1, top, kernel->in.inside ? "the rest" : "it");
    for (size_t i = 0; i < kernel->engine_count; i++)
        engine_explain_wait(out, &kernel->engines[i], kernel->arena);
    for (size_t i = 0; i < kernel->ports_count; i++)
        ports_explain_wait(out, &kernel->ports[i]);
    if (!kernel->all_replied)
        fprintf(out, "  the host waits for %s.m_axis to give %sreply %" PRIu64 "\n", top,
                kernel->out.inside ? "the rest of " : "", kernel->out.messages + 1);
    side_inputs_explain(out, &kernel->bench, top);
    fprintf(out, "If the kernel is only slow, raise --patience.\n");
}

void kernel_report(struct kernel *kernel)
{
    json_t *result =
        json_pack("{s:I, s:I, s:I}", "requests", (json_int_t)kernel->in.messages, "replies",
                  (json_int_t)kernel->out.messages, "cycles", (json_int_t)kernel->bench.kept_cycles);

    bench_drop_cycles(&kernel->bench);
    statistics_gather(result, &kernel->bench);
    fflush(stdout);
    if (kernel->plan.reports_json) {
        json_print(stderr, result);
        fputc('\n', stderr);
    } else {
        fprintf(stderr, "%lld in and %lld out, in %lld cycles\n", json_count(result, "requests"),
                json_count(result, "replies"), json_count(result, "cycles"));
        statistics_print(stderr, result);
    }
    json_decref(result);
}
