#include <inttypes.h>

#include "cli/options/design.h"
#include "idl/json/print.h"

static const struct option_spec options[] = {
    {.name = "json", .help = "print the message's name, size and fingerprint as JSON"},
    {0},
};

static enum exit_status run(const struct context *context)
{
    const struct design *design = load_design(context);
    if (!design || !design_emit(context->arena, output_new(context->arena), design, context->diag))
        return EXIT_BAD_INPUT;

    const struct schema *schema = design->schema;
    const struct layout *message = schema->layout;
    const char *fingerprint = arena_printf(context->arena, "0x%08" PRIx32, schema->fingerprint);
    if (args_flag(context->args, "json")) {
        json_t *facts = allocated(json_pack("{ss sb sI ss}", "message", schema->message_name, "fixed_size",
                                            message->fixed_size, "min_bytes", (json_int_t)message->size,
                                            "fingerprint", fingerprint));
        puts(json_text(context->arena, facts));
        json_decref(facts);
    } else {
        printf("%s: ok: message %s, %s%" PRIu64 " byte%s, fingerprint %s%s\n", schema->path,
               schema->message_name, message->fixed_size ? "" : "at least ", message->size,
               message->size == 1 ? "" : "s", fingerprint,
               schema->base ? arena_printf(context->arena, ", a safe change of %s", schema->base->path) : "");
    }
    return EXIT_OK;
}

const struct command command_check = {
    .name = "check",
    .operands = "[SCHEMA]",
    .max_operands = 1,
    .summary = "report every error in a schema",
    .example = "hgum check order.json",
    .options = {schema_options, token_options, options},
    .run = run,
};
