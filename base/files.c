#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/input.h"

const char *make_parents(struct arena *arena, const char *path, struct words *made)
{
    for (const char *slash = strchr(path + (*path == '/'), '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *parent = arena_printf(arena, "%.*s", (int)(slash - path), path);
        if (mkdir(parent, 0777) == 0)
            words_add(arena, made, parent, NULL);
        else if (errno != EEXIST)
            return parent;
    }
    return NULL;
}

struct words folder_names(struct arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    struct words names = {0};

    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            words_add(arena, &names, arena_printf(arena, "%s", entries[i]->d_name), NULL);
        free(entries[i]);
    }
    free(entries);
    return names;
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');

    return dot != NULL && strcmp(dot, extension) == 0;
}

const char *absolute_path(struct arena *arena, const char *path)
{
    char here[PATH_MAX];

    if (path[0] == '/' || getcwd(here, sizeof here) == NULL)
        return path;
    return arena_printf(arena, "%s/%s", here, path);
}

char *file_read(struct arena *arena, const char *path, size_t *size, struct diag *diag)
{
    struct bytes file;

    if (!input_read(path, INPUT_MAX_MIB, &file, diag))
        return NULL;
    char *text = memcpy(arena_alloc(arena, file.size + 1, 1), file.data, file.size);
    if (size != NULL)
        *size = file.size;
    free(file.data);
    return text;
}
