#include "gen/whole/faults.h"

#include "hgum_error.h"

#define FAULTS_A_STEP 4

void add_fault(struct flow *f, struct faults *faults, const struct signal *holds, const struct signal *code)
{
    if (is_constant(holds) && !holds->most)
        return;
    faults->list = arena_grow(f->m->arena, faults->list, faults->count, sizeof *faults->list);
    faults->list[faults->count++] = (struct fault){holds, code};
}

/* Its code counts only if it holds. */
static struct fault first_of(struct flow *f, const struct fault *faults, size_t count)
{
    const struct signal *holds[FAULTS_A_STEP + 1] = {0}, *inputs[2 * FAULTS_A_STEP + 1] = {0};
    const char *text = "";

    if (count == 1)
        return *faults;
    for (size_t i = 0; i < count; i++) {
        inputs[2 * i] = faults[i].code;
        inputs[2 * i + 1] = i + 1 < count ? faults[i].holds : NULL;
        holds[i] = faults[i].holds;
    }
    /* As masks: see flow_if. */
    for (size_t i = count; i-- != 0;)
        text = i + 1 == count
                   ? arena_printf(f->m->arena, "$%zu", 2 * i)
                   : arena_printf(f->m->arena, "{%d{$%zu}} & $%zu\n        | {%d{!$%zu}} & (%s)",
                                  HGUM_ERROR_BITS, 2 * i + 1, 2 * i, HGUM_ERROR_BITS, 2 * i + 1, text);
    return (struct fault){flow_any(f, "bad", holds), flow_op(f, "fault", HGUM_ERROR_BITS, 1, text, inputs)};
}

struct fault first_fault(struct flow *f, struct faults faults)
{
    struct fault *list = arena_alloc(f->m->arena, faults.count, sizeof *list);
    const struct signal **all = arena_alloc(f->m->arena, faults.count + 1, sizeof(struct signal *));

    if (faults.count == 0)
        return (struct fault){flow_constant(f, 1, 0), flow_constant(f, HGUM_ERROR_BITS, 0)};
    for (size_t i = 0; i < faults.count; i++)
        all[i] = faults.list[i].holds;
    while (faults.count > 1) {
        size_t count = 0;
        for (size_t i = 0; i < faults.count; i += FAULTS_A_STEP)
            list[count++] = first_of(f, faults.list + i,
                                     faults.count - i < FAULTS_A_STEP ? faults.count - i : FAULTS_A_STEP);
        faults = (struct faults){list, count};
    }

    /* Whether any holds may be known a stage before which one does. */
    const bool is_sooner = all[1] && flow_stage(f, all, any_levels(f, all)) < faults.list->holds->stage;
    return (struct fault){is_sooner ? flow_any(f, "bad", all) : faults.list->holds,
                          flow_op(f, "code", HGUM_ERROR_BITS, 0,
                                  arena_printf(f->m->arena, "{%d{$0}} & $1", HGUM_ERROR_BITS),
                                  SIGNALS(faults.list->holds, faults.list->code))};
}
