#include "cli/listen/listen.h"

#include <signal.h>
#include <string.h>

#include "cli/listen/host.h"
#include "cli/listen/network.h"
#include "cli/sim/kernel.h"

#define MAX_MESSAGE ((uint64_t)64 << 20)
#define CYCLES_PER_LOOK 256 /* at the sockets */
#define WAIT_MS 200         /* bounds the delay of a signal that comes just before a wait */

const struct option_spec listen_options[] = {
    {.name = "listen",
     .value = "ADDRESS",
     .help = "serve the kernel at unix:PATH, tcp:[HOST:]PORT or udp:[HOST:]PORT"},
    {.name = "host",
     .value = "COMMAND",
     .help = "run this with the address in $HGUM_ADDRESS, and end with it"},
    {.name = "forward", .value = "ADDRESS", .help = "send the replies there (default: to whoever asked)"},
    {.name = "source", .value = "N", .help = "the source in the replies' headers (default: 0)"},
    {.name = "destination",
     .value = "N",
     .help = "and their destination (default: m_axis_tid, or the asker)"},
    {.name = "galapagos", .value = "tcp|udp", .help = "put that Galapagos header before each packet"},
    {.name = "packet-bytes", .value = "N", .help = "the largest packet to send (default: 8192; 1472 on UDP)"},
    {.name = "max-message", .value = "BYTES", .help = "the largest request (default: 67108864)"},
    {0},
};

struct server {
    struct diag *diag;
    struct kernel *kernel;
    enum kernel_state state;
    struct network network;
    struct asker asker; /* whose requests the kernel is working on */
    bool has_destination;
    uint8_t destination;
};

static volatile sig_atomic_t stopping;

bool listen_is_given(const struct args *args)
{
    static const char *const batch_only[] = {"repeat", "min-cycles", "replies"};

    if (args_text(args, "listen") == NULL) {
        for (const struct option_spec *option = listen_options; option->name != NULL; option++)
            if (args_text(args, option->name) != NULL)
                usage_error(args, "--%s needs --listen ADDRESS", option->name);
        return false;
    }
    if (!kernel_is_given(args))
        usage_error(args, "--listen needs --kernel FILE");
    if (args_operand(args, 1) != NULL)
        usage_error(args, "--listen takes its requests from the link, not from VALUES");
    for (size_t i = 0; i < sizeof batch_only / sizeof *batch_only; i++)
        if (args_text(args, batch_only[i]) != NULL)
            usage_error(args, "--%s does not go with --listen", batch_only[i]);
    return true;
}

static hgum_galapagos read_galapagos(const struct args *args)
{
    const char *name = args_text(args, "galapagos");

    if (name == NULL)
        return HGUM_GALAPAGOS_NONE;
    return strcmp(name, "tcp") == 0 ? HGUM_GALAPAGOS_TCP : HGUM_GALAPAGOS_UDP;
}

static hgum_link_config read_config(const struct args *args, const struct kernel_plan *plan)
{
    const hgum_link_config config = {
        .send_fingerprint = plan->reply->schema->fingerprint,
        .receive_fingerprint = plan->request->schema->fingerprint,
        .word_bytes = plan->request->options.bus_bytes,
        .max_message = args_number(args, "max-message", MAX_MESSAGE, 1, SIZE_MAX / 4),
        .packet_bytes = args_number(args, "packet-bytes", 0, 1, HGUM_PACKET_MAX_BYTES),
        .galapagos = read_galapagos(args),
        .address = (uint8_t)args_number(args, "source", 0, 0, UINT8_MAX),
    };
    const hgum_packet_format format = {0, config.word_bytes, config.galapagos};
    hgum_packet_writer trial;

    if (!hgum_packet_format_valid(&format))
        usage_error(args, "--galapagos needs --bus-bytes 8 or 64, the size of its flits");
    if (config.packet_bytes != 0 &&
        hgum_packet_writer_init(&trial, &format, config.packet_bytes, 0, 0) != HGUM_OK)
        usage_error(args, "--packet-bytes %zu has no room for a header, a word and a seal",
                    config.packet_bytes);
    return config;
}

