#include "tb/kernel_verify/oracle.h"

#include "base/files.h"
#include "base/hex.h"
#include "base/scratch.h"
#include "idl/capture/capture.h"
#include "idl/value/json.h"

struct listening {
    struct arena *arena;
    const struct layout *layout;
    struct answers *answers;
    struct diag *diag;
};

static void keep_answer(void *state, struct bytes message, const char *name)
{
    const struct listening *l = state;
    struct answers *all = l->answers;
    struct reading reading = {.arena = l->arena, .wire = HGUM_PREFIX, .in = message};

    (void)name;
    if (!value_check(&reading, l->layout))
        value_report(&reading.fault, arena_printf(l->arena, "the model's reply %zu", all->count + 1),
                     l->diag);
    all->items = arena_grow(l->arena, all->items, all->count, sizeof *all->items);
    all->items[all->count++] = bytes_copy(l->arena, message);
}

static bool write_requests(struct arena *arena, const struct exercise *exercise, const char *folder,
                           struct diag *diag)
{
    struct output *files = output_new(arena);
    struct arena_stream lines;

    arena_stream_open(&lines);
    for (size_t i = 0; i < exercise->count; i++) {
        if (exercise->requests[i].damaged)
            continue;
        hex_print(lines.file, exercise->requests[i].bytes.data, exercise->requests[i].bytes.size);
        fputc('\n', lines.file);
    }
    verbatim(output_file(files, "requests"), arena_stream_close(arena, &lines));
    return output_commit(files, folder, diag);
}

/* A filter may have no reply to give, where a capture must hold a message. */
static bool read_answers(const char *path, struct listening *l)
{
    size_t size;
    const char *text = file_read(l->arena, path, &size, l->diag);

    return text != NULL && (strspn(text, " \t\r\n") == size ||
                            capture_read(&(struct capture){path, CAPTURE_HEX, keep_answer, l, l->diag}));
}

bool oracle_ask(struct arena *arena, const char *command, const struct kernel_plan *plan,
                const struct exercise *exercise, struct answers *answers, struct diag *diag)
{
    const char *folder = scratch_folder(arena, NULL, diag);

    *answers = (struct answers){0};
    if (folder == NULL)
        return false;
    const char *const argv[] = {
        "sh", "-c", "exec sh -c \"$1\" <\"$2/requests\" >\"$2/replies\"", "sh", command, folder, NULL};
    struct program model = {.argv = argv, .package = "dash", .log = arena_printf(arena, "%s/log", folder)};
    struct listening listening = {arena, plan->reply->schema->layout, answers, diag};
    const bool good = write_requests(arena, exercise, folder, diag) && program_run(arena, &model, diag) &&
                      read_answers(arena_printf(arena, "%s/replies", folder), &listening);

    scratch_remove();
    return good;
}
