/* What the receiver's and the sender's emitters share. */
#ifndef GEN_PORTS_MODULE_H
#define GEN_PORTS_MODULE_H

#include "gen/ports/expressions.h"
#include "gen/ports/flaws.h"

struct module {
    struct writer *w;
    struct arena *arena;
    const struct design *design;
    const struct channels *ports;    /* as a kernel sees them */
    const struct channels *channels; /* the same, or else their steps */
    bool is_sender;
    struct scope *scope;
    struct scope *folded; /* the same names, for claim_in_any_case */

    /* By channel: one of its beats is on offer; and the wires of that beat's spans. */
    const char **completes, ***spans;
    /* By part: that beat is its last; and the element under way is its container's last. */
    const char **ends, **final;

    const char **enum_tests; /* by type: the function that knows its values, once it is declared */
};

/* Ends the contract of every receiver. */
#define DONE_READY_PATH                                                                                      \
    "The one path from an input to an output starts at done_ready: a message's first beat shows only once "  \
    "the verdict before it is taken or being taken."

/* Starts the file, and writes the module's head with all its ports. */
struct module module_open(struct output *output, const struct channels *channels, bool is_sender,
                          const char *contract);

/* After the port list: declares the token stream tok_*. */
void emit_body_start(const struct module *m);
void declare_tokens(const struct module *m, const char *name);

/* The engine, on the token stream of that name. `parameters` follow FRAMED. */
void emit_engine(const struct module *m, const char *tokens, const char *parameters);

/* The bits of a token, but for its valid and ready. */
unsigned token_bits(const struct design *design);

void module_close(const struct module *m);

/* A name for a signal inside the module. */
const char *signal_name(const struct module *m, const char *stem, const char *suffix);

/* "[7:0] ", or nothing for one bit. */
const char *range(const struct module *m, uint64_t bits);

/* Whether some field needs a generate loop. */
bool has_item_loop(const struct channels *channels);

/* Declares the wires of a beat's spans, and ties the channel's fields to them. */
void emit_spans(const struct module *m, const struct channel *channel);

/* These bytes of a beat, in terms of its spans. */
const char *span_bytes(const struct module *m, const struct channel *channel, uint64_t offset,
                       uint64_t bytes);

/* Item number tok_item of the field, or its only one, in terms of its span and in the natural order. */
const char *item_bits(const struct module *m, const struct channel *channel, const struct field *field);

/* A Const's value. */
const char *constant_text(struct arena *arena, const struct type *type);

/* Declares a wire that is the OR of these terms, and returns `name`. */
const char *emit_or(const struct module *m, const char *name, unsigned bits, const char **terms,
                    size_t count);

/* The same for conditions, of which null ones are left out. Returns a new name, or NULL if none is left. */
const char *emit_any(const struct module *m, const char *stem, const char *suffix, const char **items,
                     size_t count);

/* A generate loop in which tok_item numbers the field's items. */
void begin_item_loop(const struct module *m, const struct field *field, const char *label);
void end_item_loop(const struct module *m);

/* Where item number tok_item starts in the beat. */
const char *item_offset(struct arena *arena, const struct items *items);

/* Declares a wire that says whether the beat has this flaw, and returns its name. NULL if it cannot. */
const char *emit_check(const struct module *m, const struct channel *channel, enum flaw flaw);

/* Declares a wire for a FIELD_NUMBER as the wire has it, but in the natural order. Ties it to the ports, and
 * returns its name. */
const char *emit_number(const struct module *m, const struct channel *channel, const struct field *field);

/* For the sender, where selectors are not positions: the position may name no variant, or an "other" variant
 * may hold some other's selector. The engine cannot tell. */
bool may_have_bad_variant(const struct channel *channel);
const char *emit_variant_check(const struct module *m, const struct channel *channel); /* as emit_check */

/* Fills in `ends` and `final`, given `completes` and the Lists' `ends`. */
void emit_marks(const struct module *m);

/* The beat on offer is the last of this message, element or variant. NULL if that has no beat, where the
 * receiver does not count hidden ones. */
const char *sequence_ends(const struct module *m, const struct part *first);

/* Whether an element of this repeat ends in this cycle. */
const char *element_passes(const struct module *m, const struct part *repeat);

/* The start on offer leads into this body. */
const char *start_enters(const struct module *m, const struct part *part, size_t body);

#endif
