#include "cli/sim/folders.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FOLDERS 16

/* This process's end of a socket to each folder's janitor. */
static struct janitor {
    int socket;
    struct janitor *next;
} * janitors;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void await_close(int socket)
{
    char byte;

    while (read(socket, &byte, 1) < 0 && errno == EINTR)
        continue;
}

static void dismiss_janitors(void)
{
    while (janitors != NULL) {
        struct janitor *janitor = janitors;

        shutdown(janitor->socket, SHUT_WR);
        await_close(janitor->socket);
        janitors = janitor->next;
        free(janitor);
    }
}

/* A signal handler cannot safely walk a folder, so a second process does, once its socket closes. */
static bool start_janitor(const char *path)
{
    struct janitor *janitor = malloc(sizeof *janitor);
    int ends[2];
    pid_t pid;

    if (janitor == NULL || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        free(janitor);
        return false;
    }
    pid = fork();
    if (pid == 0) {
        setsid();
        close(ends[0]);
        for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
            close(fd);
        await_close(ends[1]);
        remove_tree(path);
        _exit(0);
    }
    close(ends[1]);
    if (janitors == NULL)
        atexit(dismiss_janitors);
    *janitor = (struct janitor){ends[0], janitors};
    janitors = janitor;
    return pid > 0;
}

static const char *env_folder(const char *variable)
{
    const char *path = getenv(variable);

    return path != NULL && path[0] == '/' ? path : NULL;
}

const char *temp_folder(struct arena *arena, const char *parent, struct diag *diag)
{
    char *path;

    if (parent == NULL)
        parent = env_folder("TMPDIR") != NULL ? env_folder("TMPDIR") : "/tmp";
    path = arena_printf(arena, "%s/hgum-XXXXXX", absolute_path(arena, parent));
    if (mkdtemp(path) != NULL && start_janitor(path))
        return path;
    diag_error(diag, parent, NULL, "cannot make a temporary folder here: %s", strerror(errno));
    return NULL;
}

static bool make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return (mkdir(path, 0700) == 0 || errno == EEXIST) && access(path, W_OK) == 0;
}

const char *cache_folder(struct arena *arena, const char *name, struct diag *diag)
{
    const char *cache = env_folder("XDG_CACHE_HOME");
    const char *home = env_folder("HOME");
    char *path;

    if (cache == NULL && home == NULL) {
        diag_error(diag, "hgum", NULL, "no folder for the cache; set HOME or XDG_CACHE_HOME");
        return NULL;
    }
    path = cache != NULL ? arena_printf(arena, "%s/hgum/%s", cache, name)
                         : arena_printf(arena, "%s/.cache/hgum/%s", home, name);
    if (make_folders(path))
        return path;
    diag_error(diag, path, NULL, "cannot keep the cache here: %s; set XDG_CACHE_HOME to another folder",
               strerror(errno));
    return NULL;
}

struct words folder_names(struct arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    struct words names = {0};

    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            words_add(arena, &names, arena_printf(arena, "%s", entries[i]->d_name), NULL);
        free(entries[i]);
    }
    free(entries);
    return names;
}

bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');

    return dot != NULL && strcmp(dot, extension) == 0;
}

const char *absolute_path(struct arena *arena, const char *path)
{
    char here[PATH_MAX];

    if (path[0] == '/' || getcwd(here, sizeof here) == NULL)
        return path;
    return arena_printf(arena, "%s/%s", here, path);
}

char *file_read(struct arena *arena, const char *path, size_t *size, struct diag *diag)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    char *text = NULL;

    if (file != NULL && fstat(fileno(file), &status) == 0) {
        text = arena_alloc(arena, (size_t)status.st_size + 1, 1);
        const size_t got = fread(text, 1, (size_t)status.st_size, file);

        if (size != NULL)
            *size = got;
        if (ferror(file))
            text = NULL;
    }
    if (text == NULL && diag != NULL)
        diag_error(diag, path, NULL, "%s", strerror(errno));
    if (file != NULL)
        fclose(file);
    return text;
}
