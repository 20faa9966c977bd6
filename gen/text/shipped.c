#include "gen/text/shipped.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *shipped_text(const char *name)
{
    for (const struct shipped_file *file = shipped_files; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            return file->text;
    }
    fprintf(stderr, "hgum: internal error: this build carries no file \"%s\"\n", name);
    abort();
}
