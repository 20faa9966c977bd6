#include "tb/verify/whole.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "base/random.h"
#include "tb/check/judge.h"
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
    struct recoded out; /* has no data where only the verdict is known */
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
    const struct design_options *options = &c->design->options;

    *e = (struct expectation){.in.item_size = 1};
    beats_bytes(packet, &e->in);
    memcpy(e->id, beats_at(packet, 0)->id, sizeof e->id);
    e->out = c->codec->recode(HGUM_PREFIX, queue_at(&e->in, 0), e->in.count, c->wire_out);
    e->is_bad = packet_fault(c->design, packet) != HGUM_OK ||
                (e->out.error != HGUM_OK && !(options->padding && e->out.error == HGUM_E_TRAILING));
    e->may_be_bad = c->passes_skipped_bytes && (!e->out.data || e->out.size != e->in.count ||
                                                memcmp(e->out.data, queue_at(&e->in, 0), e->in.count) != 0);
}

static const char *mismatch(const struct check *c, const struct expectation *e, const struct packet *packet)
{
    if (packet->bad != e->is_bad && !(packet->bad && e->may_be_bad))
        return e->is_bad ? "it is bad, and the ports passed it" : "it is good, and the ports refused it";
    if (memcmp(packet->id, e->id, sizeof e->id) != 0)
        return "its tid changed";
    if (!packet->bad && e->out.data && !bytes_equal(packet->bytes, (struct bytes){e->out.data, e->out.size}))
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

static void send_batch(struct check *c, const struct containers *containers, uint64_t *seed)
{
    struct beats *script = &c->kernel->script;

    for (size_t i = 0; i < BATCH; i++) {
        const size_t first = script->queue.count;
        const struct sample sample = {random_chance(seed, 3) ? long_value(containers, LONG_CYCLES, seed)
                                                             : short_value(containers, seed),
                                      NULL};
        add_packet(script, c->design, &sample, (struct packet_style){.damaged = random_chance(seed, 40)},
                   seed);
        beats_draw_id(script, first, random_next(seed), c->design->options.id_bits);

        const struct beats packet = beats_message(script, first);
        expect(c, &c->expected[i], &packet);
    }
    c->answered = 0;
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

    send_batch(c, containers, seed);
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

bool verify_whole(const struct campaign *campaign, const char *generated, json_t *summary, struct diag *diag)
{
    const struct loop_plan loop = {campaign->ground.design,
                                   .conditions = {.seed = campaign->seed, .trace = campaign->trace}};
    const struct containers containers = containers_find(campaign->arena, loop.design);
    struct kernel_plan plan = ports_loop_plan(campaign->arena, &loop, LOOP_TWICE, diag);
    struct check c = {loop.design, campaign->ground.model.codec, .wire_out = plan.wire_out};
    const uint64_t fewest = fewest_messages(summary);
    uint64_t seed = campaign->seed;
    bool good = true;

    plan.model.generated = generated;
    if (plan.model.loop == NULL || (c.kernel = kernel_open(campaign->arena, &plan, diag)) == NULL)
        return false;
    c.passes_skipped_bytes = passes_skipped_bytes(plan.model.loop);
    c.kernel->receive = receive;
    c.kernel->host = &c;
    kernel_quieten(c.kernel);
    while (good && (c.kernel->bench.cycle < campaign->cycles / SHARE || c.messages < fewest))
        good = run_batch(&c, &containers, &seed);
    if (!good)
        campaign_show_failed(campaign, SCENARIO);
    json_array_append_new(json_object_get(summary, "scenarios"),
                          campaign_row(SCENARIO, c.messages, c.refused, c.kernel->bench.cycle));
    kernel_close(c.kernel);
    return good;
}
