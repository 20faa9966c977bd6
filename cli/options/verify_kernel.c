#include "cli/options/verify_kernel.h"

#include <string.h>

#include "cli/options/kernel.h"
#include "cli/options/messages.h"

#define FOLDER "hgum-failure"

/* With --replies any, each request of a reference waits this long. */
#define ANY_PATIENCE 1000

const struct option_spec verify_kernel_options[] = {
    {.name = "ignore",
     .value = "PATH",
     .help = "do not compare this part of a reply, such as /stamp or /items/*/age",
     .repeats = true},
    {.name = "skip",
     .value = "stalls|damage|power-up|resets",
     .help = "spare the kernel these",
     .repeats = true},
    {.name = "model",
     .value = "COMMAND",
     .help = "also compare with this: requests in, replies out, as lines of hex"},
    {.name = "save", .value = "DIR", .help = "where a kernel's failure goes (default: " FOLDER ")"},
    {.name = "replay", .value = "FILE", .help = "run only that saved failure"},
    {0},
};

bool verifies_kernel(const struct args *args)
{
    const bool has_requests = args_operand(args, 1) != NULL;

    if (!has_requests && chosen_form(args) != CAPTURE_RAW)
        usage_error(args, "--hex and --pcap need a file of requests");
    if (!kernel_is_given(args)) {
        args_refuse(args, verify_kernel_options, "--kernel FILE");
        if (has_requests)
            usage_error(args, "a file of requests needs --kernel FILE");
        return false;
    }
    if (args_flag(args, "generated"))
        usage_error(args, "--generated does not go with --kernel");
    if (has_requests && args_flag(args, "replay"))
        usage_error(args, "--replay has its own requests; leave out %s", args_operand(args, 1));
    return true;
}

static unsigned read_skipped(const struct context *context)
{
    /* In the order of enum hardship's bits. */
    static const char *const names[] = {"stalls", "damage", "power-up", "resets"};
    const struct words given = args_all(context->args, "skip");
    unsigned skipped = 0;

    for (size_t i = 0; i < given.count; i++)
        for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++)
            skipped |= (unsigned)(strcmp(given.items[i], names[bit]) == 0) << bit;
    return skipped;
}

static bool load_requests(const struct context *context, struct verify_plan *plan)
{
    struct messages messages;

    if (!load_messages(context, plan->kernel.request->schema, plan->kernel.wire_in,
                       chosen_form(context->args), &messages))
        return false;
    plan->requests = messages.items;
    plan->request_count = messages.count;
    if (messages.count == 0)
        diag_error(context->diag, input_name(args_operand(context->args, 1)), NULL,
                   "there is no request to send");
    return messages.count != 0;
}

bool verify_plan_load(const struct context *context, uint64_t cycles, struct verify_plan *plan)
{
    static const char *const not_replayed[] = {"hex",  "pcap", "udp",   "seed", "cycles",
                                               "skip", "save", "trace", NULL};
    const struct args *args = context->args;
    const bool any = takes_any_replies(args);

    *plan = (struct verify_plan){
        .cycles = cycles,
        .replies = any ? ANY_REPLIES : args_number(args, "replies", 1, 1, UINT32_MAX),
        .skipped = read_skipped(context),
        .ignored = args_all(args, "ignore"),
        .model = args_text(args, "model"),
        .folder = args_flag(args, "save") ? args_text(args, "save") : FOLDER,
        .command = args_shell_line(args, context->program, not_replayed),
        .replay = args_text(args, "replay"),
    };
    for (size_t i = 0; i < plan->ignored.count; i++)
        if (plan->ignored.items[i][0] != '/')
            usage_error(args, "--ignore takes a path, such as /%s", plan->ignored.items[i]);
    if (!kernel_plan_load(context, &plan->kernel))
        return false;
    plan->kernel.model.taps_senders = true;
    if (any && !args_flag(args, "patience"))
        plan->kernel.patience = ANY_PATIENCE;
    return args_operand(args, 1) == NULL || load_requests(context, plan);
}
