#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/program.h"
#include "base/scratch.h"
#include "tests/unit.h"

/* The program signals this process alone, and would then outlast the test. */
static void be_stopped(struct arena *arena, const char *parent, int number)
{
    struct diag diag = {.out = stderr};
    const char *folder = scratch_folder(arena, parent, &diag);
    const char *const argv[] = {
        "sh", "-c", arena_printf(arena, "sleep 0.1; kill -%d $PPID; exec sleep 600", number), NULL};
    struct program program = {
        .argv = argv, .package = "dash", .dir = folder, .log = arena_printf(arena, "%s/log", folder)};

    program_run(arena, &program, &diag);
    scratch_remove();
    _exit(EXIT_FAILURE);
}

START_TEST(a_signal_stops_the_program_and_leaves_no_folder)
{
    const int number = (int[]){SIGHUP, SIGINT, SIGTERM}[_i];
    struct arena *arena = arena_new();
    char parent[] = "scratch-XXXXXX";
    int status = 0;

    ck_assert_ptr_nonnull(mkdtemp(parent));
    if (fork() == 0) {
        signal(number, SIG_DFL);
        be_stopped(arena, parent, number);
    }
    wait(&status);
    ck_assert(WIFSIGNALED(status));
    ck_assert_int_eq(WTERMSIG(status), number);
    ck_assert_int_eq(rmdir(parent), 0);
    arena_free(arena);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scratch");
    tcase_add_loop_test(unit_case(suite), a_signal_stops_the_program_and_leaves_no_folder, 0, 3);
    return suite;
}
