/* A message as whole beats. Its head is all that lies before the first container on its path that is not
 * small. That container, if there is one, is its tail. docs/whole.md is the manual. */
#ifndef GEN_WHOLE_PLAN_H
#define GEN_WHOLE_PLAN_H

#include "gen/ports/beat.h"
#include "idl/ruler.h"

/* Ports that move together: the fields of fixed-size data, or one number. Inside small repeats, it has an
 * instance for each element. */
struct slot {
    size_t index;
    struct channel *channel;
    bool is_number;
    size_t place; /* a number's field; else a span */
    size_t instances;
    unsigned bits; /* of an instance */
};

enum shape_kind {
    SHAPE_FIXED,
    SHAPE_STRUCT,
    SHAPE_REPEAT, /* a small one */
    SHAPE_CHOICE,
    SHAPE_REGION,
    SHAPE_TAIL,
};

/* One use of a layout. */
struct shape {
    enum shape_kind kind;
    const struct layout *layout;
    struct label label;
    const char *path;
    const struct slot *data, *number; /* each may be NULL */
    const struct shape **children;    /* fields, arms, or one body or element; NULL for one with no bytes */
    size_t child_count;
    size_t lanes;        /* a repeat's most elements */
    uint64_t most;       /* bytes that are part of the beat, with the padding before it */
    bool is_long;        /* it holds a tail or an Open, and so may go on past those */
    bool may_be_missing; /* an Optional that is absent if the bytes end before it */
    const struct tail *tail;
};

/* The arms that lead to a tail, innermost first. */
struct route {
    const struct shape *choice;
    size_t arm;
    const struct route *outer;
};

struct tail {
    size_t kind; /* its number, from 1 */
    const struct shape *shape;
    const struct route *route;
    struct channel *channel;
    bool in_length, in_open; /* the Open is inside that length */

    /* An item is a beat of the channel: lanes of fixed-size elements, or else one small element. */
    bool is_run;
    const struct slot *lanes;
    const struct shape *element;
    struct ruler ruler;
    uint64_t ruler_bound; /* the most that its number stands for in a good element */
    uint64_t item_bytes;
};

struct whole {
    struct channels *channels; /* the head's, then each tail's */
    const struct shape *head;  /* NULL if the message has no bytes */
    const struct tail **tails;
    size_t tail_count;
    const struct slot **slots;
    size_t slot_count;
    uint64_t reach; /* no count or length tells of a place past this */

    /* What keeps the message from being a head and a tail, and where; or NULL. Nothing else holds then. */
    const char *obstacle;
    const struct shape *obstacle_at;

    const struct fork *fork; /* see fork_plan() */
};

/* Its ports' names are wishes until name_ports(). */
const struct whole *whole_plan(struct arena *arena, const struct design *design,
                               const struct layout *message);

/* Whether it is one beat even without --whole: fixed-size, with no large Fixed in it. */
bool is_one_field_run(const struct layout *layout);

/* The most that a Sized's length or a repeat's count can validly stand for, in bytes or elements. */
uint64_t shape_bound(const struct shape *shape);

/* A number's port. */
const char *slot_port(const struct slot *slot);

#endif
