/* A schema's files stay apart in the project, since each has its own "$wire" and "$endian". */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/files.h"
#include "base/input.h"
#include "gen/project/project.h"
#include "idl/json/file.h"
#include "idl/json/print.h"

struct copier {
    struct arena *arena;
    struct copies *copies;
    const struct schema *schema;
    struct diag *diag;

    /* For each of the schema's files: its copy's name, and any "$message" to set there. */
    const char **names, **messages;
};

static bool copy_text(struct writer *w, const char *path, struct diag *diag)
{
    struct bytes text;

    if (!input_read(path, INPUT_MAX_MIB, &text, diag))
        return false;
    verbatim(w, (const char *)text.data);
    free(text.data);
    return true;
}

/* A file that both a schema and the one that it extends import is listed twice. */
static size_t first_listing(const struct schema *schema, const char *path)
{
    size_t index = 0;
    while (index < schema->file_count && !input_is_same_file(schema->files[index], path))
        index++;
    return index;
}

/* The index of the file that `name` stands for in the file at `index`. */
static size_t named_file(const struct copier *c, size_t index, const json_t *name)
{
    return first_listing(c->schema,
                         schema_path_beside(c->arena, c->schema->files[index], json_string_value(name)));
}

/* Points such a name at the copy. */
static void redirect(const struct copier *c, size_t index, json_t *name)
{
    if (!schema_is_shipped(schema_path_beside(c->arena, c->schema->files[index], json_string_value(name))))
        json_string_set(name, c->names[named_file(c, index, name)]);
}

static void emit_keys(struct arena *arena, struct writer *w, json_t *file)
{
    size_t left = json_object_size(file);
    const char *key;
    json_t *value;

    line(w, "{");
    json_object_foreach(file, key, value)
    {
        json_t *name = allocated(json_string(key));
        line(w, "  %s: %s%s", json_text(arena, name), json_text(arena, value), --left ? "," : "");
        json_decref(name);
    }
    line(w, "}");
}

/* Whether the file or its imports define this type. */
static bool defines(struct arena *arena, const char *path, const char *message)
{
    struct arena_stream errors;
    const bool found =
        schema_load(arena, path, message, &(struct diag){.out = arena_stream_open(&errors)}) != NULL;

    arena_stream_close(arena, &errors);
    return found;
}

/* A chosen message that is not the file's own extends the older type of its name, if there is one, and else
 * nothing. In the copy it is the file's own, so the older file's copy must choose it too. */
static void choose_in_older(const struct copier *c, size_t index, json_t *file)
{
    const char *path = c->schema->files[index];
    const json_t *name = json_object_get(file, "$extends");
    const char *older = schema_path_beside(c->arena, path, json_string_value(name));
    const struct schema *own = schema_load(c->arena, path, NULL, c->diag);

    if (own && strcmp(own->message_name, c->messages[index]) == 0)
        return;
    if (!defines(c->arena, older, c->messages[index]))
        json_object_del(file, "$extends");
    else if (!schema_is_shipped(older))
        c->messages[named_file(c, index, name)] = c->messages[index];
}

static bool copy_file(const struct copier *c, size_t index)
{
    const char *path = c->schema->files[index];
    const char *message = c->messages[index];
    struct writer *w = output_file(c->copies->output, c->names[index]);
    json_t *file = schema_is_shipped(path)
                       ? allocated(json_pack("{ss s[s]}", "$wire", "prefix", "$import", path))
                       : json_file_load(path, c->diag);
    if (!file)
        return false;
    if (message && json_object_get(file, "$extends"))
        choose_in_older(c, index, file);
    json_t *imports = json_object_get(file, "$import");
    json_t *older = json_object_get(file, "$extends");
    const bool changes = message || imports || older;

    for (size_t i = 0; i < json_array_size(imports); i++)
        redirect(c, index, json_array_get(imports, i));
    if (older)
        redirect(c, index, older);
    if (message)
        json_object_set_new(file, "$message", allocated(json_string(message)));
    if (changes)
        emit_keys(c->arena, w, file);
    json_decref(file);
    return changes || copy_text(w, path, c->diag);
}

static const char *in_project(const struct copier *c, const char *name)
{
    return arena_printf(c->arena, "%s/%s", c->copies->dir, name);
}

/* Without regard to case, as on some disks. */
static bool is_taken(const struct copier *c, const char *name)
{
    for (size_t i = 0; i < c->copies->count; i++)
        if (strcasecmp(c->copies->items[i].name, name) == 0)
            return true;
    return strcasecmp(name, "request.json") == 0 || strcasecmp(name, "reply.json") == 0 ||
           access(in_project(c, name), F_OK) == 0;
}

/* The file's own name if it can be, and else that with a number. */
static const char *free_name(const struct copier *c, const char *path)
{
    const char *base = base_name(path);
    const int stem = (int)(strlen(base) - (has_extension(base, ".json") ? strlen(".json") : 0));
    const char *name = arena_printf(c->arena, "%.*s.json", stem, base);

    for (unsigned n = 2; is_taken(c, name); n++)
        name = arena_printf(c->arena, "%.*s_%u.json", stem, base, n);
    return name;
}

static const char *shared_copy(const struct copies *copies, const char *path)
{
    for (size_t i = 0; i < copies->count; i++)
        if (copies->items[i].is_shared && input_is_same_file(copies->items[i].path, path))
            return copies->items[i].name;
    return NULL;
}

static bool is_named_file(const struct schema *schema, size_t index)
{
    return !schema_is_shipped(schema->files[index]) && first_listing(schema, schema->files[index]) == index;
}

/* All or none: a file that is left in place would still name the originals of the others. */
static bool names_only_projects_files(const struct copier *c)
{
    for (size_t i = 1; i < c->schema->file_count; i++)
        if (is_named_file(c->schema, i) &&
            !input_is_same_file(c->schema->files[i], in_project(c, base_name(c->schema->files[i]))))
            return false;
    return true;
}

bool emit_schema_copy(struct arena *arena, struct copies *copies, const struct side *side, bool names_message,
                      struct diag *diag)
{
    const struct schema *schema = side->schema;
    const struct copier c = {arena,
                             copies,
                             schema,
                             diag,
                             arena_alloc(arena, schema->file_count, sizeof *c.names),
                             arena_alloc(arena, schema->file_count, sizeof *c.messages)};
    bool *is_new = arena_alloc(arena, schema->file_count, sizeof *is_new);
    /* A chosen message may have to be set in the older files too. */
    const bool shares = !names_message || !schema->extends;
    const bool stays = shares && names_only_projects_files(&c);

    if (names_message || schema_is_shipped(schema->path))
        c.messages[0] = schema->message_name;
    for (size_t i = 0; i < schema->file_count; i++) {
        const char *path = schema->files[i];
        if (i > 0 && !is_named_file(schema, i))
            continue;
        if (i > 0 && shares)
            c.names[i] = stays ? base_name(path) : shared_copy(copies, path);
        if (c.names[i])
            continue;
        is_new[i] = true;
        c.names[i] = i == 0 ? arena_printf(arena, "%s.json", side->name) : free_name(&c, path);
        copies->items = arena_grow(arena, copies->items, copies->count, sizeof *copies->items);
        copies->items[copies->count++] = (struct copy){path, c.names[i], i > 0 && shares};
    }
    for (size_t i = 0; i < schema->file_count; i++)
        if (is_new[i] && !copy_file(&c, i))
            return false;
    return true;
}
