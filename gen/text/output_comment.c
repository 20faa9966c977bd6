/* Users' text in comments. Nothing in it may end the comment, or speak to a tool from inside it. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "gen/text/output_files.h"

#define LINE_COLUMNS 100
#define LEAST_COLUMNS 40

/* Verilog tools obey a comment that starts with one of these. */
static bool starts_as_directive(const char *text)
{
    static const char *const words[] = {"altera", "ambit",    "cadence",   "exemplar",  "pragma",
                                        "slang",  "synopsys", "synthesis", "verilator", "xilinx"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strncasecmp(text, words[i], strlen(words[i])) == 0)
            return true;
    }
    return false;
}

/* U+202A to U+202E and U+2066 to U+2069 reorder the text around them, and compilers warn of them. */
static bool is_bidi_control(const unsigned char *c)
{
    return c[0] == 0xE2 &&
           ((c[1] == 0x80 && c[2] >= 0xAA && c[2] <= 0xAE) || (c[1] == 0x81 && c[2] >= 0xA6 && c[2] <= 0xA9));
}

/* The two ends of a block comment, and the start of a trigraph that would join lines. */
static bool must_be_parted(const unsigned char *c)
{
    return (c[0] == '*' && c[1] == '/') || (c[0] == '/' && c[1] == '*') ||
           (c[0] == '?' && c[1] == '?' && c[2] == '/');
}

const char *comment_text(struct arena *arena, const char *text)
{
    char *safe = arena_alloc(arena, 2, strlen(text) + 1);
    size_t size = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool is_bidi = is_bidi_control(c);
        if (is_bidi || iscntrl(*c) || *c == ' ') {
            c += is_bidi ? 2 : 0;
            if (size > 0 && safe[size - 1] != ' ')
                safe[size++] = ' ';
            continue;
        }
        safe[size++] = (char)(*c == '`' ? '\'' : *c);
        if (must_be_parted(c))
            safe[size++] = ' ';
    }
    if (size > 0 && safe[size - 1] == ' ')
        safe[--size] = '\0';
    if (size > 0 && safe[size - 1] == '\\')
        safe[size] = '.';
    return starts_as_directive(safe) ? arena_printf(arena, "- %s", safe) : safe;
}

struct comment_style {
    const char *first, *rest, *end;
};

static struct comment_style style_of(const char *name)
{
    if (has_extension(name, ".c") || has_extension(name, ".h") || has_extension(name, ".cpp"))
        return (struct comment_style){"/*", " *", " */"};
    if (has_extension(name, ".v") || has_extension(name, ".vh") || has_extension(name, ".sv") ||
        has_extension(name, ".svh") || has_extension(name, ".f"))
        return (struct comment_style){"//", "//", ""};
    return (struct comment_style){"#", "#", ""};
}

/* The bytes of `text` that go on one line: up to a newline, or the whole words that fit. */
static size_t line_size(const char *text, size_t columns)
{
    size_t size = strcspn(text, " \n");
    while (text[size] == ' ') {
        size_t longer = size + 1 + strcspn(text + size + 1, " \n");
        if (longer > columns)
            break;
        size = longer;
    }
    return size;
}

void comment(struct writer *w, const char *text)
{
    struct comment_style style = style_of(w->name);
    size_t margin = (size_t)w->depth * INDENT_COLUMNS;
    size_t columns = margin + LEAST_COLUMNS < LINE_COLUMNS ? LINE_COLUMNS - margin : LEAST_COLUMNS;

    for (const char *start = style.first; *text; start = style.rest) {
        size_t size = line_size(text, columns);
        const char *safe = comment_text(w->arena, memcpy(arena_alloc(w->arena, size + 1, 1), text, size));
        text += size + (text[size] != '\0');
        line(w, "%s%s%s%s", start, *safe ? " " : "", safe, *text ? "" : style.end);
    }
}
