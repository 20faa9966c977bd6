/* The files of a new project. Each starts from a template in this folder. */
#ifndef GEN_PROJECT_PROJECT_H
#define GEN_PROJECT_PROJECT_H

#include "gen/project/blank.h"
#include "gen/whole/whole.h"

/* The request's side of a project, or the reply's. */
struct side {
    const char *name;
    const struct schema *schema;
    const struct channels *channels;
    const struct blank *blank;
};

/* A template as it is being written out. A line of the form @NAME@ marks a gap. */
struct template
{
    struct arena *arena;
    struct writer *w;
    const char *rest;
};

struct template template_open(struct arena *arena, struct output *output, const char *file,
                              const char *shipped);

/* Writes up to the next gap, or to the end. */
void template_advance(struct template *template);

/* Gives the reply the ports of --whole if they suit it. The project takes its options from the reply. */
void choose_whole(struct arena *arena, struct side *reply, struct diag *diag);

void emit_makefile(struct arena *arena, struct output *output, const struct side *reply);

void emit_kernel(struct arena *arena, struct output *output, const struct side *reply, struct diag *diag);

void emit_model(struct arena *arena, struct output *output, const struct side *request,
                const struct side *reply);

/* The schemas' files that a project in the folder `dir` has a copy of. */
struct copies {
    struct output *output;
    const char *dir;
    struct copy {
        const char *path, *name;
        bool is_shared; /* the other side's schema may name it too */
    } * items;
    size_t count;
};

/* Adds NAME.json, and the files that it names. False after errors. */
bool emit_schema_copy(struct arena *arena, struct copies *copies, const struct side *side, bool names_message,
                      struct diag *diag);

#endif
