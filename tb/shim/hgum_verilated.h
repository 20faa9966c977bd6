/* Verilator's headers, as the runtime and every model see them. hgum precompiles this file. */
#ifndef HGUM_VERILATED_H
#define HGUM_VERILATED_H

#include <cstdio>

/* Standard output is for the replies, so $display goes to standard error. */
#define VL_PRINTF(...) std::fprintf(stderr, __VA_ARGS__)
#define VL_TIME_CONTEXT

#include <verilated.h>
#include <verilated_dpi.h>
#include <verilated_syms.h>
#include <verilated_vcd_c.h>

#endif
