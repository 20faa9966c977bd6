/* A schema's layouts as the C emitters see them. Anonymous types that are alike share one shape, and so one
 * set of functions. Shapes whose values are alike, though their bytes are not, share one C type. */
#ifndef GEN_C_SHAPE_H
#define GEN_C_SHAPE_H

#include "idl/layout.h"

/* The functions that a shape may have. identifiers.c spells them. */
enum function {
    FN_VALID,
    FN_READ,
    FN_CHECK,
    FN_KIND,
    FN_SCAN,
    FN_SCAN_BACK,
    FN_AT,
    FN_SKIP,
    FN_NEXT,
    FN_NEXT_UNORDERED,
    FN_INDEX,
    FN_SIZE,
    FN_STORE,
    FN_PUT,
    FN_PUT_ITEMS,
    FN_LOAD,
    FN_DECODE,
    FN_DECODE_BACK,
    FN_LAYOUT,
    FN_STREAM,
    FN_START,
    FN_APPEND,
    FN_APPEND_ANY,
    FN_ENTER,
    FN_LEAVE,
    FN_COUNT,
};

/* A struct's field, a Union's variant, an Enum's value or a bit field. */
struct field {
    const struct member *member;
    struct shape *shape;  /* field, variant; NULL for a variant with no contents */
    uint64_t offset;      /* in its part, or in bits for a bit field */
    const char *name;     /* as a C member; NULL for a Pad or a Const */
    const char *path;     /* from the struct or choice that holds it: "as.name" for a Union's variant */
    const char *constant; /* Enum value, variant; NULL for the one arm that a bool selects */
    const char *getter;   /* the accessor of a struct's view */
    const char *enter;    /* the streaming function that goes into it */
};

/* One of a struct layout's parts. */
struct part {
    struct field *fields;
    size_t count;
    bool is_run;
    uint64_t size;    /* of a run */
    unsigned align;   /* of a run */
    const char *name; /* of the view's member for it */
};

struct shape {
    const struct type *type;
    const struct layout *layout; /* the type's, but a Bytes too wide for a C integer is a Fixed of u8 */
    /* The layout's. */
    enum layout_kind kind;
    enum counting counting;
    bool fixed_size;
    uint64_t size;
    unsigned align;
    bool big_endian;

    /* The shape whose C type it has: itself, or the first with such values. Only that one is ever `boxed`. */
    struct shape *form;
    unsigned twins; /* other shapes of this form that have a name so far */

    struct shape *body; /* of a region */
    struct shape *elem;
    uint64_t length; /* of a Fixed; else the bound, or HGUM_UNBOUNDED */
    struct field *fields;
    size_t field_count;
    struct field *arms; /* of a choice: the fields, or the one arm that a bool selects */
    size_t arm_count;
    struct part *parts;
    size_t part_count;

    bool plain;        /* only full-width, little-endian numbers, so memcpy may do */
    bool refusable;    /* fixed-size, and some C values do not fit */
    bool holds_memory; /* is or holds an Array, List, Rest or string */
    bool holds_rest;   /* is or holds a container of variable-size elements, whose view is large */
    bool alone;        /* is somewhere the message, a variant or a body, so is read and written by itself */
    bool appended;     /* is or is in a List's fixed-size element, which the writer stores inline */
    bool boxed;        /* a Fixed that needs a struct around its C array */
    size_t number;     /* in shapes.all, from 1 */
    unsigned uses;
    unsigned depth; /* of the containers in it, itself too */
    size_t nodes;   /* in its inlined tree */
    size_t steps;   /* those of them that have a count, selector or length */

    const char *shared_tag; /* of its C struct, if other schemas may have that too */

    const char *stem;   /* of its identifiers, without the prefix */
    const char *c_type; /* NULL for a Fixed that is not boxed */
    const char *alias;  /* of that type, for a region with a name of its own */
    const char *view;
    const char *selector; /* a choice's member for it */
    const char *fn[FN_COUNT];

    struct shape *holders, *next_holder; /* the anonymous containers and regions of this form */
};

struct shapes {
    struct shape **all; /* each after those that it holds */
    size_t count;
    struct shape *message;
};

struct shapes shapes_of(struct arena *arena, const struct schema *schema);

/* What a type goes by: its name, or else its place. NULL for one that is told by what it holds, such as a
 * List. */
const char *own_name(const struct type *type);

/* A number or a bool, which C already has a type for. */
bool shape_is_scalar(const struct shape *shape);

/* Its view is its value. */
bool shape_is_value(const struct shape *shape);

bool shape_is_text(const struct shape *shape); /* a Text, and no string */

/* A Fixed, Array, List or Rest. */
bool shape_is_sequence(const struct shape *shape);

/* An integer or Enum of 3, 5, 6 or 7 bytes, which C must hold in a wider type. */
bool shape_is_odd(const struct shape *shape);

/* Whether a member of it is a C array, with no struct around it. */
bool shape_is_bare(const struct shape *shape);

/* Whether its C value is passed as a pointer to its first element. */
bool shape_is_items(const struct shape *shape);

/* Whether its elements come in runs when it is read forwards, with no count of them all. */
bool shape_has_runs(const struct shape *shape);

/* Whether the streaming writer takes its elements inline. */
bool shape_has_window(const struct shape *shape);

/* Whether a choice's selector is other than one byte that gives the arm's position. */
bool shape_has_tags(const struct shape *shape);

/* Whether a struct has any field but a Pad or a Const. */
bool shape_has_members(const struct shape *shape);

/* Whether a struct has any fixed-size field. */
bool shape_has_run(const struct shape *shape);

/* The C integers' width that holds `bits`. */
unsigned integer_width(uint64_t bits);

#endif
