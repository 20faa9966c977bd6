/* Says what an engine is waiting for, in a design where nothing moves. */
#ifndef CLI_SIM_WAITS_H
#define CLI_SIM_WAITS_H

#include "gen/design.h"
#include "tb/probe.h"

/* A serializer's input monitor must be recording. */
void explain_wait(FILE *out, const struct probe *probe, const struct design *design);

#endif
