#include "tb/verify/campaign.h"

#include <inttypes.h>
#include <time.h>

#include "base/random.h"
#include "idl/json/print.h"
#include "tb/statistics.h"
#include "tb/verify/shrink.h"

/* ROM entries that are still to be reached extend the run, up to this many times a scenario's cycles. */
#define OVERTIME 3

/* One long message may take this fraction of its scenario's cycles, before stalls. */
#define LONG_FRACTION 4

#define PROGRESS_SECONDS 10

static const struct scenario three_wire_scenarios[] = {
    {"prefix packets", STAGE_DES, STAGE_DES, .damages = false},
    {"random frames", STAGE_DES_FRAMED, STAGE_DES_FRAMED, .damages = false},
    {"tokens to suffix", STAGE_SER, STAGE_SER, .damages = false},
    {"tokens to framed", STAGE_SER_FRAMED, STAGE_SER_FRAMED, .damages = false},
    {"the loop", STAGE_DES, STAGE_SER, .damages = false},
    {"flushes", STAGE_SER_FRAMED, STAGE_DES_FRAMED, .flushes = true},
    {"flushes from software", STAGE_DES_FRAMED, STAGE_DES_FRAMED, .flushes = true},
    {"damaged prefix", STAGE_DES, STAGE_DES, .damages = true},
    {"damaged frames", STAGE_DES_FRAMED, STAGE_DES_FRAMED, .damages = true},
    {"damaged tokens to suffix", STAGE_SER, STAGE_SER, .damages = true},
    {"damaged tokens to framed", STAGE_SER_FRAMED, STAGE_DES_FRAMED, .damages = true},
    {"damage round the loop", STAGE_DES, STAGE_SER, .damages = true},
    {"resets, from prefix", STAGE_DES, STAGE_SER_FRAMED, .damages = true, .resets = true},
    {"resets, from frames", STAGE_DES_FRAMED, STAGE_SER, .damages = true, .resets = true},
    {"resets, from tokens", STAGE_SER_FRAMED, STAGE_DES_FRAMED, .damages = true, .resets = true},
};

/* Here the stages with FRAMED set read and write prefix too. */
static const struct scenario one_wire_scenarios[] = {
    {"prefix packets", STAGE_DES, STAGE_DES, .damages = false},
    {"tokens to prefix", STAGE_SER, STAGE_SER, .damages = false},
    {"the loop", STAGE_DES, STAGE_SER, .damages = false},
    {"damaged prefix", STAGE_DES, STAGE_DES, .damages = true},
    {"damaged tokens to prefix", STAGE_SER, STAGE_SER, .damages = true},
    {"damage round the loop", STAGE_DES, STAGE_SER, .damages = true},
    {"resets, from prefix", STAGE_DES, STAGE_SER_FRAMED, .damages = true, .resets = true},
    {"resets, from tokens", STAGE_SER_FRAMED, STAGE_DES_FRAMED, .damages = true, .resets = true},
};

struct tally {
    const struct scenario *scenario;
    uint64_t messages, refused, work, long_work;
};

struct tallies {
    struct tally *items;
    size_t count;
    uint64_t share; /* of the cycles, for each */
};

static struct tallies tallies_new(const struct campaign *campaign)
{
    const bool one_wire = campaign->ground.design->schema->one_wire;
    const size_t count =
        (one_wire ? sizeof one_wire_scenarios : sizeof three_wire_scenarios) / sizeof(struct scenario);
    const struct tallies tallies = {arena_alloc(campaign->arena, count, sizeof(struct tally)), count,
                                    campaign->cycles / count};

    for (size_t i = 0; i < count; i++)
        tallies.items[i].scenario = one_wire ? &one_wire_scenarios[i] : &three_wire_scenarios[i];
    return tallies;
}

static const struct rom *rom_of(const struct campaign *campaign, enum engine engine)
{
    return engine == ENGINE_DES ? campaign->ground.design->des : campaign->ground.design->ser;
}

/* An engine holds a container's first entry before it knows the count, so an address alone shows too little.
 */
