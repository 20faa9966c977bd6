#include "tb/kernel/ports.h"

#include <inttypes.h>

#include "hgum_error.h"
#include "tb/model/port_watch.h"

#define MOST_SUSPECTS 6

bool ports_watch(struct watched_ports *watched, const struct device *device, const char *scope,
                 bool is_on_aclk, const struct design *design, struct arena *arena, struct diag *diag)
{
    const struct whole *whole = whole_ports(arena, design, diag);

    watched->device = device;
    watched->name = scope;
    watched->channels = whole ? whole->channels : channels_build(arena, design, diag);
    watched->is_sender = device_pin(device, scope, "abort_valid").data != NULL;
    watched->has_own_engine = whole == NULL;
    watched->notes = (struct diag){.out = diag->out};
    watched->error = device_pin(device, scope, watched->is_sender ? "error" : "done_error");
    if (is_on_aclk)
        watched->seen = device_pin(device, arena_printf(arena, "%s." PORT_WATCH, scope), "SEEN");
    return watched->channels != NULL;
}

static bool is_high(const struct device *device, const char *scope, const char *port)
{
    return pin_read(device_pin(device, scope, port)) != 0;
}

static const struct channel *channel_in(const struct watched_ports *watched, uint32_t seen)
{
    return seen & SEEN_CHANNEL ? watched->channels->list[(seen & SEEN_CHANNEL) - 1] : NULL;
}

static const struct channel **latest_of(struct watched_ports *watched, uint64_t message)
{
    return &watched->latest[message % WATCHED_MESSAGES];
}

/* A verdict gives no place, so this names the ports of the beat whose number could have this fault. */
static const char *suspects(struct arena *arena, const struct channel *beat, hgum_error error)
{
    const enum layout_kind kind = error == HGUM_E_COUNT ? LAYOUT_REPEAT : LAYOUT_CHOICE;
    const char *names = "";
    size_t count = 0;

    if (error != HGUM_E_COUNT && error != HGUM_E_SELECTOR)
        return "";
    for (const struct field *field = beat->fields; field < beat->fields + beat->field_count; field++)
        if (field->role == FIELD_UNTIED && field->name && field->type->layout->kind == kind &&
            (field->type->layout->counting != COUNT_TO_END || field->type->layout->bounded) &&
            count++ <= MOST_SUSPECTS)
            names = arena_printf(arena, "%s%s%s", names, count == 1 ? " (" : ", ",
                                 count > MOST_SUSPECTS ? "..." : field->name);
    return count != 0 ? arena_printf(arena, "%s)", names) : "";
}

/* Of the oldest message that has not ended. Only the beats that passed are known, so a fault that may lie in
 * either of two gets both places. */
static void note(struct watched_ports *watched, uint64_t cycle, hgum_error error)
{
    const struct channel *first = watched->channels->list[0];
    const struct channel *latest = *latest_of(watched, watched->messages.ended);
    const bool is_in_value =
        error == HGUM_E_PORT_BOOL || error == HGUM_E_PORT_ENUM || error == HGUM_E_CONSTANT;
    const bool is_in_lanes = error == HGUM_E_TOKEN || error == HGUM_E_ELEMENTS;
    struct arena *arena = arena_new();
    const char *place = "at its start";

    if (error == HGUM_E_TRAILING)
        place = "at its end";
    else if (latest && (!watched->is_sender || error == HGUM_E_ABORTED))
        place = arena_printf(arena, "after %s", latest->path);
    else if (latest && (latest == first || is_in_lanes))
        place = arena_printf(arena, "at %s%s", latest->path, suspects(arena, latest, error));
    else if (latest)
        place = arena_printf(arena, "between %s and %s", first->path, latest->path);
    else if (is_in_value)
        place = arena_printf(arena, "in the beat at %s", first->path);
    else if (!watched->is_sender)
        place = arena_printf(arena, "in its first beat%s", suspects(arena, first, error));
    if (!watched->is_quiet)
        diag_error(&watched->notes, "hgum", NULL, "cycle %" PRIu64 ": %s: message %" PRIu64 ", %s: %s", cycle,
                   watched->name, watched->messages.ended + 1, place, hgum_error_text(error));
    arena_free(arena);
}

