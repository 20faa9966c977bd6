#include "cli/help.h"

#include <string.h>

#include "cli/commands.h"

void print_overview(FILE *out)
{
    fprintf(out, "hgum: %s\n\nUsage: hgum COMMAND [ARGUMENTS]\n\nCommands:\n", HGUM_SUMMARY);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(out, "  %-8s%s\n", (*command)->name, (*command)->summary);
    fputs("\n\"hgum COMMAND --help\" gives a command's options and an example.\n", out);
    fputs("\"hgum --version\" gives the version.\n", out);
}

const char *option_usage(struct arena *arena, const struct option_spec *option)
{
    return arena_printf(arena, "%s--%s%s%s",
                        option->letter ? arena_printf(arena, "-%c, ", option->letter) : "", option->name,
                        option->value ? " " : "", option->value ? option->value : "");
}

void print_help(struct arena *arena, const struct command *command)
{
    printf("hgum %s: %s\n\n", command->name, command->summary);
    printf("Usage: hgum %s %s [OPTIONS]\n\nOptions:\n", command->name, command->operands);

    const struct option_spec *option = NULL;
    size_t width = 0;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        size_t size = strlen(option_usage(arena, option));
        width = size > width ? size : width;
    }
    for (size_t i = 0; (option = command_option(command, i)); i++)
        printf("  %-*s  %s\n", (int)width, option_usage(arena, option), option->help);
    printf("\nExample:\n");
    for (const char *at = command->example; *at != '\0'; at += *at == '\n') {
        const int length = (int)strcspn(at, "\n");

        printf("  %.*s\n", length, at);
        at += length;
    }
}
