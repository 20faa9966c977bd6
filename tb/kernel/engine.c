#include "tb/kernel/engine.h"

#include <inttypes.h>
#include <string.h>

#include "tb/check/tokens.h"
#include "tb/check/waits.h"
#include "tb/kernel/ports.h"

static const char *scope_around(struct arena *arena, const char *scope)
{
    const char *dot = strrchr(scope, '.');

    return arena_printf(arena, "%.*s", dot != NULL ? (int)(dot - scope) : 0, scope);
}

void engine_identify(struct watched_engine *engine, const struct device *device, struct arena *arena,
                     struct diag *diag)
{
    struct probe *probe = &engine->probe;
    const char *dot = strrchr(probe->name, '.');
    const char *outer = scope_around(arena, probe->name);

    engine->device = device;
    engine->notes = (struct diag){.out = diag->out};
    engine->name = probe->name;
    probe->in.records = probe->serializes;
    if (dot == NULL || strcmp(dot, ".engine") != 0)
        return;
    /* One side of a fork gets only some of the messages, and so cannot number them. */
    engine->is_quiet = device_pin(device, scope_around(arena, outer), "PORTS").data != NULL;
    if (!engine->is_quiet &&
        device_pin(device, outer, probe->serializes ? "abort_valid" : "done_valid").data == NULL)
        return;
    if (probe->serializes)
        probe->in.overriding = 1U << HGUM_TUSER_ERROR;
    if (engine->is_quiet)
        return;
    engine->name = outer;
    engine->channels = channels_build(arena, engine->design, diag);
    engine->flawed = device_pin(device, outer, "tok_flawed");
}

bool engine_holds_verdict(const struct watched_engine *engine)
{
    return engine->channels != NULL && !engine->probe.serializes &&
           verdict_is_held(engine->device, engine->name);
}

/* NULL for an abort's tag, and where there are no typed ports. */
static const struct channel *channel_of(const struct watched_engine *engine, uint32_t tag)
{
    const struct channels *all = engine->channels;

    if (all != NULL && all->steps != NULL)
        all = all->steps;
    for (size_t c = 0; all != NULL && c < all->count; c++) {
        const struct channel *channel = all->list[c];
        bool has_tag = channel->list != NULL && channel->list->end_token->tag == tag;

        for (size_t i = 0; i < channel->piece_count; i++)
            has_tag |= channel->pieces[i].token->tag == tag;
        if (has_tag)
            return channel->beat != NULL ? channel->beat : channel;
    }
    return NULL;
}

static const char *length_of_elements(const struct part *part)
{
    if (part->container->counting == COUNT_CONSTANT)
        return "the Fixed's length";
    return part->source != NULL ? beat_port(part->source->head, part->source->port)->name : part->number;
}

static const char *channel_fault(const struct channel *channel, struct arena *arena)
{
    const char *lanes = arena_printf(arena, "%s must be 1 to %u", channel->count, channel->lanes);

    if (channel->part->last == NULL)
        return lanes;
    return arena_printf(arena, "%s, and with %s it must match %s", lanes, channel->part->last,
                        length_of_elements(channel->part));
}

static const char *token_fault(const struct watched_engine *engine, const struct token_reading *reading,
                               const struct beats *tokens, struct arena *arena)
{
    const struct beat *token = reading->at < tokens->queue.count ? beats_at(tokens, reading->at) : NULL;
    const struct channel *channel = token != NULL ? channel_of(engine, token->dest) : NULL;
    const unsigned lanes = reading->expected->lanes;

    if (token != NULL && reading->error == HGUM_E_ELEMENTS &&
        (token_count(token) == 0 || token_count(token) > lanes))
        return arena_printf(arena, "%s is %" PRIu32 ", but must be 1 to %u",
                            channel != NULL ? channel->count : "the count in tuser", token_count(token),
                            lanes);
    /* Only the sender's own checks flag a channel's token, and they leave their code in it. */
    const unsigned code = channel != NULL ? token->data[0] % (1U << HGUM_ERROR_BITS) : 0;
    if (channel != NULL && reading->error == HGUM_E_ABORTED && sender_has_own_codes(engine->channels) &&
        code != HGUM_E_ABORTED)
        return hgum_error_text((hgum_error)code);
    /* The sender itself spoils an element of several tokens whose count or mark is wrong. */
    if (channel != NULL && channel->count != NULL &&
        (reading->error == HGUM_E_ELEMENTS || reading->error == HGUM_E_ABORTED))
        return channel_fault(channel, arena);
    return hgum_error_text(reading->error);
}