static bool is_missed(const struct campaign *campaign, enum engine engine, size_t address)
{
    const struct rom_note *note = &rom_of(campaign, engine)->notes[address];
    const struct visits *visited = &campaign->ground.visited[engine];

    return note->path != NULL &&
           !(visited->addresses[address] && (note->token == NULL || visited->tokens[note->token->index]));
}

static bool is_covered(const struct campaign *campaign)
{
    for (enum engine engine = ENGINE_DES; engine <= ENGINE_SER; engine++)
        for (size_t i = 0; i < rom_of(campaign, engine)->count; i++)
            if (is_missed(campaign, engine, i))
                return false;
    return true;
}

static json_t *coverage(const struct campaign *campaign, enum engine engine)
{
    const struct rom *rom = rom_of(campaign, engine);
    json_t *missed = json_array();
    json_int_t entries = 0;

    for (size_t i = 0; i < rom->count; i++) {
        entries += rom->notes[i].path != NULL;
        if (is_missed(campaign, engine, i))
            json_array_append_new(missed, json_pack("{s:I, s:s, s:s}", "address", (json_int_t)i, "role",
                                                    rom->notes[i].role, "path", rom->notes[i].path));
    }
    return json_pack("{s:I, s:I, s:I, s:o}", "entries", entries, "spare", (json_int_t)rom->count - entries,
                     "covered", entries - (json_int_t)json_array_size(missed), "missed", missed);
}

json_t *campaign_row(const char *scenario, uint64_t messages, uint64_t refused, uint64_t cycles)
{
    return json_pack("{s:s, s:I, s:I, s:I}", "name", scenario, "messages", (json_int_t)messages, "refused",
                     (json_int_t)refused, "cycles", (json_int_t)cycles);
}

static json_t *summarise(const struct campaign *campaign, const struct tallies *tallies)
{
    json_t *rows = json_array();

    for (const struct tally *tally = tallies->items; tally < tallies->items + tallies->count; tally++)
        json_array_append_new(
            rows, campaign_row(tally->scenario->name, tally->messages, tally->refused, tally->work));
    return json_pack("{s:o, s:{s:o, s:o}}", "scenarios", rows, "coverage", "des",
                     coverage(campaign, ENGINE_DES), "ser", coverage(campaign, ENGINE_SER));
}

void campaign_show_failed(const struct campaign *campaign, const char *scenario)
{
    fprintf(stderr, "FAILED in \"%s\", with --seed %" PRIu64 " --cycles %" PRIu64 "\n", scenario,
            campaign->seed, campaign->cycles);
}

static void show_failure(struct campaign *campaign, struct trial *trial)
{
    campaign_show_failed(campaign, trial->scenario->name);
    json_t *values = shrink(&campaign->ground, trial);
    for (size_t i = 0; i < json_array_size(values); i++) {
        fprintf(stderr, "value %zu: ", i + 1);
        json_print(stderr, json_array_get(values, i));
        fputc('\n', stderr);
    }
    campaign->ground.explanation = stderr;
    campaign->ground.trace = campaign->trace;
    trial_run(&campaign->ground, trial);
    json_decref(values);
}

/* Two show that one message can follow another. More are sent only as far as the scenario's cycles hold them.
 */
static size_t most_messages(const struct campaign *campaign, uint64_t share, size_t wanted)
{
    const struct design *design = campaign->ground.design;
    const uint64_t held = share / (design->schema->layout->size / design->options.bus_bytes + 1);

    return held < 2 ? 2 : held < wanted ? held : wanted;
}

/* Long values get about half of the cycles. */
static bool run_one(struct campaign *campaign, const struct containers *containers, uint64_t share,
                    struct tally *tally, uint64_t *seed)
{
    const bool is_long = 2 * tally->long_work < tally->work;
    const size_t count =
        random_between(seed, 2, most_messages(campaign, share, is_long ? 3 : TRIAL_MESSAGES));
    const size_t long_one = is_long ? random_below(seed, count - 1) : count;
    const uint64_t longest = share / LONG_FRACTION / scenario_engines(tally->scenario);
    struct trial trial = {tally->scenario, random_next(seed), .count = count};
    struct outcome outcome;

