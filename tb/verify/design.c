#include "tb/verify/design.h"

#include <inttypes.h>
#include <string.h>

#include "tb/verify/whole.h"
#include "tb/waveform.h"

/* From about here on, an optimised model wins back the time that it takes to build. */
#define LONG_RUN 500000

#define SAME_TABLE(a, b, rows, count)                                                                        \
    ((a)->count == (b)->count &&                                                                             \
     ((a)->count == 0 || memcmp((a)->rows, (b)->rows, (a)->count * sizeof *(a)->rows) == 0))

/* The checks walk the compiler's own copy of the ROM, so the generated one must be the same. */
static bool check_generated_c(const struct proving_ground *ground, struct diag *diag)
{
    const struct design *design = ground->design;
    const struct codec_calls *codec = ground->model.codec;
    const hgum_rom rom = design_c_rom(design);
    bool same =
        codec->fingerprint == design->schema->fingerprint && codec->rom->token_bytes == rom.token_bytes &&
        codec->rom->most_count == rom.most_count && SAME_TABLE(codec->rom, &rom, places, place_count) &&
        SAME_TABLE(codec->rom, &rom, shapes, shape_count) && SAME_TABLE(codec->rom, &rom, arms, arm_count);

    for (size_t i = 0; same && i < design->des->count; i++)
        for (size_t column = 0; column < des_format.column_count; column++)
            same &= des_format.columns[column].read(codec->rom->entries, i) ==
                    des_format.columns[column].read(rom.entries, i);
    if (!same)
        diag_error(diag, design->schema->path, NULL,
                   "%s.h or %s_tokens.c is not from this schema, these options and this version of hgum",
                   design->options.name, design->options.name);
    return same;
}

json_t *verify_design(struct campaign *campaign, const char *generated, struct diag *diag)
{
    struct proving_ground *ground = &campaign->ground;
    const struct model_plan plan = {
        .designs = &ground->design,
        .design_count = 1,
        .generated = generated,
        .optimised = campaign->cycles >= LONG_RUN,
    };

    if (!model_load(campaign->arena, &plan, &ground->model, diag) || !check_generated_c(ground, diag) ||
        !waveform_prepare(campaign->trace, diag))
        return NULL;
    progress("verifying for %" PRIu64 " cycles", campaign->cycles);

    json_t *summary = campaign_run(campaign);
    if (summary == NULL || !ground->design->options.whole || verify_whole(campaign, generated, summary, diag))
        return summary;
    json_decref(summary);
    return NULL;
}
