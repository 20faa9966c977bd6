#include "idl/import/packages.h"

#include <jansson.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/input.h"

#define NO_PACKAGE "local" /* for a file that lies in none */
#define BUILT_IN "ros"     /* for the two structs that ROS 1 has without a file */

struct search {
    struct arena *arena;
    struct diag *diag;
    const struct ros_request *request;
    struct ros_types *types;
    json_t *index;          /* from "pkg/Name" to its place among the types */
    const char *own_folder; /* of the requested file */
    const char *own_tree;   /* which holds that file's package, or NULL */
};

static const char *full_name(struct search *s, const char *package, const char *name)
{
    return arena_printf(s->arena, "%s/%s", package, name);
}

static size_t add_type(struct search *s, const char *package, const char *name, const char *file,
                       struct msg msg)
{
    struct ros_types *types = s->types;
    types->items = arena_grow(s->arena, types->items, types->count, sizeof *types->items);
    types->items[types->count] =
        (struct ros_type){package, name, file, msg, arena_alloc(s->arena, msg.field_count, sizeof(size_t))};
    json_object_set_new(s->index, full_name(s, package, name),
                        allocated(json_integer((json_int_t)types->count)));
    return types->count++;
}

/* Only the folder's links are followed: a workspace's installed files may be links into its sources. */
static const char *own_package(struct search *s)
{
    char *resolved = input_is_stdin(s->request->path) ? NULL : realpath(s->own_folder, NULL);
    char *folder = arena_printf(s->arena, "%s", resolved ? resolved : "/");
    free(resolved);
    char *slash = strrchr(folder, '/');
    if (slash == folder || strcmp(slash, "/msg") != 0)
        return NO_PACKAGE;
    *slash = '\0';
    slash = strrchr(folder, '/');
    *slash = '\0';
    s->own_tree = folder;
    return msg_is_name(slash + 1) ? slash + 1 : NO_PACKAGE;
}

static void add_requested(struct search *s)
{
    const char *path = s->request->path;
    char *name = arena_printf(s->arena, "%s", base_name(path));
    name[strcspn(name, ".")] = '\0';
    s->own_folder = arena_printf(s->arena, "%s", dirname(arena_printf(s->arena, "%s", path)));
    add_type(s, own_package(s), msg_is_name(name) ? name : "Message", input_name(path),
             msg_read(s->arena, path, s->request->version, s->diag));
}

static const char *if_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

static const char *find_msg(struct search *s, const char *package, const char *name)
{
    const struct ros_request *request = s->request;
    const char *path = strcmp(package, s->types->items[0].package) == 0
                           ? if_file(arena_printf(s->arena, "%s/%s.msg", s->own_folder, name))
                           : NULL;
    for (size_t i = 0; !path && i < request->folder_count + (s->own_tree != NULL); i++) {
        const char *tree = i < request->folder_count ? request->folders[i] : s->own_tree;
        path = if_file(arena_printf(s->arena, "%s/%s/msg/%s.msg", tree, package, name));
    }
    return path;
}

static const char *built_in_text(const struct search *s, const struct msg_field *field)
{
    if (s->request->version != ROS_1 || field->package)
        return NULL;
    return strcmp(field->type, "time") == 0       ? "uint32 secs\nuint32 nsecs"
           : strcmp(field->type, "duration") == 0 ? "int32 secs\nint32 nsecs"
                                                  : NULL;
}

static void report_missing(struct search *s, const char *file, const struct msg_field *field,
                           const char *package)
{
    const char *place = arena_printf(s->arena, "line %u", field->line);
    const char *hint = field->package ? "" : msg_type_hint(s->arena, field->type, s->request->version);
    if (*hint)
        diag_error(s->diag, file, place, "unknown type \"%s\"%s", field->type, hint);
    else if (!field->package && strcmp(package, s->types->items[0].package) == 0)
        diag_error(s->diag, file, place, "unknown type \"%s\": there is no %s/%s.msg", field->type,
                   s->own_folder, field->type);
    else
        diag_error(s->diag, file, place, "cannot find %s/msg/%s.msg; give -I the folder that holds %s",
                   package, field->type, package);
}

/* The place of the field's type, which is read if it is new. */
static size_t resolve(struct search *s, const struct ros_type *holder, const struct msg_field *field)
{
    const enum ros_version version = s->request->version;
    const char *built_in = built_in_text(s, field);
    const char *package = field->package                                           ? field->package
                          : built_in                                               ? BUILT_IN
                          : version == ROS_1 && strcmp(field->type, "Header") == 0 ? "std_msgs"
                                                                                   : holder->package;
    const json_t *known = json_object_get(s->index, full_name(s, package, field->type));
    if (known)
        return (size_t)json_integer_value(known);
    if (built_in)
        return add_type(s, package, field->type, holder->file,
                        msg_parse(s->arena, built_in, strlen(built_in), holder->file, version, s->diag));
    const char *path = find_msg(s, package, field->type);
    if (path)
        return add_type(s, package, field->type, path, msg_read(s->arena, path, version, s->diag));
    report_missing(s, holder->file, field, package);
    return 0;
}

bool ros_gather(struct arena *arena, const struct ros_request *request, struct ros_types *types,
                struct diag *diag)
{
    const unsigned errors_before = diag->errors;
    struct search s = {arena, diag, request, types, .index = allocated(json_object())};
    *types = (struct ros_types){0};
    for (size_t i = 0; i < request->folder_count; i++) {
        struct stat status;
        if (stat(request->folders[i], &status) != 0 || !S_ISDIR(status.st_mode))
            diag_error(diag, request->folders[i], NULL, "-I names this, but it is no folder");
    }

    add_requested(&s);
    for (size_t i = 0; i < types->count; i++) {
        const struct ros_type type = types->items[i]; /* a copy, as the items move when they grow */
        for (size_t j = 0; j < type.msg.field_count; j++) {
            const struct msg_field *field = &type.msg.fields[j];
            if (!field->scalar && !field->is_string)
                type.held[j] = resolve(&s, &type, field);
        }
    }
    json_decref(s.index);
    return diag->errors == errors_before;
}
