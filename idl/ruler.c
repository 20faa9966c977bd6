#include "idl/ruler.h"

bool ruler_add(struct ruler *ruler, const struct layout *layout)
{
    if (layout->within.boundary > 1)
        return false;
    if (layout->fixed_size) {
        ruler->fixed += layout->size;
        return true;
    }
    if (layout->kind == LAYOUT_STRUCT) {
        for (size_t i = 0; i < layout->field_count; i++)
            if (!ruler_add(ruler, layout->fields[i].layout))
                return false;
        return true;
    }
    if (ruler->measured || layout->number_bytes == 0 ||
        !(layout->body || (layout->element && layout->element->fixed_size)))
        return false;
    *ruler = (struct ruler){layout, ruler->fixed, ruler->fixed + layout->number_bytes};
    return true;
}

static uint64_t unit_of(const struct layout *measured)
{
    return measured->element ? measured->element->size : 1;
}

static unsigned round_of(const struct layout *measured)
{
    return measured->element ? measured->round : 1;
}

bool rulers_agree(const struct ruler *a, const struct ruler *b)
{
    const struct layout *x = a->measured;
    const struct layout *y = b->measured;

    if (!x || !y)
        return x == y && a->fixed == b->fixed;
    return a->offset == b->offset && x->number_bytes == y->number_bytes &&
           (x->number_bytes == 1 || x->big_endian == y->big_endian) && unit_of(x) == unit_of(y) &&
           round_of(x) == round_of(y) && (int64_t)a->fixed - x->plus == (int64_t)b->fixed - y->plus;
}
