#include "gen/c/shape.h"

#include <string.h>

#include "hgum_codec.h"

struct builder {
    struct arena *arena;
    struct shapes shapes;
    struct shape **by_layout;
    struct shape **by_type; /* the first shape of each type that shares none */
    struct shape root;      /* its holders are the anonymous leaves and strings */
};

const char *own_name(const struct type *type)
{
    return type->name                                             ? type->name
           : type->member_count != 0 || type->kind == TYPE_STRUCT ? type->place
                                                                  : NULL;
}

bool shape_is_text(const struct shape *shape)
{
    return shape->kind == LAYOUT_LEAF && shape->type->kind == TYPE_TEXT;
}

bool shape_is_scalar(const struct shape *shape)
{
    return shape_is_value(shape) && shape->kind == LAYOUT_LEAF && shape->type->kind != TYPE_ENUM;
}

bool shape_is_value(const struct shape *shape)
{
    return shape->kind == LAYOUT_BITS ||
           (shape->kind == LAYOUT_LEAF && !shape_is_text(shape) && !type_has_no_value(shape->type));
}

bool shape_is_sequence(const struct shape *shape)
{
    return shape->kind == LAYOUT_REPEAT && !shape->layout->is_text;
}

bool shape_is_odd(const struct shape *shape)
{
    return shape->kind == LAYOUT_LEAF && shape_is_value(shape) && (shape->size & (shape->size - 1)) != 0;
}

bool shape_is_bare(const struct shape *shape)
{
    return shape_is_items(shape) && !shape->form->type->name;
}

bool shape_is_items(const struct shape *shape)
{
    return shape->form->counting == COUNT_CONSTANT;
}

bool shape_has_runs(const struct shape *shape)
{
    return shape->counting == COUNT_FRAMES || shape->counting == COUNT_TO_END;
}

bool shape_has_window(const struct shape *shape)
{
    return shape->counting == COUNT_FRAMES && shape->elem->fixed_size;
}

bool shape_has_tags(const struct shape *shape)
{
    const struct layout *layout = shape->layout;
    bool has_tags = layout->has_other || (layout->arms && layout->number_bytes != 1);
    for (size_t i = 0; layout->arms && i < layout->arm_count; i++)
        has_tags |= layout->arms[i].selector != i;
    return has_tags;
}

bool shape_has_members(const struct shape *shape)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (shape->fields[i].name)
            return true;
    return false;
}

bool shape_has_run(const struct shape *shape)
{
    for (size_t i = 0; i < shape->part_count; i++)
        if (shape->parts[i].is_run)
            return true;
    return false;
}

unsigned integer_width(uint64_t bits)
{
    unsigned width = 8;
    while (width < bits)
        width *= 2;
    return width;
}

static void hold(struct shape *shape, struct shape *child)
{
    child->uses++;
    child->alone |= shape->kind == LAYOUT_CHOICE || shape->kind == LAYOUT_REGION;
    child->form->boxed |= shape_is_sequence(shape);
    shape->nodes += child->nodes;
    shape->steps += child->steps;
    unsigned depth = child->depth + (shape->kind != LAYOUT_STRUCT && shape->kind != LAYOUT_REGION);
    shape->depth = depth > shape->depth ? depth : shape->depth;
    shape->plain &= child->plain;
    shape->refusable |= shape->fixed_size && child->refusable;
    shape->holds_memory |= child->holds_memory;
    shape->holds_rest |= child->holds_rest || (shape_is_sequence(shape) && !child->fixed_size);
}

static void add_fields(struct builder *b, struct shape *shape)
{
    const struct layout *layout = shape->layout;
    shape->field_count = shape->type->member_count;
    shape->fields = arena_alloc(b->arena, shape->field_count, sizeof *shape->fields);
    for (size_t i = 0; i < shape->field_count; i++) {
        struct field *field = &shape->fields[i];
        const struct layout *inner = layout->arms    ? layout->arms[i].body
                                     : layout->parts ? layout->fields[i].layout
                                                     : NULL;
        field->member = &shape->type->members[i];
        field->offset = layout->fields ? layout->fields[i].offset : 0;
        shape->refusable |=
            shape->kind == LAYOUT_BITS && field->member->bits != integer_width(field->member->bits);
        if (inner) {
            field->shape = b->by_layout[inner->index];
            hold(shape, field->shape);
        }
    }
    if (layout->arms) {
        shape->arm_count = shape->elem ? 1 : shape->field_count;
        shape->arms = shape->elem ? arena_alloc(b->arena, 1, sizeof *shape->arms) : shape->fields;
        shape->arms->shape = shape->elem ? shape->elem : shape->arms->shape;
    }
    shape->part_count = layout->part_count;
    shape->parts = arena_alloc(b->arena, shape->part_count, sizeof *shape->parts);
    for (size_t i = 0; i < shape->part_count; i++) {
        const struct layout_part *part = &layout->parts[i];
        shape->parts[i] = (struct part){shape->fields + (part->fields - layout->fields),
                                        part->count,
                                        part->is_run,
                                        part->size,
                                        part->align,
                                        NULL};
    }
}

static void mark_appended(struct shape *shape)
{
    if (!shape || shape->appended)
        return;
    shape->appended = true;
    mark_appended(shape->elem);
    for (size_t i = 0; i < shape->field_count; i++)
        mark_appended(shape->fields[i].shape);
}

