#include "cli/depfile.h"

#include <string.h>

static void emit_path(const struct context *context, struct writer *w, const char *path)
{
    size_t backslashes = 0;

    if (strpbrk(path, "\n\r\t") != NULL)
        diag_error(context->diag, path, NULL,
                   "a depfile cannot name a path that holds a tab or a line break");
    for (; *path != '\0'; path++) {
        /* Backslashes are plain text, except before a character that they escape. */
        if (strchr(" #:", *path) != NULL)
            for (size_t i = 0; i <= backslashes; i++)
                verbatim(w, "\\");
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        verbatim(w, *path == '$' ? "$$" : (char[]){*path, '\0'});
    }
}

static void emit_prerequisite(const struct context *context, struct writer *w, const char *path)
{
    if (path == NULL || strcmp(path, "-") == 0 || schema_is_shipped(path))
        return;
    verbatim(w, " \\\n  ");
    emit_path(context, w, path);
}

bool emit_depfile(const struct context *context, struct output *output, const struct board *board,
                  const char *dir, const char *path)
{
    const struct design *design = board->request;
    struct writer *w = output_file_outside(output, path);
    const char *slash = dir[0] != '\0' && dir[strlen(dir) - 1] == '/' ? "" : "/";
    const bool from_stdin = strcmp(args_operand(context->args, 0), "-") == 0;

    emit_path(context, w, arena_printf(context->arena, "%s%s%s.h", dir, slash, design->options.name));
    verbatim(w, ":");
    for (size_t i = from_stdin ? 1 : 0; i < design->schema->file_count; i++)
        emit_prerequisite(context, w, design->schema->files[i]);
    emit_prerequisite(context, w, design->options.tokens.tags_path);
    for (size_t i = 0; board->reply != design && i < board->reply->schema->file_count; i++)
        emit_prerequisite(context, w, board->reply->schema->files[i]);
    for (size_t i = 0; i < board->files.count; i++)
        emit_prerequisite(context, w, board->files.items[i]);
    verbatim(w, "\n");
    return context->diag->errors == 0;
}
