#include "idl/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool input_is_stdin(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

const char *input_name(const char *path)
{
    return input_is_stdin(path) ? "<stdin>" : path;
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
