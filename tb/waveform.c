#include "tb/waveform.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/input.h"

/* The cycles of a hang that are kept, at the least. */
#define TAIL 1000

/* Only Verilator knows what a kernel includes or reads, so any file that is no waveform counts as an input.
 */
static bool may_be_source(const char *path)
{
    struct stat status;
    FILE *file;
    int first;

    if (has_extension(path, ".vcd") || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (file = fopen(path, "r")) == NULL)
        return false;
    first = fgetc(file);
    fclose(file);
    return first != EOF && first != '$';
}

bool waveform_prepare(const char *path, struct diag *diag)
{
    FILE *file;

    if (path == NULL)
        return true;
    if (!input_spared(path, diag))
        return false;
    if (may_be_source(path)) {
        diag_error(diag, path, NULL,
                   "this file is no waveform, and the design may read it; choose another name");
        return false;
    }
    file = fopen(path, "w");
    if (file == NULL)
        diag_error(diag, path, NULL, "cannot write: %s", strerror(errno));
    return file != NULL && fclose(file) == 0;
}

static struct waveform_mark mark_here(const struct waveform *waveform, const struct bench *bench)
{
    struct stat status = {0};

    bench->device.calls->flush(bench->device.model);
    stat(waveform->path, &status);
    return (struct waveform_mark){bench->cycle, status.st_size};
}

void waveform_follow(struct waveform *waveform, struct bench *bench, uint64_t fruitless)
{
    const uint64_t tail = waveform->patience > 100 * TAIL ? waveform->patience / 100 : TAIL;
    const bool tracing = fruitless <= waveform->patience + tail;

    if (bench->tracing && bench->quiet == tail)
        waveform->quiet = mark_here(waveform, bench);
    if (fruitless == tail)
        waveform->fruitless = mark_here(waveform, bench);
    if (bench->quiet == 0)
        waveform->quiet = (struct waveform_mark){0};
    if (bench->tracing && !tracing)
        progress("cycle %" PRIu64
                 ": %s pauses until a beat goes in or a reply ends; to see more, raise --patience",
                 bench->cycle, waveform->path);
    bench->tracing = tracing;
}

void waveform_cut(const struct waveform *waveform, struct waveform_mark mark)
{
    if (mark.size != 0 && truncate(waveform->path, mark.size) == 0)
        progress("%s ends at cycle %" PRIu64 ", as nothing came of the rest", waveform->path, mark.cycle);
}
