/* Under --whole, the channels that an engine's tokens make are only *steps*. A receiver gathers each run of
 * steps into one beat, and a sender scatters it again. */
#ifndef GEN_PORTS_JOINS_H
#define GEN_PORTS_JOINS_H

#include "gen/ports/channels.h"

/* The beats of these steps, with names that are still wishes. If the message is a Union, `skips` may mark the
 * variants that never come this way, and so get no ports. */
struct channels *join_steps(struct channels *steps, const bool *skips);

#endif
