#include <stdlib.h>

#include "cli/command.h"
#include "idl/value/difference.h"
#include "idl/value/json.h"

/* NULL after an error. */
static json_t *load(const struct context *context, const struct schema *schema, const char *path)
{
    struct reading reading = {.arena = context->arena,
                              .wire = chosen_wire(context->args, "wire", schema, HGUM_PREFIX)};
    json_t *value = NULL;

    if (!input_read(path, INPUT_MAX_MIB, &reading.in, context->diag))
        return NULL;
    if (value_check(&reading, schema->layout))
        value = value_load(schema->layout, reading.in, reading.wire);
    else
        value_report(&reading.fault, input_name(path), context->diag);
    free(reading.in.data);
    return value;
}

static enum exit_status run(const struct context *context)
{
    const char *expected_path = input_operand(context->args, 1);
    const char *actual_path = input_operand(context->args, 2);
    const struct schema *schema = load_schema(context);
    json_t *expected = schema ? load(context, schema, expected_path) : NULL;
    json_t *actual = expected ? load(context, schema, actual_path) : NULL;
    const char *difference =
        actual ? value_difference(context->arena, expected, actual, (struct words){0}) : NULL;

    if (difference)
        puts(difference);
    json_decref(expected);
    json_decref(actual);
    return difference || context->diag->errors ? EXIT_BAD_INPUT : EXIT_OK;
}

const struct command command_diff = {
    .name = "diff",
    .operands = "SCHEMA EXPECTED ACTUAL",
    .min_operands = 3,
    .max_operands = 3,
    .summary = "name the first field in which two messages differ",
    .example = "hgum diff reply.json model.bin kernel.bin",
    .options = {schema_options, wire_options},
    .run = run,
};
