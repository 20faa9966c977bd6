/* The insides of an output, which its writing, its comments and its commit share. */
#ifndef GEN_TEXT_OUTPUT_FILES_H
#define GEN_TEXT_OUTPUT_FILES_H

#include "base/words.h"
#include "gen/text/output.h"

#define INDENT_COLUMNS 4

struct writer {
    struct arena *arena;
    const char *name;
    bool outside;
    bool shipped;
    unsigned depth;
    char *text; /* ends with a NUL */
    size_t size, capacity;
};

struct output {
    struct arena *arena;
    struct writer **files;
    size_t count;
    struct words retired;
};

/* Whether the file starts with the comment that hgum gives what it generates. */
bool is_generated(struct arena *arena, const char *path);

#endif