    for (size_t i = 0; i < count; i++)
        if (!sample_draw(containers, i == long_one ? longest : 0, &trial.samples[i], seed))
            return false;
    outcome = trial_run(&campaign->ground, &trial);
    tally->messages += count * (tally->scenario->resets ? 2 : 1);
    tally->refused += outcome.refused;
    tally->work += outcome.work;
    tally->long_work += is_long ? outcome.work : 0;
    if (!outcome.passed)
        show_failure(campaign, &trial);
    return outcome.passed;
}

/* Each scenario gets an equal share of the cycles. Overtime is for those that add to the coverage. */
static struct tally *most_behind(const struct tallies *tallies)
{
    struct tally *behind = tallies->items;

    for (struct tally *tally = behind + 1; tally < tallies->items + tallies->count; tally++)
        if (tally->work < behind->work && (!tally->scenario->damages || tally->work < tallies->share))
            behind = tally;
    return behind;
}

static uint64_t percent_done(const struct tallies *tallies)
{
    uint64_t done = 0;

    for (const struct tally *tally = tallies->items; tally < tallies->items + tallies->count; tally++)
        done += tally->work < tallies->share ? tally->work : tallies->share;
    return 100 * done / (tallies->count * tallies->share);
}

json_t *campaign_run(struct campaign *campaign)
{
    const struct containers containers = containers_find(campaign->arena, campaign->ground.design);
    const struct tallies tallies = tallies_new(campaign);
    const uint64_t share = tallies.share;
    uint64_t seed = campaign->seed;
    time_t reported = time(NULL);

    for (enum engine engine = ENGINE_DES; engine <= ENGINE_SER; engine++)
        campaign->ground.visited[engine] = (struct visits){
            arena_alloc(campaign->arena, (size_t)1 << rom_of(campaign, engine)->addr_bits, sizeof(bool)),
            arena_alloc(campaign->arena, campaign->ground.design->tree->token_count, sizeof(bool))};
    for (;;) {
        struct tally *next = most_behind(&tallies);

        if (next->work >= OVERTIME * share || (next->work >= share && is_covered(campaign)))
            return summarise(campaign, &tallies);
        if (!run_one(campaign, &containers, share, next, &seed))
            return NULL;
        if (time(NULL) - reported >= PROGRESS_SECONDS) {
            const uint64_t percent = percent_done(&tallies);

            if (percent < 100)
                progress("%" PRIu64 "%% done", percent);
            else
                progress("going on, for ROM entries that are still to be reached");
            reported = time(NULL);
        }
    }
}

static void print_coverage(FILE *out, const char *name, const json_t *covered)
{
    const json_t *missed = json_object_get(covered, "missed");

    fprintf(out, "%s ROM: %lld of %lld entries covered", name, json_count(covered, "covered"),
            json_count(covered, "entries"));
    if (json_count(covered, "spare") != 0)
        fprintf(out, ", and %lld spare that no good message reaches", json_count(covered, "spare"));
    fputc('\n', out);
    for (size_t i = 0; i < json_array_size(missed); i++) {
        const json_t *entry = json_array_get(missed, i);

        fprintf(out, "  not entry %lld: %s %s\n", json_count(entry, "address"),
                json_string_value(json_object_get(entry, "role")),
                json_string_value(json_object_get(entry, "path")));
    }
}

void campaign_print(FILE *out, const json_t *summary)
{
    const json_t *rows = json_object_get(summary, "scenarios");
    const json_t *covered = json_object_get(summary, "coverage");

    fprintf(out, "%-26s %9s %9s %10s\n", "", "messages", "refused", "cycles");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);

        fprintf(out, "%-26s %9lld %9lld %10lld\n", json_string_value(json_object_get(row, "name")),
                json_count(row, "messages"), json_count(row, "refused"), json_count(row, "cycles"));
    }
    print_coverage(out, "deserializer", json_object_get(covered, "des"));
    print_coverage(out, "serializer", json_object_get(covered, "ser"));
    fprintf(out, "passed\n");
}
