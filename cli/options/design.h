/* The options that shape the hardware, which several subcommands share. */
#ifndef CLI_OPTIONS_DESIGN_H
#define CLI_OPTIONS_DESIGN_H

#include "cli/command.h"
#include "gen/design.h"

/* --bus-bytes, --token-bytes, --tokens and --tags. */
extern const struct option_spec token_options[];

/* --name, --id-bits, --frame-words, --partial-beats, --padding and --whole. */
extern const struct option_spec engine_options[];

/* --lanes. */
extern const struct option_spec lanes_options[];

/* From whichever of these tables the subcommand has. `name` is NULL unless --name gives it. */
struct design_options read_design_options(const struct context *context);

/* The design for the first operand. NULL after errors. */
const struct design *load_design(const struct context *context);

#endif
