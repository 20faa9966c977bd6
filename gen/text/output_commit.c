/* Writes each file beside its place under a temporary name, and renames them only once all are written. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/input.h"
#include "gen/text/output_files.h"

struct commit {
    struct arena *arena;
    struct diag *diag;
    struct words made; /* new folders and temporary files, oldest first */
};

static bool fail(const struct commit *commit, const char *path, const char *action)
{
    diag_error(commit->diag, path, NULL, "cannot %s: %s", action, strerror(errno));
    return false;
}

static bool make_room(struct commit *commit, const char *path)
{
    const char *unmade = make_parents(commit->arena, path, &commit->made);
    return !unmade || fail(commit, unmade, "make the folder");
}

static const char *temporary_path(const struct commit *commit, const char *path)
{
    return arena_printf(commit->arena, "%s.%ld.tmp", path, (long)getpid());
}

static bool stage(struct commit *commit, const struct writer *w, const char *path)
{
    /* A rename onto a folder would fail after others had succeeded, and one onto a device would replace it.
     */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        diag_error(commit->diag, path, NULL, "cannot write: it exists and is not a regular file");
        return false;
    }
    if (!input_spared(path, commit->diag) || !make_room(commit, path))
        return false;

    const char *temporary = temporary_path(commit, path);
    FILE *file = fopen(temporary, "wbx");
    if (!file)
        return fail(commit, errno == EEXIST ? temporary : path, "write");
    words_add(commit->arena, &commit->made, temporary, NULL);
    bool written = fwrite(w->text, 1, w->size, file) == w->size;
    return (fclose(file) == 0 && written) || fail(commit, path, "write");
}

/* Schemas that share a folder share these files. A new time stamp on one would rebuild every other's C. */
static bool is_in_place(const struct commit *commit, const struct writer *w, const char *path)
{
    struct stat status;
    bool may_be = w->shipped && stat(path, &status) == 0 && (size_t)status.st_size == w->size;
    FILE *file = may_be ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char *text = arena_alloc(commit->arena, w->size, 1);
    bool same = fread(text, 1, w->size, file) == w->size && memcmp(text, w->text, w->size) == 0;
    fclose(file);
    return same;
}

static bool is_distinct(const struct commit *commit, const char *const *paths, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (strcmp(paths[i], paths[index]) == 0) {
            diag_error(commit->diag, paths[i], NULL, "two generated files have this name; choose another");
            return false;
        }
    }
    return true;
}

static bool remove_stale(const struct commit *commit, const struct output *output, const char *name,
                         const char *dir)
{
    for (size_t i = 0; i < output->count; i++) {
        if (strcmp(output->files[i]->name, name) == 0)
            return true;
    }
    const char *path = arena_printf(commit->arena, "%s/%s", dir, name);
    return !is_generated(commit->arena, path) || remove(path) == 0 || fail(commit, path, "remove");
}

bool output_commit(struct output *output, const char *dir, struct diag *diag)
{
    if (!*dir) {
        diag_error(diag, "hgum", NULL, "the output folder's name is empty; write . for the current one");
        return false;
    }
    struct commit commit = {.arena = output->arena, .diag = diag};
    const char **paths = arena_alloc(output->arena, output->count, sizeof(char *));
    bool *kept = arena_alloc(output->arena, output->count, sizeof *kept);
    bool good = true;
    for (size_t i = 0; good && i < output->count; i++) {
        const struct writer *w = output->files[i];
        paths[i] = w->outside ? w->name : arena_printf(output->arena, "%s/%s", dir, w->name);
        kept[i] = is_in_place(&commit, w, paths[i]);
        good = is_distinct(&commit, paths, i) && (kept[i] || stage(&commit, w, paths[i]));
    }
    for (size_t i = 0; good && i < output->count; i++)
        good = kept[i] || rename(temporary_path(&commit, paths[i]), paths[i]) == 0 ||
               fail(&commit, paths[i], "write");
    for (size_t i = 0; good && i < output->retired.count; i++)
        good = remove_stale(&commit, output, output->retired.items[i], dir);

    while (!good && commit.made.count > 0)
        remove(commit.made.items[--commit.made.count]);
    return good;
}
