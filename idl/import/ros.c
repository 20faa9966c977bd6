#include "idl/import/ros.h"

#include <ctype.h>
#include <string.h>

#include "idl/json/print.h"
#include "idl/schema.h"

#define CDR_NAME "Cdr"

struct printer {
    struct arena *arena;
    FILE *out;
    enum ros_version version;
    struct ros_types types;
    const char **names; /* of the types, in the schema */
};

/* Names with the same letters and digits may become one identifier. */
static const char *letters_of(struct arena *arena, const char *name)
{
    char *letters = arena_alloc(arena, strlen(name) + 1, 1);
    for (char *end = letters; *name; name++) {
        if (*name != '_')
            *end++ = (char)tolower((unsigned char)*name);
    }
    return letters;
}

/* A type has its package in its name only where it must. hgum's own names start with a small letter. */
static void choose_names(struct printer *p)
{
    json_t *is_shared = allocated(json_pack("{sb}", letters_of(p->arena, CDR_NAME), true));
    for (size_t i = 0; i < p->types.count; i++) {
        const char *letters = letters_of(p->arena, p->types.items[i].name);
        json_object_set_new(is_shared, letters, json_boolean(json_object_get(is_shared, letters)));
    }
    p->names = arena_alloc(p->arena, p->types.count, sizeof(char *));
    for (size_t i = 0; i < p->types.count; i++) {
        const struct ros_type *type = &p->types.items[i];
        const bool needs_package = islower((unsigned char)type->name[0]) ||
                                   json_is_true(json_object_get(is_shared, letters_of(p->arena, type->name)));
        p->names[i] = needs_package ? arena_printf(p->arena, "%s/%s", type->package, type->name) : type->name;
    }
    json_decref(is_shared);
}

static void print_lines(FILE *out, struct words doc)
{
    for (size_t i = 0; i < doc.count; i++)
        fprintf(out, "%s%s", i ? "\n" : "", doc.items[i]);
}

static void print_as_string(struct printer *p, struct arena_stream *text)
{
    json_t *string = allocated(json_string(arena_stream_close(p->arena, text)));
    json_print(p->out, string);
    json_decref(string);
}

/* A schema has no doc for a type, so those of all its types go to the top. */
static void print_schema_doc(struct printer *p)
{
    struct arena_stream text;
    FILE *out = arena_stream_open(&text);
    for (size_t i = 0; i < p->types.count; i++) {
        const struct ros_type *type = &p->types.items[i];
        if (i == 0)
            fprintf(out, "The ROS %d message %s/%s.", (int)p->version, type->package, type->name);
        else if (type->msg.doc.count > 0)
            fprintf(out, "\n\n%s/%s:", type->package, type->name);
        fputs(type->msg.doc.count > 0 ? "\n" : "", out);
        print_lines(out, type->msg.doc);
    }
    print_as_string(p, &text);
}

static const char *element_text(struct printer *p, const struct msg_field *field, size_t held)
{
    if (field->string_max)
        return arena_printf(p->arena, "[\"string\", {\"nul\": true, \"max\": %s}]", field->string_max);
    if (field->is_string)
        return p->version == ROS_2 ? "[\"string\", {\"nul\": true}]" : "\"string\"";
    return arena_printf(p->arena, "\"%s\"", field->scalar ? field->scalar : p->names[held]);
}

static void print_field(struct printer *p, const struct msg_field *field, size_t held)
{
    const char *element = element_text(p, field, held);
    fprintf(p->out, "    [\"%s\", ", field->name);
    if (field->shape == MSG_SINGLE)
        fputs(element, p->out);
    else if (field->shape == MSG_FIXED)
        fprintf(p->out, "[\"Fixed\", %s, %s]", element, field->count);
    else if (field->count)
        fprintf(p->out, "[\"Array\", %s, {\"max\": %s}]", element, field->count);
    else
        fprintf(p->out, "[\"Array\", %s]", element);

    if (field->doc.count > 0) {
        struct arena_stream text;
        print_lines(arena_stream_open(&text), field->doc);
        fputs(", {\"doc\": ", p->out);
        print_as_string(p, &text);
        fputs("}", p->out);
    }
    fputs("]", p->out);
}

