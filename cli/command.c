#include "cli/command.h"

#include <string.h>

#include "base/input.h"

const struct option_spec schema_options[] = {
    {.name = "message", .value = "NAME", .help = "the message's type (default: $message, else the first)"},
    {0},
};

const struct schema *load_schema(const struct context *context)
{
    return schema_load(context->arena, args_operand(context->args, 0), args_text(context->args, "message"),
                       context->diag);
}

const struct option_spec wire_options[] = {
    {.name = "wire", .value = "prefix|suffix|framed", .help = "the wire (default: prefix)"},
    {0},
};

hgum_wire chosen_wire(const struct args *args, const char *option, const struct schema *schema,
                      hgum_wire fallback)
{
    const char *name = args_text(args, option);
    if (!name)
        return schema->one_wire ? HGUM_PREFIX : fallback;
    if (strcmp(name, "prefix") == 0)
        return HGUM_PREFIX;
    if (schema->one_wire)
        usage_error(args, "%s has \"$wire\": \"prefix\", so it has no bytes on %s; leave out --%s",
                    schema->path, name, option);
    return strcmp(name, "suffix") == 0 ? HGUM_SUFFIX : HGUM_FRAMED;
}

const char *input_operand(const struct args *args, unsigned index)
{
    const char *path = args_operand(args, index);
    if (!input_is_stdin(path))
        return path;
    while (index-- > 0)
        if (input_is_stdin(args_operand(args, index)))
            usage_error(args, "only one of the files can be standard input");
    return NULL;
}
