/* A place in JSON text. jansson does the parsing; this is for saying where the text goes wrong, and why. */
#ifndef IDL_JSON_READER_H
#define IDL_JSON_READER_H

#include <jansson.h>

#include "idl/diag.h"

struct json_reader {
    const char *text;     /* a NUL follows it */
    const char *original; /* `text` before any mending */
    size_t size;
    size_t at;
    size_t line, column; /* of `at` */
    const char *file;
    struct diag *diag;
    char *mended; /* what `text` is once it has been mended; from malloc */
};

void reader_advance(struct json_reader *r, size_t to);
void reader_skip_space(struct json_reader *r);

/* Skips space, and comments, which it reports. */
void reader_skip_comments(struct json_reader *r);

/* Where the token ends that starts at `at`. It is looser than JSON, so that it takes a mistake whole. */
size_t reader_token_end(const struct json_reader *r, size_t at);

/* Reports the habit of another language that the text here shows, or else `cause`. */
void reader_report(const struct json_reader *r, const char *cause);

/* Reports why jansson refused the value that starts here. Comments, trailing commas and duplicate keys leave
 * the rest readable: it then reports all of those, mends the text for another try, and returns true. It does
 * so too, with no report, for a number too large for jansson. */
bool reader_recover(struct json_reader *r, const json_error_t *error);

#endif
