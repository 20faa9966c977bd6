/* `hgum sim --listen`, serving echo.sv to hosts that use the library. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

#include "cli/sim/folders.h"
#include "cli/sim/program.h"
#include "hgum_bytes.h"
#include "tests/link/hosts.h"
#include "tests/unit.h"

enum {
    MAX_MESSAGE = 1 << 20
};

struct server {
    struct program program;
    const char *dir, *address;
};

static const char *log_of(const struct server *server)
{
    return file_read(test_arena(), server->program.log, NULL, NULL);
}

static const char *await_line(const struct server *server, const char *start)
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

static struct server start(const char *address, const char *option, const char *value)
{
    struct diag diag = {.out = stderr};
    struct server server = {.dir = temp_folder(test_arena(), NULL, &diag)};
    struct words argv = {0};
    words_add(test_arena(), &argv, getenv("HGUM"), "sim", case_path("schema.json"), "--name", "m",
              "--id-bits", "16", "--kernel", TEXT("%s/tests/link/echo.sv", getenv("HGUM_SOURCE")), "--top",
              "echo", "--patience", "1000", "--listen", address, option, value, NULL);
    server.program = (struct program){argv.items, "hgum", server.dir, TEXT("%s/log", server.dir), 0};
    ck_assert(program_start(test_arena(), &server.program, &diag));
    server.address = await_line(&server, "listening on ");
    if (strncmp(address, "unix:", 5) == 0)
        server.address = TEXT("unix:%s/%s", server.dir, address + 5);
    return server;
}

static void stop(const struct server *server, const char *tally)
{
    kill(server->program.pid, SIGTERM);
    ck_assert(program_finish(test_arena(), &server->program, &(struct diag){.out = stderr}));
    ck_assert_msg(strstr(log_of(server), tally), "%.1000s", log_of(server));
    ck_assert_int_ne(stat(TEXT("%s/socket", server->dir), &(struct stat){0}), 0);
    remove_tree(server->dir);
}

static hgum_link *connect_to(const struct server *server, uint8_t address, uint32_t fingerprint)
{
    hgum_link *link = arena_alloc(test_arena(), 1, sizeof *link);
    hgum_link_config config = link_config(fingerprint, MAX_MESSAGE);
    config.address = address;
    ck_assert_int_eq(hgum_link_connect(link, &config, server->address, PATIENCE_MS), HGUM_OK);
    return link;
}

/* The case's message, with the first byte of its id changed. */
static struct blob numbered(const char *wire, uint8_t number, uint8_t source, uint8_t destination)
{
    struct blob blob = case_bytes(wire, source, destination);
    blob.bytes[0] = number;
    return blob;
}

static void ask(hgum_link *link, uint8_t number)
{
    send_blob(link, (struct blob[]){numbered("prefix.bin", number, 0, 0)});
}

static void expect_answer(hgum_link *link, uint8_t number, uint8_t destination)
{
    expect_blob(link, (struct blob[]){numbered("suffix.bin", number, 9, destination)});
}

START_TEST(each_host_gets_its_own_answers)
{
    static const char *const addresses[] = {"unix:socket", "tcp:0", "udp:0"};
    struct server server = start(addresses[_i], "--source", "9");
    ck_assert(_i == 0 || strstr(server.address, ":127.0.0.1:"));
    /* Hosts with a connection each may share an address. */
    const uint8_t names[] = {1, _i == 2 ? 3 : 1, 2};
    hgum_link *hosts[3];
    for (size_t i = 0; i < 3; i++)
        hosts[i] = connect_to(&server, names[i], case_fingerprint());
    for (uint8_t i = 0; i < 12; i++)
        ask(hosts[i % 3], i);
    for (uint8_t i = 0; i < 12; i++)
        expect_answer(hosts[i % 3], i, names[i % 3]);
    stop(&server, "12 in and 12 out");
}

START_TEST(a_host_that_leaves_early_costs_the_next_nothing)
{
    struct server server = start("unix:socket", "--source", "9");
    for (uint8_t i = 0; i < 80; i++) {
        hgum_link *link = connect_to(&server, 1, case_fingerprint());
        ask(link, i);
        if (i % 4 == 3)
            shutdown(link->out.fd, SHUT_WR);
        if (i % 2)
            expect_answer(link, i, 1);
        hgum_link_close(link, 0);
    }
    stop(&server, " out, in ");
}

START_TEST(bad_requests_are_named_and_the_next_is_answered)
{
    struct server server = start("tcp:0", "--max-message", "1000");
    hgum_link *link = connect_to(&server, 1, case_fingerprint());
    hgum_message reply;
    uint64_t seed = 1;
    ask(connect_to(&server, 2, case_fingerprint() + 1), 0);
    await_line(&server, "another schema");
    send_blob(link, (struct blob[]){random_blob(&seed, 1001)});
    await_line(&server, "raise --max-message");

    send_blob(link, (struct blob[]){random_blob(&seed, 2)});
    ck_assert_int_eq(hgum_link_receive(link, &reply, PATIENCE_MS), HGUM_E_ABORTED);
    ck_assert_int_eq(hgum_link_abort(link, 0, PATIENCE_MS), HGUM_OK);
    ck_assert_int_eq(hgum_link_receive(link, &reply, PATIENCE_MS), HGUM_E_ABORTED);
    ask(link, 5);
    expect_blob(link, (struct blob[]){numbered("suffix.bin", 5, 0, 1)});
    stop(&server, "3 in and 3 out");
}

START_TEST(a_large_request_is_answered_and_a_signal_ends_a_reply_that_nobody_reads)
{
    enum {
        ELEMENTS = 400000,
        COUNTS_AT = 3, /* after the id */
        COUNT_BYTES = 12,
        BLOB_BYTES = 70
    };
    struct server server = start("unix:socket", NULL, NULL);
    hgum_link *link = connect_to(&server, 1, case_fingerprint());
    uint64_t seed = 1;
    struct blob request = random_blob(&seed, COUNTS_AT + COUNT_BYTES + 2 * ELEMENTS + BLOB_BYTES);
    for (size_t level = 0; level < 3; level++)
        hgum_store_u32(request.bytes + COUNTS_AT + 4 * level, level < 2 ? 1 : ELEMENTS);

    hgum_message reply;
    send_blob(link, &request);
    ck_assert_int_eq(hgum_link_receive(link, &reply, PATIENCE_MS), HGUM_OK);
    ck_assert_uint_eq(reply.size, request.size);
    ck_assert(
        memcmp(reply.bytes + COUNTS_AT, request.bytes + COUNTS_AT + COUNT_BYTES, 2 * (size_t)ELEMENTS) == 0);

    send_blob(link, &request);
    ck_assert_int_eq(poll(&(struct pollfd){link->in.fd, POLLIN, 0}, 1, PATIENCE_MS), 1);
    stop(&server, "a reply is lost");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("link server");
    TCase *tests = unit_case(suite);
    tcase_add_loop_test(tests, each_host_gets_its_own_answers, 0, 3);
    tcase_add_test(tests, a_host_that_leaves_early_costs_the_next_nothing);
    tcase_add_test(tests, bad_requests_are_named_and_the_next_is_answered);
    tcase_add_test(tests, a_large_request_is_answered_and_a_signal_ends_a_reply_that_nobody_reads);
    return suite;
}
