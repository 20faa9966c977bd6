#include "tb/serve/server.h"

#include <inttypes.h>
#include <signal.h>

#include "tb/serve/forward.h"
#include "tb/serve/host.h"
#include "tb/serve/network.h"
#include "tb/serve/turns.h"

#define CYCLES_PER_LOOK 256 /* at the sockets */
#define WAIT_MS 200         /* bounds the delay of a signal that comes just before a wait */

struct server {
    const struct server_plan *plan;
    struct diag *diag;
    struct network network;
    struct forward forward;

    struct kernel *kernel;
    enum kernel_state state;
    struct turns turns;
    bool clock_runs;
    bool told_of_silence[2]; /* between messages, and in the middle of one */
};

static volatile sig_atomic_t stopping;

static void on_signal(int number)
{
    if (number != SIGCHLD) {
        stopping = 1;
        forward_interrupt();
    }
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};

    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
        struct sigaction before;

        /* What nohup or a shell's & has set aside stays so. */
        sigaction(numbers[i], NULL, &before);
        if (before.sa_handler != SIG_IGN || numbers[i] == SIGCHLD)
            sigaction(numbers[i], &action, NULL);
    }
}

static bool is_well(const struct server *server)
{
    return !stopping && server->diag->errors == 0;
}

/* ---- Replies ---- */

static bool has_tid(const struct server *server)
{
    return server->kernel->out.port.id.bits >= 8;
}

static void deliver(struct server *server, const struct asker *asker, const struct packet *reply)
{
    const struct server_plan *plan = server->plan;
    const void *bytes = reply->bad ? NULL : reply->bytes.size != 0 ? reply->bytes.data : (const void *)"";
    const uint8_t destination = plan->has_destination ? plan->destination
                                : has_tid(server)     ? reply->id[0]
                                                      : asker->address;

    if (plan->forward_address != NULL)
        forward_reply(&server->forward, destination, bytes, reply->bytes.size, server->diag);
    else
        network_reply(&server->network, asker, destination, bytes, reply->bytes.size);
}

static void take_reply(void *host, const struct packet *reply)
{
    struct server *server = host;
    struct turn *turn = is_well(server) ? turns_find_owner(&server->turns, reply) : NULL;

    if (turn == NULL)
        return;
    if (turn->owed == 0 && server->plan->counts_replies) {
        diag_error(server->diag, server->kernel->plan.model.top, NULL,
                   "reply %" PRIu64 " is one too many for --replies %" PRIu64, server->kernel->out.messages,
                   server->plan->replies);
        return;
    }
    if (turn->owed != 0)
        turn->owed--;
    else if (turn->skipped != 0)
        turn->skipped--;
    if (turn == turns_current(&server->turns))
        server->kernel->may_be_slow = false;
    deliver(server, &turn->asker, reply);
}

/* ---- Requests ---- */

/* Where a reply's way does not depend on who asked, all hosts count as one. */
static struct asker asker_of(const struct server *server, const struct request *request)
{
    const bool anonymous =
        server->plan->forward_address != NULL && (server->plan->has_destination || has_tid(server));

    return anonymous ? (struct asker){0} : request->asker;
}

static bool continues_turn(const struct server *server, const struct request *request)
{
    const struct turn *turn = turns_current(&server->turns);
    const struct asker asker = asker_of(server, request);

    return turn == NULL || same_asker(&turn->asker, &asker);
}

static const struct request *choose_request(const struct server *server)
{
    const struct request *request = network_next(&server->network);

    if (request == NULL || kernel_backlog(server->kernel) != 0)
        return NULL;
    if (continues_turn(server, request))
        return request;

    const struct turn *turn = turns_current(&server->turns);
    if (turns_may_change(&server->turns) && !(server->plan->counts_replies && turn->owed != 0))
        return request;
    /* A kernel that has stopped in mid-message may need more from the same host. */
    request = server->state == KERNEL_IDLE ? network_next_from(&server->network, turn->asker.client) : NULL;
    return request != NULL && continues_turn(server, request) ? request : NULL;
}

static void start_request(struct server *server, const struct request *request)
{
    const hgum_message *message = &request->message;
    const struct packet packet = {{(uint8_t *)message->bytes, message->size},
                                  {message->source, message->destination},
                                  request->aborted};
    const struct asker asker = asker_of(server, request);
    const bool changes_host = !continues_turn(server, request);

    if (!turns_add_request(&server->turns, &asker, server->plan->replies))
        return;
    /* It may still be at work for the last host, unseen, and rightly keep this one waiting. */
    server->kernel->may_be_slow |= changes_host && !server->plan->counts_replies;
    kernel_send(server->kernel, &packet);
    network_drop_request(&server->network, request);
    server->state = KERNEL_BUSY;
    server->clock_runs = true;
}

/* ---- A kernel that has gone quiet ---- */

static const char *describe_silence(const struct server *server)
{
    const struct kernel *kernel = server->kernel;

    return arena_printf(kernel->arena, "cycle %" PRIu64 ": nothing has moved for %" PRIu64 " cycles, %s",
                        kernel->bench.cycle, kernel->bench.quiet,
                        turns_are_midway(&server->turns) ? "in the middle of a message"
                                                         : "and a request has had no reply");
}

