/* Says what an engine is waiting for, in a design where nothing moves. */
#ifndef TB_CHECK_WAITS_H
#define TB_CHECK_WAITS_H

#include "gen/design.h"
#include "tb/check/token_reader.h"
#include "tb/probe.h"

/* A serializer's input monitor must be recording. */
void explain_wait(FILE *out, const char *name, const struct probe *probe, const struct design *design);

/* The tokens that a serializer has taken of the message under way. */
struct beats open_message(const struct probe *probe);

#endif
