#include "cli/listen/host.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

pid_t host_start(const char *command, const char *address, struct diag *diag)
{
    char *const argv[] = {"sh", "-c", (char *)command, NULL};
    pid_t host;

    setenv("HGUM_ADDRESS", address, 1);
    const int failure = posix_spawn(&host, "/bin/sh", NULL, NULL, argv, environ);
    if (failure == 0)
        return host;
    diag_error(diag, "--host", NULL, "cannot run it: %s", strerror(failure));
    return 0;
}

bool host_has_ended(pid_t host, struct diag *diag)
{
    int status = 0;

    if (waitpid(host, &status, WNOHANG) == 0)
        return false;
    if (WIFSIGNALED(status))
        diag_error(diag, "--host", NULL, "%s", strsignal(WTERMSIG(status)));
    else if (status != 0)
        diag_error(diag, "--host", NULL, "failed with exit status %d", WEXITSTATUS(status));
    return true;
}

void host_stop(pid_t host)
{
    kill(host, SIGTERM);
    waitpid(host, NULL, 0);
}
