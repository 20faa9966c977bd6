#include "gen/text/output.h"

#include <string.h>

#include "gen/text/output_files.h"
#include "gen/text/shipped.h"

struct output *output_new(struct arena *arena)
{
    struct output *output = arena_alloc(arena, 1, sizeof *output);
    output->arena = arena;
    return output;
}

struct writer *output_file(struct output *output, const char *name)
{
    struct writer *w = arena_alloc(output->arena, 1, sizeof *w);
    w->arena = output->arena;
    w->name = arena_printf(output->arena, "%s", name);
    w->capacity = 1024;
    w->text = arena_alloc(output->arena, w->capacity, 1);
    output->files = arena_grow(output->arena, output->files, output->count, sizeof(struct writer *));
    output->files[output->count++] = w;
    return w;
}

struct writer *output_file_outside(struct output *output, const char *path)
{
    struct writer *w = output_file(output, path);
    w->outside = true;
    return w;
}

void output_ship(struct output *output, const char *name)
{
    for (size_t i = 0; i < output->count; i++) {
        if (output->files[i]->shipped && strcmp(output->files[i]->name, name) == 0)
            return;
    }
    struct writer *w = output_file(output, name);
    w->shipped = true;
    verbatim(w, shipped_text(name));
}

void output_retire(struct output *output, const char *name)
{
    words_add(output->arena, &output->retired, name, NULL);
}

size_t output_count(const struct output *output)
{
    return output->count;
}

const char *output_name(const struct output *output, size_t index)
{
    return output->files[index]->name;
}

const char *output_text(struct output *output, size_t index, size_t *size)
{
    if (size)
        *size = output->files[index]->size;
    return output->files[index]->text;
}

/* Adds `size` bytes and a NUL after them, and returns the first for the caller to fill. */
static char *extend(struct writer *w, size_t size)
{
    if (w->size + size >= w->capacity) {
        w->capacity = 2 * (w->size + size);
        w->text = memcpy(arena_alloc(w->arena, w->capacity, 1), w->text, w->size);
    }
    w->size += size;
    return w->text + w->size - size;
}

void verbatim(struct writer *w, const char *text)
{
    size_t size = strlen(text);
    memcpy(extend(w, size), text, size + 1);
}

void line(struct writer *w, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(w->arena, format, args);
    va_end(args);

    size_t margin = *text ? (size_t)w->depth * INDENT_COLUMNS : 0;
    memset(extend(w, margin), ' ', margin);
    verbatim(w, text);
    blank(w);
}

void blank(struct writer *w)
{
    verbatim(w, "\n");
}

void indent(struct writer *w)
{
    w->depth++;
}

void outdent(struct writer *w)
{
    w->depth--;
}
