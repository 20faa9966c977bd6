#include "base/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

struct inputs {
    struct arena *arena;
    struct stat *files;
    size_t count;
};

struct inputs *inputs_new(struct arena *arena)
{
    struct inputs *inputs = arena_alloc(arena, 1, sizeof *inputs);
    inputs->arena = arena;
    return inputs;
}

void input_note(const char *path, struct diag *diag)
{
    struct inputs *inputs = diag->inputs;
    struct stat status;
    if (!inputs || (input_is_stdin(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0 ||
        !S_ISREG(status.st_mode))
        return;
    inputs->files = arena_grow(inputs->arena, inputs->files, inputs->count, sizeof status);
    inputs->files[inputs->count++] = status;
}

bool input_spared(const char *path, struct diag *diag)
{
    struct stat status;
    const size_t count = diag->inputs && stat(path, &status) == 0 ? diag->inputs->count : 0;
    for (size_t i = 0; i < count; i++) {
        const struct stat *input = &diag->inputs->files[i];
        if (input->st_dev == status.st_dev && input->st_ino == status.st_ino) {
            diag_error(diag, path, NULL,
                       "this command reads this file, so will not write it; choose another name");
            return false;
        }
    }
    return true;
}

bool input_is_same_file(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool input_is_stdin(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

const char *input_name(const char *path)
{
    return input_is_stdin(path) ? "<stdin>" : path;
}

size_t input_mark_bytes(const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    return starts_with(text, mark) ? strlen(mark) : 0;
}

/* False if the file holds more than `limit` bytes. */
static bool read_within(FILE *file, size_t limit, struct bytes *out)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) && (uintmax_t)status.st_size > limit)
        return false;

    for (size_t room = 4096;; room = 2 * room < limit ? 2 * room : limit + 1) {
        out->data = allocated(realloc(out->data, room));
        out->size += fread(out->data + out->size, 1, room - out->size, file);
        if (out->size < room) {
            out->data[out->size] = '\0';
            return true;
        }
        if (out->size > limit)
            return false;
    }
}

bool input_read(const char *path, unsigned max_mib, struct bytes *out, struct diag *diag)
{
    *out = (struct bytes){0};
    input_note(path, diag);
    FILE *file = input_is_stdin(path) ? stdin : fopen(path, "rb");
    bool within = file && read_within(file, (size_t)max_mib << 20, out);
    bool readable = file && !ferror(file);
    if (!readable)
        diag_error(diag, input_name(path), NULL, "cannot read: %s", strerror(errno));
    else if (!within)
        diag_error(diag, input_name(path), NULL, "larger than the limit of %u MiB", max_mib);

    if (file && file != stdin)
        fclose(file);
    if (readable && within)
        return true;
    free(out->data);
    *out = (struct bytes){0};
    return false;
}
