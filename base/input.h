/* Reads a user's file whole. A NULL path or "-" is standard input. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/diag.h"

#define INPUT_MAX_MIB 1024

/* `data` comes from malloc, and the caller frees it. */
struct bytes {
    uint8_t *data;
    size_t size;
};

bool input_is_stdin(const char *path);
bool input_is_same_file(const char *first, const char *second);

/* What errors call the file. */
const char *input_name(const char *path);

/* Refuses a file of more than `max_mib` MiB. A NUL, which `size` does not count, follows the data. */
bool input_read(const char *path, unsigned max_mib, struct bytes *out, struct diag *diag);

/* The bytes of the byte-order mark that starts the text, or 0. */
size_t input_mark_bytes(const char *text);

/* A record for `diag`. input_read adds each file to it, and input_note one that only another program reads.
 */
struct inputs *inputs_new(struct arena *arena);
void input_note(const char *path, struct diag *diag);

/* False, after an error, if writing to `path` would replace one of those files. */
bool input_spared(const char *path, struct diag *diag);

#endif
