#include "cli/options/design.h"

#include <string.h>

#include "gen/text/names.h"

#define DEFAULT_BUS_BYTES 16
#define MAX_BUS_BYTES 128
#define MIN_TOKEN_BYTES 4
#define MAX_ID_BITS 256
#define DEFAULT_FRAME_WORDS 256
#define MIN_FRAME_WORDS 16
#define MAX_FRAME_WORDS 65536

const struct option_spec token_options[] = {
    {.name = "bus-bytes", .value = "N", .help = "the bus width, a power of two from 1 to 128 (16)"},
    {.name = "token-bytes",
     .value = "N",
     .help = "the token width, a power of two from 4 to 256 (the bus's)"},
    {.name = "tokens", .value = "wide|field", .help = "many fields or elements in a token, or one (wide)"},
    {.name = "tags", .value = "FILE", .help = "the tags of field tokens, by path"},
    {0},
};

const struct option_spec engine_options[] = {
    {.name = "name",
     .value = "NAME",
     .help = "starts generated files, functions and modules (the schema file's)"},
    {.name = "id-bits", .value = "N", .help = "add a tid of N bits, passed through with its message"},
    {.name = "frame-words", .value = "N", .help = "the frame buffer, in bus words (256)"},
    {.name = "partial-beats", .help = "let the deserializer take partial beats inside a packet"},
    {.name = "padding", .help = "let it take bytes after a message; only for whole messages from a host"},
    {.name = "whole", .help = "let the typed ports give and take a small value in one beat"},
    {0},
};

const struct option_spec lanes_options[] = {
    {.name = "lanes", .value = "N", .help = "spread the bus's packets over N lanes with 16-byte engines"},
    {0},
};

static unsigned power_of_two(const struct args *args, const char *option, unsigned fallback, unsigned min,
                             unsigned max)
{
    uint64_t number = fallback;

    if (!args_whole_number(args, option, &number) || number < min || number > max ||
        (number & (number - 1)) != 0)
        usage_error(args, "--%s takes a power of two from %u to %u, not \"%s\"", option, min, max,
                    args_text(args, option));
    return (unsigned)number;
}

struct design_options read_design_options(const struct context *context)
{
    const struct args *args = context->args;
    const char *style = args_text(args, "tokens");
    const unsigned lanes = (unsigned)args_number(args, "lanes", 0, 1, MOST_LANES);
    const unsigned outer_bytes = power_of_two(args, "bus-bytes", DEFAULT_BUS_BYTES, 1, MAX_BUS_BYTES);
    const unsigned bus_bytes = lanes != 0 ? lane_bytes(outer_bytes) : outer_bytes;
    const unsigned usual = bus_bytes > MIN_TOKEN_BYTES ? bus_bytes : MIN_TOKEN_BYTES;
    const struct design_options options = {
        .name = args_text(args, "name"),
        .bus_bytes = bus_bytes,
        .tokens.token_bytes = power_of_two(args, "token-bytes", usual, MIN_TOKEN_BYTES, HGUM_MAX_TOKEN_BYTES),
        .tokens.may_widen = args_text(args, "token-bytes") == NULL,
        .tokens.field_tokens = style != NULL ? strcmp(style, "field") == 0 : args_text(args, "tags") != NULL,
        .tokens.tags_path = args_text(args, "tags"),
        .id_bits = (unsigned)args_number(args, "id-bits", 0, 0, MAX_ID_BITS),
        .frame_words =
            power_of_two(args, "frame-words", DEFAULT_FRAME_WORDS, MIN_FRAME_WORDS, MAX_FRAME_WORDS),
        .partial_beats = args_flag(args, "partial-beats"),
        .padding = args_flag(args, "padding"),
        .whole = args_flag(args, "whole"),
        .link = args_flag(args, "link"),
        .lanes = lanes,
        .outer_bytes = outer_bytes,
    };

    if (options.tokens.tags_path != NULL && !options.tokens.field_tokens)
        usage_error(args, "--tags numbers field tokens, so it cannot go with --tokens wide");
    if (options.whole && options.tokens.field_tokens)
        usage_error(args, "--whole shapes the typed ports, which field tokens do not have");
    if (options.name != NULL && name_fault(options.name) != NULL)
        usage_error(args, "--name \"%s\": %s", options.name, name_fault(options.name));
    return options;
}

const struct design *load_design(const struct context *context)
{
    struct design_options options = read_design_options(context);
    const struct schema *schema = load_schema(context);
    const char *path = args_operand(context->args, 0);

    if (schema == NULL)
        return NULL;
    if (options.name == NULL)
        options.name = name_from_path(context->arena, path != NULL ? path : "-");
    return design_build(context->arena, schema, &options, context->diag);
}
