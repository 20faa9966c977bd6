/* Reads the declarations back from Verilog that hgum has just generated, one a line. So VHDL and the wiring
 * have each port and constant that Verilog has, whatever emitted it. */
#ifndef GEN_RTL_DECLARATIONS_H
#define GEN_RTL_DECLARATIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "gen/text/output.h"

enum declaration_kind {
    DECLARES_PARAMETER,
    DECLARES_INPUT,
    DECLARES_OUTPUT,
    DECLARES_CONSTANT,
};

struct declaration {
    enum declaration_kind kind;
    const char *name;
    const char *new_name; /* for the caller to give */
    const char *lead;     /* of a port: the comments and blank lines above it */
    const char *remark;   /* of a port: any comment after it, with the spaces before that */
    uint64_t bits;        /* 0 without a range: a port of one bit, or an integer */
    bool is_signed;
    uint64_t value; /* in two's complement */
};

struct declarations {
    struct declaration *items;
    size_t count;
};

/* The text of one of the output's files. Empty if there is none of that name. */
const char *generated_text(struct output *output, const char *file);

/* The parameters and ports of the first module. */
struct declarations module_declarations(struct arena *arena, const char *verilog);

/* Adds each localparam that is a plain number, with `prefix` before its name. */
void add_constants(struct arena *arena, struct declarations *all, const char *verilog, const char *prefix);

#endif
