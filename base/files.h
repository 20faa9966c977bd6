/* Paths, folders and whole files. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/diag.h"
#include "base/words.h"

/* Makes the folders that `path` lies in, and adds the new ones to `made`. Returns one that it cannot make,
 * with errno set, or NULL. */
const char *make_parents(struct arena *arena, const char *path, struct words *made);

/* The names in a folder, sorted, but for hidden ones. None if it cannot be read. */
struct words folder_names(struct arena *arena, const char *folder);

/* What follows the last slash, or else the whole path. */
const char *base_name(const char *path);
bool has_extension(const char *name, const char *extension);

const char *absolute_path(struct arena *arena, const char *path);

/* input_read, into the arena. `size` may be NULL. NULL after an error. */
char *file_read(struct arena *arena, const char *path, size_t *size, struct diag *diag);

#endif
