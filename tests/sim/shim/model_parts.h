/* Stands for the header that hgum writes for each model, so that the linter can read hgum_model.cpp. */
#include "Vmodel.h"

#define MODEL_TRACES 1
#define MODEL_INPUTS(X) X(clk)
