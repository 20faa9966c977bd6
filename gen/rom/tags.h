/* The last steps of building a tree: its tags' numbers, and its constants' names. */
#ifndef GEN_ROM_TAGS_H
#define GEN_ROM_TAGS_H

#include "gen/rom/tree.h"

/* Also drops each /end that exists only to be tagged, and is not. */
bool number_tags(struct arena *arena, struct tree *tree, struct diag *diag);

bool name_tokens(struct arena *arena, struct tree *tree, const struct schema *schema, const char *name,
                 struct diag *diag);

#endif
