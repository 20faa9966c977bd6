/* The files of the typed ports: channels that carry the schema's names. docs/typed-ports.md is the manual. */
#ifndef GEN_PORTS_PORTS_H
#define GEN_PORTS_PORTS_H

#include "gen/ports/channels.h"

/* NAME_receiver.v and NAME_sender.v, around the engines. */
void emit_receiver(struct output *output, const struct channels *ports);
void emit_sender(struct output *output, const struct channels *ports);

/* NAME_ports.vh. */
void emit_port_constants(struct output *output, const struct channels *channels, struct diag *diag);

/* Adds NAME_types.sv, which stays out of NAME.f because not every tool takes it. False after errors. */
bool emit_types_package(struct arena *arena, struct output *output, const struct design *design,
                        struct diag *diag);

#endif
