/* The tokens that a kernel sees for some messages, as a table or as lines of JSON. */
#ifndef GEN_REPORT_TOKEN_LIST_H
#define GEN_REPORT_TOKEN_LIST_H

#include "base/input.h"
#include "gen/design.h"

struct token_list {
    const struct design *design;
    const struct bytes *messages; /* on prefix */
    size_t count;
    const char *file; /* that they came from */
    bool as_json;
};

/* A damaged message's tokens are listed up to its error, which is also reported. */
void token_list_print(struct arena *arena, const struct token_list *list, struct diag *diag);

#endif
