#include "gen/rom/ser_route.h"

#include "hgum_wire.h"

/* The part of a flow that one entry can do: any number of elements' ends, and among them one trailer and the
 * selector right after it, or the ends of Sizeds that stand together. */
struct route {
    uint32_t closes, awaits, seals;
    unsigned trailer_bytes; /* of both */
    const struct flow *trailer, *outer;
    bool acts; /* so `awaits` is settled */
    struct step *next;
};

struct flow *flow_new(struct program *program, struct flow flow)
{
    struct flow *copy = arena_alloc(program->arena, 1, sizeof *copy);

    *copy = flow;
    return copy;
}

struct flow *flow_to(struct program *program, struct step *step)
{
    return flow_new(program, (struct flow){.kind = FLOW_STEP, .step = step});
}

struct step *flow_step(struct program *program, struct flow *flow)
{
    if (flow->kind != FLOW_STEP && flow->step == NULL) {
        flow->step = routed_step(program, 0, flow, flow->scope);
        flow->step->ser.silent = true;
        step_prepend(program, flow->step, flow->segment->path, "close")->note.segment = flow->segment;
    }
    return flow->step;
}

bool flow_may_end(const struct flow *flow)
{
    while (flow->kind != FLOW_STEP)
        flow = flow->then;
    return flow->step == NULL || flow->step->ser.may_end;
}

/* Whether `flow`, a trailer, is a selector that can join the one that the route has. */
static bool can_join(const struct program *program, const struct route *route, const struct flow *flow)
{
    return flow->segment->container->kind == LAYOUT_CHOICE && route->outer == NULL &&
           route->awaits == route->closes &&
           route->trailer_bytes + HGUM_SELECTOR_BYTES <= program->tree->options.token_bytes;
}

static struct route follow(struct program *program, struct flow *flow, struct route route)
{
    for (; flow->kind != FLOW_STEP; flow = flow->then) {
        if (flow->kind == FLOW_ELEMENT) {
            route.closes |= flow->mask;
            continue;
        }
        if (route.acts && flow->kind == FLOW_TRAILER && can_join(program, &route, flow)) {
            route.outer = flow;
            route.trailer_bytes += HGUM_SELECTOR_BYTES;
            continue;
        }
        if (route.acts && (flow->kind == FLOW_TRAILER || route.awaits != route.closes))
            break;
        route.acts = true;
        route.awaits = route.closes;
        if (flow->kind == FLOW_TRAILER) {
            route.trailer = flow;
            route.trailer_bytes = flow->segment->container->number_bytes;
        } else {
            route.seals |= flow->mask;
        }
    }
    route.next = flow_step(program, flow);
    return route;
}

struct step *routed_step(struct program *program, uint32_t bytes, struct flow *flow, struct scope scope)
{
    const struct route route = follow(program, flow, (struct route){0});
    struct step *step = step_new(program);
    struct ser_entry *entry = &step->ser;

    step->next = route.next;
    entry->bytes = (uint16_t)bytes;
    entry->closes = route.closes;
    entry->awaits = route.awaits;
    entry->seals = route.seals;
    if (route.trailer != NULL) {
        entry->trailer_bytes = (uint8_t)route.trailer_bytes;
        entry->reads = route.trailer->mask;
        entry->reads_tally = route.trailer->segment->vector != NULL;
        entry->selector = route.trailer->selector;
        entry->enclosed = route.outer != NULL;
        entry->outer_selector = route.outer != NULL ? route.outer->selector : 0;
    }
    entry->depth = (uint8_t)(scope.lists > 0 ? scope.lists - 1 : 0);
    entry->may_end = scope.lengths > 0 ? scope.length_may_end : bytes == 0 && flow_may_end(flow);
    entry->loops = entry->may_end ? scope.loops : 0;
    return step;
}

void route_exit(struct program *program, struct step *head, struct flow *flow, bool has_trailer)
{
    /* An exit has no `awaits`, and needs none: a List's own trailer comes first, and a Rest ends its Sized.
     */
    const struct route route =
        follow(program, flow, (struct route){.acts = has_trailer, .trailer_bytes = HGUM_COUNT_BYTES});

    head->exit = route.next;
    head->ser.exit_closes = route.closes;
    head->ser.exit_seals = route.seals;
    head->ser.exit_enclosed = route.outer != NULL;
    head->ser.exit_selector = route.outer != NULL ? route.outer->selector : 0;
}
