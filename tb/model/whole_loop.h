/* A top module that passes each packet through a design's receiver and sender. A bad verdict becomes an
 * abort.
 */
#ifndef TB_MODEL_WHOLE_LOOP_H
#define TB_MODEL_WHOLE_LOOP_H

#include "gen/whole/whole.h"

#define WHOLE_LOOP_TOP "hgum_whole_loop"
#define WHOLE_LOOP_TAPE WHOLE_LOOP_TOP ".echo.tape"

enum loop_form {
    LOOP_TWICE, /* from prefix to framed, and from there to suffix */
    LOOP_ONCE,  /* from prefix to suffix */
    LOOP_TAPED, /* the same through hgum_tape.sv, whose three controls are inputs of the top module */
};

void emit_whole_loop(struct writer *w, const struct channels *all, enum loop_form form);

#endif
