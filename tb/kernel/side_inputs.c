#include "tb/kernel/side_inputs.h"

#include <string.h>

static struct side_input input_at(const struct bench *bench, size_t index)
{
    return bench->device.calls->side_input(bench->device.model, index);
}

bool side_inputs_connect(struct bench *bench, const struct side_plan *plan, const char *top,
                         struct diag *diag)
{
    for (size_t i = 0; i < plan->count; i++) {
        const struct side_drive *drive = &plan->drives[i];
        size_t input = 0;

        while (input_at(bench, input).name != NULL && strcmp(input_at(bench, input).name, drive->name) != 0)
            input++;
        if (input_at(bench, input).bits != 1) {
            diag_error(diag, top, NULL, "it has no one-bit input \"%s\" beside aclk, aresetn and its streams",
                       drive->name);
            side_inputs_explain(diag->out, bench, top);
            return false;
        }
        if (drive->cycles != 0)
            queue_add(&bench->side_clocks, &(struct side_clock){input, drive->cycles, drive->per, 0}, 1);
        else
            queue_add(&bench->side_resets, &(struct side_reset){input, drive->active_high}, 1);
    }
    return true;
}

unsigned side_inputs_slowness(const struct side_plan *plan)
{
    unsigned slowness = 1;

    for (const struct side_drive *drive = plan->drives; drive < plan->drives + plan->count; drive++)
        if (drive->per > slowness * drive->cycles)
            slowness = (drive->per + drive->cycles - 1) / drive->cycles;
    return slowness;
}

static bool is_driven(const struct bench *bench, size_t input)
{
    for (size_t i = 0; i < bench->side_clocks.count; i++)
        if (((const struct side_clock *)queue_at(&bench->side_clocks, i))->input == input)
            return true;
    for (size_t i = 0; i < bench->side_resets.count; i++)
        if (((const struct side_reset *)queue_at(&bench->side_resets, i))->input == input)
            return true;
    return false;
}

void side_inputs_explain(FILE *out, const struct bench *bench, const char *top)
{
    for (size_t i = 0; input_at(bench, i).name != NULL; i++) {
        const struct side_input input = input_at(bench, i);

        if (is_driven(bench, i))
            continue;
        fprintf(out, "  the input %s.%s is tied to 0", top, input.name);
        if (input.bits == 1)
            fprintf(out, "; if it is a clock, give --clock %s=N/M, and if a reset, --reset %s=LEVEL",
                    input.name, input.name);
        fputc('\n', out);
    }
}
