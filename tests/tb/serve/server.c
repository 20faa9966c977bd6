#include "tests/tb/serve/server.h"

#include <check.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

#include "base/files.h"
#include "base/scratch.h"

enum {
    MAX_MESSAGE = 1 << 20
};

const char *const transports[TRANSPORTS] = {"unix:socket", "tcp:0", "udp:0"};

const char *log_of(const struct server *server)
{
    return file_read(test_arena(), server->program.log, NULL, &(struct diag){.out = stderr});
}

const char *await_line(const struct server *server, const char *start)
{
    for (;; nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL)) {
        const char *log = log_of(server);
        const char *line = log ? strstr(log, start) : NULL;
        if (line && strchr(line, '\n'))
            return TEXT("%.*s", (int)(strcspn(line, "\n") - strlen(start)), line + strlen(start));
        if (waitpid(server->program.pid, NULL, WNOHANG) != 0)
            ck_abort_msg("the server ended: %.1000s", log_of(server));
    }
}

struct server start_server(const char *folder, const char *top, const char *address, const char *options)
{
    struct diag diag = {.out = stderr};
    struct server server = {.dir = scratch_folder(test_arena(), NULL, &diag)};
    struct words argv = {0};
    words_add(test_arena(), &argv, getenv("HGUM"), "sim", case_path("schema.json"), "--name", "m",
              "--id-bits", "16", "--kernel", TEXT("%s/tests/%s/%s.sv", getenv("HGUM_SOURCE"), folder, top),
              "--top", top, "--listen", address, NULL);
    for (char *word = strtok(arena_printf(test_arena(), "%s", options), " "); word; word = strtok(NULL, " "))
        words_add(test_arena(), &argv, word, NULL);
    server.program = (struct program){
        .argv = argv.items, .package = "hgum", .dir = server.dir, .log = TEXT("%s/log", server.dir)};
    ck_assert(program_start(test_arena(), &server.program, &diag));
    server.address = await_line(&server, "listening on ");
    if (strncmp(address, "unix:", 5) == 0)
        server.address = TEXT("unix:%s/%s", server.dir, address + 5);
    return server;
}

void expect_no_complaint(const struct server *server)
{
    ck_assert_str_eq(strchr(strstr(log_of(server), "listening on"), '\n'), "\n");
}

static void await_end(const struct server *server, int expected, const char *text)
{
    int status;
    ck_assert_int_eq(waitpid(server->program.pid, &status, 0), server->program.pid);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == expected && strstr(log_of(server), text),
                  "status %#x: %.1000s", (unsigned)status, log_of(server));
    ck_assert_int_ne(stat(TEXT("%s/socket", server->dir), &(struct stat){0}), 0);
    scratch_remove();
}

void stop(const struct server *server, const char *text)
{
    kill(server->program.pid, SIGTERM);
    await_end(server, 0, text);
}

void await_failure(const struct server *server, const char *text)
{
    await_end(server, 1, text);
}

hgum_link *connect_to(const struct server *server, uint8_t address, uint32_t fingerprint)
{
    hgum_link_config config = link_config(fingerprint, MAX_MESSAGE);
    config.address = address;
    return link_to(server->address, config);
}
