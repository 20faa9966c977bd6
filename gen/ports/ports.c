#include "gen/ports/ports.h"

#include "gen/ports/emitters.h"

bool emit_typed_ports(struct arena *arena, struct output *output, const struct design *design,
                      struct diag *diag)
{
    if (design->options.tokens.field_tokens)
        return true;

    const unsigned errors = diag->errors;
    const struct channels *channels = channels_build(arena, design, diag);
    if (!channels)
        return false;
    emit_receiver(output, channels);
    emit_sender(output, channels);
    emit_port_constants(output, channels, diag);
    return diag->errors == errors;
}
