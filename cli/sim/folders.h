/* Places for the files that other programs read and write. All paths returned are absolute. */
#ifndef CLI_SIM_FOLDERS_H
#define CLI_SIM_FOLDERS_H

#include "cli/sim/program.h"

/* A new, empty folder under `parent`, or under TMPDIR if that is NULL. It goes when this process ends, even
 * by a signal. NULL after an error. */
const char *temp_folder(struct arena *arena, const char *parent, struct diag *diag);

/* The folder hgum/`name` in the user's cache, made if need be. NULL after an error. */
const char *cache_folder(struct arena *arena, const char *name, struct diag *diag);

/* Removes a file, or a folder with all that is in it. */
void remove_tree(const char *path);

/* The names in a folder, sorted, but for hidden ones. None if it cannot be read. */
struct words folder_names(struct arena *arena, const char *folder);

bool has_extension(const char *name, const char *extension);

const char *absolute_path(struct arena *arena, const char *path);

/* A whole file, with a zero byte after it. `size` may be NULL. NULL after an error, which is reported unless
 * `diag` is NULL. */
char *file_read(struct arena *arena, const char *path, size_t *size, struct diag *diag);

#endif
