#include "idl/import/msg.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/hint.h"
#include "base/input.h"
#include "base/text.h"
#include "idl/json/print.h"

#define MAX_FILE_MIB 1
#define SPACE " \t\f\v"
#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS CAPITALS "abcdefghijklmnopqrstuvwxyz_" DIGITS

static const struct {
    const char *name, *in_ros1, *in_ros2;
} scalars[] = {
    {"bool", "bool", "bool"},  {"byte", "i8", "u8"},    {"char", "u8", "u8"},     {"int8", "i8", "i8"},
    {"uint8", "u8", "u8"},     {"int16", "i16", "i16"}, {"uint16", "u16", "u16"}, {"int32", "i32", "i32"},
    {"uint32", "u32", "u32"},  {"int64", "i64", "i64"}, {"uint64", "u64", "u64"}, {"float32", "f32", "f32"},
    {"float64", "f64", "f64"},
};
#define SCALAR_COUNT (sizeof scalars / sizeof *scalars)

struct parser {
    struct arena *arena;
    struct diag *diag;
    const char *file;
    enum ros_version version;
    unsigned line;
    struct msg msg;
    bool in_opening;      /* every line so far is a comment */
    struct words waiting; /* comments for the next field or constant */
    struct words *last;   /* the doc that an indented comment continues */
};

static bool refuse(struct parser *p, const char *format, ...) __attribute__((format(printf, 2, 3)));
static bool refuse(struct parser *p, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diag_verror(p->diag, p->file, arena_printf(p->arena, "line %u", p->line), format, args);
    va_end(args);
    return false;
}

static char *trim(char *text)
{
    text += strspn(text, SPACE);
    for (size_t size = strlen(text); size > 0 && strchr(SPACE, text[size - 1]); size--)
        text[size - 1] = '\0';
    return text;
}

/* Ends `text` at its first `mark`, and returns what follows that, or NULL if it has none. */
static char *split(char *text, const char *mark)
{
    char *at = strstr(text, mark);
    if (at)
        *at = '\0';
    return at ? at + strlen(mark) : NULL;
}

static void add_line(struct parser *p, struct words *doc, const char *line)
{
    if (line && *line)
        words_add(p->arena, doc, line, NULL);
}

static void hand_over_comments(struct parser *p, struct words *doc)
{
    for (size_t i = 0; i < p->waiting.count; i++)
        add_line(p, doc, p->waiting.items[i]);
    p->waiting = (struct words){0};
    p->last = doc;
}

bool msg_is_name(const char *text)
{
    return isalpha((unsigned char)*text) && !text[strspn(text, NAME_CHARACTERS)];
}

const char *msg_type_hint(struct arena *arena, const char *type, enum ros_version version)
{
    if (version == ROS_2 &&
        (strcmp(type, "Header") == 0 || strcmp(type, "time") == 0 || strcmp(type, "duration") == 0))
        return type[0] == 'H' ? "; write std_msgs/Header, or if this file is for ROS 1, give --ros 1"
                              : "; if this file is for ROS 1, give --ros 1";
    const char *names[SCALAR_COUNT + 1] = {"string"};
    for (size_t i = 0; i < SCALAR_COUNT; i++)
        names[i + 1] = scalars[i].name;
    return hint_text(arena, type, near_miss(type, names, SCALAR_COUNT + 1));
}

static bool parse_number(const char *text, const char **digits)
{
    if (!*text || text[strspn(text, DIGITS)])
        return false;
    while (text[0] == '0' && text[1])
        text++;
    *digits = text;
    return true;
}

static bool parse_brackets(char *inside, struct msg_field *field)
{
    const char *after = split(inside, "]");
    const bool is_bound = starts_with(inside, "<=");
    field->shape = is_bound || !*inside ? MSG_SEQUENCE : MSG_FIXED;
    return after && !*after && (!*inside || parse_number(inside + (is_bound ? 2 : 0), &field->count));
}

static bool parse_base_type(struct parser *p, char *text, struct msg_field *field)
{
    char *name = split(text, "/");
    if (name) {
        field->package = text;
        field->type = name + (starts_with(name, "msg/") ? strlen("msg/") : 0);
        return msg_is_name(field->package) && msg_is_name(field->type);
    }
    const char *bound = split(text, "<=");
    field->type = text;
    field->is_string = strcmp(text, "string") == 0;
    for (size_t i = 0; i < SCALAR_COUNT; i++) {
        if (strcmp(text, scalars[i].name) == 0)
            field->scalar = p->version == ROS_1 ? scalars[i].in_ros1 : scalars[i].in_ros2;
    }
    return bound ? field->is_string && parse_number(bound, &field->string_max) : msg_is_name(text);
}

static bool parse_type(struct parser *p, const char *written, struct msg_field *field)
{
    if (starts_with(written, "wstring") && !isalnum((unsigned char)written[strlen("wstring")]) &&
        !strchr(written, '/'))
        return refuse(p, "a wstring's bytes depend on the middleware; use a string, or a uint16[]");
    if (p->version == ROS_1 && strstr(written, "<="))
        return refuse(p, "ROS 1 has no bounds; if this file is for ROS 2, leave out --ros 1");

    char *text = arena_printf(p->arena, "%s", written);
    char *brackets = split(text, "[");
    return ((!brackets || parse_brackets(brackets, field)) && parse_base_type(p, text, field)) ||
           refuse(p, "\"%s\" is no type; write one such as int32, pkg/Name, int32[] or int32[4]",
                  excerpt(p->arena, written));
}

