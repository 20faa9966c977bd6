/* What a subcommand declares, and how it reads its arguments. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

#include "base/words.h"
#include "hgum_wire.h"
#include "idl/schema.h"

enum exit_status {
    EXIT_OK,
    EXIT_BAD_INPUT,
    EXIT_USAGE,
};

/* A table of these ends with a zeroed one. */
struct option_spec {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help, or NULL for a flag; "a|b" allows only those words */
    const char *help;
    char letter;
    bool repeats;
};

#define OPTION_TABLES 9

struct args;

struct context {
    const struct args *args;
    struct arena *arena;
    struct diag *diag;
    const char *program; /* as it was called */
};

struct command {
    const char *name;
    const char *operands; /* "SCHEMA [VALUE]" */
    unsigned min_operands, max_operands;
    const char *summary;
    const char *example; /* one or more lines */
    const struct option_spec *options[OPTION_TABLES];
    enum exit_status (*run)(const struct context *context);
};

/* The command's options in order, with --help last, then NULL. */
const struct option_spec *command_option(const struct command *command, size_t index);

/* NULL if absent. */
const char *args_operand(const struct args *args, unsigned index);
const char *args_text(const struct args *args, const char *option);
bool args_flag(const struct args *args, const char *option);
struct words args_all(const struct args *args, const char *option);

/* The command for a shell, with its first operand and without the `omitted` options, which end with NULL. */
const char *args_shell_line(const struct args *args, const char *program, const char *const *omitted);

/* Any option of the table is a usage error, since it needs what is `missing`. */
void args_refuse(const struct args *args, const struct option_spec *table, const char *missing);

/* False if the value is no such number. An absent option leaves `number` alone. */
bool args_whole_number(const struct args *args, const char *option, uint64_t *number);

/* A value outside min..max is a usage error. */
uint64_t args_number(const struct args *args, const char *option, uint64_t fallback, uint64_t min,
                     uint64_t max);

/* Prints the message and ends the program with EXIT_USAGE. */
_Noreturn void usage_error(const struct args *args, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* --message, and the schema that it and the first operand name. NULL after errors. */
extern const struct option_spec schema_options[];
const struct schema *load_schema(const struct context *context);

/* --wire, and the wire that such an option names. A schema with one wire has no other. */
extern const struct option_spec wire_options[];
hgum_wire chosen_wire(const struct args *args, const char *option, const struct schema *schema,
                      hgum_wire fallback);

/* Operand `index` as a file's path, or NULL for standard input, which no earlier operand may then be. */
const char *input_operand(const struct args *args, unsigned index);

#endif
