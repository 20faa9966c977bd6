#include "gen/design.h"

#include "gen/c/codec.h"
#include "gen/lanes/lanes.h"
#include "gen/link/link.h"
#include "gen/ports/ports.h"
#include "gen/rom/shortcuts.h"
#include "gen/rtl/rtl.h"
#include "gen/rtl/tokens.h"
#include "gen/whole/whole.h"

/* A frame's three quarters of the buffer must leave room for its header and the buffer's slack. */
#define MIN_BUFFER_DEPTH 32U

const struct design *design_build(struct arena *arena, const struct schema *schema,
                                  const struct design_options *options, struct diag *diag)
{
    const unsigned token_bytes = tree_token_bytes(schema, &options->tokens);
    const unsigned depth = options->frame_words * options->bus_bytes / token_bytes;
    struct design *design = arena_alloc(arena, 1, sizeof *design);

    design->options = *options;
    design->options.tokens.token_bytes = token_bytes;
    design->schema = schema;
    design->tuser_bits = HGUM_TUSER_COUNT + bits_for(token_bytes);
    design->buffer_depth = depth > MIN_BUFFER_DEPTH ? depth : MIN_BUFFER_DEPTH;
    design->tree = tree_build(arena, schema, options->name, &design->options.tokens, diag);
    design->des = design->tree != NULL ? rom_build(arena, schema, design->tree, ENGINE_DES, diag) : NULL;
    design->ser = design->des != NULL ? rom_build(arena, schema, design->tree, ENGINE_SER, diag) : NULL;
    if (design->ser == NULL)
        return NULL;
    add_shortcuts(design->des, design_c_rom(design).most_count);
    return design;
}

/* Only some options and schemas give these. One left by an earlier run would not match the new engines. */
static void retire_optional_files(struct arena *arena, struct output *output, const char *name)
{
    static const char *const endings[] = {"ports.vh",
                                          "receiver.v",
                                          "sender.v",
                                          "link.h",
                                          "link_rx.v",
                                          "link_tx.v",
                                          "pkg.vhd",
                                          "vhdl.v",
                                          "lanes.v",
                                          "bus.vh",
                                          "receiver.vh",
                                          "sender.vh",
                                          "receiver_engine.v",
                                          "sender_engine.v",
                                          "receiver_pipeline.v",
                                          "sender_pipeline.v"};

    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        output_retire(output, arena_printf(arena, "%s_%s", name, endings[i]));
}

bool design_emit(struct arena *arena, struct output *output, const struct design *design, struct diag *diag)
{
    const char *name = design->options.name;
    const unsigned errors = diag->errors;
    struct design outer = *design; /* for what stands before and after any lanes */

    outer.options.bus_bytes = outer_bus_bytes(&design->options);
    emit_c_codec(arena, output, design->schema, name, diag);
    emit_tokens(arena, output, design);
    emit_package(output);
    emit_engines(arena, output, design);
    if (design->options.link)
        emit_link(arena, output, &outer, diag);
    if (design->options.lanes != 0)
        emit_lanes(arena, output, &outer);
    emit_typed_ports(arena, output, design, diag);
    emit_file_lists(arena, output, name);
    emit_types_package(arena, output, design, diag);
    retire_optional_files(arena, output, name);
    return diag->errors == errors;
}
