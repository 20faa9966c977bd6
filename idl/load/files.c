/* Gathers the definitions of a schema's file and of all that it imports, each file once. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/hint.h"
#include "base/input.h"
#include "base/packed.h"
#include "base/text.h"
#include "idl/json/file.h"
#include "idl/json/print.h"
#include "idl/load/loader.h"

#define MAX_IMPORT_DEPTH 64

struct file {
    const char *path;
    const char *identity; /* the same for every path to one file */
    const struct file *importer;
    unsigned depth;
    json_t *seen;       /* the identities so far, as keys */
    struct place place; /* with its settings */
};

static void gather(struct loader *loader, struct file *file, json_t *document);

extern const struct packed_file shipped_schemas[];

bool schema_is_shipped(const char *path)
{
    return path && starts_with(path, SCHEMA_SHIPPED_FOLDER);
}

/* The text of a shipped schema. If there is none, the error at `place` lists those that there are. */
static const char *shipped_schema(const char *path, struct place place, struct diag *diag)
{
    const char *text = packed_text(shipped_schemas, path + strlen(SCHEMA_SHIPPED_FOLDER));
    if (text)
        return text;
    struct arena *arena = arena_new();
    const char *names = shipped_schemas->name;
    for (const struct packed_file *file = shipped_schemas + 1; file->name; file++)
        names = arena_printf(arena, "%s, %s", names, file->name);
    diag_error(diag, place.file, place.path, "hgum has no \"%s\"; its schemas are %s", path, names);
    arena_free(arena);
    return NULL;
}

json_t *read_schema_file(const char *path, struct diag *diag)
{
    if (schema_is_shipped(path)) {
        const char *text = shipped_schema(path, (struct place){.file = path}, diag);
        return text ? json_text_load(text, strlen(text), path, diag) : NULL;
    }
    struct bytes bytes;
    if (!input_read(path, SCHEMA_MAX_FILE_MIB, &bytes, diag))
        return NULL;
    json_t *document = json_text_load((const char *)bytes.data, bytes.size, input_name(path), diag);
    free(bytes.data);
    return document;
}

static const char *file_identity(struct arena *arena, const char *path)
{
    struct stat status;
    if (schema_is_shipped(path))
        return path;
    return stat(path, &status) == 0
               ? arena_printf(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : "";
}

const char *schema_path_beside(struct arena *arena, const char *importer, const char *name)
{
    const char *slash = strrchr(importer, '/');
    if (name[0] == '/' || schema_is_shipped(name))
        return name;
    if (!slash)
        return input_is_stdin(name) ? "./-" : name;
    return arena_printf(arena, "%.*s/%s", (int)(slash - importer), importer, name);
}

/* The imports that lead from `file` back to itself, or NULL. */
static const char *import_cycle(struct arena *arena, const struct file *file)
{
    const char *chain = file->path;
    for (const struct file *outer = file->importer; outer; outer = outer->importer) {
        chain = arena_printf(arena, "%s -> %s", outer->path, chain);
        if (strcmp(outer->identity, file->identity) == 0)
            return chain;
    }
    return NULL;
}

const char *find_file(struct loader *loader, struct place place, const char *name)
{
    const char *path = schema_path_beside(loader->arena, place.file, name);
    struct stat status;
    if (schema_is_shipped(path))
        return shipped_schema(path, place, loader->diag) ? path : NULL;
    if (stat(path, &status) != 0)
        return load_error(loader, place, "cannot read \"%s\": %s", path, strerror(errno));
    return S_ISREG(status.st_mode) ? path : load_error(loader, place, "\"%s\" is not a regular file", path);
}

void add_file(struct loader *loader, const char *path)
{
    struct schema *schema = loader->schema;
    const char **files = arena_grow(loader->arena, (void *)schema->files, schema->file_count, sizeof(char *));
    files[schema->file_count++] = path;
    schema->files = files;
}

static bool import(struct loader *loader, const struct file *importer, const json_t *json)
{
    struct place place = {.file = importer->path, .path = "$import"};
    const char *name = load_text(loader, place, json, "a file's name");
    const char *path = name ? find_file(loader, place, name) : NULL;
    if (!path)
        return false;
    struct file file = {path, file_identity(loader->arena, path), importer, importer->depth + 1,
                        .seen = importer->seen};
    if (json_object_get(file.seen, file.identity)) {
        const char *cycle = import_cycle(loader->arena, &file);
        if (cycle)
            load_error(loader, place, "import cycle: %s; move the shared types to a file of their own",
                       cycle);
        return true;
    }
    if (file.depth > MAX_IMPORT_DEPTH)
        return load_error(loader, place, "imports are nested deeper than the limit of %d", MAX_IMPORT_DEPTH);
    gather(loader, &file, read_schema_file(file.path, loader->diag));
    return true;
}

static void import_all(struct loader *loader, const struct file *file, const json_t *names)
{
    if (names && !json_is_array(names)) {
        load_error(loader, (struct place){.file = file->path, .path = "$import"},
                   "expected a list such as [\"other.json\"], not %s", json_kind(names));
        loader->incomplete = true;
    }
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (!import(loader, file, json_array_get(names, i)))
            loader->incomplete = true;
    }
}

