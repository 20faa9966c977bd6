/* The checked model of a schema. A named type is one node that all its users share. */
#ifndef IDL_SCHEMA_H
#define IDL_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"

#define SCHEMA_MAX_DEPTH 32        /* containers inside one another */
#define SCHEMA_MAX_NODES 65536     /* types in a message once its structs are inlined */
#define SCHEMA_MAX_NESTING 256     /* types of any kind inside one another: the bound on every recursion */
#define SCHEMA_MAX_SIZE 0x7FFFFFFF /* the fewest bytes of a type */
#define SCHEMA_MAX_INTEGER 4096    /* bytes in a Bytes */
#define SCHEMA_MAX_NAME 255
#define SCHEMA_MAX_FILE_MIB 16
#define SCHEMA_MAX_VARIANTS 255
#define SCHEMA_MAX_BOUNDARY 256 /* of an Aligned, or of "round" */

enum type_kind {
    TYPE_UINT, /* u8 to u128, and Bytes of any size */
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_BOOL,
    TYPE_ENUM,
    TYPE_BITS,
    TYPE_STRUCT,
    TYPE_FIXED,
    TYPE_ARRAY,
    TYPE_LIST,
    TYPE_STRING,
    TYPE_OPTIONAL,
    TYPE_UNION,
    TYPE_TEXT,
    TYPE_PAD,
    TYPE_CONST,
    TYPE_REST,
    TYPE_SIZED,
    TYPE_OPEN,
    TYPE_ALIGNED,
};

/* A struct's field, a Union's variant, an Enum's value or a bit field. */
struct member {
    const char *name;
    const char *doc;         /* or NULL */
    const struct type *type; /* field, variant; NULL for a variant with no contents */
    uint64_t value;          /* an Enum's bits, or a variant's tag */
    bool is_other;           /* a variant that takes every other tag */
    unsigned bits;           /* Bits: 1 to 64 */
    bool is_signed;          /* Bits */
};

struct type {
    enum type_kind kind;
    size_t index;      /* in schema.types */
    const char *name;  /* the name that defines it, or NULL */
    const char *file;  /* where it is defined, for errors */
    const char *place; /* "Order.items" */

    const struct layout *layout;

    uint64_t size; /* in bytes: of a number, a bool, an Enum, a Text or a Pad; or of a count, tag or length */
    bool big_endian;         /* the same, or a Bits */
    bool is_signed;          /* Enum */
    char filling;            /* Text */
    const uint8_t *constant; /* Const: its bytes, lowest first */

    const struct type *elem; /* the T of any kind that has one; u8 for a string */
    uint32_t length;         /* Fixed */
    bool bounded;            /* Array, List, Rest, string: has a "max" */
    uint32_t max;            /* that bound, else the most that its count allows */
    bool nul;                /* string */
    unsigned boundary;       /* of an Aligned, or an Array's or string's "round"; else 0 */
    int32_t plus;            /* Sized */
    const char *needs_wire;  /* what it has that only a schema with "$wire" may, or NULL */

    const struct member *members;
    size_t member_count;
    const struct member *const *by_name;  /* the members, sorted */
    const struct member *const *by_value; /* Enum; Union, with an "other" variant last */
};

struct schema {
    const char *path;
    const char *doc;           /* or NULL */
    const char *extends;       /* its "$extends", as written; or NULL */
    const struct schema *base; /* that file's, if the message was checked against it */
    const struct type *message;
    const char *message_name;
    uint32_t fingerprint;
    bool one_wire; /* it has "$wire", and so is prefix in every direction */

    /* Every type that the message uses, each after those that it holds. */
    const struct type *const *types;
    size_t type_count;

    /* The message's layout, and every one in it: see layout.h. */
    const struct layout *layout;
    const struct layout *const *layouts;
    size_t layout_count;

    /* The schema's file, its imports, and any that it extends. */
    const char *const *files;
    size_t file_count;
};

/* `message` overrides the schema's own choice, unless NULL. Returns NULL after reporting every error. */
const struct schema *schema_load(struct arena *arena, const char *path, const char *message,
                                 struct diag *diag);

/* The same, from text in memory that stands for the file `path`. */
const struct schema *schema_parse(struct arena *arena, const char *text, size_t size, const char *path,
                                  struct diag *diag);

/* Whether the path names one of the schemas that hgum carries inside itself, and so no file. */
#define SCHEMA_SHIPPED_FOLDER "@hgum/"
bool schema_is_shipped(const char *path);

/* The path of what the file `importer` calls `name`. */
const char *schema_path_beside(struct arena *arena, const char *importer, const char *name);

/* These return NULL if there is none. */
const struct member *type_member(const struct type *type, const char *name);
const struct member *type_numbered(const struct type *type, uint64_t value); /* or a Union's "other" */

/* What an Enum's bits stand for, in decimal. */
const char *type_enum_text(struct arena *arena, const struct type *type, uint64_t bits);

/* Whether it is a Pad or a Const, which is bytes alone. */
static inline bool type_has_no_value(const struct type *type)
{
    return type->kind == TYPE_PAD || type->kind == TYPE_CONST;
}

/* The type whose value it has, past any Sized, Open or Aligned. */
const struct type *type_of_value(const struct type *type);

#endif
