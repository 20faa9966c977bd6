/* The parts that every generated Verilog-2005 module shares. Each port's line ends with a comma. */
#ifndef GEN_RTL_VERILOG_H
#define GEN_RTL_VERILOG_H

#include "gen/design.h"

/* The RTL has no delays. A timescale of its own would pass to the user's files after it, and would fail a
 * design that has none. Each core in hw_rtl/ starts with this line too. */
#define ANY_TIMESCALE "/* verilator lint_off TIMESCALEMOD */"

enum stream_side {
    STREAM_IN,
    STREAM_OUT,
};

/* The first lines of a generated C or Verilog file: what it is, and where it comes from. */
void emit_banner(struct arena *arena, struct writer *w, const struct design *design, const char *what);

/* Starts NAME_`suffix`.v, up to where its module begins. */
struct writer *verilog_begin(struct arena *arena, struct output *output, const struct design *design,
                             const char *suffix, const char *what);

/* From `endmodule` on. */
void verilog_end(struct writer *w);

/* aclk and aresetn. `streams` names those that they drive, as in "s_axis:m_tok". */
void emit_clock_ports(struct writer *w, const char *streams);

/* After a module's parameters: opens its ports, and indents. Those two come first. */
void begin_ports(struct writer *w, const char *streams);

/* After an instance's indented parameters: its name, and the connections of those two. */
void begin_connections(struct writer *w, const char *instance);

/* Closes the ports or the connections. */
void end_list(struct writer *w);

/* The signals of an AXI4-Stream, in the order of its ports. */
struct axis {
    struct axis_signal {
        const char *name;
        unsigned bits;
        bool is_vector;
    } signals[8];
    unsigned count;
};

/* tvalid, tready, tdata, any tkeep, and tlast. */
struct axis plain_axis(unsigned bytes, bool has_keep);

/* Those, one bit of tuser, and any tid. */
struct axis bus_axis(unsigned bytes, unsigned id_bits);

struct axis token_axis(const struct design *design);

/* Appends a vector, unless it has no bits. */
void axis_add(struct axis *axis, const char *name, unsigned bits);

/* "input" or "output". */
const char *axis_direction(const struct axis_signal *signal, enum stream_side side);

/* A stream called `name`, such as "s_axis", with the attributes by which Vivado finds it. */
void emit_axis_ports(struct writer *w, struct axis axis, const char *name, enum stream_side side);

/* Connects an instance's stream `port` to the signals of `name`. Each line ends with a comma. */
void connect_axis(struct writer *w, struct axis axis, const char *port, const char *name);

/* The same for the design's bus and tokens. */
void emit_bus_ports(struct writer *w, const struct design *design, const char *name, enum stream_side side);
void connect_bus(struct writer *w, const struct design *design, const char *port, const char *name);
void connect_tokens(struct writer *w, const struct design *design, const char *port, const char *name);

/* For a core's parameters: its lists, counters and tid are never empty. */
static inline unsigned at_least(size_t value, unsigned least)
{
    return value > least ? (unsigned)value : least;
}

/* A list of numbers as a parameter of an instance, the first in the lowest bits. */
void emit_list_parameter(struct arena *arena, struct writer *w, const char *name, unsigned bits,
                         const unsigned *values, unsigned count);

#endif
