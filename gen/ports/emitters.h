/* One function for each file of the typed ports. */
#ifndef GEN_PORTS_EMITTERS_H
#define GEN_PORTS_EMITTERS_H

#include "gen/ports/channels.h"

void emit_receiver(struct output *output, const struct channels *ports);
void emit_sender(struct output *output, const struct channels *ports);
void emit_port_constants(struct output *output, const struct channels *channels, struct diag *diag);

#endif
