/* The values that a beat's bytes have room for and the schema has not. */
#ifndef GEN_PORTS_FLAWS_H
#define GEN_PORTS_FLAWS_H

#include "gen/ports/channels.h"
#include "hgum_error.h"

/* In the order that a verdict prefers. */
enum flaw {
    FLAW_BOOL,
    FLAW_ENUM,
    FLAW_CONST,
    FLAW_KINDS
};

hgum_error flaw_code(enum flaw flaw);

bool may_have_flaw(const struct field *field, enum flaw flaw);
bool any_may_have_flaw(const struct channels *channels, enum flaw flaw);

#endif
