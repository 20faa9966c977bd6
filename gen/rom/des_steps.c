#include "gen/rom/des_steps.h"

#include "gen/rom/des_tables.h"

struct step *des_new_step(const struct work *w, struct flow flow)
{
    struct step *step = step_new(w->p);

    step->entry.lengths = (uint32_t)(((uint64_t)1 << w->scope.lengths) - 1);
    step->entry.closes = flow.closes;
    step->next = flow.next;
    return step;
}

static struct step *token_step(const struct work *w, const struct token *token, struct flow flow)
{
    struct step *step = des_new_step(w, flow);

    step->entry.kind = (uint8_t)token->kind;
    step->entry.tag = token->tag;
    step->entry.bytes = step->entry.shown = (uint16_t)token->bytes;
    step->entry.marks = w->scope.marks;
    return step;
}

struct step *des_add_token(const struct work *w, const struct token *token, struct flow flow)
{
    return step_prepend_token(w->p, token_step(w, token, flow), token);
}

struct step *des_prepend_silent(const struct work *w, struct step *step, const char *role)
{
    const struct segment *segment = w->segment;
    const char *path = segment->leaf_count > 0 ? segment->leaves->path : "";

    step->entry.silent = true;
    step_prepend(w->p, step, segment->container != NULL ? segment->path : path, role)->note.segment = segment;
    return step;
}

struct step *des_add_silent(const struct work *w, struct flow flow, const char *role)
{
    return des_prepend_silent(w, des_new_step(w, flow), role);
}

struct step *des_add_carrier(struct work *w, struct flow flow, const char *role)
{
    return w->tokens > 0 ? des_add_token(w, w->segment->tokens[--w->tokens], flow)
                         : des_add_silent(w, flow, role);
}

/* Numbers */

void des_set_limit(const struct work *w, struct step *step, uint32_t limit)
{
    step->entry.bounded = true;
    step->entry.limit = limit;
    widen(&w->p->rom->bound_bits, limit);
}

void des_read_number(const struct work *w, struct step *step, unsigned bytes, hgum_error fault)
{
    const hgum_rom_place place = {(uint8_t)step->entry.bytes, (uint8_t)bytes,
                                  bytes > 1 && w->segment->container->big_endian};

    step->entry.reads = true;
    step->entry.place = des_place(w->p, place);
    step->entry.fault = (uint8_t)fault;
    step->entry.bytes += bytes;
}

struct step *des_start_step(struct work *w, struct flow flow, hgum_error fault)
{
    struct step *start = token_step(w, w->segment->tokens[--w->tokens], flow);

    des_read_number(w, start, w->segment->container->number_bytes, fault);
    start->entry.shown = start->entry.bytes;
    return start;
}

struct step *des_prepend_start(const struct work *w, struct step *start)
{
    return step_prepend_token(w->p, start, start_token(w->segment));
}

void des_measure_rest(const struct work *w, struct step *step)
{
    step->entry.probes = w->scope.lengths == 0;
    step->entry.measures = step->entry.probes ? 0 : bit(w->scope.lengths - 1);
}

/* Sweeps */

static void take_sweep(const struct work *w, struct step *step, hgum_rom_shape shape, uint32_t most)
{
    step->entry.sweeps = true;
    step->entry.shape = des_shape(w->p, shape);
    widen(&w->p->rom->vector_bits, most);
}

void des_take_vectors(const struct work *w, struct step *step, unsigned counts)
{
    const struct token *vector = w->segment->vector;
    const struct layout *container = w->segment->container;

    take_sweep(w, step, (hgum_rom_shape){(uint16_t)vector->bytes, (uint16_t)vector->lanes, (uint16_t)counts},
               counts == HGUM_COUNTS_BYTES ? 1 : container->bound + container->nul);
    step->entry.vector_tag = vector->tag;
}

struct step *des_add_skip(const struct work *w, struct flow flow, uint32_t most, const char *role)
{
    struct step *step = des_add_silent(w, flow, role);

    take_sweep(w, step, des_skip_shape(w->p), most);
    step->entry.skips = true;
    return step;
}

/* Padding */

void des_take_padding(const struct work *w, struct step *step, struct origin *origin, unsigned align)
{
    struct des_tables *tables = &w->p->rom->des;

    origin->is_used = true;
    step->entry.pads = bit(origin->slot);
    step->entry.literal = align - 1;
    raise_to(&tables->origins, origin->slot + 1);
    widen(&tables->padding_bits, align - 1);
}

struct flow des_add_padding(const struct work *w, struct flow flow, struct origin *origin, unsigned align)
{
    if (align == 1)
        return flow;

    struct step *step = des_add_skip(w, flow, align - 1, "padding");
    des_take_padding(w, step, origin, align);
    return to(step);
}
