/* The C codec of a schema. */
#ifndef GEN_C_CODEC_H
#define GEN_C_CODEC_H

#include "gen/text/output.h"
#include "idl/schema.h"

/* Adds NAME.h, NAME_view.h, NAME.c and the runtime headers that they include. */
bool emit_c_codec(struct arena *arena, struct output *output, const struct schema *schema, const char *name,
                  struct diag *diag);

#endif