static void fail_as_hung(const struct server *server)
{
    diag_error(server->diag, "hgum", NULL, "%s", describe_silence(server));
    kernel_explain(server->kernel);
}

static void note_silence(const struct server *server)
{
    progress("note: %s", describe_silence(server));
    kernel_explain(server->kernel);
}

/* Unless it was told how many replies to expect, the server cannot tell a hung kernel from one that is slow,
 * or has nothing to say. So it reports at once, and gives up only much later. */
static void judge_silence(struct server *server)
{
    struct kernel *kernel = server->kernel;
    const bool is_late = kernel->bench.quiet >= KERNEL_LONG_WAIT * kernel->plan.patience;

    if (kernel->bench.quiet != kernel->plan.patience && !is_late)
        return;
    const bool midway = turns_are_midway(&server->turns);
    if (!midway && !turns_owe_reply(&server->turns)) {
        server->clock_runs = false;
    } else if (server->plan->counts_replies || (is_late && midway)) {
        fail_as_hung(server);
    } else if (is_late) {
        turns_give_up(&server->turns);
        bench_drop_cycles(&kernel->bench);
        server->clock_runs = false;
    } else if (!server->told_of_silence[midway]) {
        note_silence(server);
        server->told_of_silence[midway] = true;
    }
}

/* ---- The loop ---- */

static bool may_get_reply(const void *judge, uint64_t client)
{
    const struct server *server = judge;

    return server->clock_runs && turns_may_reach(&server->turns, client);
}

static void serve_step(struct server *server, int timeout_ms)
{
    const bool has_work = server->clock_runs || network_next(&server->network) != NULL;

    network_exchange(&server->network, has_work ? 0 : timeout_ms);
    const struct request *request = choose_request(server);
    if (request != NULL)
        start_request(server, request);
    for (unsigned i = 0; i < CYCLES_PER_LOOK && server->clock_runs && is_well(server); i++) {
        server->state = kernel_cycle(server->kernel);
        if (server->state == KERNEL_IDLE)
            judge_silence(server);
    }
    turns_keep_up(&server->turns);
    network_sweep(&server->network, may_get_reply, server);
}

/* The kernel gets what the host has sent, and answers it, so that a hang shows even if nobody waits. */
static void finish_requests(struct server *server, bool host_failed)
{
    const struct kernel *kernel = server->kernel;
    bool busy;

    server->told_of_silence[0] = server->told_of_silence[1] = true;
    do {
        const uint64_t replies = kernel->out.messages;

        serve_step(server, 0);
        const bool in_same_reply = kernel->out.inside && kernel->out.messages == replies;
        busy = network_exchange(&server->network, 0) || network_next(&server->network) != NULL ||
               kernel_backlog(kernel) != 0 ||
               (server->state == KERNEL_BUSY && (turns_owe_reply(&server->turns) || in_same_reply));
    } while (busy && is_well(server));

    const struct turn *turn = turns_current(&server->turns);
    if (!is_well(server) || server->state != KERNEL_IDLE || turn == NULL)
        return;
    if (turns_are_midway(&server->turns))
        fail_as_hung(server);
    else if (host_failed && turn->owed + turn->skipped != 0)
        note_silence(server);
}

/* Returns the host's process if that is still running, or else 0. */
static pid_t serve(struct server *server)
{
    const char *command = server->plan->host_command;
    int status = 0;

    server->kernel->receive = take_reply;
    server->kernel->host = server;
    server->state = KERNEL_IDLE;
    progress("listening on %s", server->network.address);

    const pid_t host = command != NULL ? host_start(command, server->network.address, server->diag) : 0;
    while (is_well(server)) {
        serve_step(server, WAIT_MS);
        if (server->plan->counts_replies && network_has_foreigner(&server->network))
            diag_error(server->diag, "--replies", NULL,
                       "the kernel cannot answer a host of another schema or bus width");
        if (host != 0 && host_has_ended(host, &status)) {
            finish_requests(server, status != 0);
            host_report(status, server->diag);
            return 0;
        }
    }
    if (host != 0 && stopping)
        diag_error(server->diag, "--host", NULL, "stopped before it had finished");
    return host;
}

bool serve_kernel(struct arena *arena, const struct kernel_plan *kernel, const struct server_plan *plan,
                  struct diag *diag)
{
    struct server server = {
        .plan = plan,
        .diag = diag,
        .network = {.arena = arena, .diag = diag, .config = plan->link},
        .forward = {.address = plan->forward_address, .config = plan->link},
    };
    pid_t host = 0;

    /* Before the build: a bad address fails at once, and a host may connect while it runs. */
    catch_signals();
    if (!network_open(&server.network, plan->address))
        return false;
    server.kernel = kernel_open(arena, kernel, diag);
    if (server.kernel != NULL) {
        server.turns = turns_new(server.kernel);
        host = serve(&server);
        kernel_report(server.kernel);
        server.kernel->all_replied = true;
        server.kernel->may_be_slow = false;
        if (!stopping)
            kernel_await_verdicts(server.kernel);
        turns_free(&server.turns);
        kernel_close(server.kernel);
    }
    /* A host that gets the signal has no closed link to complain of. One that misses it ends with the link.
     */
    if (host != 0)
        host_stop(host);
    forward_close(&server.forward);
    network_close(&server.network);
    if (host != 0)
        host_await(host);
    return diag->errors == 0;
}