/* A value changes no byte. It is checked only so far that a mistyped field cannot pass for one. */
static bool check_value(struct parser *p, const struct msg_field *field, const char *value)
{
    char *number_end = NULL;
    (void)strtod(value, &number_end);
    const bool is_scalar = (number_end != value && !strpbrk(value, SPACE ",;")) ||
                           strcasecmp(value, "true") == 0 || strcasecmp(value, "false") == 0;
    const bool is_list = value[0] == '[' && value[strlen(value) - 1] == ']';
    if (!field->scalar && !field->is_string)
        return refuse(p, "only a number, a bool or a string can have a value; start a comment with #");
    return (field->shape == MSG_SINGLE ? field->is_string || is_scalar : is_list) ||
           refuse(p, "\"%s\" is no value for \"%s\"; give each field a line, and start a comment with #",
                  excerpt(p->arena, value), excerpt(p->arena, field->name));
}

static void add_constant(struct parser *p, const struct msg_field *constant, const char *value,
                         const char *whole_line)
{
    if (constant->shape != MSG_SINGLE) {
        refuse(p, "a constant cannot be an array");
    } else if (p->version == ROS_2 && constant->name[strspn(constant->name, CAPITALS "_" DIGITS)]) {
        refuse(p, "\"=\" makes a constant, whose name must be in capitals; for a default, leave out \"=\"");
    } else if (check_value(p, constant, value)) {
        hand_over_comments(p, &p->msg.doc);
        add_line(p, p->last, whole_line);
    }
}

static void add_field(struct parser *p, const struct msg_field *field, const char *value, const char *comment)
{
    if (*value && p->version == ROS_1) {
        refuse(p, "\"%s\" follows the name, but ROS 1 has no defaults; start a comment with #",
               excerpt(p->arena, value));
    } else if (!*value || check_value(p, field, value)) {
        struct msg *msg = &p->msg;
        msg->fields = arena_grow(p->arena, msg->fields, msg->field_count, sizeof *field);
        msg->fields[msg->field_count] = *field;
        hand_over_comments(p, &msg->fields[msg->field_count++].doc);
        add_line(p, p->last, comment);
        add_line(p, p->last, *value ? arena_printf(p->arena, "Default: %s", value) : NULL);
    }
}

static char *take_word(struct parser *p, char **text, const char *ends)
{
    const size_t size = strcspn(*text, ends);
    char *word = memcpy(arena_alloc(p->arena, size + 1, 1), *text, size);
    *text += size + strspn(*text + size, SPACE);
    return word;
}

static bool check_words(struct parser *p, const char *type, const char *name)
{
    if (starts_with(type, "---"))
        return refuse(p, "\"---\" parts a service or an action; put each part in a .msg file of its own");
    if (starts_with(type, "==="))
        return refuse(p, "another message follows; put each in a file of its own, as pkg/msg/Name.msg");
    if (type[0] == '@')
        return refuse(p, "hgum takes no annotation, such as @optional, as it may change the bytes");
    for (const char *c = arena_printf(p->arena, "%s%s", type, name); *c; c++) {
        if (*c & 0x80)
            return refuse(p, "the type or the name has a character outside ASCII, perhaps an invisible one; "
                             "type them again");
    }
    if (!*name)
        return refuse(p, "expected a type and a name, not only \"%s\"", excerpt(p->arena, type));
    return msg_is_name(name) ||
           refuse(p, "\"%s\" is no name: that is a letter, and then letters, digits or _",
                  excerpt(p->arena, name));
}

static void parse_declaration(struct parser *p, char *text, const char *comment, const char *whole_line)
{
    const char *type = take_word(p, &text, SPACE);
    struct msg_field field = {.name = take_word(p, &text, SPACE "="), .line = p->line};
    if (!check_words(p, type, field.name) || !parse_type(p, type, &field))
        return;
    if (*text == '=')
        add_constant(p, &field, trim(text + 1), whole_line);
    else
        add_field(p, &field, text, comment);
}

static void parse_line(struct parser *p, char *line)
{
    json_t *as_utf8 = json_string(line);
    json_decref(as_utf8);
    if (!as_utf8) {
        refuse(p, "this is not UTF-8; save the file as UTF-8");
        return;
    }

    const char *whole_line = trim(arena_printf(p->arena, "%s", line));
    const bool is_indented = strspn(line, SPACE) > 0;
    p->in_opening &= line[0] == '#';
    char *comment = split(line, "#");
    comment = comment ? trim(comment + strspn(comment, "#")) : NULL;
    line = trim(line);
    if (*line)
        parse_declaration(p, line, comment, whole_line);
    else
        add_line(p, p->in_opening ? &p->msg.doc : is_indented && p->last ? p->last : &p->waiting, comment);
}

struct msg msg_parse(struct arena *arena, const char *text, size_t size, const char *file,
                     enum ros_version version, struct diag *diag)
{
    struct parser p = {arena, diag, file, version, .in_opening = true};
    if (memchr(text, '\0', size)) {
        diag_error(diag, file, NULL, "this is UTF-16 or binary data; save a .msg file as UTF-8");
        return p.msg;
    }
    char *at = memcpy(arena_alloc(arena, size + 1, 1), text, size);
    at += input_mark_bytes(at);
    for (p.line = 1; *at; p.line++) {
        char *line = at;
        char *end = line + strcspn(line, "\r\n");
        at = end + (starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        parse_line(&p, line);
    }
    hand_over_comments(&p, &p.msg.doc);
    return p.msg;
}

struct msg msg_read(struct arena *arena, const char *path, enum ros_version version, struct diag *diag)
{
    struct bytes text;
    if (!input_read(path, MAX_FILE_MIB, &text, diag))
        return (struct msg){0};
    struct msg msg = msg_parse(arena, (const char *)text.data, text.size, input_name(path), version, diag);
    free(text.data);
    return msg;
}
