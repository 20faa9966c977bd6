/* What the sender's files share: sender.c takes beats in order, and sender_tokens.c makes tokens of
 * them. */
#ifndef GEN_PORTS_SENDER_H
#define GEN_PORTS_SENDER_H

#include "gen/ports/module.h"

/* Beside what the receiver has too. */
struct sender {
    const struct module *m;
    bool has_own_codes;
    const char *closes;           /* the beat or abort on offer ends the message */
    const char *id;               /* that message's tid */
    const char *room;             /* how many of the line's first registers are empty */
    const char *aborts, *flushes; /* the kernel's inputs, which count only between beats */
    const char *scatters;         /* see emit_scatter(); NULL without steps */

    /* By channel */
    const char **due;                     /* the schema has it next */
    const char **bad_enum, **bad_variant; /* its beat has one; or NULL if it cannot */
};

/* Adds a queue after the stream tok_*, if the schema needs one. Returns the stream that the engine is to
 * read. */
const char *emit_queue(const struct module *m);

void declare_line(struct sender *s);

/* The line has room for a beat of this many tokens, which is at least two. */
const char *has_room(const struct sender *s, size_t tokens);

/* Drives the engine's token port, and tok_moves. */
void emit_line(const struct sender *s);

#endif
