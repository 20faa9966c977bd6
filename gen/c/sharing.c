/* A type from an imported file is one C type in every header that has it. Its struct's tag is made from its
 * name and all that it holds, and not from the prefix, so two unlike types of one name keep different tags.
 */
#include <string.h>

#include "base/hash.h"
#include "gen/c/code.h"

/* With the digits, a tag stays within the 63 characters that C99 tells apart. */
#define TAG_NAME_LENGTH 32

struct identity {
    uint32_t halves[2];
    bool is_shared;
};

struct sharer {
    struct codec *c;
    struct identity *identities; /* by a form's number */
};

static struct identity *identity_of(const struct sharer *s, const struct shape *shape)
{
    return &s->identities[shape->form->number];
}

static void add_word(struct identity *identity, const char *word)
{
    hash_word(&identity->halves[0], word);
    identity->halves[1] += identity->halves[0] >> 7;
    hash_word(&identity->halves[1], word);
}

static const char *digits_of(const struct sharer *s, const struct shape *shape)
{
    const struct identity *identity = identity_of(s, shape);
    return text(s->c, "%08" PRIx32 "%08" PRIx32, identity->halves[0], identity->halves[1]);
}

static bool holds_value(const struct field *field)
{
    return field->shape && field->name;
}

/* Of its values alone. Where their bytes lie may differ from one schema to the next. */
static void identify(const struct sharer *s, const struct shape *shape)
{
    struct identity *identity = identity_of(s, shape);
    const char *name = own_name(shape->type);

    *identity = (struct identity){.halves = {HASH_START, HASH_START}};
    add_word(identity, name ? name : "");
    add_word(identity,
             text(s->c, "%d %d %" PRIu64 " %" PRIu64, shape->layout->type->kind, shape->type->is_signed,
                  shape->length, shape->kind == LAYOUT_LEAF ? shape->size : 0));
    if (shape->elem)
        add_word(identity, digits_of(s, shape->elem));
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const struct member *member = field->member;
        add_word(identity, member->name);
        add_word(identity,
                 text(s->c, "%s %" PRIu64 " %u %d %s", field->name ? field->name : "", member->value,
                      member->bits, member->is_signed, holds_value(field) ? digits_of(s, field->shape) : ""));
    }
    identity->is_shared = name ? strcmp(shape->type->file, s->c->schema->path) != 0
                               : shape->elem && identity_of(s, shape->elem)->is_shared;
}

static void share(const struct sharer *s, struct shape *shape)
{
    const char *name = own_name(shape->type);

    shape->shared_tag =
        name_part(s->c->arena, text(s->c, "hgum_%.*s_%s", TAG_NAME_LENGTH,
                                    name_part(s->c->arena, name ? name : "type"), digits_of(s, shape)));
    if (shape->elem)
        identity_of(s, shape->elem)->is_shared = true;
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (holds_value(field))
            identity_of(s, field->shape)->is_shared = true;
}

void find_shared_types(struct codec *c)
{
    const struct sharer s = {c, arena_alloc(c->arena, c->shapes.count + 1, sizeof *s.identities)};
    struct shape **all = c->shapes.all;

    for (size_t i = 0; i < c->shapes.count; i++)
        if (all[i]->form == all[i])
            identify(&s, all[i]);
    /* A region with a name lends it to a body that has none. */
    for (size_t i = 0; i < c->shapes.count; i++)
        if (all[i]->body && all[i]->type->name && strcmp(all[i]->type->file, c->schema->path) != 0)
            identity_of(&s, all[i])->is_shared = true;
    for (size_t i = c->shapes.count; i-- > 0;)
        if (all[i]->form == all[i] && identity_of(&s, all[i])->is_shared)
            share(&s, all[i]);
}
