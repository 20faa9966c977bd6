/* Verilator's headers, as the runtime and every model see them. hgum precompiles this file. */
#ifndef HGUM_VERILATED_H
#define HGUM_VERILATED_H

#include <cstdio>
#include <cstdlib>

/* Standard output is for the replies, so $display goes to standard error. */
#define VL_PRINTF(...) std::fprintf(stderr, __VA_ARGS__)
#define VL_TIME_CONTEXT
#define VL_USER_FATAL

#include <verilated.h>
#include <verilated_dpi.h>
#include <verilated_syms.h>
#include <verilated_vcd_c.h>

#ifdef HGUM_BUILDS_RUNTIME
/* Such as for a combinational loop that never settles, or a full disk. Verilator's own would dump core. */
void vl_fatal(const char *file, int line, const char *, const char *cause)
{
    if (file != nullptr && file[0] != '\0')
        std::fprintf(stderr, "%s:%d: ", file, line);
    std::fprintf(stderr, "Verilator: %s\n", cause);
    std::exit(EXIT_FAILURE);
}
#endif

#endif
