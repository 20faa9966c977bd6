#include "cli/args.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hint.h"

/* What getopt_long returns, beside a letter. */
enum {
    FOUND_OPERAND = 1,
    FOUND_FIRST_OPTION = 256,
};

struct given {
    const char *option; /* NULL for an operand */
    const char *value;
};

struct args {
    struct arena *arena;
    const struct command *command;
    struct given *given;
    size_t count;
};

void usage_error(const struct args *args, const char *format, ...)
{
    const char *who = arena_printf(args->arena, "hgum %s", args->command->name);
    struct diag diag = {.out = stderr};
    va_list values;
    va_start(values, format);
    diag_verror(&diag, who, NULL, format, values);
    va_end(values);
    fprintf(stderr, "Try \"%s --help\".\n", who);
    exit(EXIT_USAGE);
}

static const char *nth_value(const struct args *args, const char *option, unsigned index)
{
    for (size_t i = 0; i < args->count; i++) {
        const char *name = args->given[i].option;
        bool matches = option && name ? strcmp(option, name) == 0 : option == name;
        if (matches && index-- == 0)
            return args->given[i].value;
    }
    return NULL;
}

const char *args_operand(const struct args *args, unsigned index)
{
    return nth_value(args, NULL, index);
}

const char *args_text(const struct args *args, const char *option)
{
    return nth_value(args, option, 0);
}

bool args_flag(const struct args *args, const char *option)
{
    return args_text(args, option) != NULL;
}

struct words args_all(const struct args *args, const char *option)
{
    struct words words = {0};
    for (const char *value; (value = nth_value(args, option, (unsigned)words.count));)
        words_add(args->arena, &words, value, NULL);
    return words;
}

const char *args_shell_line(const struct args *args, const char *program, const char *const *omitted)
{
    struct arena *arena = args->arena;
    const char *text = arena_printf(arena, "%s %s %s", shell_word(arena, program), args->command->name,
                                    shell_word(arena, args_operand(args, 0)));
    for (const struct given *given = args->given; given < args->given + args->count; given++) {
        const char *const *name = omitted;
        while (given->option && *name && strcmp(*name, given->option) != 0)
            name++;
        if (!given->option || *name)
            continue;
        text = arena_printf(arena, "%s --%s", text, given->option);
        if (*given->value)
            text = arena_printf(arena, "%s %s", text, shell_word(arena, given->value));
    }
    return text;
}

void args_refuse(const struct args *args, const struct option_spec *table, const char *missing)
{
    for (; table->name; table++)
        if (args_flag(args, table->name))
            usage_error(args, "--%s needs %s", table->name, missing);
}

bool args_whole_number(const struct args *args, const char *option, uint64_t *number)
{
    const char *text = args_text(args, option);
    if (!text)
        return true;
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

uint64_t args_number(const struct args *args, const char *option, uint64_t fallback, uint64_t min,
                     uint64_t max)
{
    const char *text = args_text(args, option);
    uint64_t number = fallback;
    if (text && (!args_whole_number(args, option, &number) || number < min || number > max))
        usage_error(args, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", option,
                    min, max, text);
    return number;
}

static bool is_among(const char *word, const char *choices)
{
    for (;;) {
        size_t size = strcspn(choices, "|");
        if (size == strlen(word) && strncmp(choices, word, size) == 0)
            return true;
        if (!choices[size])
            return false;
        choices += size + 1;
    }
}

static void add(struct args *args, const char *option, const char *value)
{
    args->given = arena_grow(args->arena, args->given, args->count, sizeof *args->given);
    args->given[args->count++] = (struct given){option, value};
}

static void add_option(struct args *args, const struct option_spec *option, const char *value)
{
    if (option->value && !option->repeats && args_flag(args, option->name))
        usage_error(args, "--%s is given twice", option->name);
    if (option->value && !*value)
        usage_error(args, "--%s needs a value", option->name);
    if (option->value && strchr(option->value, '|') && !is_among(value, option->value))
        usage_error(args, "--%s takes %s, not \"%s\"", option->name, option->value, value);
    add(args, option->name, option->value ? value : "");
}

static size_t count_options(const struct command *command)
{
    size_t count = 0;
    while (command_option(command, count))
        count++;
    return count;
}

static const struct option_spec *found_option(const struct command *command, int found)
{
    if (found >= FOUND_FIRST_OPTION)
        return command_option(command, (size_t)(found - FOUND_FIRST_OPTION));
    size_t index = 0;
    while (command_option(command, index)->letter != found)
        index++;
    return command_option(command, index);
}

static _Noreturn void refuse_option(const struct args *args, const char *word)
{
    if (optopt >= FOUND_FIRST_OPTION)
        usage_error(args, "--%s takes no value", found_option(args->command, optopt)->name);
    if (optopt)
        usage_error(args, "unknown option \"-%c\"", optopt);

    size_t count = count_options(args->command);
    const char **names = arena_alloc(args->arena, count, sizeof(char *));
    for (size_t i = 0; i < count; i++)
        names[i] = arena_printf(args->arena, "--%s", command_option(args->command, i)->name);
    word = arena_printf(args->arena, "%.*s", (int)strcspn(word, "="), word);
    usage_error(args, "unknown option \"%s\"%s", word,
                hint_text(args->arena, word, near_miss(word, names, count)));
}

static void scan(struct args *args, int argc, char **argv)
{
    size_t count = count_options(args->command);
    struct option *table = arena_alloc(args->arena, count + 1, sizeof *table);
    const char *letters = "-:"; /* operands come in order, and a missing value gives ':' */
    for (size_t i = 0; i < count; i++) {
        const struct option_spec *option = command_option(args->command, i);
        table[i] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                   FOUND_FIRST_OPTION + (int)i};
        if (option->letter)
            letters = arena_printf(args->arena, "%s%c%s", letters, option->letter, option->value ? ":" : "");
    }

    optind = 0;
    for (int found; (found = getopt_long(argc, argv, letters, table, NULL)) != -1;) {
        if (found == FOUND_OPERAND)
            add(args, NULL, optarg);
        else if (found == ':')
            usage_error(args, "%s needs a value", argv[optind - 1]);
        else if (found == '?')
            refuse_option(args, argv[optind - 1]);
        else
            add_option(args, found_option(args->command, found), optarg);
    }
    while (optind < argc)
        add(args, NULL, argv[optind++]);
}

const struct args *args_parse(struct arena *arena, const struct command *command, int argc, char **argv)
{
    struct args *args = arena_alloc(arena, 1, sizeof *args);
    args->arena = arena;
    args->command = command;
    scan(args, argc, argv);
    if (args_flag(args, "help"))
        return args;

    if (command->min_operands > 0 && !args_operand(args, command->min_operands - 1))
        usage_error(args, "too few arguments; it takes %s", command->operands);
    const char *surplus = args_operand(args, command->max_operands);
    if (surplus)
        usage_error(args, "\"%s\" is one argument too many; it takes %s", surplus, command->operands);
    return args;
}

const struct option_spec *command_option(const struct command *command, size_t index)
{
    static const struct option_spec help = {.name = "help", .letter = 'h', .help = "print this help"};

    for (size_t i = 0; i < OPTION_TABLES && command->options[i]; i++) {
        for (const struct option_spec *option = command->options[i]; option->name; option++) {
            if (index-- == 0)
                return option;
        }
    }
    return index == 0 ? &help : NULL;
}
