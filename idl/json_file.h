/* Reads users' JSON, and explains what is wrong with it. A NULL path or "-" is standard input. */
#ifndef IDL_JSON_FILE_H
#define IDL_JSON_FILE_H

#include <jansson.h>

#include "idl/diag.h"

/* One value. NULL after an error. */
json_t *json_file_load(const char *path, struct diag *diag);

/* The same, but it may give a value after errors too, in which the caller can go on to find more. */
json_t *json_file_salvage(const char *path, struct diag *diag);

/* One value, or one a line, as a JSON array of [line number, value] pairs. After errors, those salvaged. */
json_t *json_file_load_values(const char *path, struct diag *diag);

/* As json_file_load, from text in memory that errors call `file`. */
json_t *json_text_load(const char *text, size_t size, const char *file, struct diag *diag);

/* As json_file_salvage, from such text. */
json_t *json_text_salvage(const char *text, size_t size, const char *file, struct diag *diag);

/* "a string", "an object" and so on, for messages. */
const char *json_kind(const json_t *value);

#endif
