/* The files that a kernel includes in place of wiring of its own. docs/wiring.md is the manual. */
#ifndef GEN_WIRING_WIRING_H
#define GEN_WIRING_WIRING_H

#include "gen/ports/channels.h"

#define BUS_INCLUDE_ENDING "_bus.vh"

/* Adds NAME_bus.vh, NAME_receiver.vh and NAME_sender.vh. `output` holds the typed ports already. */
void emit_wiring(struct output *output, const struct channels *channels, struct diag *diag);

#endif
