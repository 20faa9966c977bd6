/* Numbers that jansson would refuse, or round so that a field could misread them. Each is kept as its text,
 * in a string that starts with a byte which no UTF-8 has, until the field's type is known. */
#ifndef IDL_JSON_LITERAL_H
#define IDL_JSON_LITERAL_H

#include <jansson.h>
#include <stdbool.h>

/* Whether the token is such a number. A NUL must come somewhere after it. */
bool needs_literal(const char *token, size_t size);

/* Turns a string into the literal of its text from the second byte on. */
void make_literal(json_t *string);

/* The text of a literal, or NULL for any other value. */
const char *literal_text(const json_t *value);

/* The text of a true string, or NULL for any other value. */
const char *string_text(const json_t *value);

#endif
