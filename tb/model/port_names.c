/* Every port's name is a word of the module's header. The other words there, such as `input`, name no signal
 * and do no harm. The pattern "*" will not do: Verilator 5.006 then fails on a genvar or an interface. */
#include "tb/model/port_names.h"

#include <ctype.h>
#include <string.h>

#include "gen/text/verilog_words.h"

/* Verilator respells a second underscore and all punctuation, so a wildcard stands for those. */
static const char *pattern(struct arena *arena, struct word word)
{
    char *text = arena_printf(arena, "%.*s", (int)word.length, word.start);

    for (size_t i = 0; i < word.length; i++)
        if (!isalnum((unsigned char)text[i]) && (text[i] != '_' || (i != 0 && word.start[i - 1] == '_')))
            text[i] = '*';
    return text;
}

/* The first word of the list of ports, which follows any imports and parameters. */
static struct word find_ports(struct word word)
{
    while (word.length != 0 && !word_is(word, "("))
        word = word_is(word, "#") ? skip_brackets(next_word(word)) : next_word(word);
    return next_word(word);
}

bool module_has_port(const char *source, const char *module, const char *port)
{
    struct word word = find_ports(find_module(source, module));

    while (word.length != 0 && !word_is(word, ")") && !word_is(word, port))
        word = skip_brackets(word);
    return word_is(word, port);
}

/* Such as `name [2][3],` */
static bool is_matrix(struct word word)
{
    unsigned dimensions = 0;

    for (word = next_word(word); word_is(word, "["); word = skip_brackets(word))
        dimensions++;
    return dimensions > 1 && (word_is(word, ",") || word_is(word, ")"));
}

void emit_port_names(struct arena *arena, struct output *output, const char *source, const char *top)
{
    struct writer *config = output_file(output, "ports.vlt");
    struct writer *matrices = output_file(output, "matrix_inputs.h");
    bool is_output = false;

    line(config, "`verilator_config");
    line(matrices, "// Inputs that the VPI of Verilator 5.006 does not show.");
    for (struct word word = find_ports(find_module(source, top)); word.length != 0 && !word_is(word, ")");
         word = skip_brackets(word)) {
        /* Logic that reads a writable signal runs at every evaluation, so outputs are left read-only. */
        is_output =
            word_is(word, "output") || (is_output && !word_is(word, "input") && !word_is(word, "inout"));
        if (word_is_name(word))
            line(config, "public_flat_%s -module \"%s\" -var \"%s\"", is_output ? "rd" : "rw", top,
                 pattern(arena, word));
        if (word_is_name(word) && !is_output && is_matrix(word))
            line(matrices, "std::memset(&top.%.*s, 0, sizeof top.%.*s);", (int)word.length, word.start,
                 (int)word.length, word.start);
    }
}
