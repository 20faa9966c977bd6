#include "gen/ports/ports.h"

#include "gen/ports/emitters.h"
#include "gen/whole/whole.h"
#include "gen/wiring/wiring.h"

bool emit_typed_ports(struct arena *arena, struct output *output, const struct design *design,
                      struct diag *diag)
{
    if (design->options.tokens.field_tokens)
        return true;

    const unsigned errors = diag->errors;
    const struct whole *whole = whole_ports(arena, design, diag);
    if (diag->errors != errors)
        return false;

    const struct channels *channels = whole ? whole->channels : channels_build(arena, design, diag);
    if (!channels)
        return false;
    if (whole) {
        emit_whole_ports(output, whole);
    } else {
        emit_engine_ports(output, channels);
    }
    emit_port_constants(output, channels, diag);
    emit_wiring(output, channels, diag);
    return diag->errors == errors;
}
