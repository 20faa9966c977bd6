#include <stdlib.h>

#include "cli/command.h"
#include "cli/explain.h"
#include "idl/json_print.h"

static const struct option_spec options[] = {
    {.name = "explain", .help = "print a hex dump with each byte range's field, as far as it decodes"},
    {0},
};

static enum exit_status run(const struct context *context)
{
    const char *path = input_operand(context->args, 1);
    const struct schema *schema = load_schema(context);
    struct bytes bytes;
    if (!schema || !input_read(path, INPUT_MAX_MIB, &bytes, context->diag))
        return EXIT_BAD_INPUT;

    bool explain = args_flag(context->args, "explain");
    struct spans spans = {.arena = context->arena};
    json_t *value = value_decode_spans(schema->message, bytes.data, bytes.size, chosen_wire(context->args),
                                       input_name(path), context->diag, explain ? &spans : NULL);
    if (explain) {
        print_explanation(&bytes, &spans);
    } else if (value) {
        json_print(stdout, value);
        putchar('\n');
    }
    enum exit_status status = value ? EXIT_OK : EXIT_BAD_INPUT;
    json_decref(value);
    free(bytes.data);
    return status;
}

const struct command command_decode = {
    .name = "decode",
    .operands = "SCHEMA [FILE]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "turn a message's bytes into JSON",
    .example = "hgum decode order.json capture.bin --wire suffix --explain",
    .options = {schema_options, wire_options, options},
    .run = run,
};
