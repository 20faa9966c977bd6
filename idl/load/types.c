/* Turns the JSON of a type into its node. */
#include <string.h>

#include "base/hint.h"
#include "idl/json/file.h"
#include "idl/json/print.h"
#include "idl/load/loader.h"

static struct node *new_node(struct loader *loader, struct place place, enum type_kind kind)
{
    struct node *node = arena_alloc(loader->arena, 1, sizeof *node);
    node->type = (struct type){.kind = kind, .file = place.file, .place = place.path};
    return node;
}

static const struct type *finish(struct loader *loader, struct node *node)
{
    return measure(loader, node) ? &node->type : NULL;
}

/* Types that are written as a list with their name first. */
static const struct form {
    const char *name;
    const char *usage;
    size_t min_items, max_items;
    enum type_kind kind;
    form_loader *load;
} forms[] = {
    {"Bytes", "[\"Bytes\", n]", 2, 3, TYPE_UINT, load_bytes},
    {"Struct", "[\"Struct\", \"Name\"]", 2, 2, TYPE_STRUCT, NULL},
    {"Array", "[\"Array\", T] or [\"Array\", T, {\"max\": n}]", 2, 3, TYPE_ARRAY, load_sequence},
    {"List", "[\"List\", T] or [\"List\", T, {\"max\": n}]", 2, 3, TYPE_LIST, load_sequence},
    {"string", "\"string\" or [\"string\", {\"max\": n}]", 2, 2, TYPE_STRING, load_string},
    {"Fixed", "[\"Fixed\", T, n]", 3, 3, TYPE_FIXED, load_fixed},
    {"Optional", "[\"Optional\", T]", 2, 2, TYPE_OPTIONAL, load_optional},
    {"Union", "[\"Union\", [[\"a\", T], [\"b\", null]]]", 2, 3, TYPE_UNION, load_union},
    {"Enum", "[\"Enum\", [\"a\", \"b\"]] or [\"Enum\", {\"a\": 100}, {\"bytes\": 2}]", 2, 3, TYPE_ENUM,
     load_enum},
    {"Bits", "[\"Bits\", [[\"a\", 3], [\"b\", 12, {\"signed\": true}]]]", 2, 3, TYPE_BITS, load_bits},
    {"Text", "[\"Text\", n] or [\"Text\", n, {\"pad\": \" \"}]", 2, 3, TYPE_TEXT, load_text_type},
    {"Pad", "[\"Pad\", n]", 2, 2, TYPE_PAD, load_pad},
    {"Const", "[\"Const\", T, value]", 3, 3, TYPE_CONST, load_const},
    {"Rest", "[\"Rest\", T] or [\"Rest\", T, {\"max\": n}]", 2, 3, TYPE_REST, load_sequence},
    {"Sized", "[\"Sized\", T] or [\"Sized\", T, {\"length\": \"u16\", \"plus\": 4}]", 2, 3, TYPE_SIZED,
     load_region},
    {"Open", "[\"Open\", T]", 2, 2, TYPE_OPEN, load_region},
    {"Aligned", "[\"Aligned\", T, 8]", 3, 3, TYPE_ALIGNED, load_region},
};

#define FORM_COUNT (sizeof forms / sizeof *forms)

static const struct form *find_form(const char *name)
{
    for (size_t i = 0; i < FORM_COUNT; i++) {
        if (strcmp(forms[i].name, name) == 0)
            return &forms[i];
    }
    return NULL;
}

static const struct form struct_form = {.kind = TYPE_STRUCT, .load = load_struct};

/* A schema's own type of that name wins. */
static bool is_scalar(struct loader *loader, const char *name)
{
    return !find_definition(loader, name) && scalar_named((struct place){0}, name, &(struct type){0});
}

static const struct type *build(struct loader *loader, struct place place, const struct form *form,
                                json_t *json)
{
    struct node *node = new_node(loader, place, form->kind);
    return form->load(loader, place, json, &node->type) ? finish(loader, node) : NULL;
}

static const struct type *refuse_usage(struct loader *loader, struct place place, const struct form *form)
{
    return load_error(loader, place, "%s is written %s", form->name, form->usage);
}

static const struct type *load_named(struct loader *loader, struct place place, const json_t *json)
{
    const char *name = load_name(loader, place, json);
    if (!name)
        return NULL;
    struct definition *definition = find_definition(loader, name);
    const struct form *form = find_form(name);
    if (is_scalar(loader, name)) {
        struct node *node = new_node(loader, place, TYPE_UINT);
        scalar_named(place, name, &node->type);
        return finish(loader, node);
    }
    if (definition)
        return load_definition(loader, place, definition);
    if (form)
        return form->kind == TYPE_STRING ? build(loader, place, form, NULL)
                                         : refuse_usage(loader, place, form);
    if (loader->incomplete)
        return NULL;
    if (schema_is_shipped(place.file))
        return load_error(loader, place, "define the type \"%s\" in the schema that imports this one", name);
    return load_error(loader, place, "unknown type \"%s\"%s", name, type_hint(loader, name));
}

