/* Tells the files that hgum wrote from those that the user did, by their text. */
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "gen/text/output_files.h"

#define START_BYTES 4096

/* Empty if the file cannot be read. Opening anything but a regular file could wait for ever. */
static char *start_of(struct arena *arena, const char *path)
{
    char *start = arena_alloc(arena, START_BYTES + 1, 1);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (file) {
        start[fread(start, 1, START_BYTES, file)] = '\0';
        fclose(file);
    }
    return start;
}

bool is_generated(struct arena *arena, const char *path)
{
    /* The comment may wrap between any two words. */
    char *start = start_of(arena, path);
    char *end = start;
    for (const char *c = start; *c; c++) {
        if (!strchr(" \r\n*/#", *c))
            *end++ = *c;
    }
    *end = '\0';
    return strstr(start, "Generatedbyhgumforthemessage") || strstr(start, "Generatedbyhgumfrom") ||
           strstr(start, "Generatedbyhgum.Donotedit.");
}

/* Some tools take no comment in a file list. So it is hgum's if it lists nothing but what hgum writes. */
static bool is_file_list(struct arena *arena, const char *name, const char *path, const char *dir)
{
    const char *prefix = arena_printf(arena, "%.*s_", (int)strcspn(name, "."), name);
    char *rest = NULL;
    for (char *entry = strtok_r(start_of(arena, path), "\r\n", &rest); entry;
         entry = strtok_r(NULL, "\r\n", &rest)) {
        const char *listed = arena_printf(arena, "%s/%s", dir, entry);
        struct stat status;
        if (!starts_with(entry, "hgum_") &&
            (!starts_with(entry, prefix) || (stat(listed, &status) == 0 && !is_generated(arena, listed))))
            return false;
    }
    const char *first = strstr(name, ".own.") ? arena_printf(arena, "%sdes.v", prefix) : "hgum_";
    return starts_with(start_of(arena, path), first);
}

static bool is_ours(struct arena *arena, const struct writer *w, const char *path, const char *dir)
{
    /* Each release's runtime and cores have an include guard, or include a header of their own. */
    if (w->shipped)
        return strstr(start_of(arena, path), "ifndef HGUM_") ||
               strstr(start_of(arena, path), "#include \"hgum_");
    return is_generated(arena, path) ||
           (has_extension(w->name, ".f") && is_file_list(arena, w->name, path, dir));
}

bool output_spares_users_files(const struct output *output, const char *dir, struct diag *diag)
{
    const unsigned errors = diag->errors;
    for (size_t i = 0; i < output->count; i++) {
        const struct writer *w = output->files[i];
        const char *path = arena_printf(output->arena, "%s/%s", dir, w->name);
        struct stat status;
        /* The commit refuses a folder itself. */
        if (!w->outside && lstat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
            !is_ours(output->arena, w, path, dir))
            diag_error(diag, path, NULL,
                       "hgum did not write this file, and will not replace it; nothing was written. "
                       "Choose another folder or another --name");
    }
    return diag->errors == errors;
}
