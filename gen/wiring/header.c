#include "gen/wiring/header.h"

#include <string.h>

#include "base/files.h"
#include "gen/text/verilog_words.h"
#include "gen/vhdl/vhdl.h"
#include "gen/wiring/wiring.h"

struct reader {
    struct arena *arena;
    struct header *header;
    struct word word;
    const char *fault; /* the first, or NULL */
};

/* From one word up to another, less any comment between the two last. */
static const char *text_between(const struct reader *r, struct word first, struct word end)
{
    const char *stop = first.start;

    for (struct word word = first; word.start < end.start; word = next_word(word))
        stop = word.start + word.length;
    return arena_printf(r->arena, "%.*s", (int)(stop - first.start), first.start);
}

static bool ends_item(struct word word)
{
    return word.length == 0 || word_is(word, ",") || word_is(word, ")");
}

/* No preprocessor runs here, so only the one include whose text is known can be followed. */
static bool takes_directive(struct reader *r)
{
    static const char ending[] = BUS_INCLUDE_ENDING "\"";
    const struct word name = next_word(r->word);
    const struct word file = next_word(name);

    if (!word_is(r->word, "`"))
        return false;
    if (word_is(name, "include") && file.length > strlen(ending) &&
        strncmp(file.start + file.length - strlen(ending), ending, strlen(ending)) == 0)
        r->header->has_whole_bus = true;
    else
        r->fault = arena_printf(r->arena, "hgum cannot see through the `%.*s in its header", (int)name.length,
                                name.start);
    r->word = next_word(file);
    return true;
}

/* Unlike a macro in a value, it may change which items the list has. */
static bool is_conditional(struct word word)
{
    return word_is(word, "`") && (word_is(next_word(word), "ifdef") || word_is(next_word(word), "ifndef"));
}

/* `kind` is all before the name, which an item that is a bare name takes from the one before it. */
static struct header_item read_item(struct reader *r, const char **kind)
{
    const struct word first = r->word;
    struct word name = first;

    while (!ends_item(r->word) && !word_is(r->word, "=") && !takes_directive(r)) {
        name = word_is_name(r->word) ? r->word : name;
        r->word = skip_brackets(r->word);
    }

    const struct word value = r->word;
    while (!ends_item(r->word) && !(is_conditional(r->word) && takes_directive(r)))
        r->word = skip_brackets(r->word);
    if (name.start != first.start)
        *kind = text_between(r, first, name);
    return (struct header_item){
        .name = arena_printf(r->arena, "%.*s", (int)name.length, name.start),
        .declaration = *kind ? arena_printf(r->arena, "%s %s", *kind, text_between(r, name, value)) : NULL,
        .value = ends_item(value) ? "" : arena_printf(r->arena, " %s", text_between(r, value, r->word)),
    };
}

/* From its opening bracket to the word after its closing one. */
static void read_list(struct reader *r, struct header_list *list, const char *kind)
{
    r->word = next_word(r->word);
    while (r->word.length != 0 && !word_is(r->word, ")") && !r->fault) {
        if (word_is(r->word, ",")) {
            r->word = next_word(r->word);
        } else if (!takes_directive(r)) {
            list->items = arena_grow(r->arena, list->items, list->count, sizeof *list->items);
            list->items[list->count] = read_item(r, &kind);
            if (!list->items[list->count++].declaration)
                r->fault = "its header names its ports without declaring them";
        }
    }
    if (r->word.length == 0)
        r->fault = "its header does not end";
    r->word = next_word(r->word);
}

static void read_module(struct reader *r)
{
    const struct word first = next_word(r->word);

    r->word = first;
    while (word_is(r->word, "import")) {
        while (r->word.length != 0 && !word_is(r->word, ";"))
            r->word = next_word(r->word);
        r->word = next_word(r->word);
    }
    r->header->imports = text_between(r, first, r->word);
    if (word_is(r->word, "#")) {
        r->word = next_word(r->word);
        read_list(r, &r->header->parameters, "parameter");
    }
    if (word_is(r->word, "(") && !r->fault)
        read_list(r, &r->header->ports, NULL);
}

bool header_read(struct arena *arena, struct words files, const char *top, struct header *header,
                 struct diag *diag)
{
    bool has_vhdl = false;

    *header = (struct header){.imports = ""};
    for (size_t i = 0; i < files.count; i++) {
        const char *source = file_read(arena, files.items[i], NULL, diag);
        if (!source)
            return false;

        struct reader r = {.arena = arena, .header = header, .word = find_module(source, top)};
        has_vhdl |= is_vhdl(files.items[i]);
        if (is_vhdl(files.items[i]) || r.word.length == 0)
            continue;
        read_module(&r);
        if (r.fault)
            diag_error(diag, files.items[i], top, "%s; declare each port and parameter there in full",
                       r.fault);
        return !r.fault;
    }
    if (!has_vhdl)
        diag_error(diag, "--top", NULL, "no file of --kernel has a module %s", top);
    header->has_whole_bus = true;
    return has_vhdl;
}
