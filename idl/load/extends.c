/* Whether one schema's message is a safe change of another's: each end reads the other's bytes rightly, or
 * refuses them with a named error. */
#include <inttypes.h>
#include <string.h>

#include "idl/load/loader.h"
#include "idl/ruler.h"

struct comparison {
    struct loader *loader;
    struct visit {
        const struct layout *old;
        bool is_followed;
    } * seen; /* for each new layout, how it was last compared */
};

/* `is_followed`: a reader may read more after this, before the end of the nearest length. */
static void compare(const struct comparison *c, const struct layout *old, const struct layout *new,
                    bool is_followed);

__attribute__((format(printf, 4, 5))) static void refuse(const struct comparison *c, struct place old,
                                                         struct place new, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    load_error(c->loader, new, "unsafe change from %s in %s: %s", old.path, old.file,
               arena_vprintf(c->loader->arena, format, args));
    va_end(args);
}

static struct place member_place(const struct comparison *c, const struct type *type,
                                 const struct member *member)
{
    return inside(c->loader, place_of(type), member->name);
}

/* What differs between the types themselves, or NULL. */
static const char *difference(const struct type *old, const struct type *new)
{
    if (old->kind != new->kind)
        return "it is another kind of type";
    if (old->size != new->size || old->length != new->length)
        return "its size, or that of its count, tag or length, has changed";
    if (old->big_endian != new->big_endian)
        return "its byte order has changed";
    if (old->is_signed != new->is_signed)
        return "its sign has changed";
    if (old->filling != new->filling || old->nul != new->nul || old->boundary != new->boundary)
        return "its padding has changed";
    if (old->plus != new->plus)
        return "its \"plus\" has changed";
    if (old->constant && memcmp(old->constant, new->constant, old->size) != 0)
        return "its value has changed";
    return new->max < old->max ? "its \"max\" is lower" : NULL;
}

/* `heir` stands where `member` stood. Returns it, or NULL after an error. */
static const struct member *check_name(const struct comparison *c, const struct type *old,
                                       const struct member *member, const struct type *new,
                                       const struct member *heir)
{
    const struct member *namesake = type_member(new, member->name);
    if (namesake && namesake != heir)
        refuse(c, member_place(c, old, member), member_place(c, new, namesake),
               "this name has moved; keep it in its old place or under its old number, and add new ones at "
               "the end");
    else if (!heir)
        refuse(c, member_place(c, old, member), place_of(new), "it is gone; keep it, under any name");
    return !namesake || namesake == heir ? heir : NULL;
}

/* One field more or less shifts all that follow, and only the first difference says why. */
static bool check_order(const struct comparison *c, const struct type *old, const struct type *new)
{
    const struct member *was = old->members;
    const struct member *is = new->members;
    bool moved = false;

    for (size_t i = 0; i < old->member_count; i++) {
        const struct member *namesake = type_member(new, was[i].name);
        moved |= namesake && (size_t)(namesake - is) != i;
    }
    if (!moved)
        return true;
    while (strcmp(was->name, is->name) == 0)
        was++, is++;
    if (!type_member(old, is->name))
        refuse(c, member_place(c, old, was), member_place(c, new, is),
               "a new field here moves those after it; add it at the end");
    else
        check_name(c, old, was, new, NULL);
    return false;
}

static void compare_fields(const struct comparison *c, const struct layout *old, const struct layout *new,
                           bool is_followed)
{
    if (!check_order(c, old->type, new->type))
        return;
    for (size_t i = 0; i < old->field_count; i++) {
        const struct member *member = old->fields[i].member;
        const struct member *heir = i < new->field_count ? new->fields[i].member : NULL;
        check_name(c, old->type, member, new->type, heir);
        if (heir && (member->bits != heir->bits || member->is_signed != heir->is_signed))
            refuse(c, member_place(c, old->type, member), member_place(c, new->type, heir),
                   "its width or sign has changed");
        if (heir && old->kind == LAYOUT_STRUCT)
            compare(c, old->fields[i].layout, new->fields[i].layout, is_followed || i + 1 < new->field_count);
    }
    if (new->required > old->field_count)
        refuse(c, place_of(old->type), member_place(c, new->type, new->fields[new->required - 1].member),
               "a new field must be an Optional, at the end of a struct that is in an Open in both files");
}