static const struct type *refuse_form(struct loader *loader, struct place place, const char *name)
{
    if (is_scalar(loader, name) || find_definition(loader, name))
        return load_error(loader, place, "\"%s\" goes in no list; write it alone, or as [\"Array\", \"%s\"]",
                          name, name);

    const char *names[FORM_COUNT];
    for (size_t i = 0; i < FORM_COUNT; i++)
        names[i] = forms[i].name;
    const char *guess = near_miss(name, names, FORM_COUNT);
    const char *help = hint_text(loader->arena, name, guess);
    for (size_t i = 0; !guess && i < FORM_COUNT; i++)
        help = arena_printf(loader->arena, "%s%s%s", help, i ? ", " : "; the kinds are ", names[i]);
    return load_error(loader, place, "unknown kind of type \"%s\"%s%s", name, help,
                      guess ? "" : ", and a struct is [[\"name\", T], ...]");
}

static bool is_struct(const json_t *json)
{
    return json_is_array(json) && (json_array_size(json) == 0 || json_is_array(json_array_get(json, 0)));
}

static const struct type *load_form(struct loader *loader, struct place place, json_t *json)
{
    if (is_struct(json) && json_array_size(json) == 0)
        return build(loader, place, &struct_form, json);
    if (is_struct(json))
        return load_error(loader, place,
                          "a struct needs a name: define it at the top, and use its name here");
    if (!string_text(json_array_get(json, 0)))
        return load_error(loader, place, "expected a type such as \"u32\" or [\"Array\", T]%s, not %s",
                          json_is_object(json) ? ", or a struct as [[\"name\", T], ...]" : "",
                          json_excerpt(loader->arena, json));

    const char *name = load_name(loader, place, json_array_get(json, 0));
    const struct form *form = name ? find_form(name) : NULL;
    if (!form)
        return name ? refuse_form(loader, place, name) : NULL;
    if (json_array_size(json) < form->min_items || json_array_size(json) > form->max_items)
        return refuse_usage(loader, place, form);
    if (form->load)
        return build(loader, place, form, json);

    const char *target = json_string_value(json_array_get(json, 1));
    if (!target || is_scalar(loader, target) || strcmp(target, "string") == 0)
        return refuse_usage(loader, place, form);
    return load_named(loader, place, json_array_get(json, 1));
}

/* Notes that types go `more` levels below the current one. One chain past the limit gives one error. */
static bool reach(struct loader *loader, struct place place, unsigned more)
{
    unsigned nesting = loader->nesting + more;
    if (nesting > SCHEMA_MAX_NESTING) {
        if (!loader->too_deep)
            load_error(loader, place, "types are nested deeper than the limit of %d", SCHEMA_MAX_NESTING);
        loader->too_deep = true;
        return false;
    }
    loader->deepest = nesting > loader->deepest ? nesting : loader->deepest;
    return true;
}

static const struct type *load_type(struct loader *loader, struct place place, json_t *json)
{
    if (!reach(loader, place, 1))
        return NULL;
    loader->nesting++;
    const struct type *type =
        string_text(json) ? load_named(loader, place, json) : load_form(loader, place, json);
    loader->nesting--;
    return type;
}

static const struct type *refuse_recursion(struct loader *loader, struct place from,
                                           const struct definition *target)
{
    const char *chain = target->place.path;
    size_t links = 0;
    for (const struct definition *open = loader->open; open != target && links <= 8; open = open->user)
        chain = arena_printf(loader->arena, "%s -> %s", links++ < 8 ? open->place.path : "...", chain);
    return load_error(loader, from,
                      "recursive type: %s -> %s; a type cannot hold itself, so use an index into an Array",
                      target->place.path, chain);
}

static void read_definition(struct loader *loader, struct definition *definition)
{
    unsigned deepest_before = loader->deepest;
    loader->deepest = loader->nesting;
    definition->state = DEFINITION_OPEN;
    definition->user = loader->open;
    loader->open = definition;
    loader->load_inner = load_type;

    struct place place = definition->place;
    definition->type = is_struct(definition->json) ? build(loader, place, &struct_form, definition->json)
                                                   : load_type(loader, place, definition->json);
    /* A second name for a named type shares its node, and leaves it the first. */
    if (definition->type && !definition->type->name)
        ((struct type *)definition->type)->name = place.path;

    loader->open = definition->user;
    definition->state = DEFINITION_READ;
    definition->nesting = loader->deepest - loader->nesting;
    loader->deepest = deepest_before;
}

const struct type *load_definition(struct loader *loader, struct place from, struct definition *definition)
{
    if (definition->state == DEFINITION_OPEN)
        return refuse_recursion(loader, from, definition);
    if (definition->state == DEFINITION_UNREAD)
        read_definition(loader, definition);
    return definition->type && reach(loader, from, definition->nesting) ? definition->type : NULL;
}
