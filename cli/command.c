#include "cli/command.h"

const struct option_spec schema_options[] = {
    {.name = "message", .value = "NAME", .help = "the message's type (default: $message, else the first)"},
    {0},
};

void progress(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("hgum: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
}
