#include "tb/monitor.h"

#include <string.h>

enum {
    LATEST,
    NEXT,
    SEEN
};

struct monitor monitor_new(struct port port)
{
    struct monitor monitor = {.port = port, .log = beats_new(port.width), .seen = beats_new(port.width)};

    queue_add(&monitor.seen.queue, NULL, SEEN);
    return monitor;
}

void monitor_free(struct monitor *monitor)
{
    queue_free(&monitor->log.queue);
    queue_free(&monitor->seen.queue);
}

static const char *changed_signal(const struct beat *before, const struct beat *now, unsigned width)
{
    if (memcmp(before->data, now->data, width) != 0)
        return "tdata changed while tvalid waited for tready";
    if (memcmp(before->keep, now->keep, sizeof now->keep) != 0)
        return "tkeep changed while tvalid waited for tready";
    if (memcmp(before->id, now->id, sizeof now->id) != 0)
        return "tid changed while tvalid waited for tready";
    if (before->last != now->last)
        return "tlast changed while tvalid waited for tready";
    if (before->user != now->user)
        return "tuser changed while tvalid waited for tready";
    return before->dest != now->dest ? "tdest changed while tvalid waited for tready" : NULL;
}

static const char *packing_fault(const struct beat *beat, unsigned width)
{
    const unsigned kept = beat_kept(beat);

    for (unsigned lane = kept; lane < width; lane++) {
        if (beat_keeps(beat, lane))
            return "tkeep has a gap";
        if (beat->data[lane] != 0)
            return "a lane past tkeep is not zero";
    }
    if (kept == 0)
        return "a beat has no bytes";
    return kept < width && !beat->last ? "a beat inside the packet is not full" : NULL;
}

static void count_beat(struct monitor *monitor, const struct beat *beat, uint64_t cycle)
{
    if (monitor->beats++ == 0)
        monitor->first_move = cycle;
    monitor->latest_move = cycle;
    monitor->bytes += beat->last ? beat_kept(beat) : monitor->port.width;
    monitor->messages += beat->last;
    monitor->inside = !beat->last;
    if (monitor->records) {
        beats_add(&monitor->log, beat);
        monitor->logged_messages += beat->last;
    }
}

const char *monitor_sample(struct monitor *monitor, uint64_t cycle)
{
    const bool waited = monitor_blocked(monitor);
    struct beat *latest = beats_at(&monitor->seen, LATEST);
    const char *fault = NULL;

    monitor->valid = pin_high(monitor->port.valid);
    monitor->ready = pin_high(monitor->port.ready);
    if (!monitor->valid) {
        monitor->starved += monitor->ready;
        return waited ? "tvalid fell before tready took the beat" : NULL;
    }
    if (waited && (pin_read(monitor->port.user) & monitor->overriding) == 0) {
        port_read(&monitor->port, beats_at(&monitor->seen, NEXT));
        fault = changed_signal(latest, beats_at(&monitor->seen, NEXT), monitor->port.width);
    } else {
        port_read(&monitor->port, latest);
        fault = monitor->packed ? packing_fault(latest, monitor->port.width) : NULL;
    }
    if (monitor->first_offer == 0)
        monitor->first_offer = cycle;
    if (monitor->first_end == 0 && latest->last)
        monitor->first_end = cycle;
    if (monitor->ready)
        count_beat(monitor, latest, cycle);
    else
        monitor->blocked++;
    return fault;
}

const struct beat *monitor_latest(const struct monitor *monitor)
{
    return beats_at(&monitor->seen, LATEST);
}

void monitor_reset(struct monitor *monitor)
{
    monitor->valid = monitor->ready = monitor->inside = false;
    queue_drop(&monitor->log.queue, monitor->log.queue.count);
    monitor->logged_messages = 0;
}

void monitor_drop_message(struct monitor *monitor)
{
    queue_drop(&monitor->log.queue, beats_message(&monitor->log, 0).queue.count);
    monitor->logged_messages--;
}
