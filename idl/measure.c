/* Works from the figures of a type's parts, which are within the limits already. So no sum or product here
 * can overflow, and no struct is ever expanded. */
#include <inttypes.h>

#include "hgum_wire.h"
#include "idl/loader.h"

static void add_part(struct node *node, const struct type *part)
{
    const struct node *inner = (const struct node *)part;
    node->inlined += inner->inlined;
    node->containers = inner->containers > node->containers ? inner->containers : node->containers;
    node->type.fixed_size &= part->fixed_size;
}

static uint64_t least_size(const struct type *type)
{
    uint64_t total = type->elem ? type->length * type->elem->size : 0;
    uint64_t smallest = UINT64_MAX;
    for (size_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        uint64_t size = member->type ? member->type->size : member->bits;
        total += size;
        smallest = size < smallest ? size : smallest;
    }

    switch (type->kind) {
    case TYPE_STRUCT:
    case TYPE_FIXED:
        return total;
    case TYPE_BITS:
        return (total + 7) / 8;
    case TYPE_ARRAY:
    case TYPE_LIST:
    case TYPE_STRING:
        return HGUM_COUNT_BYTES;
    case TYPE_OPTIONAL:
        return HGUM_SELECTOR_BYTES;
    case TYPE_UNION:
        return HGUM_SELECTOR_BYTES + smallest;
    default:
        return type->size;
    }
}

bool measure(struct loader *loader, struct node *node)
{
    struct type *type = &node->type;
    bool is_container = type->elem || type->kind == TYPE_UNION;
    type->fixed_size = !is_container || type->kind == TYPE_FIXED;
    node->inlined = 1;
    if (type->elem)
        add_part(node, type->elem);
    for (size_t i = 0; type->kind != TYPE_ENUM && i < type->member_count && node->inlined <= SCHEMA_MAX_NODES;
         i++) {
        if (type->members[i].type)
            add_part(node, type->members[i].type);
        else
            node->inlined++;
    }
    node->containers += is_container;
    type->size = least_size(type);

    struct place place = {type->file, type->place};
    if (node->inlined > SCHEMA_MAX_NODES)
        return load_error(loader, place,
                          "with its structs inlined, this holds more than the limit of %d types; "
                          "use a Fixed or an Array for what repeats",
                          SCHEMA_MAX_NODES);
    if (node->containers > SCHEMA_MAX_DEPTH)
        return load_error(loader, place, "containers are nested deeper than the limit of %d",
                          SCHEMA_MAX_DEPTH);
    if (type->size > SCHEMA_MAX_SIZE)
        return load_error(loader, place,
                          "this takes at least %" PRIu64 " bytes, more than the limit of %d; "
                          "use an Array or a List",
                          type->size, SCHEMA_MAX_SIZE);
    return true;
}
