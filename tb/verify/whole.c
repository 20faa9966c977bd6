#include "tb/verify/whole.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "base/random.h"
#include "tb/check/judge.h"
#include "tb/check/tokens.h"
#include "tb/sim/ports_loop.h"
#include "tb/statistics.h"
#include "tb/verify/packets.h"

#define SCENARIO "whole ports"
#define SHARE 4 /* of the campaign's cycles, one in this many come on top for these ports */
#define ENOUGH_MESSAGES 256
#define BATCH 16
#define LONG_CYCLES 600

struct expectation {
    struct queue in; /* its bytes */
    uint8_t id[BEAT_ID_BYTES];
    bool is_bad, may_be_bad;
    struct recoded out;
};

struct check {
    const struct design *design;
    const struct codec_calls *codec;
    hgum_wire wire_out;
    bool passes_skipped_bytes;
    struct kernel *kernel;
    struct expectation expected[BATCH];
    size_t answered;
    uint64_t messages, refused;
};

/* A receiver's X_bytes counts what an Open skipped, and a sender then refuses it. */
static bool passes_skipped_bytes(const struct channels *all)
{
    const struct schema *schema = all->design->schema;
    bool has_open = false, has_port = false;

    for (size_t i = 0; i < schema->layout_count; i++)
        has_open |= schema->layouts[i]->is_open;
    for (size_t c = 0; c < all->count; c++)
        for (size_t i = 0; i < all->list[c]->field_count; i++) {
            const struct field *field = &all->list[c]->fields[i];
            has_port |= field->name && field->type->layout->kind == LAYOUT_REGION;
        }
    return has_open && has_port;
}

static void expect(const struct check *c, struct expectation *e, const struct beats *packet)
{
    *e = (struct expectation){.in.item_size = 1};
    beats_bytes(packet, &e->in);
    memcpy(e->id, beats_at(packet, 0)->id, sizeof e->id);

    const struct bytes message = without_padding(c->design, HGUM_PREFIX, queue_bytes(&e->in));
    e->out = c->codec->recode(HGUM_PREFIX, message.data, message.size, c->wire_out);
    e->is_bad = packet_fault(c->design, packet) != HGUM_OK || e->out.error != HGUM_OK;
    e->may_be_bad = c->passes_skipped_bytes && !bytes_equal(recoded_bytes(e->out), message);
}

static const char *mismatch(const struct check *c, const struct expectation *e, const struct packet *packet)
{
    if (packet->bad != e->is_bad && !(packet->bad && e->may_be_bad))
        return e->is_bad ? "it is bad, and the ports passed it" : "it is good, and the ports refused it";
    if (memcmp(packet->id, e->id, sizeof e->id) != 0)
        return "its tid changed";
    if (!packet->bad && !bytes_equal(packet->bytes, recoded_bytes(e->out)))
        return "the ports gave other bytes than the generated C";
    if (!packet->bad || c->design->schema->layout->runs_to_end)
        return NULL;

    const struct recoded again =
        c->codec->recode(c->wire_out, packet->bytes.data, packet->bytes.size, c->wire_out);
    free(again.data);
    return again.error == HGUM_OK ? "the ports aborted it, and their bytes decode" : NULL;
}

static void receive(void *host, const struct packet *packet)
{
    struct check *c = host;
    const struct expectation *e = &c->expected[c->answered++];
    const char *fault = mismatch(c, e, packet);
    struct arena_stream hex;

    c->messages++;
    c->refused += packet->bad;
    if (!fault)
        return;
    hex_print(arena_stream_open(&hex), queue_at(&e->in, 0), e->in.count);
    diag_error(c->kernel->diag, c->design->schema->path, NULL, "cycle %" PRIu64 ": the packet %s: %s",
               c->kernel->bench.cycle, arena_stream_close(c->kernel->arena, &hex), fault);
}

static bool send_batch(struct check *c, const struct containers *containers, uint64_t *seed)
{
    struct beats *script = &c->kernel->script;
    struct sample samples[BATCH] = {0};

    for (size_t i = 0; i < BATCH; i++)
        if (!sample_draw(containers, random_chance(seed, 3) ? LONG_CYCLES : 0, &samples[i], seed))
            return false;
    for (size_t i = 0; i < BATCH; i++) {
        const size_t first = script->queue.count;

        add_packet(script, c->design, &samples[i], (struct packet_style){.damaged = random_chance(seed, 40)},
                   seed);
        beats_draw_id(script, first, random_next(seed), c->design->options.id_bits);

        const struct beats packet = beats_message(script, first);
        expect(c, &c->expected[i], &packet);
    }
    c->answered = 0;
    return true;
}

