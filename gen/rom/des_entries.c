/* The deserializer's entries, from steps that have their addresses. */
#include "gen/rom/des_tables.h"
#include "gen/rom/program.h"

static bool may_give_no_token(const struct step *step)
{
    return step == NULL || step->entry.tail;
}

/* The last token carries the verdict, so the engine holds a token back while it may be the last. A step comes
 * after those that follow it. */
static void mark_ways_to_the_end(const struct program *p)
{
    for (size_t i = 0; i < p->step_count; i++) {
        struct step *step = p->steps[i];
        hgum_entry *entry = &step->entry;

        entry->tail = entry->silent && may_give_no_token(step->next);
        const bool may_be_empty = entry->descends || entry->list || (entry->sweeps && entry->not_zero);
        entry->may_end = may_be_empty && may_give_no_token(step->next);
        const size_t last_variant = entry->map != 0 ? des_map_size(p, entry->map) : entry->limit;
        for (size_t v = entry->map != 0 && entry->not_zero; v < step->table_size && v <= last_variant; v++)
            entry->may_end |= may_give_no_token(step->variants[v] != NULL ? step->variants[v] : step->next);
    }
}

/* A late fetch takes a variant unseen, so one with no contents is a step that leaves the Union. */
static void fill_vacancies(hgum_entry *entries, const struct step *start)
{
    for (size_t v = 0; v < start->table_size; v++)
        if (start->variants[v] == NULL)
            entries[start->table_addr + v] = (hgum_entry){.vacant = true,
                                                          .silent = true,
                                                          .closes = start->entry.closes,
                                                          .next = step_addr(start->next),
                                                          .tail = may_give_no_token(start->next)};
}

void fill_des_entries(const struct program *program)
{
    hgum_entry *entries = program->rom->entries;

    mark_ways_to_the_end(program);
    for (size_t addr = 0; addr < program->rom->count; addr++)
        entries[addr].vacant = true;
    for (size_t i = 0; i < program->step_count; i++) {
        const struct step *step = program->steps[i];
        hgum_entry *entry = &entries[step->addr];
        *entry = step->entry;
        entry->next = step_addr(step->next);
        entry->child = step_child_addr(step);
        if (des_fetches_late(program->rom) && entry->map == 0)
            fill_vacancies(entries, step);
    }
}
