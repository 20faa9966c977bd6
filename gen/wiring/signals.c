#include "gen/wiring/signals.h"

#include <stdlib.h>
#include <string.h>

/* Where two signals want one name, the lower rank keeps it. */
enum rank {
    RANK_FIXED,   /* done_valid, flush and the others that every schema has */
    RANK_DERIVED, /* handshakes, counts and marks */
    RANK_VALUE,
};

struct namer {
    struct arena *arena;
    const struct channels *channels;
    struct signals *signals;
    enum rank *ranks; /* by port */
    struct scope *scope, *folded;
};

bool is_kernel_port(const char *name)
{
    static const char *const endings[] = {"tvalid", "tready", "tdata", "tkeep", "tlast", "tuser", "tid"};
    const size_t stem = strlen("s_axis_");
    const bool is_stream = strncmp(name, "s_axis_", stem) == 0 || strncmp(name, "m_axis_", stem) == 0;

    for (size_t i = 0; is_stream && i < sizeof endings / sizeof *endings; i++)
        if (strcmp(name + stem, endings[i]) == 0)
            return true;
    return strcmp(name, "aclk") == 0 || strcmp(name, "aresetn") == 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(struct declaration *const *)a)->name, (*(struct declaration *const *)b)->name);
}

/* NULL if the module has no such port. */
static struct declaration *port_named(const struct signals *signals, const char *name)
{
    const struct declaration *key = &(struct declaration){.name = name};
    struct declaration **found =
        name ? bsearch(&key, signals->by_name, signals->ports.count, sizeof(struct declaration *), by_name)
             : NULL;

    return found ? *found : NULL;
}

const char *signal_for(const struct signals *signals, const char *port)
{
    return port_named(signals, port)->new_name;
}

static const char *prefixed(const struct namer *n, const char *name)
{
    return arena_printf(n->arena, "%s_%s", n->signals->prefix, name);
}

/* No two differ only in case: Verilator warns of that, and takes no waiver inside a module that all its
 * versions know. */
static const char *claim(const struct namer *n, const char *name)
{
    return claim_in_any_case(n->channels, n->scope, n->folded, prefixed(n, name));
}

static const char *without_last_word(const struct namer *n, const char *name)
{
    return arena_printf(n->arena, "%.*s", (int)(strrchr(name, '_') - name), name);
}

/* A derived port's name ends in a word, unless a field took that name first. */
static const char *unnumbered(const struct namer *n, const char *name)
{
    return strchr("0123456789", name[strlen(name) - 1]) ? without_last_word(n, name) : name;
}

static bool is_value(const struct field *field)
{
    return field->role == FIELD_VALUE || field->role == FIELD_OTHER;
}

static void rank(const struct namer *n, const char *name, enum rank rank)
{
    const struct declaration *port = port_named(n->signals, name);

    if (port)
        n->ranks[port - n->signals->ports.items] = rank;
}

static void rank_ports(const struct namer *n)
{
    for (size_t i = 0; i < n->channels->count; i++) {
        const struct channel *channel = n->channels->list[i];
        rank(n, channel->valid, RANK_DERIVED);
        rank(n, channel->ready, RANK_DERIVED);
        rank(n, channel->count, RANK_DERIVED);
        for (size_t k = 0; k < channel->field_count; k++)
            rank(n, channel->fields[k].name, is_value(&channel->fields[k]) ? RANK_VALUE : RANK_DERIVED);
    }
    for (size_t i = 0; i < n->channels->part_count; i++) {
        rank(n, n->channels->parts[i]->last, RANK_DERIVED);
        rank(n, n->channels->parts[i]->end, RANK_DERIVED);
    }
}

static void name_rank(const struct namer *n, enum rank rank)
{
    for (size_t i = 0; i < n->signals->ports.count; i++) {
        struct declaration *port = &n->signals->ports.items[i];
        if (n->ranks[i] != rank || port->new_name || port->kind == DECLARES_PARAMETER)
            continue;
        port->new_name = is_kernel_port(port->name)
                             ? port->name
                             : claim(n, rank == RANK_DERIVED ? unnumbered(n, port->name) : port->name);
    }
}

static void add_alias(const struct namer *n, const struct channel *channel, const char *stem,
                      const char *word)
{
    struct signals *signals = n->signals;
    const char *name = arena_printf(n->arena, "%s_%s", stem, word);

    if (!channel || channel->is_hidden || !scope_is_free(n->scope, name_part(n->arena, prefixed(n, name))))
        return;
    signals->aliases = arena_grow(n->arena, signals->aliases, signals->alias_count, sizeof *signals->aliases);
    signals->aliases[signals->alias_count++] = (struct alias){claim(n, name), channel->valid};
}

/* A channel is named after whatever comes first in it. So it also gets each name that it would have if
 * something else did. */
static void add_aliases(const struct namer *n)
{
    for (size_t i = 0; i < n->channels->count; i++) {
        const struct channel *channel = n->channels->list[i];
        for (size_t k = 0; channel->kind == CHANNEL_RUN && k < channel->field_count; k++) {
            const struct field *field = &channel->fields[k];
            if (field->name && is_value(field))
                add_alias(n, channel, field->name, "valid");
            else if (field->name)
                add_alias(n, channel, without_last_word(n, unnumbered(n, field->name)), "start_valid");
        }
    }
    for (size_t i = 0; i < n->channels->part_count; i++)
        if (n->channels->parts[i]->container)
            add_alias(n, n->channels->parts[i]->head, n->channels->parts[i]->stem, "start_valid");
}

static void name_receivers_handshakes(const struct namer *n)
{
    claim(n, "ready");
    for (size_t i = 0; i < n->channels->count; i++)
        if (!n->channels->list[i]->is_hidden)
            port_named(n->signals, n->channels->list[i]->ready)->new_name = SHARED_READY;
    add_alias(n, n->channels->root->head, "head", "valid");
}

/* A signal that the kernel drives can have only one name. */
static void name_senders_handshakes(const struct namer *n)
{
    const struct channel *head = n->channels->root->head;

    if (!head)
        return;
    port_named(n->signals, head->valid)->new_name = claim(n, "head_valid");
    port_named(n->signals, head->ready)->new_name = claim(n, "head_ready");
}

struct signals signals_of(struct output *output, const struct channels *channels, bool is_sender,
                          struct diag *diag)
{
    struct arena *arena = channels->arena;
    const char *file =
        arena_printf(arena, "%s_%s.v", channels->design->options.name, is_sender ? "sender" : "receiver");
    struct signals signals = {.prefix = is_sender ? "out" : "in",
                              .ports = module_declarations(arena, generated_text(output, file))};
    const size_t count = signals.ports.count;
    const struct namer n = {
        .arena = arena,
        .channels = channels,
        .signals = &signals,
        .ranks = arena_alloc(arena, count, sizeof *n.ranks),
        .scope = scope_new(arena, LANGUAGE_VERILOG, diag),
        .folded = scope_new(arena, LANGUAGE_VERILOG, diag),
    };

    signals.by_name = arena_alloc(arena, count, sizeof(struct declaration *));
    for (size_t i = 0; i < count; i++)
        signals.by_name[i] = &signals.ports.items[i];
    qsort(signals.by_name, count, sizeof(struct declaration *), by_name);
    rank_ports(&n);
    (is_sender ? name_senders_handshakes : name_receivers_handshakes)(&n);
    name_rank(&n, RANK_FIXED);
    name_rank(&n, RANK_DERIVED);
    if (!is_sender)
        add_aliases(&n);
    name_rank(&n, RANK_VALUE);
    return signals;
}