/* The schema's tree says what went wrong, and where. */
static void note_wrong_tokens(struct watched_engine *engine, uint64_t cycle)
{
    struct arena *arena = arena_new();
    struct probe *probe = &engine->probe;
    const struct beats tokens = beats_message(&probe->in.log, 0);
    struct token_reading reading = read_tokens(engine->design->tree, &tokens);

    if (reading.error == HGUM_E_ABORTED)
        engine->was_misfed |= channel_of(engine, beats_at(&tokens, reading.at)->dest) != NULL;
    else
        engine->was_misfed |= reading.error != HGUM_OK;
    if (reading.error != HGUM_OK && engine->channels != NULL)
        diag_error(&engine->notes, "hgum", NULL, "cycle %" PRIu64 ": %s: message %" PRIu64 ", at %s: %s",
                   cycle, engine->name, probe->in.messages, reading.expected->path,
                   token_fault(engine, &reading, &tokens, arena));
    else if (reading.error != HGUM_OK)
        diag_error(&engine->notes, "hgum", NULL,
                   "cycle %" PRIu64 ": %s: message %" PRIu64 ", token %zu, at the %s of %s: %s", cycle,
                   engine->name, probe->in.messages, reading.at + (reading.at < tokens.queue.count),
                   token_kind_name(reading.expected->kind), reading.expected->path,
                   token_fault(engine, &reading, &tokens, arena));
    reading_free(&reading);
    arena_free(arena);
    monitor_drop_message(&probe->in);
}

/* The error token is reported as soon as it is offered, since the kernel may never take it. */
static void note_refusal(struct watched_engine *engine, uint64_t cycle)
{
    const struct monitor *out = &engine->probe.out;
    const struct tree *tree = engine->design->tree;
    const struct beat *token = monitor_latest(out);

    if (token_flag(token, HGUM_TUSER_ERROR) && !engine->refusal_told)
        diag_error(&engine->notes, "hgum", NULL, "cycle %" PRIu64 ": %s: message %" PRIu64 ", %s %s: %s",
                   cycle, engine->name, out->messages + !monitor_moved(out),
                   engine->has_latest ? "after" : "at",
                   engine->has_latest ? tag_path(tree, engine->latest_tag) : "its start",
                   hgum_error_text((hgum_error)token->data[0]));
    engine->refusal_told = monitor_blocked(out);
    engine->has_latest = !token->last;
    engine->latest_tag = token->dest;
}

/* The pins show the receiver after the clock edge, and so with the verdict on a token that has just moved. */
static void note_bad_value(struct watched_engine *engine, uint64_t cycle)
{
    const struct monitor *out = &engine->probe.out;
    const bool had_flaw = engine->has_flaw;
    const hgum_error flaw = (hgum_error)pin_read(engine->flawed);

    engine->has_flaw = flaw != HGUM_OK;
    if (!engine->has_flaw || !out->valid)
        return;

    const struct beat *token = monitor_latest(out);
    if (!had_flaw)
        engine->flawed_tag = token->dest;
    if (monitor_moved(out) && token->last && !token_flag(token, HGUM_TUSER_ERROR))
        diag_error(&engine->notes, "hgum", NULL,
                   "cycle %" PRIu64 ": %s: message %" PRIu64 ", in the beat at %s: %s", cycle, engine->name,
                   out->messages, channel_of(engine, engine->flawed_tag)->path, hgum_error_text(flaw));
}

