/* Turns the schema's names into identifiers that are legal and distinct. docs/names.md gives the rule. */
#ifndef GEN_TEXT_NAMES_H
#define GEN_TEXT_NAMES_H

#include "idl/arena.h"
#include "idl/diag.h"

enum language {
    LANGUAGE_C, /* and C++, after the system's headers */
    LANGUAGE_VERILOG,
    LANGUAGE_BOTH,
};

/* The identifiers of one name space. */
struct scope;

struct scope *scope_new(struct arena *arena, enum language language, struct diag *diag);

/* The identifier for `wanted`, which is any text: legal, not reserved, and not yet given out in this scope.
 * Earlier claims keep the plainer names. Where no rule gives a sensible name, it reports both places. */
const char *scope_claim(struct scope *scope, const char *wanted, const char *file, const char *place);

/* The prefix of generated files, functions and modules for a schema file, where --name gives none. */
const char *name_from_path(struct arena *arena, const char *path);

/* Why `name` cannot be such a prefix, or NULL. */
const char *name_fault(const char *name);

const char *name_upper(struct arena *arena, const char *name);

#endif
