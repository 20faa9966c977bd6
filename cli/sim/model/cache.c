#include "cli/sim/model/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/sim/folders.h"

#define KEY_DIGITS 16

/* FNV-1a. */
static uint64_t key_bytes(uint64_t key, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        key = (key ^ ((const uint8_t *)data)[i]) * 0x100000001B3U;
    return key;
}

uint64_t key_text(uint64_t key, const char *text)
{
    return key_bytes(key, text, strlen(text) + 1);
}

uint64_t key_file(struct arena *arena, uint64_t key, const char *path)
{
    size_t size = 0;
    const char *text = file_read(arena, path, &size, NULL);

    return key_bytes(key_text(key, path), text, text != NULL ? size + 1 : 0);
}

uint64_t key_program(uint64_t key, const char *path)
{
    struct stat status = {0};

    stat(path, &status);
    key = key_bytes(key_text(key, path), &status.st_size, sizeof status.st_size);
    return key_bytes(key, &status.st_mtime, sizeof status.st_mtime);
}

const char *cache_entry(struct arena *arena, const char *folder, uint64_t key, const char *extension)
{
    return arena_printf(arena, "%s/%0*" PRIx64 "%s", folder, KEY_DIGITS, key, extension);
}

bool cache_touch(const char *entry)
{
    return utimensat(AT_FDCWD, entry, NULL, 0) == 0;
}

struct aged_entry {
    const char *path;
    time_t used;
};

static int newest_first(const void *left, const void *right)
{
    const time_t a = ((const struct aged_entry *)left)->used;
    const time_t b = ((const struct aged_entry *)right)->used;

    return (a < b) - (a > b);
}

void cache_prune(struct arena *arena, const char *folder, size_t keep)
{
    const struct words names = folder_names(arena, folder);
    struct aged_entry *entries = arena_alloc(arena, names.count, sizeof *entries);
    size_t count = 0;

    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(arena, "%s/%s", folder, names.items[i]);
        struct stat status;

        /* Any other name is the temporary folder of a build under way. */
        if (strspn(names.items[i], "0123456789abcdef") == KEY_DIGITS && stat(path, &status) == 0)
            entries[count++] = (struct aged_entry){path, status.st_mtime};
    }
    qsort(entries, count, sizeof *entries, newest_first);
    for (size_t i = keep; i < count; i++)
        remove_tree(entries[i].path);
}
