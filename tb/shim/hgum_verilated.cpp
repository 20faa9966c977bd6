// Verilator's runtime as one unit, which hgum builds once and every model then shares.
#include "hgum_verilated.h"

#include <verilated.cpp>
#include <verilated_dpi.cpp>
#include <verilated_threads.cpp>
#include <verilated_vcd_c.cpp>
