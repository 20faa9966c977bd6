/* The serializer's counts, lengths and selectors as Verilog: each way that the schema has of reading one from
 * the token that arrives. hgum_ser.sv says how `counts` and `arms` are laid out. */
#include <inttypes.h>

#include "gen/rtl/rtl.h"
#include "hgum_wire.h"

#define COUNT_BITS (8 * HGUM_COUNT_BYTES)
#define ARM_BITS (8 * HGUM_SELECTOR_BYTES)

/* `count` of the number's bytes, from the one of weight `lowest` up, as a concatenation's items. */
static const char *number_bytes(struct arena *arena, const struct number_slot *slot, unsigned lowest,
                                unsigned count)
{
    const struct layout *container = slot->container;
    const char *text = "";

    if (!container->big_endian)
        return arena_printf(arena, "s_tok_tdata[%u+:%u]", 8 * (slot->offset + lowest), 8 * count);
    for (unsigned weight = lowest; weight < lowest + count; weight++)
        text = arena_printf(arena, "s_tok_tdata[%u+:8]%s%s",
                            8 * (slot->offset + container->number_bytes - 1 - weight),
                            weight > lowest ? ", " : "", text);
    return text;
}

static void emit_slot_comment(struct arena *arena, struct writer *w, const struct number_slot *slot)
{
    line(w, "// As for \"%s\"", comment_text(arena, slot->path[0] != '\0' ? slot->path : "/"));
}

static void emit_count(struct arena *arena, struct writer *w, const struct number_slot *slot, size_t index)
{
    const unsigned size = slot->container->number_bytes;
    const char *refused = slot->container->nul ? arena_printf(arena, "count_%zu == 0", index) : "1'b0";

    emit_slot_comment(arena, w, slot);
    if (size < HGUM_COUNT_BYTES)
        line(w, "wire [%u:0] count_%zu = {%u'd0, %s};", COUNT_BITS - 1, index, COUNT_BITS - 8 * size,
             number_bytes(arena, slot, 0, size));
    else
        line(w, "wire [%u:0] count_%zu = {%s};", COUNT_BITS - 1, index,
             number_bytes(arena, slot, 0, HGUM_COUNT_BYTES));
    if (size > HGUM_COUNT_BYTES)
        refused = arena_printf(arena, "%s || {%s} != 0", refused,
                               number_bytes(arena, slot, HGUM_COUNT_BYTES, size - HGUM_COUNT_BYTES));
    line(w, "assign counts[%zu+:%u] = {%s, |count_%zu[%u:%d], count_%zu};", index * (COUNT_BITS + 2),
         COUNT_BITS + 2, refused, index, COUNT_BITS - 1, slot->container->nul, index);
}

static void emit_arm(struct arena *arena, struct writer *w, const struct number_slot *slot, size_t index,
                     size_t arm_index, unsigned place)
{
    const struct layout_arm *arm = &slot->container->arms[arm_index];
    const bool has_steps = slot->has_steps[arm_index];

    /* Only suffix needs the selector of a variant without entries, and there it is the position. */
    line(w, "%s: arm_%zu = {2'b0%d, %u'd%zu};%s",
         arm->is_other
             ? "default"
             : arena_printf(arena, "%u'd%" PRIu32, 8 * slot->container->number_bytes, arm->selector),
         index, has_steps, ARM_BITS, has_steps ? place : arm_index,
         arm->member != NULL ? arena_printf(arena, "  // %s", comment_text(arena, arm->member->name)) : "");
}

static void emit_choice(struct arena *arena, struct writer *w, const struct number_slot *slot, size_t index)
{
    const struct layout *choice = slot->container;
    unsigned place = 0;

    emit_slot_comment(arena, w, slot);
    line(w, "function [%u:0] arm_%zu(input [%u:0] selector_%zu);", ARM_BITS + 1, index,
         8 * choice->number_bytes - 1, index);
    indent(w);
    line(w, "(* romstyle = \"logic\" *) case (selector_%zu)", index);
    indent(w);
    for (size_t i = 0; i < choice->arm_count; i++) {
        emit_arm(arena, w, slot, index, i, place);
        place += slot->has_steps[i];
    }
    if (!choice->has_other)
        line(w, "default: arm_%zu = {2'b10, %u'd0};", index, ARM_BITS);
    outdent(w);
    line(w, "endcase");
    outdent(w);
    line(w, "endfunction");
    line(w, "assign arms[%zu+:%u] = arm_%zu({%s});", index * (ARM_BITS + 2), ARM_BITS + 2, index,
         number_bytes(arena, slot, 0, choice->number_bytes));
}

static void emit_slots(struct arena *arena, struct writer *w, const char *name, unsigned bits,
                       const struct number_slots *slots,
                       void (*emit)(struct arena *, struct writer *, const struct number_slot *, size_t))
{
    if (slots->count == 0)
        line(w, "wire [%u:0] %s = 0;", bits - 1, name);
    else
        line(w, "wire [%zu:0] %s;", slots->count * bits - 1, name);
    for (size_t i = 0; i < slots->count; i++)
        emit(arena, w, &slots->items[i], i);
    blank(w);
}

void emit_ser_numbers(struct arena *arena, struct writer *w, const struct rom *rom)
{
    emit_slots(arena, w, "counts", COUNT_BITS + 2, &rom->ser.counts, emit_count);
    line(w, "/* verilator lint_off VARHIDDEN */  // a design's top ports may have these names");
    emit_slots(arena, w, "arms", ARM_BITS + 2, &rom->ser.choices, emit_choice);
    line(w, "/* verilator lint_on VARHIDDEN */");
}
