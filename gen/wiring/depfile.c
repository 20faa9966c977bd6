#include "gen/wiring/depfile.h"

#include <string.h>

#include "base/input.h"

static void emit_path(struct writer *w, const char *path, struct diag *diag)
{
    size_t backslashes = 0;

    if (strpbrk(path, "\n\r\t") != NULL)
        diag_error(diag, path, NULL, "a depfile cannot name a path that holds a tab or a line break");
    for (; *path != '\0'; path++) {
        /* Backslashes are plain text, except before a character that they escape. */
        if (strchr(" #:", *path) != NULL)
            for (size_t i = 0; i <= backslashes; i++)
                verbatim(w, "\\");
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        verbatim(w, *path == '$' ? "$$" : (char[]){*path, '\0'});
    }
}

static void emit_prerequisite(struct writer *w, const char *path, struct diag *diag)
{
    if (input_is_stdin(path) || strcmp(path, input_name(NULL)) == 0 || schema_is_shipped(path))
        return;
    verbatim(w, " \\\n  ");
    emit_path(w, path, diag);
}

bool emit_depfile(struct arena *arena, struct output *output, const struct board *board, const char *dir,
                  const char *path, struct diag *diag)
{
    const struct design *design = board->request;
    struct writer *w = output_file_outside(output, path);
    const char *slash = dir[0] != '\0' && dir[strlen(dir) - 1] == '/' ? "" : "/";

    emit_path(w, arena_printf(arena, "%s%s%s.h", dir, slash, design->options.name), diag);
    verbatim(w, ":");
    for (size_t i = 0; i < design->schema->file_count; i++)
        emit_prerequisite(w, design->schema->files[i], diag);
    emit_prerequisite(w, design->options.tokens.tags_path, diag);
    for (size_t i = 0; board->reply != design && i < board->reply->schema->file_count; i++)
        emit_prerequisite(w, board->reply->schema->files[i], diag);
    for (size_t i = 0; i < board->files.count; i++)
        emit_prerequisite(w, board->files.items[i], diag);
    verbatim(w, "\n");
    return diag->errors == 0;
}
