#include "gen/rtl/declarations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Moves past the word, and the spaces after it, if it is next. */
static bool takes(const char **at, const char *word)
{
    const size_t length = strlen(word);

    if (strncmp(*at, word, length) != 0)
        return false;
    *at += length + strspn(*at + length, " ");
    return true;
}

static uint64_t take_number(const char **at)
{
    char *end;
    const uint64_t number = strtoull(*at, &end, 10);

    *at = end;
    return number;
}

/* 12, 4'd12 or -8'sd12, and nothing more. */
static bool take_value(const char **at, uint64_t *value)
{
    const bool is_negative = takes(at, "-");
    const bool has_digit = isdigit((unsigned char)**at);

    *value = take_number(at);
    if (takes(at, "'d") || takes(at, "'sd"))
        *value = take_number(at);
    *value = is_negative ? 0 - *value : *value;
    return has_digit && strchr(";,/\n", (*at)[strspn(*at, " ")]) != NULL;
}

/* From after its first word. False for a range or a value that is an expression. */
static bool read_declaration(struct arena *arena, const char *at, const char *prefix, struct declaration *d)
{
    at += strspn(at, " ");
    (void)(takes(&at, "wire ") || takes(&at, "reg ") || takes(&at, "integer ") || takes(&at, "int "));
    d->is_signed = takes(&at, "signed ");
    if (takes(&at, "[")) {
        d->bits = take_number(&at) + 1;
        if (!takes(&at, ":0]"))
            return false;
    }
    const size_t length = strcspn(at, " ,;\n");
    d->name = arena_printf(arena, "%s%.*s", prefix, (int)length, at);
    at += length;
    const char *remark = at + (*at == ',');
    d->remark = arena_printf(arena, "%.*s", (int)strcspn(remark, "\n"), remark);
    return !takes(&at, " =") || take_value(&at, &d->value);
}

static void add(struct arena *arena, struct declarations *all, struct declaration declaration, const char *at,
                const char *prefix)
{
    if (!read_declaration(arena, at, prefix, &declaration))
        return;
    all->items = arena_grow(arena, all->items, all->count, sizeof declaration);
    all->items[all->count++] = declaration;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    at += *at == '\n';
    return at + strspn(at, " ");
}

const char *generated_text(struct output *output, const char *file)
{
    size_t size;

    for (size_t i = 0; i < output_count(output); i++)
        if (strcmp(output_name(output, i), file) == 0)
            return output_text(output, i, &size);
    return "";
}

struct declarations module_declarations(struct arena *arena, const char *verilog)
{
    static const char *const words[] = {
        [DECLARES_PARAMETER] = "parameter ", [DECLARES_INPUT] = "input ", [DECLARES_OUTPUT] = "output "};
    struct declarations all = {0};
    const char *lead = verilog;

    for (const char *at = verilog; *at != '\0' && !takes(&at, ");"); at = next_line(at)) {
        if (*at == '\n' || *at == '/')
            continue;
        const char *text = arena_printf(arena, "%.*s", (int)(at - lead), lead);
        for (enum declaration_kind kind = DECLARES_PARAMETER; kind <= DECLARES_OUTPUT; kind++)
            if (strncmp(at, words[kind], strlen(words[kind])) == 0)
                add(arena, &all, (struct declaration){.kind = kind, .lead = text}, at + strlen(words[kind]),
                    "");
        lead = next_line(at);
    }
    return all;
}

void add_constants(struct arena *arena, struct declarations *all, const char *verilog, const char *prefix)
{
    for (const char *at = verilog; *at != '\0'; at = next_line(at))
        if (takes(&at, "localparam "))
            add(arena, all, (struct declaration){.kind = DECLARES_CONSTANT}, at, prefix);
}
