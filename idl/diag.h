/* Reports errors in users' files as "file: place: cause", and counts them, so that a run shows them all. */
#ifndef IDL_DIAG_H
#define IDL_DIAG_H

#include <stddef.h>
#include <stdio.h>

struct diag {
    FILE *out;
    unsigned errors;
};

/* `place` may be NULL. */
void diag_error(struct diag *diag, const char *file, const char *place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The candidate that `word` most likely misspells, or NULL. */
const char *diag_near_miss(const char *word, const char *const *candidates, size_t count);

#endif
