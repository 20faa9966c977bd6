#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/hint.h"
#include "base/input.h"
#include "cli/args.h"
#include "cli/commands.h"
#include "cli/help.h"

static const struct command *find_command(struct arena *arena, const char *name, struct diag *diag)
{
    struct words names = {0};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        words_add(arena, &names, (*command)->name, NULL);
    }
    diag_error(diag, "hgum", NULL, "unknown command \"%s\"%s", name,
               hint_text(arena, name, near_miss(name, names.items, names.count)));
    fputs("Try \"hgum --help\".\n", stderr);
    return NULL;
}

static enum exit_status run(struct arena *arena, int argc, char **argv, struct diag *diag)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("hgum " HGUM_VERSION);
        return EXIT_OK;
    }
    bool wants_help =
        strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0;
    if (wants_help && argc == 2) {
        print_overview(stdout);
        return EXIT_OK;
    }

    const struct command *command = find_command(arena, argv[wants_help ? 2 : 1], diag);
    if (!command)
        return EXIT_USAGE;
    const struct args *args = wants_help ? NULL : args_parse(arena, command, argc - 1, argv + 1);
    if (wants_help || args_flag(args, "help")) {
        print_help(arena, command);
        return EXIT_OK;
    }

    /* Only other programs read these, and no output may replace them. */
    const struct words kernel_files = args_all(args, "kernel");
    for (size_t i = 0; i < kernel_files.count; i++)
        input_note(kernel_files.items[i], diag);
    return command->run(&(struct context){.args = args, .arena = arena, .diag = diag, .program = argv[0]});
}

static bool wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDERR_FILENO) && !(no_colour && *no_colour);
}

int main(int argc, char **argv)
{
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    struct arena *arena = arena_new();
    struct diag diag = {.out = stderr, .colour = wants_colour(), .inputs = inputs_new(arena)};
    enum exit_status status = run(arena, argc, argv, &diag);
    if (fflush(stdout) != 0 || ferror(stdout))
        diag_error(&diag, "hgum", NULL, "cannot write to standard output: %s", strerror(errno));
    arena_free(arena);
    return (int)(status == EXIT_OK && diag.errors > 0 ? EXIT_BAD_INPUT : status);
}
