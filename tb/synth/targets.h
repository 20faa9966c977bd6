/* The FPGA families that --synth measures on: their pinned commands, and what their cells count as. */
#ifndef TB_SYNTH_TARGETS_H
#define TB_SYNTH_TARGETS_H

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
    const char *synth; /* Yosys's command */
    /* If not NULL, the label in that script before which `hierarchy` widens each cell's narrow connections.
     */
    const char *widen_at;
    struct cell_rule cells[16];       /* ends with a zeroed one */
    const char *placers[3];           /* nextpnr's names, by preference; none where only area is measured */
    const char *placer_source;        /* how to get it */
    const char *device[6];            /* nextpnr's options */
    json_int_t holds[RESOURCE_COUNT]; /* that device */
};

#define TARGET_NAMES "cyclonev|ecp5|ice40|xc7"
#define TARGET_COUNT 4
extern const struct target targets[TARGET_COUNT];

/* A module of a netlist in Yosys's JSON, or NULL. */
json_t *netlist_module(const json_t *netlist, const char *name);

/* Counts a module's primitive cells by type, with those of any modules that were kept apart inside it. */
void netlist_count_cells(const json_t *netlist, const char *module, json_t *counts);

/* How much of a resource those cells use. */
json_int_t target_amount(const struct target *target, json_t *counts, enum resource resource);

#endif
