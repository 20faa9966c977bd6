#include "cli/options/listen.h"

#include <string.h>

#include "cli/options/kernel.h"
#include "tb/kernel/lanes.h"
#include "tb/serve/server.h"

#define MAX_MESSAGE ((uint64_t)64 << 20)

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

bool listen_is_given(const struct args *args)
{
    static const char *const batch_only[] = {"repeat", "min-cycles", "hex", "pcap", "udp"};

    if (args_text(args, "listen") == NULL) {
        args_refuse(args, listen_options, "--listen ADDRESS");
        return false;
    }
    if (!kernel_is_given(args))
        usage_error(args, "--listen needs --kernel FILE");
    if (args_operand(args, 1) != NULL)
        usage_error(args, "--listen takes its requests from the link, not from VALUES");
    for (size_t i = 0; i < sizeof batch_only / sizeof *batch_only; i++)
        if (args_flag(args, batch_only[i]))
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
        .word_bytes = outer_bus_bytes(&plan->request->options),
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

bool simulate_listening(const struct context *context)
{
    const struct args *args = context->args;
    struct kernel_plan kernel;

    if (!kernel_plan_load(context, &kernel))
        return false;
    const struct server_plan plan = {
        .address = args_text(args, "listen"),
        .host_command = args_text(args, "host"),
        .forward_address = args_text(args, "forward"),
        .link = read_config(args, &kernel),
        .has_destination = args_text(args, "destination") != NULL,
        .destination = (uint8_t)args_number(args, "destination", 0, 0, UINT8_MAX),
        .counts_replies = args_flag(args, "replies") && !takes_any_replies(args),
        .replies = takes_any_replies(args) ? 1 : args_number(args, "replies", 1, 0, UINT32_MAX),
    };
    lanes_copy_kernel(context->arena, &kernel, plan.counts_replies && plan.replies == 1);
    return serve_kernel(context->arena, &kernel, &plan, context->diag);
}
