#include "tb/model/undriven_wiring.h"

#include <string.h>

#include "base/files.h"

#define WARNING "%Warning-UNDRIVEN: "
#define WHOLE_SIGNAL ": Signal is not driven: '"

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
            diag_error(diag, design->schema->path, NULL,
                       "nothing drives %.*s, from %s; assign it in the kernel", (int)strcspn(name, "'"), name,
                       file);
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
