#include "gen/report/ser_costs.h"

#include "gen/rom/program.h"

/* On suffix, its count or selector follows its contents. */
static bool has_trailer(const struct segment *segment)
{
    return segment->container != NULL && segment->container->number_bytes > 0;
}

/* Whether its trailer may need an entry of its own, since the token before it already leaves one. */
static bool has_own_entry(const struct rom *rom, const struct segment *segment)
{
    for (size_t i = 0; i < rom->count; i++)
        if (rom->notes[i].segment == segment)
            return true;
    return false;
}

/* Whether a segment's first token leaves less than `room` bytes free. */
static bool is_crowded(const struct tree *tree, const struct segment *segment, unsigned room)
{
    if (segment->token_count == 0)
        return segment->vector != NULL;
    return segment->tokens[0]->bytes + room > tree->options.token_bytes;
}

/* Whether what follows a container may have no room for a trailer. No other message's bytes have any. */
static bool meets_crowd(const struct design *design, const struct segment *segment)
{
    const struct tree *tree = design->tree;
    const struct ser_tables *tables = &design->ser->ser;
    const struct segment *parent = segment->parent;

    if (segment->next != NULL)
        return is_crowded(tree, segment->next, tables->trailer_bytes);
    if (parent == NULL)
        return !tables->appends && is_crowded(tree, tree->root, tree->options.token_bytes);
    if (parent->container->kind == LAYOUT_REPEAT &&
        is_crowded(tree, parent->bodies[0], tables->trailer_bytes))
        return true;
    return !has_trailer(parent) && parent->end == NULL && meets_crowd(design, parent);
}

/* Padding of a size that the message decides takes a cycle for each token's worth that it may have. */
static unsigned padding_cycles(const struct tree *tree, unsigned align)
{
    return align > 1 ? (align - 1) / tree->options.token_bytes + 1 : 0;
}

unsigned ser_idle_cycles(const struct design *design, const struct segment *segment, bool framed)
{
    const struct tree *tree = design->tree;
    const unsigned rounding = padding_cycles(tree, segment->container->round);

    /* A Fixed's count loads beside the token before it, if its run has one. */
    if (segment->container->counting == COUNT_CONSTANT)
        return segment->vector == NULL && segment->token_count == 0;
    if (!tree->one_wire)
        return has_own_entry(design->ser, segment) + (!framed && meets_crowd(design, segment));
    return padding_cycles(tree, segment->align) + padding_cycles(tree, segment->element_align) +
           (rounding > 0 ? rounding : segment->container->nul);
}
