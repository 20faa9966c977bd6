/* The FPGA families that --synth measures on: their pinned commands, and what their cells count as. */
#ifndef CLI_REPORT_TARGETS_H
#define CLI_REPORT_TARGETS_H

#include <jansson.h>

enum resource {
    RESOURCE_LOGIC, /* in the family's LUTs */
    RESOURCE_FLIP_FLOPS,
    RESOURCE_RAM_BITS, /* of whole blocks */
    RESOURCE_COUNT
};

struct cell_rule {
    const char *prefix; /* of a cell's type */
    enum resource resource;
    unsigned amount;
};

struct target {
    const char *name;
    const char *synth;                /* Yosys's command */
    struct cell_rule cells[7];        /* ends with a zeroed one */
    const char *placers[3];           /* nextpnr's names, by preference; none where only area is measured */
    const char *placer_source;        /* how to get it */
    const char *device[6];            /* nextpnr's options */
    json_int_t holds[RESOURCE_COUNT]; /* that device */
};

#define TARGET_NAMES "cyclonev|ecp5|ice40"
#define TARGET_COUNT 3
extern const struct target targets[TARGET_COUNT];

/* Adds what a module of a Yosys netlist uses to `used`, and returns its cells, counted by type. */
json_t *target_count_cells(const struct target *target, const json_t *module,
                           json_int_t used[RESOURCE_COUNT]);

#endif