static void print_type(struct printer *p, size_t index)
{
    const struct ros_type *type = &p->types.items[index];
    fprintf(p->out, ",\n  \"%s\": [", p->names[index]);
    if (type->msg.field_count == 0 && p->version == ROS_2)
        fputs("\n    [\"structure_needs_at_least_one_member\", \"u8\"]", p->out); /* as rosidl adds */
    for (size_t i = 0; i < type->msg.field_count; i++) {
        fputs(i ? ",\n" : "\n", p->out);
        print_field(p, &type->msg.fields[i], type->held[i]);
    }
    fputs("\n  ]", p->out);
}

/* CDR aligns from the end of its 4-byte header, and a writer may pad the message's end. */
static void print_cdr(struct printer *p)
{
    fprintf(p->out,
            ",\n  \"" CDR_NAME "\": [\n"
            "    [\"encoding\", [\"Const\", \"u16be\", 1], {\"doc\": \"Plain CDR, little-endian.\"}],\n"
            "    [\"options\", [\"Pad\", 2]],\n"
            "    [\"data\", [\"Open\", [\"Aligned\", \"%s\", 8]]]\n"
            "  ]",
            p->names[0]);
}

static void print_schema(struct printer *p)
{
    fputs("{\n  \"$doc\": ", p->out);
    print_schema_doc(p);
    fputs(",\n  \"$wire\": \"prefix\"", p->out);
    fprintf(p->out, ",\n  \"$message\": \"%s\"", p->version == ROS_2 ? CDR_NAME : p->names[0]);
    if (p->version == ROS_2)
        print_cdr(p);
    for (size_t i = 0; i < p->types.count; i++)
        print_type(p, i);
    fputs("\n}\n", p->out);
}

/* From each place in the schema, "Type" or "Type.field", to its file and any line in that. */
static json_t *origins(const struct printer *p)
{
    json_t *index = allocated(json_object());
    for (size_t i = 0; i < p->types.count; i++) {
        const struct ros_type *type = &p->types.items[i];
        json_object_set_new(index, p->names[i], allocated(json_pack("[I]", (json_int_t)i)));
        for (size_t j = 0; j < type->msg.field_count; j++) {
            const struct msg_field *field = &type->msg.fields[j];
            json_object_set_new(index, arena_printf(p->arena, "%s.%s", p->names[i], field->name),
                                allocated(json_pack("[II]", (json_int_t)i, (json_int_t)field->line)));
        }
    }
    return index;
}

/* Takes the loader's errors for a file with no name, each a line of ": place: cause". */
static void report_at_origins(const struct printer *p, char *errors, struct diag *diag)
{
    json_t *index = origins(p);
    char *rest = NULL;
    for (char *error = strtok_r(errors, "\n", &rest); error; error = strtok_r(NULL, "\n", &rest)) {
        const char *place = error + strlen(": ");
        const int size = (int)strcspn(place, ":");
        const json_t *origin = json_object_get(index, arena_printf(p->arena, "%.*s", size, place));
        const json_t *line = json_array_get(origin, 1);
        diag_error(diag, p->types.items[json_integer_value(json_array_get(origin, 0))].file,
                   line ? arena_printf(p->arena, "line %d", (int)json_integer_value(line)) : NULL, "%s",
                   origin ? place + size + strlen(": ") : place);
    }
    json_decref(index);
}

/* The loader knows what a schema cannot be: circular, too deep, too large, or of no bytes. */
static bool check_schema(const struct printer *p, const char *text, struct diag *diag)
{
    if (strlen(text) > (size_t)SCHEMA_MAX_FILE_MIB << 20) {
        diag_error(diag, p->types.items[0].file, NULL, "its schema would be larger than the limit of %d MiB",
                   SCHEMA_MAX_FILE_MIB);
        return false;
    }
    struct arena_stream errors;
    struct diag of_loader = {.out = arena_stream_open(&errors)};
    const bool loads = schema_parse(p->arena, text, strlen(text), "", &of_loader) != NULL;
    report_at_origins(p, arena_stream_close(p->arena, &errors), diag);
    return loads;
}

const char *ros_import(struct arena *arena, const struct ros_request *request, struct diag *diag)
{
    struct printer p = {.arena = arena, .version = request->version};
    if (!ros_gather(arena, request, &p.types, diag))
        return NULL;
    choose_names(&p);
    struct arena_stream stream;
    p.out = arena_stream_open(&stream);
    print_schema(&p);
    const char *text = arena_stream_close(arena, &stream);
    return check_schema(&p, text, diag) ? text : NULL;
}