static bool find_ruler(const struct layout *choice, const struct layout_arm *arm, struct ruler *ruler)
{
    *ruler = (struct ruler){.fixed = arm->is_other ? 0 : choice->number_bytes};
    return !arm->body || ruler_add(ruler, arm->body);
}

/* The old reader takes a new variant for its "other" one. If that ends elsewhere, it misreads what follows.
 */
static void check_new_variants(const struct comparison *c, const struct layout *old, const struct layout *new)
{
    for (const struct layout_arm *arm = new->arms; arm < new->arms + new->arm_count; arm++) {
        const struct layout_arm *taken = arm->is_other ? NULL : layout_arm(old, arm->selector);
        struct ruler was;
        struct ruler is;

        if (taken && taken->is_other &&
            !(find_ruler(old, taken, &was) && find_ruler(new, arm, &is) && rulers_agree(&was, &is)))
            refuse(c, member_place(c, old->type, taken->member), member_place(c, new->type, arm->member),
                   "an old reader takes this new variant for that one, and may misread what follows; give it "
                   "the same size, or the same length in the same place");
    }
}

/* Of Enums and Unions. One more or less renumbers all that follow, so only the first such is named. */
static void compare_numbered(const struct comparison *c, const struct layout *old, const struct layout *new,
                             bool is_followed)
{
    const struct member *last = new->type->by_value[new->type->member_count - 1];
    for (size_t i = 0; i < old->type->member_count; i++) {
        const struct member *member = &old->type->members[i];
        const struct member *heir = member->is_other ? last : type_numbered(new->type, member->value);
        heir = heir && heir->is_other == member->is_other ? heir : NULL;
        heir = check_name(c, old->type, member, new->type, heir);
        if (!heir)
            return;
        if (!member->type != !heir->type)
            refuse(c, member_place(c, old->type, member), member_place(c, new->type, heir),
                   "only one of the two has contents");
        else if (member->type)
            compare(c, old->arms[i].body, new->arms[heir - new->type->members].body, is_followed);
    }
    if (is_followed && old->has_other)
        check_new_variants(c, old, new);
}

/* An element that needs padding after it lies in a region of its own, and so may in one file alone. */
static const struct layout *bare_element(const struct layout *repeat)
{
    const struct layout *element = repeat->element;
    return element->body && element->body->type == element->type ? element->body : element;
}

static void compare(const struct comparison *c, const struct layout *old, const struct layout *new,
                    bool is_followed)
{
    const char *differs = difference(old->type, new->type);
    struct visit *visit = &c->seen[new->index];

    /* A second look can find more only if the first was the lenient one, and must not repeat its errors. */
    if (visit->old == old && (visit->is_followed || !is_followed || c->loader->diag->errors != 0))
        return;
    *visit = (struct visit){old, is_followed};
    if (differs)
        refuse(c, place_of(old->type), place_of(new->type), "%s", differs);
    else if (old->body)
        compare(c, old->body, new->body, is_followed && old->number_bytes == 0);
    else if (old->element)
        compare(c, bare_element(old), bare_element(new), true);
    else if (old->kind == LAYOUT_STRUCT || old->kind == LAYOUT_BITS)
        compare_fields(c, old, new, is_followed);
    else if (old->type->by_value)
        compare_numbered(c, old, new, is_followed);
    else if (old->arms)
        compare(c, old->arms[1].body, new->arms[1].body, is_followed);
}

bool check_extension(struct loader *loader, const struct schema *base)
{
    const struct schema *schema = loader->schema;
    const struct comparison c = {loader,
                                 arena_alloc(loader->arena, schema->layout_count, sizeof(struct visit))};
    const unsigned errors = loader->diag->errors;

    if (base->one_wire != schema->one_wire)
        refuse(&c, (struct place){.file = base->path, .path = "$wire"},
               (struct place){.file = schema->path, .path = "$wire"}, "only one of the two files has it");
    else if (base->message->kind != schema->message->kind)
        refuse(&c, place_of(base->message), place_of(schema->message),
               "it is another kind of type; this file must hold the whole message, and not only its changes");
    else
        compare(&c, base->layout, schema->layout, false);
    return loader->diag->errors == errors;
}
