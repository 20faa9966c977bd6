/* Which wires the message has code for, and how a call picks one. */
#include "gen/c/code.h"

const char *is_wrong_wire(struct codec *c)
{
    return c->schema->one_wire ? "wire != HGUM_PREFIX" : "!HGUM_IS_WIRE(wire)";
}

/* A fixed-size message is the same on every wire, and is read forwards. */
static bool reads_backwards(struct codec *c)
{
    return !c->schema->one_wire && !c->schema->layout->fixed_size;
}

const char *open_cursor(struct codec *c)
{
    return text(c, "hgum_in in = hgum_in_open(%s, bytes, size);",
                reads_backwards(c) ? "wire" : "HGUM_PREFIX");
}

const char *either_way(struct codec *c, enum function forwards, enum function backwards,
                       const char *arguments)
{
    const char *const *fn = c->shapes.message->fn;
    const char *call = text(c, "%s(%s)", fn[forwards], arguments);
    return !reads_backwards(c) ? call
                               : text(c, "wire == HGUM_SUFFIX ? %s(%s) : %s", fn[backwards], arguments, call);
}

bool has_own_code(struct codec *c, hgum_wire wire)
{
    return wire == HGUM_PREFIX || (wire == HGUM_SUFFIX ? reads_backwards(c) : c->schema->layout->has_frames);
}

const char *wire_constant(struct codec *c, hgum_wire wire)
{
    return text(c, "HGUM_%s", name_upper(c->arena, wire_name(wire)));
}

void declare_by_wire(struct codec *c, wire_phrase *signature)
{
    for (hgum_wire wire = HGUM_PREFIX; wire <= HGUM_FRAMED; wire++)
        if (has_own_code(c, wire))
            code(c, "%s;", signature(c, wire));
}

const char *call_by_wire(struct codec *c, wire_phrase *call)
{
    const char *choice = call(c, HGUM_PREFIX);
    for (hgum_wire wire = HGUM_FRAMED; wire != HGUM_PREFIX; wire--)
        if (has_own_code(c, wire))
            choice = text(c, "wire == %s ? %s\n    : %s", wire_constant(c, wire), call(c, wire), choice);
    return choice;
}