static bool is_reserved(const char *name)
{
    bool is_numeric = strchr("uif", name[0]) && name[1] && !name[1 + strspn(name + 1, "0123456789")];
    return is_numeric || strcmp(name, "bool") == 0 || strcmp(name, "string") == 0;
}

static void define(struct loader *loader, const struct file *file, const char *key, json_t *json)
{
    json_t *key_json = allocated(json_string_nocheck(key));
    struct place place = file->place;
    place.path = load_name(loader, file->place, key_json);
    json_decref(key_json);
    if (!place.path)
        return;

    const struct definition *earlier = find_definition(loader, key);
    if (is_reserved(key)) {
        load_error(loader, place, "this name is reserved for built-in types; choose another");
    } else if (earlier) {
        load_error(loader, place, "%s defines this type too; rename one of them", earlier->place.file);
    } else {
        size_t index = loader->definition_count++;
        loader->definitions =
            arena_grow(loader->arena, loader->definitions, index, sizeof(struct definition));
        loader->definitions[index] = (struct definition){.place = place, .json = json};
        json_object_set_new(loader->index, key, allocated(json_integer((json_int_t)index)));
    }
    if (!file->importer && !loader->first_name)
        loader->first_name = place.path;
}

/* An imported file's settings speak only for that file. */
static void read_setting(struct loader *loader, const struct file *file, const char *key, const json_t *json)
{
    static const char *const keys[] = {"$message", "$import", "$doc",    "$schema",
                                       "$wire",    "$endian", "$extends"};
    const char *known = near_miss(key, keys, sizeof keys / sizeof *keys);
    struct place place = {.file = file->path, .path = key};
    if (!known || strcmp(known, key) != 0) {
        load_error(loader, place, "unknown key \"%s\"%s", key,
                   known ? hint_text(loader->arena, key, known) : "; a type's name cannot start with $");
        return;
    }
    if (strcmp(key, "$import") == 0 || strcmp(key, "$wire") == 0 || strcmp(key, "$endian") == 0)
        return;

    const char *text = load_text(loader, place, json, "this");
    if (!file->importer && strcmp(key, "$doc") == 0)
        loader->schema->doc = text;
    if (!file->importer && strcmp(key, "$message") == 0)
        loader->message = text;
    if (!file->importer && strcmp(key, "$extends") == 0)
        loader->schema->extends = text;
}

/* The settings that the file's definitions depend on, wherever they stand in it. */
static void read_wire(struct loader *loader, struct file *file, const json_t *document)
{
    const json_t *wire = json_object_get(document, "$wire");
    const struct place endian = {.file = file->path, .path = "$endian"};

    file->place = (struct place){.file = file->path, .one_wire = wire != NULL};
    loader->schema->one_wire |= wire && !file->importer;
    if (wire && !json_is_word(wire, "prefix"))
        load_error(loader, (struct place){.file = file->path, .path = "$wire"},
                   "this must be \"prefix\", not %s", json_lookalike(loader->arena, wire));
    load_endian(loader, endian, document, "$endian", &file->place.big_endian);
    if (json_object_get(document, "$endian") && !wire)
        need_wire(loader, endian, &(struct type){0}, "\"$endian\"");
}

static void gather(struct loader *loader, struct file *file, json_t *document)
{
    add_file(loader, file->path);
    json_object_set_new(file->seen, file->identity, json_null());

    if (document)
        json_array_append_new(loader->documents, document);
    if (!json_is_object(document)) {
        if (document)
            load_error(loader, (struct place){.file = file->path},
                       "a schema is an object from type names to definitions, not %s", json_kind(document));
        loader->incomplete = true;
        return;
    }

    read_wire(loader, file, document);
    import_all(loader, file, json_object_get(document, "$import"));
    for (void *at = json_object_iter(document); at; at = json_object_iter_next(document, at)) {
        const char *key = json_object_iter_key(at);
        if (key[0] == '$')
            read_setting(loader, file, key, json_object_iter_value(at));
        else
            define(loader, file, key, json_object_iter_value(at));
    }
}

void load_files(struct loader *loader, const char *path, json_t *document)
{
    struct file file = {
        .path = path,
        .identity = file_identity(loader->arena, path),
        .seen = allocated(json_object()),
    };
    gather(loader, &file, document);
    json_decref(file.seen);
}