static void on_signal(int number)
{
    if (number != SIGCHLD) {
        stopping = 1;
        network_interrupt();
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

static void send_reply(void *receiver, const struct packet *packet)
{
    struct server *server = receiver;
    const void *bytes = packet->size != 0 ? packet->data : (const void *)"";
    uint8_t destination = server->kernel->out.port.id.bits >= 8 ? packet->id[0] : server->asker.address;

    if (server->has_destination)
        destination = server->destination;
    if (!stopping)
        network_reply(&server->network, &server->asker, destination, packet->bad ? NULL : bytes,
                      packet->size);
}

static bool is_well(const struct server *server)
{
    return !stopping && server->diag->errors == 0;
}

static void run_cycles(struct server *server)
{
    for (unsigned i = 0; i < CYCLES_PER_LOOK && server->state == KERNEL_BUSY && is_well(server); i++)
        server->state = kernel_cycle(server->kernel);
}

static bool same_asker(const struct asker *a, const struct asker *b)
{
    return a->client == b->client && a->address == b->address && a->peer.size == b->peer.size &&
           memcmp(&a->peer.address, &b->peer.address, a->peer.size) == 0;
}

/* A kernel may give any number of replies to a request. So that none goes to the wrong host, it comes to rest
 * before it hears from another. */
static void start_request(struct server *server, const struct request *request)
{
    const hgum_message *message = &request->message;
    const struct packet packet = {
        message->bytes, message->size, {message->source, message->destination}, request->aborted};

    while (!same_asker(&server->asker, &request->asker) && server->state == KERNEL_BUSY && is_well(server))
        run_cycles(server);
    server->asker = request->asker;
    kernel_send(server->kernel, &packet);
    server->state = KERNEL_BUSY;
}

static void serve_step(struct server *server)
{
    struct request request;

    if (kernel_backlog(server->kernel) == 0 && network_receive(&server->network, &request))
        start_request(server, &request);
    if (server->state == KERNEL_IDLE && server->asker.client != NULL && server->asker.client->ended)
        server->asker.client = NULL;
    network_sweep(&server->network, server->asker.client);
    if (server->state == KERNEL_IDLE)
        network_wait(&server->network, WAIT_MS);
    run_cycles(server);
}

static void serve(struct server *server, const char *command)
{
    pid_t host = 0;

    server->kernel->receive = send_reply;
    server->kernel->receiver = server;
    server->state = KERNEL_IDLE;
    progress("listening on %s", server->network.address);
    if (command != NULL)
        host = host_start(command, server->network.address, server->diag);
    while (is_well(server)) {
        serve_step(server);
        if (host != 0 && host_has_ended(host, server->diag))
            return;
    }
    if (host != 0)
        host_stop(host);
    if (host != 0 && stopping)
        diag_error(server->diag, "--host", NULL, "stopped before it had finished");
}

bool simulate_listening(const struct context *context)
{
    const struct args *args = context->args;
    struct kernel_plan plan;

    if (!kernel_plan_load(context, &plan))
        return false;
    struct server server = {
        .diag = context->diag,
        .network = {context->diag, read_config(args, &plan), .forward_address = args_text(args, "forward")},
        .has_destination = args_text(args, "destination") != NULL,
        .destination = (uint8_t)args_number(args, "destination", 0, 0, UINT8_MAX),
    };

    /* Before the build: a bad address fails at once, and a host may connect while it runs. */
    catch_signals();
    if (!network_open(&server.network, context->arena, args_text(args, "listen")))
        return false;
    server.kernel = kernel_open(context, &plan);
    if (server.kernel != NULL) {
        serve(&server, args_text(args, "host"));
        kernel_report(server.kernel);
        server.kernel->all_replied = true;
        if (!stopping)
            kernel_await_verdicts(server.kernel);
        kernel_close(server.kernel);
    }
    network_close(&server.network);
    return context->diag->errors == 0;
}
