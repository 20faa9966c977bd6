/* VHDL ignores case, allows no underscore at a name's end, and reserves other words than Verilog. */
#ifndef GEN_VHDL_NAMES_H
#define GEN_VHDL_NAMES_H

#include "base/words.h"
#include "gen/rtl/declarations.h"

/* Gives each its `new_name`, which is legal in Verilog too, and none of `taken`. A name that can stay does;
 * any other gets the first free one of NAME_2, NAME_3 and so on. */
void name_for_vhdl(struct arena *arena, struct declarations *all, struct words taken);

#endif
