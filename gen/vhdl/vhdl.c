#include "gen/vhdl/vhdl.h"

#include <inttypes.h>
#include <string.h>

#include "base/files.h"
#include "gen/rtl/verilog.h"
#include "gen/text/names.h"
#include "gen/vhdl/names.h"

struct emitter {
    struct arena *arena;
    struct output *output;
    const char *name;
    struct writer *package, *wrappers;
};

bool is_vhdl(const char *path)
{
    return has_extension(path, ".vhd") || has_extension(path, ".vhdl");
}

static const char *prefixed(const struct emitter *e, const char *ending)
{
    return arena_printf(e->arena, "%s_%s", e->name, ending);
}

static const char *vhdl_type(struct arena *arena, const struct declaration *d)
{
    if (d->bits == 0)
        return d->kind == DECLARES_INPUT || d->kind == DECLARES_OUTPUT ? "std_logic" : "natural";
    return arena_printf(arena, "%s(%" PRIu64 " downto 0)", d->is_signed ? "signed" : "std_logic_vector",
                        d->bits - 1);
}

/* Only VHDL-2008 can write a vector of any width in decimal. */
static const char *vhdl_value(struct arena *arena, const struct declaration *d)
{
    char *digits = arena_alloc(arena, d->bits + 1, 1);

    if (d->bits == 0)
        return arena_printf(arena, "%" PRIu64, d->value);
    for (uint64_t i = 0; i < d->bits; i++)
        digits[d->bits - 1 - i] = i < 64 && (d->value >> i & 1) != 0 ? '1' : '0';
    return arena_printf(arena, "\"%s\"", digits);
}

static void emit_constants(const struct emitter *e, unsigned bus_bytes)
{
    struct declarations all = {0};

    add_constants(e->arena, &all, generated_text(e->output, prefixed(e, "ports.vh")), "");
    add_constants(e->arena, &all, generated_text(e->output, prefixed(e, "tokens.vh")), "");
    add_constants(e->arena, &all, generated_text(e->output, "hgum_pkg.sv"),
                  name_upper(e->arena, prefixed(e, "hgum_")));
    name_for_vhdl(e->arena, &all, (struct words){0});
    line(e->package, "constant %s : integer := %u;", name_upper(e->arena, prefixed(e, "bus_bytes")),
         bus_bytes);
    for (const struct declaration *d = all.items; d < all.items + all.count; d++)
        line(e->package, "constant %s : %s := %s;", d->new_name, vhdl_type(e->arena, d),
             vhdl_value(e->arena, d));
}

/* The parameters come first, and every module has one. */
static bool ends_parameters(struct declarations all, size_t i)
{
    return all.items[i].kind == DECLARES_PARAMETER && all.items[i + 1].kind != DECLARES_PARAMETER;
}

static bool ends_list(struct declarations all, size_t i)
{
    return i + 1 == all.count || ends_parameters(all, i);
}

static void emit_component(const struct emitter *e, const char *component, struct declarations all)
{
    struct writer *w = e->package;

    blank(w);
    line(w, "component %s is", component);
    line(w, "  generic (");
    for (size_t i = 0; i < all.count; i++) {
        const struct declaration *d = &all.items[i];
        const char *type = vhdl_type(e->arena, d);
        const char *end = ends_list(all, i) ? ");" : ";";

        if (d->kind == DECLARES_PARAMETER)
            line(w, "    %s : %s := %s%s", d->new_name, type, vhdl_value(e->arena, d), end);
        else
            line(w, "    %s : %s %s%s%s", d->new_name, d->kind == DECLARES_INPUT ? "in" : "out", type, end,
                 d->new_name != d->name ? arena_printf(e->arena, "  -- the port %s", d->name) : "");
        if (ends_parameters(all, i))
            line(w, "  port (");
    }
    line(w, "end component;");
}

static void emit_wrapper(const struct emitter *e, const char *component, const char *module,
                         struct declarations all)
{
    struct writer *w = e->wrappers;

    blank(w);
    line(w, "module %s #(", component);
    for (size_t i = 0; i < all.count; i++) {
        const struct declaration *d = &all.items[i];
        const char *end = ends_list(all, i) ? "" : ",";

        if (d->kind == DECLARES_PARAMETER)
            line(w, "    parameter %s = %" PRIu64 "%s", d->new_name, d->value, end);
        else
            line(w, "    %s wire %s%s%s", d->kind == DECLARES_INPUT ? "input " : "output",
                 d->bits != 0 ? arena_printf(e->arena, "[%" PRIu64 ":0] ", d->bits - 1) : "", d->new_name,
                 end);
        if (ends_parameters(all, i))
            line(w, ") (");
    }
    line(w, ");");
    line(w, "  %s #(", module);
    for (size_t i = 0; i < all.count; i++) {
        line(w, "      .%s(%s)%s", all.items[i].name, all.items[i].new_name, ends_list(all, i) ? "" : ",");
        if (ends_parameters(all, i))
            line(w, "  ) " VHDL_INSTANCE " (");
    }
    line(w, "  );");
    line(w, "endmodule");
}

static const char *component_of(const struct emitter *e, const char *role)
{
    return name_part(e->arena, prefixed(e, arena_printf(e->arena, "vhdl_%s", role)));
}

/* With their names in VHDL. There are none if the design has no such module. */
static struct declarations declarations_of(const struct emitter *e, const char *role)
{
    const char *file = arena_printf(e->arena, "%s.v", prefixed(e, role));
    struct declarations all = module_declarations(e->arena, generated_text(e->output, file));
    struct words taken = {0};

    words_add(e->arena, &taken, VHDL_INSTANCE, component_of(e, role), NULL);
    name_for_vhdl(e->arena, &all, taken);
    return all;
}

const char *vhdl_sender_port(struct arena *arena, struct output *output, const struct design *design,
                             const char *port)
{
    const struct declarations all =
        declarations_of(&(struct emitter){arena, output, .name = design->options.name}, "sender");

    for (size_t i = 0; i < all.count; i++)
        if (strcmp(all.items[i].name, port) == 0)
            return all.items[i].new_name;
    return port;
}

static void emit_module(const struct emitter *e, const char *role)
{
    const struct declarations all = declarations_of(e, role);

    if (all.count == 0)
        return;
    emit_component(e, component_of(e, role), all);
    emit_wrapper(e, component_of(e, role), prefixed(e, role), all);
}

void emit_vhdl(struct arena *arena, struct output *output, const struct design *design)
{
    static const char *const roles[] = {"receiver", "sender", "des", "ser"};
    struct emitter e = {arena, output, design->options.name, NULL, NULL};

    e.package = output_file(output, prefixed(&e, "pkg.vhd"));
    line(e.package, "-- Constants, and a component for each module of %s.", prefixed(&e, "vhdl.v"));
    line(e.package, "-- Generated by hgum. Do not edit.");
    line(e.package, "library ieee;");
    line(e.package, "use ieee.std_logic_1164.all;");
    line(e.package, "use ieee.numeric_std.all;");
    blank(e.package);
    line(e.package, "package %s is", name_part(arena, prefixed(&e, "pkg")));
    indent(e.package);
    emit_constants(&e, design->options.bus_bytes);

    e.wrappers =
        verilog_begin(arena, output, design, "vhdl", "The modules again, with ports that VHDL can name.");
    line(e.wrappers, "/* verilator lint_off DECLFILENAME */");
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        emit_module(&e, roles[i]);
    blank(e.wrappers);
    line(e.wrappers, "`default_nettype wire");
    outdent(e.package);
    line(e.package, "end package;");
}
