/* What the stages of schema_load share: files to definitions, definitions to types, types to the model.
 * A function that meets an error reports it and returns NULL or false; its callers go on, and stay silent. */
#ifndef IDL_LOAD_LOADER_H
#define IDL_LOAD_LOADER_H

#include <jansson.h>

#include "idl/schema.h"

struct place {
    const char *file;
    const char *path; /* "Order.items" */
    /* The file's own settings. */
    bool one_wire, big_endian;
};

/* A type, with what the limits need to know of it. */
struct node {
    struct type type;
    size_t inlined;      /* types in it, once its structs are inlined */
    unsigned containers; /* inside one another */
    bool listed;
};

enum definition_state {
    DEFINITION_UNREAD,
    DEFINITION_OPEN,
    DEFINITION_READ,
};

struct definition {
    struct place place; /* its path is the name */
    json_t *json;
    enum definition_state state;
    struct definition *user; /* while open: the definition whose reading led here */
    const struct type *type; /* once read; NULL if it is faulty */
    unsigned nesting;
};

struct loader {
    struct arena *arena;
    struct diag *diag;
    struct schema *schema;

    json_t *documents; /* keeps the definitions' JSON alive */
    json_t *index;     /* from a name to its place in `definitions` */
    struct definition *definitions;
    size_t definition_count;
    const char *first_name; /* the first type of the schema's own file */
    const char *message;    /* its "$message" */
    unsigned generation;    /* the newer schemas that extend this one */
    bool has_message;       /* it defines the type that was asked for */
    bool incomplete;        /* a file could not be read, so an unknown name may be no mistake */

    /* For a form that holds another type. types.c lends it, as it alone knows every form. */
    const struct type *(*load_inner)(struct loader *loader, struct place place, json_t *json);
    struct definition *open;
    unsigned nesting, deepest;
    bool too_deep;
};

/* loader.c: checks that every stage needs. */
void *load_error(struct loader *loader, struct place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
const char *load_text(struct loader *loader, struct place place, const json_t *json, const char *what);
const char *load_name(struct loader *loader, struct place place, const json_t *json);
bool load_number(struct loader *loader, struct place place, const json_t *json, const char *what,
                 uint64_t min, uint64_t max, uint64_t *out);
/* These leave `out` alone if `options` lacks the key. */
bool load_flag(struct loader *loader, struct place place, const json_t *options, const char *key, bool *out);
bool load_endian(struct loader *loader, struct place place, const json_t *options, const char *key,
                 bool *big);
/* `options` may be NULL. `allowed` ends with NULL. */
bool load_options(struct loader *loader, struct place place, json_t *options, const char *const *allowed);
struct place place_of(const struct type *type);
/* Notes that the type has `what`, which only a schema with "$wire" may. */
bool need_wire(struct loader *loader, struct place place, struct type *type, const char *what);
/* For a place where a Pad or a Const cannot stand. */
bool check_has_value(struct loader *loader, struct place place, const struct type *type);
struct definition *find_definition(const struct loader *loader, const char *name);

/* files.c: gathers the definitions of a schema and its imports. It takes over `document`. */
json_t *read_schema_file(const char *path, struct diag *diag);
void load_files(struct loader *loader, const char *path, json_t *document);
/* The path of the regular file that the file of `place` calls `name`. */
const char *find_file(struct loader *loader, struct place place, const char *name);
void add_file(struct loader *loader, const char *path);

/* types.c */
const struct type *load_definition(struct loader *loader, struct place from, struct definition *definition);

/* scalars.c. The first fills in `type`, with the file's byte order unless the name has one. */
bool scalar_named(struct place place, const char *name, struct type *type);
/* The width and byte order of a count, tag or length, from the option `key` or else the file. */
bool load_width(struct loader *loader, struct place place, const json_t *options, const char *key,
                unsigned fallback, unsigned most, struct type *type);
uint64_t width_max(const struct type *type);

/* Each fills in a new type from the whole of its JSON. */
typedef bool form_loader(struct loader *loader, struct place place, json_t *json, struct type *type);
form_loader load_bytes, load_text_type, load_pad, load_const;                   /* scalars.c */
form_loader load_struct, load_union, load_bits;                                 /* members.c */
form_loader load_enum;                                                          /* enums.c */
form_loader load_sequence, load_string, load_fixed, load_optional, load_region; /* containers.c */

/* members.c */
struct place inside(struct loader *loader, struct place place, const char *name);
bool index_names(struct loader *loader, struct place place, const char *noun, struct type *type);
bool index_values(struct loader *loader, struct place place, const char *noun, struct type *type);

/* hints.c: the end of a message about a name that is no type, or "". */
const char *type_hint(struct loader *loader, const char *name);
const char *definition_hint(struct loader *loader, const char *name);

/* extends.c: whether the loader's schema is a safe change of `base`. */
bool check_extension(struct loader *loader, const struct schema *base);

/* limits.c: gives a type its layout, and holds it to the limits. */
bool measure(struct loader *loader, struct node *node);

/* fingerprint.c */
uint32_t fingerprint(struct arena *arena, const struct schema *schema);

#endif
