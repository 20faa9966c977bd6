#include "tb/model/undriven_wiring.h"

#include <string.h>

#include "base/files.h"
#include "gen/text/verilog_words.h"

#define WARNING "%Warning-UNDRIVEN: "
#define WHOLE_SIGNAL ": Signal is not driven: '"

static void report(const struct design *design, const char *file, struct word signal, struct diag *diag)
{
    diag_error(diag, design->schema->path, NULL, "nothing drives %.*s, from %s; assign it in the kernel%s",
               (int)signal.length, signal.start, file,
               design->options.whole ? "" : ", or give --whole if it was written for that");
}

static void check_warning(struct arena *arena, const struct model_plan *plan, const char *warning,
                          struct diag *diag)
{
    static const char *const roles[] = {"receiver", "sender"};
    const char *signal = strstr(warning, WHOLE_SIGNAL);

    for (size_t i = 0; signal != NULL && i < 2 * plan->design_count; i++) {
        const struct design *design = plan->designs[i / 2];
        const char *file = arena_printf(arena, "%s_%s.vh", design->options.name, roles[i % 2]);
        const char *name = signal + strlen(WHOLE_SIGNAL);

        if (strstr(warning, arena_printf(arena, "/%s:", file)) != NULL)
            report(design, file, (struct word){name, strcspn(name, "'")}, diag);
    }
}

bool wiring_is_driven(struct arena *arena, const struct model_plan *plan, const char *log, struct diag *diag)
{
    const unsigned errors = diag->errors;
    const char *at = file_read(arena, log, NULL, diag);

    for (; at != NULL && (at = strstr(at, WARNING)) != NULL; at++)
        check_warning(arena, plan, arena_printf(arena, "%.*s", (int)strcspn(at, "\n"), at), diag);
    return diag->errors == errors;
}

static bool has_word(const char *source, const char *text)
{
    struct word word = next_word((struct word){source, 0});

    while (word.length != 0 && !word_is(word, text))
        word = next_word(word);
    return word.length != 0;
}

static void check_sender(struct arena *arena, const struct design *design, const char *folder,
                         const char *source, struct diag *diag)
{
    const char *file = arena_printf(arena, "%s_sender.vh", design->options.name);
    const char *wiring = has_word(source, arena_printf(arena, "\"%s\"", file))
                             ? file_read(arena, arena_printf(arena, "%s/%s", folder, file), NULL, diag)
                             : NULL;
    bool is_input = false;

    for (struct word word = next_word((struct word){wiring != NULL ? wiring : "", 0}), last = word;
         word.length != 0; last = word, word = next_word(word)) {
        if (is_input && word_is(word, ";") &&
            !has_word(source, arena_printf(arena, "%.*s", (int)last.length, last.start)))
            report(design, file, last, diag);
        is_input = word_is(word, "logic") || (is_input && !word_is(word, ";"));
    }
}

void report_unnamed_inputs(struct arena *arena, const struct model_plan *plan, const char *folder,
                           struct diag *diag)
{
    for (size_t f = 0; f < plan->files.count; f++) {
        const char *source = file_read(arena, plan->files.items[f], NULL, diag);

        for (size_t i = 0; source != NULL && i < plan->design_count; i++)
            check_sender(arena, plan->designs[i], arena_printf(arena, "%s/design%zu", folder, i), source,
                         diag);
    }
}
