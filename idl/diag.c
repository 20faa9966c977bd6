#include "idl/diag.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define HINTED_ERRORS 50
#define LONGEST_GUESS 64

static void put_visible(FILE *out, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (iscntrl(*c))
            fprintf(out, "\\u%04x", *c);
        else
            putc(*c, out);
    }
}

void diag_verror(struct diag *diag, const char *file, const char *place, const char *format, va_list args)
{
    struct arena *arena = arena_new();
    fputs(diag->colour ? "\033[1;31m" : "", diag->out);
    put_visible(diag->out, file);
    if (place) {
        fputs(": ", diag->out);
        put_visible(diag->out, place);
    }
    fputs(diag->colour ? ":\033[0m " : ": ", diag->out);
    put_visible(diag->out, arena_vprintf(arena, format, args));
    putc('\n', diag->out);
    diag->errors++;
    arena_free(arena);
}

void diag_error(struct diag *diag, const char *file, const char *place, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diag_verror(diag, file, place, format, args);
    va_end(args);
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`, whatever their case. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    unsigned char cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_size][b_size];
}

const char *diag_near_miss(const char *word, const char *const *candidates, size_t count)
{
    size_t size = strlen(word);
    if (size > LONGEST_GUESS)
        return NULL;

    const char *best = NULL;
    size_t too_far = least((size + 1) / 3, 3) + 1;
    for (size_t i = 0; i < count; i++) {
        size_t other = strlen(candidates[i]);
        if (other > LONGEST_GUESS || other >= size + too_far || size >= other + too_far)
            continue;
        size_t distance = edit_distance(word, size, candidates[i], other);
        if (distance < too_far) {
            too_far = distance;
            best = candidates[i];
        }
    }
    return best;
}

const char *diag_hint(struct arena *arena, const char *guess)
{
    return guess ? arena_printf(arena, "; did you mean \"%s\"?", guess) : "";
}

bool diag_wants_hints(const struct diag *diag)
{
    return diag->errors < HINTED_ERRORS;
}
