#include "gen/rom/ser_numbers.h"

#include "hgum_wire.h"

static bool read_alike(const struct number_slot *a, const struct number_slot *b)
{
    const struct layout *left = a->container;
    const struct layout *right = b->container;
    bool alike = a->offset == b->offset && left->number_bytes == right->number_bytes &&
                 left->big_endian == right->big_endian && left->nul == right->nul &&
                 left->arm_count == right->arm_count;

    for (size_t i = 0; alike && i < left->arm_count; i++)
        alike = left->arms[i].selector == right->arms[i].selector &&
                left->arms[i].is_other == right->arms[i].is_other && a->has_steps[i] == b->has_steps[i];
    return alike;
}

static uint16_t number_slot(struct arena *arena, struct number_slots *slots, const struct segment *segment,
                            const bool *has_steps)
{
    const struct number_slot wanted = {start_token(segment)->bytes, segment->container, segment->path,
                                       has_steps};
    size_t slot = 0;

    while (slot < slots->count && !read_alike(&slots->items[slot], &wanted))
        slot++;
    if (slot == slots->count) {
        slots->items = arena_grow(arena, slots->items, slots->count, sizeof *slots->items);
        slots->items[slots->count++] = wanted;
    }
    return (uint16_t)slot;
}

uint64_t largest_number(const struct layout *container)
{
    return container->number_bytes < HGUM_COUNT_BYTES ? (1U << 8 * container->number_bytes) - 1 : UINT32_MAX;
}

void take_count(struct program *program, struct step *start, const struct segment *segment)
{
    const struct layout *container = segment->container;
    const int64_t limit = (int64_t)container->bound + container->nul + container->plus;
    struct ser_entry *entry = &start->ser;

    entry->count_slot = number_slot(program->arena, &program->rom->ser.counts, segment, NULL);
    entry->bounded =
        program->schema->one_wire ? limit < (int64_t)largest_number(container) : container->bounded;
    if (entry->bounded) {
        entry->limit = (uint32_t)limit;
        widen(&program->rom->bound_bits, entry->limit);
    }
}

void take_selector(struct program *program, struct step *start, const struct segment *segment,
                   const bool *has_steps)
{
    start->ser.selects = true;
    start->ser.choice_slot = number_slot(program->arena, &program->rom->ser.choices, segment, has_steps);
}