/* A bad verdict is told as soon as it is offered, since the kernel may never take it. */
static void follow_receiver(struct watched_ports *watched, uint32_t seen, hgum_error error, uint64_t cycle)
{
    struct tallies *messages = &watched->messages;

    if (seen & SEEN_END)
        *latest_of(watched, ++messages->ended) = NULL;
    if (channel_in(watched, seen))
        *latest_of(watched, messages->ended) = channel_in(watched, seen);
    if (error != HGUM_OK && messages->told <= messages->ended)
        note(watched, cycle, error);
    messages->told = messages->ended + (error != HGUM_OK);
}

/* A code may show while earlier packets are still leaving, so it is told with its own packet's end. */
static void follow_sender(struct watched_ports *watched, uint32_t seen, hgum_error error, uint64_t cycle)
{
    struct tallies *messages = &watched->messages;

    if (seen & SEEN_IDLE && seen & (SEEN_CHANNEL | SEEN_ABORT))
        *latest_of(watched, messages->started++) = NULL;
    if (channel_in(watched, seen))
        *latest_of(watched, messages->started - 1) = channel_in(watched, seen);
    if (error != HGUM_OK)
        watched->codes[messages->coded++ % WATCHED_MESSAGES] = (uint8_t)error;
    if (seen & SEEN_END && seen & SEEN_BAD)
        note(watched, cycle, (hgum_error)watched->codes[messages->told++ % WATCHED_MESSAGES]);
    messages->ended += (seen & SEEN_END) != 0;
}

void ports_note_errors(struct watched_ports *watched, uint64_t cycle)
{
    if (watched->has_own_engine)
        return;

    const uint32_t seen = pin_read(watched->seen);
    const hgum_error error = (hgum_error)pin_read(watched->error);
    watched->was_misfed |= watched->is_sender && error != HGUM_OK && error != HGUM_E_ABORTED;
    if (seen & SEEN_AWAKE) {
        (watched->is_sender ? follow_sender : follow_receiver)(watched, seen, error, cycle);
    } else {
        watched->messages = (struct tallies){0};
        *latest_of(watched, 0) = NULL;
    }
}

const char *unsteady_beat(struct arena *arena, const char *sender, const struct channel *channel,
                          const char *path, bool valid_fell)
{
    if (valid_fell)
        return arena_printf(arena, "%s: %s fell before %s took the beat, at %s", sender, channel->valid,
                            channel->ready, path);
    return arena_printf(arena, "%s: the beat changed while %s waited for %s, at %s", sender, channel->valid,
                        channel->ready, path);
}

const char *ports_broken_rule(const struct watched_ports *watched, struct arena *arena)
{
    const uint32_t seen = pin_read(watched->seen);
    const struct channel *channel = seen & SEEN_BROKEN ? channel_in(watched, seen) : NULL;

    return channel ? unsteady_beat(arena, watched->name, channel, channel->path, (seen & SEEN_FELL) != 0)
                   : NULL;
}

bool verdict_is_held(const struct device *device, const char *receiver)
{
    return is_high(device, receiver, "done_valid") && !is_high(device, receiver, "done_ready");
}

bool ports_holds_verdict(const struct watched_ports *watched)
{
    return !watched->is_sender && verdict_is_held(watched->device, watched->name);
}

void ports_explain_wait(FILE *out, const struct watched_ports *watched)
{
    const struct channel *waiting = NULL;

    if (watched->has_own_engine)
        return;
    for (size_t i = 0; i < watched->channels->count; i++) {
        const struct channel *channel = watched->channels->list[i];
        if (!channel->is_hidden &&
            is_high(watched->device, watched->name, watched->is_sender ? channel->ready : channel->valid))
            waiting = channel;
    }
    fprintf(out, "  %s ", watched->name);
    if (ports_holds_verdict(watched))
        fputs(HELD_VERDICT "\n", out);
    else if (!waiting && watched->is_sender)
        fputs("takes no beat: it is in reset, or waits for m_axis_tready\n", out);
    else if (!waiting)
        fputs("offers nothing: it is in reset, or waits for its writer to send a packet or the rest of one\n",
              out);
    else if (watched->is_sender)
        fprintf(out, "waits for %s\n", waiting->valid);
    else
        fprintf(out, "offers a beat on %s, and waits for %s\n", waiting->valid, waiting->ready);
}
