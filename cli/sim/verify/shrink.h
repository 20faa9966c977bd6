/* Makes a failing trial smaller, for as long as it still fails. */
#ifndef CLI_SIM_VERIFY_SHRINK_H
#define CLI_SIM_VERIFY_SHRINK_H

#include "cli/sim/verify/trial.h"

/* Replaces the trial's values, and perhaps its seed. */
void shrink(const struct proving_ground *ground, struct trial *trial);

#endif
