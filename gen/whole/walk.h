/* The way through a beat's shapes, which is the same for reading its bytes and for writing them. Every arm
 * and every element that a small repeat has room for gets logic of its own. */
#ifndef GEN_WHOLE_WALK_H
#define GEN_WHOLE_WALK_H

#include "gen/whole/faults.h"
#include "gen/whole/place.h"
#include "gen/whole/plan.h"
#include "hgum_error.h"

/* What depends on the arms that a message takes. */
enum known {
    AT,    /* the beat's bytes so far */
    END,   /* the same, with a tail's and with those that an Open skips */
    OPEN,  /* 1 if the packet may go on past END */
    KIND,  /* of the tail, or 0 if there is none or it is empty */
    COUNT, /* see hgum_whole_tally */
    ROOM,
    START, /* of the tail, where its count and selectors follow it */
    KNOWN_COUNT,
};

struct cursor {
    struct place known[KNOWN_COUNT];
    const struct signal *active; /* the message comes this way */
    size_t instance;
    struct place origin; /* for alignment */
    struct place limit;  /* the nearest length's end */
    bool in_length;
    bool limit_has_come; /* all bytes up to it are known to be in the packet */
};

struct walk;
typedef void walk_step(struct walk *w, const struct shape *shape, struct cursor *c);

struct walk {
    struct flow *flow;
    walk_step *fixed, *repeat, *choice, *region, *tail;
    void (*missing)(struct walk *w, const struct shape *shape, struct cursor *c); /* or NULL, for as usual */
    struct faults faults, flaws[FLAW_KINDS];
};

void walk_shape(struct walk *w, const struct shape *shape, struct cursor *c);

/* The same, whether or not the shape may be missing. */
void walk_present(struct walk *w, const struct shape *shape, struct cursor *c);

void walk_advance(struct walk *w, struct cursor *c, struct place bytes);
void walk_align(struct walk *w, struct cursor *c, struct place origin, unsigned align);

/* The padding before a repeat's first element, if it has one. */
void walk_align_elements(struct walk *w, const struct shape *repeat, struct cursor *c,
                         const struct signal *any);

/* A copy for a way that the message takes if `condition` holds. */
struct cursor walk_branch(struct walk *w, const struct cursor *c, const struct signal *condition);

/* Where the one of these ways that it takes has led. */
void walk_merge(struct walk *w, struct cursor *c, const struct signal *const *conditions,
                const struct cursor *ways, size_t count);

/* The same for one way, or else none. */
void walk_merge_if(struct walk *w, struct cursor *c, const struct signal *condition,
                   const struct cursor *way);

/* Element `index` of a small repeat of variable-size elements. */
void walk_element(struct walk *w, const struct shape *repeat, struct cursor *c, size_t index,
                  const struct signal *is_there);

/* What a tail leaves to the cores. `count` is NULL for a Rest. */
void walk_tail(struct walk *w, const struct shape *shape, struct cursor *c, const struct signal *count,
               const struct signal *any);

void walk_fault(struct walk *w, const struct cursor *c, const struct signal *holds, hgum_error code);

/* Checks a fixed-size value, or the first `count` of `lanes` of them, for that kind of flaw. */
void walk_check(struct walk *w, const struct cursor *c, const struct layout *layout,
                const struct signal *bytes, const struct signal *count, enum flaw flaw);

/* A number's bytes from the wire's order to the natural one, or back. */
const struct signal *in_order(struct flow *f, const struct layout *layout, const struct signal *bytes);

#endif
