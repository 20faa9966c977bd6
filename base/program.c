/* For posix_spawn_file_actions_addchdir_np and environ. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/scratch.h"

#define LOG_LINES 60

static bool is_program(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *program_find(struct arena *arena, const char *name)
{
    const char *dirs = getenv("PATH");

    if (strchr(name, '/') != NULL)
        return is_program(name) ? absolute_path(arena, name) : NULL;
    while (dirs != NULL && *dirs != '\0') {
        const size_t length = strcspn(dirs, ":");
        const char *path = arena_printf(arena, "%.*s/%s", (int)length, dirs, name);

        if (length != 0 && is_program(path))
            return absolute_path(arena, path);
        dirs += length + (dirs[length] == ':');
    }
    return NULL;
}

const char *program_require(struct arena *arena, const char *name, const char *package, struct diag *diag)
{
    const char *path = program_find(arena, name);

    if (path == NULL)
        diag_error(diag, name, NULL, "not found in PATH; on Debian, run: sudo apt install %s", package);
    return path;
}

bool program_start(struct arena *arena, struct program *program, struct diag *diag)
{
    const char *path = program_require(arena, program->argv[0], program->package, diag);
    const char **argv;
    posix_spawn_file_actions_t actions;
    size_t count = 0;
    int error;

    if (path == NULL)
        return false;

    /* Compilers find their own parts from argv[0], so it must still be right in `dir`. */
    while (program->argv[count] != NULL)
        count++;
    argv = arena_alloc(arena, count + 1, sizeof *argv);
    memcpy(argv, program->argv, count * sizeof *argv);
    argv[0] = path;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, program->log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    if (program->output != NULL)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, program->output,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (program->dir != NULL)
        posix_spawn_file_actions_addchdir_np(&actions, program->dir);
    error = posix_spawn(&program->pid, path, &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        diag_error(diag, path, NULL, "cannot run it: %s", strerror(error));
    return error == 0;
}

static const char *last_lines(const char *text, size_t size)
{
    unsigned lines = 0;

    while (size != 0 && (text[size - 1] != '\n' || lines++ < LOG_LINES))
        size--;
    return text + size;
}

bool program_finish(struct arena *arena, const struct program *program, struct diag *diag)
{
    const char *log;
    size_t size;
    int status = -1;

    do {
        if (scratch_signal() != 0)
            kill(program->pid, scratch_signal());
    } while (waitpid(program->pid, &status, 0) < 0 && errno == EINTR);
    if (status == 0 || scratch_signal() != 0)
        return scratch_signal() == 0;
    log = file_read(arena, program->log, &size, diag);
    if (log != NULL)
        fputs(last_lines(log, size), diag->out);
    if (WIFSIGNALED(status))
        diag_error(diag, program->argv[0], NULL, "%s", strsignal(WTERMSIG(status)));
    else
        diag_error(diag, program->argv[0], NULL, "failed with exit status %d", WEXITSTATUS(status));
    return false;
}

bool program_run(struct arena *arena, struct program *program, struct diag *diag)
{
    return program_start(arena, program, diag) && program_finish(arena, program, diag);
}
