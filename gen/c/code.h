/* What the emitters of the C codec share: their state, the way they print, and common expressions. */
#ifndef GEN_C_CODE_H
#define GEN_C_CODE_H

#include <inttypes.h>

#include "gen/c/shape.h"
#include "gen/text/names.h"
#include "gen/text/output.h"
#include "idl/wire_name.h"

/* A choice of more arms than this is large: its view is a union, and may be scanned with a table. */
#define MOST_ARMS_APART 4

/* A member whose name is a macro on some platform, and its name there. */
struct clash {
    const char *member, *spare;
};

struct codec {
    struct arena *arena;
    const struct schema *schema;
    struct shapes shapes;
    const char *name, *upper;               /* the prefix */
    struct scope *scope;                    /* of file-scope identifiers */
    const char *max_size, *max_framed_size; /* those constants' names */
    struct clash *clashes;
    size_t clash_count;
    struct writer *w;
    unsigned depth; /* of w's indent */
};

/* Prints lines of C. It indents them by their braces, and folds long ones. */
void code(struct codec *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints a statement that returns false unless the call succeeds. */
void code_try(struct codec *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

const char *text(struct codec *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The storage class of a shape's functions. */
const char *linkage(const struct shape *shape);

/* The C integer type for so many bits. */
const char *integer_type(struct codec *c, uint64_t bits, bool is_signed);

/* The type that C or the runtime has for a scalar, Enum or string. */
const char *builtin_type(struct codec *c, const struct shape *shape);

/* That of a Text's `size`. */
const char *text_size_type(const struct shape *shape);
/* The runtime's word for a scalar or Enum, in either byte order: "u32", "f64", "bool". */
const char *scalar_word(struct codec *c, const struct shape *shape);

/* What follows that word in the name of a load or store. */
const char *order_word(const struct shape *shape);

/* The hgum_number of a shape's count, selector or length. */
const char *number_of(struct codec *c, const struct shape *shape);

/* A shape's bound, as the runtime takes it. */
const char *bound_of(struct codec *c, const struct shape *shape);

/* `pointer` plus `offset`. */
const char *plus(struct codec *c, const char *pointer, uint64_t offset);

/* `count` times `size`. */
const char *times(struct codec *c, const char *count, uint64_t size);

/* A shape's functions take a pointer to its value, or for a Fixed to its first element, since C99 has no
 * clean way to pass an array of arrays as const. These give that parameter, without any `const`, and the
 * expression for a value where it is an element or the message, a struct's field, or a variant. */
const char *value_parameter(struct codec *c, const struct shape *shape);
const char *own_value(const struct shape *shape); /* that parameter, as an lvalue */
const char *as_item(struct codec *c, const struct shape *shape, const char *lvalue);
const char *as_member(struct codec *c, const struct shape *shape, const char *lvalue);
const char *as_field(struct codec *c, const struct field *field);
const char *address_of(struct codec *c, const struct shape *shape, const char *lvalue);

/* A member of a struct `lvalue`, which may be "*pointer". */
const char *member_of(struct codec *c, const char *lvalue, const char *member);

/* The view of a fixed-size shape at `bytes`. */
const char *read_at(struct codec *c, const struct shape *shape, const char *bytes);

/* The bits of `size` bytes, as an unsigned number. */
const char *load_uint(struct codec *c, const char *bytes, uint64_t size, bool big_endian);
const char *store_uint(struct codec *c, const char *bytes, const char *value, uint64_t size, bool big_endian);

/* A Const goes in pieces of up to 8 bytes. Gives the next, or false after the last. */
struct piece {
    uint64_t done, offset, size;
    const char *value;
};
bool next_piece(struct codec *c, const struct field *constant, struct piece *piece);

/* Prints the declaration of `name` as a copy of a view whose `next` has not been called. */
void code_copy_view(struct codec *c, const struct shape *shape, const char *name, const char *view);

/* Prints one element's statements, with the element's bytes at `bytes`. */
typedef void item_emitter(struct codec *c, const struct shape *shape, const char *lvalue, const char *bytes);

/* Moves `count` fixed-size elements between `items` and `bytes`: by `copy`, a call's start, where their
 * layouts match, and else one by one. */
void code_move_items(struct codec *c, const struct shape *elem, const char *count, const char *copy,
                     item_emitter *emit_item);
void code_each_item(struct codec *c, const struct shape *elem, const char *count, item_emitter *emit_item);

/* The condition on which a plain shape lies in memory as on the wire. */
const char *same_layout(struct codec *c, const struct shape *shape);

/* Prints the body of a load or a store: `copy`, a memcpy's start, if the value's layout is its wire layout,
 * and else what `emit_parts` prints. */
void code_move_whole(struct codec *c, const struct shape *shape, const char *copy,
                     void (*emit_parts)(struct codec *c, const struct shape *shape));

/* Prints a switch on the selector of the choice that `subject` points at, with `emit_variant` for each arm
 * that has contents. That returns false if its statements end in a return. */
typedef bool variant_emitter(struct codec *c, const struct field *variant, const void *context);
void code_switch(struct codec *c, const struct shape *shape, const char *subject,
                 variant_emitter *emit_variant, const void *context);

/* Works out the shapes, and every identifier. */
struct codec codec_plan(struct arena *arena, const struct schema *schema, const char *name,
                        struct diag *diag);

/* sharing.c, once the members have their names. */
void find_shared_types(struct codec *c);

/* macros.c. All code that names a member goes between the last two. */
void find_macro_clashes(struct codec *c);
void emit_hide_macros(struct codec *c);
void emit_restore_macros(struct codec *c);

/* The emitters, each for one shape. */
void emit_type(struct codec *c, const struct shape *shape); /* types.c */
void emit_view_type(struct codec *c, const struct shape *shape);
void emit_accessors(struct codec *c, const struct shape *shape); /* views.c */
void emit_checks(struct codec *c, const struct shape *shape);    /* check.c */
void emit_scanners(struct codec *c, const struct shape *shape);  /* walk.c */
void emit_decoders(struct codec *c, const struct shape *shape);
void emit_sizer(struct codec *c, const struct shape *shape);   /* size.c */
void emit_encoder(struct codec *c, const struct shape *shape); /* encode.c */
void emit_loader(struct codec *c, const struct shape *shape);  /* decode.c */

/* And for the message. */
void emit_size_constants(struct codec *c);
void emit_view_call(struct codec *c);
void emit_size_call(struct codec *c, const char *signature);
void emit_encode_call(struct codec *c, const char *signature);
void emit_inline_encode(struct codec *c, const char *signature);
void emit_inline_direct(struct codec *c, const char *signature);
void emit_decode_call(struct codec *c, const char *signature);
void emit_direct_call(struct codec *c, const char *signature);
void emit_memory_call(struct codec *c, const char *signature);
void emit_stream_declarations(struct codec *c); /* stream.c */
void emit_stream_inlines(struct codec *c);
void emit_stream_definitions(struct codec *c);

/* wires.c. The condition on which `wire` is none that the schema has. */
const char *is_wrong_wire(struct codec *c);

/* The declaration of `in`, at the start of a message's `bytes`. */
const char *open_cursor(struct codec *c);

/* A call of the message's function that suits `wire`. */
const char *either_way(struct codec *c, enum function forwards, enum function backwards,
                       const char *arguments);

/* A wire has functions of its own, NAME_VERB_WIRE, if its bytes can differ from those of prefix. In each the
 * wire is a constant, so that the compiler drops the tests for the others. */
bool has_own_code(struct codec *c, hgum_wire wire);
const char *wire_constant(struct codec *c, hgum_wire wire);
typedef const char *wire_phrase(struct codec *c, hgum_wire wire);
void declare_by_wire(struct codec *c, wire_phrase *signature);
/* An expression that makes the call which suits `wire`. */
const char *call_by_wire(struct codec *c, wire_phrase *call);

/* For walk.c: the statements that check and that load fixed-size values. */
void emit_check_at(struct codec *c, const struct shape *shape, const char *bytes); /* check.c */
void emit_check_run(struct codec *c, const struct part *run, const char *bytes);
void emit_check_items(struct codec *c, const struct shape *elem, const char *count, const char *bytes);
void emit_load_at(struct codec *c, const struct shape *shape, const char *lvalue,
                  const char *bytes); /* decode.c */
void emit_load_run(struct codec *c, const struct part *run, const char *bytes);

/* For stream.c: the stores that NAME.h has, and a call of one, which is a condition if the shape is
 * refusable. */
void emit_inline_store(struct codec *c, const struct shape *shape); /* encode.c */
const char *store_call(struct codec *c, const struct shape *shape, const char *out, const char *lvalue,
                       const char *bytes);

/* The statements that write one part of a struct, for encode.c and stream.c. */
void emit_put_part(struct codec *c, const struct part *part);

#endif
