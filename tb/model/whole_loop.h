/* A top module that passes each packet through a design's whole ports twice: from prefix to framed, and from
 * there to suffix. A bad verdict becomes an abort. */
#ifndef TB_MODEL_WHOLE_LOOP_H
#define TB_MODEL_WHOLE_LOOP_H

#include "gen/whole/whole.h"

#define WHOLE_LOOP_TOP "hgum_whole_loop"

void emit_whole_loop(struct writer *w, const struct channels *all);

#endif