void engine_note_errors(struct watched_engine *engine, uint64_t cycle)
{
    struct probe *probe = &engine->probe;

    queue_drop(&probe->errors, probe->errors.count);
    if (engine->is_quiet && probe->in.logged_messages != 0)
        monitor_drop_message(&probe->in);
    if (engine->is_quiet)
        return;
    if (probe->in.logged_messages != 0)
        note_wrong_tokens(engine, cycle);
    if (!pin_high(probe->resetn))
        engine->has_latest = engine->refusal_told = false;
    if (!probe->serializes && probe->out.valid)
        note_refusal(engine, cycle);
    if (engine->channels != NULL && !probe->serializes)
        note_bad_value(engine, cycle);
}

static const char *receiver_wait(const struct watched_engine *engine, struct arena *arena)
{
    const struct monitor *out = &engine->probe.out;
    const uint32_t tag = monitor_latest(out)->dest;
    const struct channel *channel = channel_of(engine, tag);

    if (engine_holds_verdict(engine))
        return HELD_VERDICT;
    if (!monitor_blocked(out) || channel == NULL)
        return NULL;
    return arena_printf(arena, "offers %s on %s, and waits for %s", tag_path(engine->design->tree, tag),
                        channel->valid, channel->ready);
}

static const char *valid_of(const struct watched_engine *engine, const struct token *token,
                            struct arena *arena)
{
    const struct channel *channel = channel_of(engine, token->tag);

    if (token->kind == HGUM_END && channel->list != NULL)
        return arena_printf(arena, "%s with %s (%s)", channel->valid, channel->list->end, token->path);
    return arena_printf(arena, "%s (%s)", channel->valid, token->path);
}

static const char *sender_wait(const struct watched_engine *engine, struct arena *arena)
{
    const struct probe *probe = &engine->probe;
    const struct beats tokens = open_message(probe);
    struct token_reading reading;
    const char *text;

    if (monitor_blocked(&probe->out) || monitor_blocked(&probe->in))
        return NULL;
    reading = read_tokens(engine->design->tree, &tokens);
    if (reading.at < tokens.queue.count)
        text = arena_printf(arena, "waits for the rest of a message, or abort_valid, after a fault at %s: %s",
                            reading.expected->path, token_fault(engine, &reading, &tokens, arena));
    else if (reading.end != NULL && reading.end != reading.expected)
        text = arena_printf(arena, "waits for %s or %s", valid_of(engine, reading.expected, arena),
                            valid_of(engine, reading.end, arena));
    else
        text = arena_printf(arena, "waits for %s%s", valid_of(engine, reading.expected, arena),
                            tokens.queue.count == 0 ? ", which starts a message" : "");
    reading_free(&reading);
    if (pin_read(probe->buffer_fill) != 0)
        return arena_printf(arena, "%s; its frame buffer holds data, which a flush would send", text);
    return text;
}

void engine_explain_wait(FILE *out, const struct watched_engine *engine, struct arena *arena)
{
    const char *text = NULL;

    if (engine->is_quiet)
        return;
    if (engine->channels != NULL && pin_high(engine->probe.resetn))
        text = engine->probe.serializes ? sender_wait(engine, arena) : receiver_wait(engine, arena);
    if (text != NULL)
        fprintf(out, "  %s %s\n", engine->name, text);
    else
        explain_wait(out, engine->name, &engine->probe, engine->design);
}

static const char *broken_channel(const struct watched_engine *engine, struct arena *arena)
{
    const uint32_t tag = monitor_latest(&engine->probe.in)->dest;
    const struct channel *channel = channel_of(engine, tag);

    if (channel == NULL)
        return arena_printf(arena, "%s: abort_valid fell before abort_ready", engine->name);
    return unsteady_beat(arena, engine->name, channel, tag_path(engine->design->tree, tag),
                         !engine->probe.in.valid);
}

const char *engine_broken_rule(const struct watched_engine *engine, const char *rule, struct arena *arena)
{
    const struct beats tokens = open_message(&engine->probe);
    struct token_reading reading;

    if (engine->channels != NULL)
        return broken_channel(engine, arena);
    reading = read_tokens(engine->design->tree, &tokens);
    rule = arena_printf(arena, "%s, at or near %s", rule, reading.expected->path);
    reading_free(&reading);
    return rule;
}
