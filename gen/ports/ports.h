/* Typed ports: the engines behind channels that carry the schema's names. docs/typed-ports.md is the manual.
 */
#ifndef GEN_PORTS_PORTS_H
#define GEN_PORTS_PORTS_H

#include "gen/design.h"

/* Adds NAME_receiver.v, NAME_sender.v and NAME_ports.vh. Field tokens get none. False after errors. */
bool emit_typed_ports(struct arena *arena, struct output *output, const struct design *design,
                      struct diag *diag);

/* Adds NAME_types.sv, which stays out of NAME.f because not every tool takes it. False after errors. */
bool emit_types_package(struct arena *arena, struct output *output, const struct design *design,
                        struct diag *diag);

#endif
