/* Runs the loader's stages, and chooses the message. */
#include <string.h>

#include "base/input.h"
#include "idl/json/file.h"
#include "idl/layout.h"
#include "idl/load/loader.h"

#define MAX_GENERATIONS 256

static void list_type(struct loader *loader, const struct type *type)
{
    struct node *node = (struct node *)type;
    if (!node || node->listed)
        return;
    node->listed = true;
    list_type(loader, type->kind == TYPE_CONST ? NULL : type->elem);
    for (size_t i = 0; i < type->member_count; i++)
        list_type(loader, type->members[i].type);

    struct schema *schema = loader->schema;
    const struct type **types =
        arena_grow(loader->arena, (void *)schema->types, schema->type_count, sizeof(struct type *));
    node->type.index = schema->type_count;
    types[schema->type_count++] = type;
    schema->types = types;
}

static const struct definition *find_message(struct loader *loader, const char *source, const char *name)
{
    const struct definition *definition = name ? find_definition(loader, name) : NULL;
    if (name && !definition && !loader->incomplete)
        load_error(loader, (struct place){.file = loader->schema->path, .path = source},
                   "unknown type \"%s\"%s", name, definition_hint(loader, name));
    return definition;
}

static const struct definition *choose_message(struct loader *loader, const char *requested)
{
    const struct definition *declared = find_message(loader, "$message", loader->message);
    if (requested)
        return find_message(loader, "--message", requested);
    if (loader->message)
        return declared;
    if (loader->first_name)
        return find_definition(loader, loader->first_name);
    if (loader->incomplete)
        return NULL;
    return load_error(loader, (struct place){.file = loader->schema->path},
                      "this file defines no type; add one, or name an imported one in \"$message\"");
}

static void check_message(struct loader *loader, struct place place)
{
    const struct schema *schema = loader->schema;
    check_has_value(loader, place, schema->message);
    if (schema->layout->most == 0)
        load_error(loader, place, "a message needs at least one byte; give it a field");
    for (size_t i = 0; i < schema->type_count; i++) {
        const struct type *type = schema->types[i];
        const struct place at = place_of(type);
        if (type->needs_wire && !schema->one_wire)
            load_error(loader, at, "%s needs \"$wire\": \"prefix\" in %s too", type->needs_wire,
                       schema->path);
        if (type->kind == TYPE_LIST && schema->one_wire)
            load_error(loader, at, "%s has \"$wire\", and so can have no List; use an Array or a Rest",
                       schema->path);
    }
}

/* Takes over `document`, which is NULL after an error. */
static const struct schema *load_schema_file(struct loader *loader, const char *path, json_t *document,
                                             const char *message);

/* With --message, the schema extends the type of that name, if the older one has it. */
static void extend(struct loader *loader, const char *message, bool is_own_message)
{
    struct schema *schema = loader->schema;
    const struct place place = {.file = schema->path, .path = "$extends"};
    const char *path = find_file(loader, place, schema->extends);
    if (!path)
        return;
    if (loader->generation == MAX_GENERATIONS) {
        load_error(loader, place, "these files extend one another in a circle, or more than %d deep",
                   MAX_GENERATIONS);
        return;
    }
    struct loader older = {
        .arena = loader->arena, .diag = loader->diag, .generation = loader->generation + 1};
    const struct schema *base =
        load_schema_file(&older, path, read_schema_file(path, loader->diag), is_own_message ? NULL : message);
    for (size_t i = 0; base && i < base->file_count; i++)
        add_file(loader, base->files[i]);
    if (!base || !older.has_message)
        return;
    schema->base = base;
    schema->fingerprint = base->fingerprint;
    /* Any earlier version may still be deployed, and two safe changes can add up to a swap of names. */
    while (check_extension(loader, base) && loader->generation == 0 && base->base)
        base = base->base;
}

static const struct schema *load_schema_file(struct loader *loader, const char *path, json_t *document,
                                             const char *message)
{
    const unsigned errors_before = loader->diag->errors;
    struct schema *schema = loader->schema = arena_alloc(loader->arena, 1, sizeof *schema);
    schema->path = arena_printf(loader->arena, "%s", path);
    loader->documents = allocated(json_array());
    loader->index = allocated(json_object());

    load_files(loader, schema->path, document);
    for (size_t i = 0; i < loader->definition_count; i++)
        load_definition(loader, loader->definitions[i].place, &loader->definitions[i]);
    loader->has_message = !message || loader->generation == 0 || find_definition(loader, message);
    const struct definition *chosen = choose_message(loader, loader->has_message ? message : NULL);
    const char *own = loader->message ? loader->message : loader->first_name;
    json_decref(loader->documents);
    json_decref(loader->index);
    if (!document || !chosen || loader->diag->errors != errors_before)
        return NULL;

    schema->message = chosen->type;
    schema->message_name = chosen->place.path;
    schema->layout = schema->message->layout;
    list_type(loader, schema->message);
    layout_list(loader->arena, schema);
    schema->fingerprint = fingerprint(loader->arena, schema);
    check_message(loader, chosen->place);
    if (schema->extends && loader->diag->errors == errors_before)
        extend(loader, message, !message || (own && strcmp(own, message) == 0));
    return loader->diag->errors == errors_before ? schema : NULL;
}

const struct schema *schema_load(struct arena *arena, const char *path, const char *message,
                                 struct diag *diag)
{
    return load_schema_file(&(struct loader){arena, diag, .generation = 0}, input_name(path),
                            read_schema_file(path, diag), message);
}

const struct schema *schema_parse(struct arena *arena, const char *text, size_t size, const char *path,
                                  struct diag *diag)
{
    return load_schema_file(&(struct loader){arena, diag, .generation = 0}, path,
                            json_text_load(text, size, path, diag), NULL);
}
