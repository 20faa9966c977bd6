#include "tb/model/port_watch.h"

#include <inttypes.h>

#include "gen/ports/module.h"

/* A List's end makes a sender ignore the rest of its beat. */
static const char *held_ports(struct arena *arena, const struct channel *channel, uint64_t *bits)
{
    const struct named_port *ports = channel_ports(arena, channel);
    const char **names = arena_alloc(arena, channel->field_count + 4, sizeof *names);
    size_t count = 0;

    names[count++] = "1'b0";
    *bits = 1;
    for (const struct named_port *port = ports; port->name; port++) {
        names[count++] = port->name;
        *bits += port->bits;
    }

    const char *all = side_by_side(arena, names, count);
    return channel->list ? arena_printf(arena, "(%s ? %" PRIu64 "'d1 : %s)", channel->list->end, *bits, all)
                         : all;
}

void emit_port_watch(struct writer *w, const struct channels *all, bool is_sender)
{
    struct arena *arena = all->arena;
    const char **valids = arena_alloc(arena, all->count, sizeof *valids);
    const char **readies = arena_alloc(arena, all->count, sizeof *readies);
    const char **ports = arena_alloc(arena, all->count, sizeof *ports);
    const char **starts = arena_alloc(arena, all->count + 1, sizeof *starts);
    uint64_t total = 0;

    starts[0] = "32'd0";
    for (size_t i = 0; i < all->count; i++) {
        const struct channel *channel = all->list[i];
        uint64_t bits = 1;
        valids[i] = channel->is_hidden ? "1'b0" : channel->valid;
        readies[i] = channel->is_hidden ? "1'b0" : channel->ready;
        ports[i] = channel->is_hidden || !is_sender ? "1'b0" : held_ports(arena, channel, &bits);
        total += bits;
        starts[i + 1] = arena_printf(arena, "32'd%" PRIu64, total);
    }
    line(w, "bind %s_%s hgum_port_watch #(%zu, %" PRIu64 ", %s) " PORT_WATCH " (aclk, aresetn,",
         all->design->options.name, is_sender ? "sender" : "receiver", all->count, total,
         side_by_side(arena, starts, all->count + 1));
    line(w, "    %s,", side_by_side(arena, valids, all->count));
    line(w, "    %s,", side_by_side(arena, readies, all->count));
    line(w, "    %s,", side_by_side(arena, ports, all->count));
    line(w, is_sender ? "    abort_valid, {idle, abort_valid && abort_ready, m_axis_tuser, m_axis_tvalid && "
                        "m_axis_tready && m_axis_tlast});"
                      : "    1'b0, {3'd0, done_valid && done_ready});");
}