static struct pace draw_pace(uint64_t *seed)
{
    return (struct pace){random_chance(seed, 40) ? 0 : (unsigned)random_below(seed, 80),
                         (unsigned)random_below(seed, 20), false};
}

/* Some batches end in a reset, with messages under way. */
static bool run_batch(struct check *c, const struct containers *containers, uint64_t *seed)
{
    struct kernel *kernel = c->kernel;
    enum kernel_state state = KERNEL_BUSY;

    if (!send_batch(c, containers, seed))
        return false;
    kernel->source.pace = draw_pace(seed);
    kernel->sink.pace = draw_pace(seed);
    for (uint64_t left = random_chance(seed, 20) ? random_below(seed, kernel_backlog(kernel)) : UINT64_MAX;
         left != 0 && c->answered < BATCH && state == KERNEL_BUSY && kernel->diag->errors == 0; left--)
        state = kernel_cycle(kernel);
    if (state == KERNEL_IDLE)
        diag_error(kernel->diag, c->design->schema->path, NULL, "a packet went in, and none came out");
    for (size_t i = 0; i < BATCH; i++) {
        queue_free(&c->expected[i].in);
        free(c->expected[i].out.data);
    }
    return kernel->diag->errors == 0 && (c->answered == BATCH || kernel_reset(kernel));
}

/* Where messages are long, a share of the cycles holds only a few. These ports then get as many as all the
 * other trials had together. */
static uint64_t fewest_messages(const json_t *summary)
{
    const json_t *rows = json_object_get(summary, "scenarios");
    uint64_t messages = 0;

    for (size_t i = 0; i < json_array_size(rows); i++)
        messages += (uint64_t)json_count(json_array_get(rows, i), "messages");
    return messages < ENOUGH_MESSAGES ? messages : ENOUGH_MESSAGES;
}

/* The summary's row, or NULL after a failure. The same arguments give the same run. */
static json_t *run_batches(const struct campaign *campaign, const struct kernel_plan *plan,
                           const struct model_calls *calls, uint64_t fewest, struct diag *diag)
{
    const struct containers containers = containers_find(campaign->arena, plan->request);
    struct check c = {plan->request, campaign->ground.model.codec, plan->wire_out,
                      passes_skipped_bytes(plan->model.loop),
                      .kernel = kernel_start(campaign->arena, plan, calls, diag)};
    uint64_t seed = campaign->seed;
    bool good = true;

    if (c.kernel == NULL)
        return NULL;
    c.kernel->receive = receive;
    c.kernel->host = &c;
    kernel_quieten(c.kernel);
    while (good && (c.kernel->bench.cycle < campaign->cycles / SHARE || c.messages < fewest))
        good = run_batch(&c, &containers, &seed);

    json_t *row = good ? campaign_row(SCENARIO, c.messages, c.refused, c.kernel->bench.cycle) : NULL;
    kernel_close(c.kernel);
    return row;
}

bool verify_whole(const struct campaign *campaign, const char *generated, json_t *summary, struct diag *diag)
{
    const struct loop_plan loop = {campaign->ground.design, .conditions = {.seed = campaign->seed}};
    struct kernel_plan plan = ports_loop_plan(campaign->arena, &loop, LOOP_TWICE, diag);
    const uint64_t fewest = fewest_messages(summary);
    struct loaded_model model;
    struct arena_stream told;

    plan.model.generated = generated;
    if (plan.model.loop == NULL || !model_load(campaign->arena, &plan.model, &model, diag))
        return false;

    json_t *row = run_batches(campaign, &plan, model.calls, fewest, diag);
    if (row != NULL)
        return json_array_append_new(json_object_get(summary, "scenarios"), row) == 0;
    campaign_show_failed(campaign, SCENARIO);
    if (campaign->trace == NULL)
        return false;

    /* Only a failure gets a waveform, so it is run again, with no second report. */
    plan.conditions.trace = campaign->trace;
    model.calls->mute(true);
    json_decref(
        run_batches(campaign, &plan, model.calls, fewest, &(struct diag){.out = arena_stream_open(&told)}));
    arena_stream_close(campaign->arena, &told);
    return false;
}
