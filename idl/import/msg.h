/* One .msg file of ROS, as it is written. The grammar is that of rosidl_adapter for ROS 2, and of genmsg for
 * ROS 1. */
#ifndef IDL_IMPORT_MSG_H
#define IDL_IMPORT_MSG_H

#include "base/diag.h"
#include "base/words.h"

enum ros_version {
    ROS_1 = 1,
    ROS_2,
};

enum msg_shape {
    MSG_SINGLE,
    MSG_FIXED,    /* T[4] */
    MSG_SEQUENCE, /* T[] or T[<=4] */
};

struct msg_field {
    const char *name;
    unsigned line;
    const char *package; /* NULL if the type names none */
    const char *type;
    const char *scalar; /* hgum's name for a number or a bool, else NULL */
    bool is_string;
    enum msg_shape shape;
    const char *count, *string_max; /* decimal digits, or NULL */
    struct words doc;               /* with its default */
};

struct msg {
    struct msg_field *fields;
    size_t field_count;
    struct words doc; /* its constants, and the comments that belong to no field */
};

/* These report each faulty line, and leave it out. */
struct msg msg_read(struct arena *arena, const char *path, enum ros_version version, struct diag *diag);
struct msg msg_parse(struct arena *arena, const char *text, size_t size, const char *file,
                     enum ros_version version, struct diag *diag);

/* Whether ROS allows this name for a package, a message or a field. */
bool msg_is_name(const char *text);

/* The end of a message about a type that may be a built-in one, misspelt or of the other ROS; or "". */
const char *msg_type_hint(struct arena *arena, const char *type, enum ros_version version);

#endif
