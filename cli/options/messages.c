#include "cli/options/messages.h"

#include <stdlib.h>
#include <string.h>

#include "idl/json/file.h"
#include "idl/value/json.h"

const struct option_spec capture_options[] = {
    {.name = "hex", .help = "read messages' bytes as hex, one message a line"},
    {.name = "pcap", .help = "read each frame of a pcap or pcapng file as a message"},
    {.name = "udp", .help = "with --pcap: read each UDP payload instead"},
    {0},
};

enum capture_form chosen_form(const struct args *args)
{
    if (args_flag(args, "udp") && !args_flag(args, "pcap"))
        usage_error(args, "--udp needs --pcap");
    if (args_flag(args, "hex") && args_flag(args, "pcap"))
        usage_error(args, "give either --hex or --pcap");
    if (args_flag(args, "pcap"))
        return args_flag(args, "udp") ? CAPTURE_UDP : CAPTURE_PCAP;
    return args_flag(args, "hex") ? CAPTURE_HEX : CAPTURE_RAW;
}

struct collection {
    struct arena *arena;
    struct messages *messages;
};

static void keep(void *state, struct bytes message, const char *name)
{
    const struct collection *c = state;
    struct messages *all = c->messages;

    all->names = arena_grow(c->arena, all->names, all->count, sizeof *all->names);
    all->names[all->count] = arena_printf(c->arena, "%s", name);
    all->items = arena_grow(c->arena, all->items, all->count, sizeof *all->items);
    all->items[all->count++] = (struct bytes){
        memcpy(arena_alloc(c->arena, message.size, 1), message.data, message.size), message.size};
}

static bool takes_array(const struct type *type)
{
    type = type_of_value(type);
    return type->kind == TYPE_OPTIONAL ? takes_array(type->elem)
                                       : type->layout->element != NULL && type->kind != TYPE_STRING;
}

static void encode_values(const struct context *context, const struct schema *schema, hgum_wire wire,
                          const char *path, struct collection *c)
{
    json_t *values = json_file_load_values(path, context->diag);

    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *pair = json_array_get(values, i);
        const json_t *value = json_array_get(pair, 1);
        const size_t line =
            json_array_size(values) == 1 ? 0 : (size_t)json_integer_value(json_array_get(pair, 0));
        struct bytes bytes;

        if (value_encode(schema->layout, value, wire, &bytes, input_name(path), line, context->diag))
            keep(c, bytes, input_name(path));
        else if (json_is_object(json_array_get(value, 0)) && !takes_array(schema->message))
            progress("note: for several messages, put one value a line, with no array around them");
        free(bytes.data);
    }
    json_decref(values);
}

bool load_messages(const struct context *context, const struct schema *schema, hgum_wire wire,
                   enum capture_form form, struct messages *out)
{
    const char *path = input_operand(context->args, 1);
    const unsigned errors = context->diag->errors;
    struct collection collection = {context->arena, out};

    *out = (struct messages){0};
    if (form == CAPTURE_RAW)
        encode_values(context, schema, wire, path, &collection);
    else
        capture_read(&(struct capture){path, form, keep, &collection, context->diag});
    return context->diag->errors == errors;
}
