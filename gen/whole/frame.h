/* A receiver or a sender that is made of the cores in hw_rtl/whole/, as it is being written. */
#ifndef GEN_WHOLE_FRAME_H
#define GEN_WHOLE_FRAME_H

#include "gen/whole/walk.h"

struct frame {
    struct module module;
    const struct whole *whole;
    unsigned bus_bytes, id_bits, kind_bits; /* each at least 1 */

    struct own_name {
        const char *wanted, *name;
    } * names;
    size_t name_count;
};

/* Writes the module's head and its ports. */
struct frame frame_open(struct output *output, const struct whole *whole, bool is_sender,
                        const char *contract);

/* For a pipeline: ties the ports to the wires of their slots. */
void tie_slots(const struct frame *frame);

/* The module's own signal of that name, or of one like it where a port has that. */
const char *own(struct frame *frame, const char *wanted);

/* A line in which @name stands for own(name). */
void say(struct frame *frame, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Each declares the wire own(name): for a core to give to the flow, or to take from it in that stage. */
const struct signal *own_input(struct frame *frame, struct flow *f, const char *name, unsigned bits);
void own_output(struct frame *frame, struct flow *f, const char *name, const struct signal *signal,
                unsigned stage, unsigned bits);

/* These stand around the core that reads a receiver's bus. With --partial-beats, they make its beats full. */
void begin_repacked(struct frame *frame);
void end_repacked(struct frame *frame);

/* Connects a core to the module's bus. `more` of its connections follow, as for say(). */
void connect_outer_bus(struct frame *frame, const char *more);

/* The parameters that tell hgum_whole_tail or hgum_whole_join how each kind of tail ends. */
void emit_tail_rules(struct frame *frame);

/* The message is one fixed-size beat, whose logic takes no stage. */
bool is_at_once(const struct whole *whole);

/* The wire or port of a slot. */
const char *slot_wire(const struct frame *frame, const struct slot *slot);

void emit_whole_receiver(struct output *output, const struct whole *whole);
void emit_whole_sender(struct output *output, const struct whole *whole);

#endif
