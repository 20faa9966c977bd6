/* Watches a receiver or a sender in a kernel by its ports alone. That is all the watch there is on one with
 * no engine, or whose engine gets only some messages. Of any other sender it checks only that beats hold. */
#ifndef TB_KERNEL_PORTS_H
#define TB_KERNEL_PORTS_H

#include "gen/whole/whole.h"
#include "tb/port.h"

/* More than a sender can have under way. */
#define WATCHED_MESSAGES 1024

struct watched_ports {
    const struct device *device;
    const char *name;
    const struct channels *channels;
    bool is_sender;
    bool has_own_engine; /* whose watcher tells of errors and waits */
    bool is_quiet;       /* set this to get no notes */
    struct diag notes;   /* of bad messages, which fail no run */
    struct pin error;
    struct pin seen; /* see tb/model/port_watch.h; none on another clock than aclk */
    bool was_misfed; /* a sender has made a message bad on its own account */

    /* Since reset. A receiver has only `ended` and `told`. */
    struct tallies {
        uint64_t started, ended, coded, told;
    } messages;
    const struct channel *latest[WATCHED_MESSAGES]; /* by message: that of its last beat so far, or NULL */
    uint8_t codes[WATCHED_MESSAGES];                /* by bad message */
};

/* False after errors. */
bool ports_watch(struct watched_ports *watched, const struct device *device, const char *scope,
                 bool is_on_aclk, const struct design *design, struct arena *arena, struct diag *diag);

/* Call after each cycle, and after a reset. Reports each bad message. */
void ports_note_errors(struct watched_ports *watched, uint64_t cycle);

/* The rule that the latest cycle has shown a sender's input to have broken, or NULL. */
const char *ports_broken_rule(const struct watched_ports *watched, struct arena *arena);

/* A receiver offers a verdict, and done_ready is low. */
bool ports_holds_verdict(const struct watched_ports *watched);

void ports_explain_wait(FILE *out, const struct watched_ports *watched);

/* The watcher of an engine says these too, of the typed ports around it. */

#define HELD_VERDICT "offers a verdict on done_valid, and waits for done_ready; no beat can follow until then"
bool verdict_is_held(const struct device *device, const char *receiver);

/* What is said of a kernel that has not held a beat for this sender. */
const char *unsteady_beat(struct arena *arena, const char *sender, const struct channel *channel,
                          const char *path, bool valid_fell);

#endif
