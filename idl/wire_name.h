/* What users call each wire. */
#ifndef IDL_WIRE_NAME_H
#define IDL_WIRE_NAME_H

#include "hgum_wire.h"

static inline const char *wire_name(hgum_wire wire)
{
    return wire == HGUM_PREFIX ? "prefix" : wire == HGUM_SUFFIX ? "suffix" : "framed";
}

#endif