static bool is_plain(const struct shape *shape)
{
    uint64_t unpadded = shape->kind == LAYOUT_STRUCT ? 0 : shape->size;
    for (size_t i = 0; shape->kind == LAYOUT_STRUCT && i < shape->layout->field_count; i++)
        unpadded += shape->layout->fields[i].layout->size;
    if (shape->kind == LAYOUT_LEAF &&
        (!shape_is_value(shape) || shape_is_odd(shape) || shape->layout->checked))
        return false;
    return shape->fixed_size && shape->kind != LAYOUT_BITS && !shape->big_endian && shape->size != 0 &&
           unpadded == shape->size;
}

static struct shape *add_shape(struct builder *b, struct shape draft)
{
    struct shape *shape = arena_alloc(b->arena, 1, sizeof *shape);
    *shape = draft;
    shape->form = draft.form ? draft.form : shape;
    shape->nodes = 1;
    shape->steps = shape->layout->number_bytes != 0;
    shape->plain = is_plain(shape);
    shape->refusable = shape->kind == LAYOUT_LEAF &&
                       (shape->type->kind == TYPE_ENUM || shape_is_odd(shape) || shape_is_text(shape));
    shape->holds_memory = shape->kind == LAYOUT_REPEAT && shape->counting != COUNT_CONSTANT;
    shape->boxed = shape->type->name != NULL;
    if (shape->elem || shape->body)
        hold(shape, shape->elem ? shape->elem : shape->body);
    if (!shape->body)
        add_fields(b, shape);
    if (shape->elem && shape_has_window(shape))
        mark_appended(shape->elem);

    /* The run that holds one of those deals with its bytes. */
    if (!type_has_no_value(shape->type)) {
        b->shapes.all = arena_grow(b->arena, b->shapes.all, b->shapes.count, sizeof(struct shape *));
        b->shapes.all[b->shapes.count++] = shape;
        shape->number = b->shapes.count;
    }
    return shape;
}

/* These two are for anonymous types that hold the same form. */

static bool same_values(const struct shape *a, const struct shape *b)
{
    return a->kind == b->kind && a->layout->type->kind == b->layout->type->kind && a->length == b->length &&
           (a->kind != LAYOUT_LEAF || a->size == b->size);
}

static bool same_bytes(const struct shape *a, const struct shape *b)
{
    const struct layout *x = a->layout;
    const struct layout *y = b->layout;
    return a->elem == b->elem && a->body == b->body && a->align == b->align &&
           a->big_endian == b->big_endian && x->number_bytes == y->number_bytes && x->nul == y->nul &&
           x->round == y->round && x->plus == y->plus && x->type->filling == y->type->filling;
}

static struct shape *shared_shape(struct builder *b, struct shape draft)
{
    struct shape *held = draft.body ? draft.body->form : draft.elem ? draft.elem->form : &b->root;
    for (struct shape *like = held->holders; like; like = like->next_holder) {
        if (!same_values(like, &draft))
            continue;
        if (same_bytes(like, &draft))
            return like;
        draft.form = like->form;
    }
    draft.next_holder = held->holders;
    held->holders = add_shape(b, draft);
    return held->holders;
}

static struct shape *own_shape(struct builder *b, struct shape draft)
{
    struct shape **first = &b->by_type[draft.type->index];
    draft.form = draft.body || !*first ? draft.form : *first;
    struct shape *shape = add_shape(b, draft);
    *first = shape->form;
    return shape;
}

static const struct layout *laid_out(struct arena *arena, struct type draft)
{
    struct type *type = memcpy(arena_alloc(arena, 1, sizeof *type), &draft, sizeof draft);
    return type->layout = layout_of(arena, type);
}

static struct shape *shape_of(struct builder *b, const struct layout *layout)
{
    const struct type *type = layout->type;
    const struct layout *inner = layout->arms && type->elem ? layout->arms[1].body : layout->element;
    struct shape draft = {
        .type = type,
        .align = layout->align,
        .big_endian = layout->big_endian,
        .elem = inner && !layout->is_text ? b->by_layout[inner->index] : NULL,
        .body = layout->body ? b->by_layout[layout->body->index] : NULL,
    };

    if (layout->kind == LAYOUT_LEAF && type->kind == TYPE_UINT && type->size > sizeof(uint64_t) &&
        type->size != sizeof(hgum_u128)) {
        draft.elem = shape_of(b, laid_out(b->arena, (struct type){.kind = TYPE_UINT, .size = 1}));
        layout = laid_out(
            b->arena,
            (struct type){.kind = TYPE_FIXED, .elem = draft.elem->type, .length = (uint32_t)type->size});
    }
    draft.layout = layout;
    draft.kind = layout->kind;
    draft.counting = layout->counting;
    draft.fixed_size = layout->fixed_size;
    draft.size = layout->size;
    draft.length = layout->counting == COUNT_CONSTANT || layout->bounded ? layout->bound : HGUM_UNBOUNDED;
    draft.form = draft.body ? draft.body->form : NULL;
    if (type_has_no_value(type))
        return add_shape(b, draft);
    return own_name(type) ? own_shape(b, draft) : shared_shape(b, draft);
}

struct shapes shapes_of(struct arena *arena, const struct schema *schema)
{
    struct builder b = {.arena = arena,
                        .by_layout = arena_alloc(arena, schema->layout_count, sizeof(struct shape *)),
                        .by_type = arena_alloc(arena, schema->type_count, sizeof(struct shape *))};
    for (size_t i = 0; i < schema->layout_count; i++)
        b.by_layout[i] = shape_of(&b, schema->layouts[i]);
    b.shapes.message = b.by_layout[schema->layout->index];
    b.shapes.message->alone = b.shapes.message->form->boxed = true;
    return b.shapes;
}
