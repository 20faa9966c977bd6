/* What generated views and decoders are made of.
 *
 * A cursor moves from `at` towards `limit` and never past it: up on prefix and framed, and down on suffix,
 * where the functions are called *_back. A count only ever measures out bytes that are there. A function
 * that returns false has set `error`, and left `at` on the bytes at fault.
 *
 * Iterators go over checked bytes again with a cursor that is not `checking`: it has no limit, and cannot
 * fail. */
#ifndef HGUM_IN_H
#define HGUM_IN_H

#include "hgum_bytes.h"

/* Where one container of variable-size elements ends. The check leaves a mark for each, in the order that it
 * meets them, for as long as the caller's marks last. An iterator meets them in the same order, and jumps.
 * On suffix, a container's mark is followed by one for each element, first to last: where the element ends,
 * and as `next` the first mark inside it. */
typedef struct hgum_mark {
    const uint8_t *end;
    size_t count;
    struct hgum_mark *next; /* past the marks of the containers inside this one */
} hgum_mark;

/* Unlike memset, this leaves gcc free to keep the view in registers. */
#ifdef __cplusplus
#define HGUM_CLEAR(type, view) ((view) = type())
#else
#define HGUM_CLEAR(type, view) ((view) = (type){0})
#endif

/* An iterator's place among variable-size elements. */
typedef struct hgum_rest {
    const uint8_t *at, *origin;
    hgum_mark *mark, *marks_end;
    hgum_wire wire;
    /* For hgum_seek.h, on suffix */
    unsigned digit_bits;  /* 0 while there is no trail */
    hgum_mark *item_mark; /* of the first element that is left, or NULL */
} hgum_rest;

typedef struct hgum_in {
    const uint8_t *at, *limit;
    const uint8_t *origin; /* of the nearest Aligned */
    hgum_mark *mark, *marks_end;
    uint64_t needed; /* memory for decoding the bytes so far, if it is `measuring` */
    hgum_wire wire;
    uint32_t level; /* Lists around the cursor */
    hgum_error error;
    bool checking, measuring;
    bool in_length; /* `limit` is a Sized's end */
    bool is_cut;    /* the message's end is known to come too soon */
} hgum_in;

HGUM_INLINE hgum_in hgum_in_at(hgum_wire wire, const uint8_t *at)
{
    const hgum_in in = {at, at, at, NULL, NULL, 0, wire, 0, HGUM_OK, false, false, false, false};
    return in;
}

/* `size` must not be 0. */
HGUM_INLINE hgum_in hgum_in_open(hgum_wire wire, const void *bytes, size_t size)
{
    const uint8_t *start = (const uint8_t *)bytes;
    hgum_in in = hgum_in_at(wire, wire == HGUM_SUFFIX ? start + size : start);

    in.limit = wire == HGUM_SUFFIX ? start : start + size;
    in.checking = true;
    return in;
}

HGUM_INLINE void hgum_lend_marks(hgum_in *in, hgum_mark *marks, size_t count)
{
    in->mark = marks;
    in->marks_end = count != 0 ? marks + count : marks;
}

HGUM_INLINE hgum_in hgum_in_resume(const hgum_rest *rest)
{
    hgum_in in = hgum_in_at(rest->wire, rest->at);

    in.origin = rest->origin;
    in.mark = rest->mark;
    in.marks_end = rest->marks_end;
    return in;
}

HGUM_INLINE void hgum_in_pause(const hgum_in *in, hgum_rest *rest)
{
    rest->at = in->at;
    rest->mark = in->mark;
    if (in->wire == HGUM_SUFFIX)
        rest->digit_bits = 0;
}

/* At a container's first element: gives its iterator, and its mark or NULL. */
HGUM_INLINE hgum_mark *hgum_begin_items(hgum_in *in, hgum_rest *rest)
{
    hgum_mark *mark = in->mark != in->marks_end ? in->mark++ : NULL;

    rest->at = in->at;
    rest->origin = in->origin;
    rest->mark = in->mark;
    rest->marks_end = in->marks_end;
    rest->wire = in->wire;
    rest->digit_bits = 0;
    rest->item_mark = NULL;
    return mark;
}

/* Elements that cannot all have a mark use up the rest, so that a walk over them needs none. */
HGUM_INLINE hgum_mark *hgum_begin_items_back(hgum_in *in, hgum_rest *rest, size_t count)
{
    hgum_mark *mark = hgum_begin_items(in, rest);

    if (mark != NULL) {
        const bool enough = count <= (size_t)(in->marks_end - in->mark);
        rest->item_mark = enough ? in->mark : NULL;
        rest->mark = in->mark = enough ? in->mark + count : in->marks_end;
    }
    return mark;
}

/* At the end of the element `index` of the container that has `mark`. */
HGUM_INLINE void hgum_mark_item(const hgum_in *in, const hgum_mark *mark, const hgum_rest *rest, size_t index)
{
    if (mark != NULL && rest->item_mark != NULL) {
        rest->item_mark[index].end = in->at;
        rest->item_mark[index].next = in->mark;
    }
}

HGUM_INLINE void hgum_set_mark(const hgum_in *in, hgum_mark *mark, size_t count)
{
    if (in->checking && mark != NULL) {
        mark->end = in->at;
        mark->count = count;
        mark->next = in->mark;
    }
}

HGUM_INLINE bool hgum_follow_mark(hgum_in *in, const hgum_mark *mark, size_t *count)
{
    if (in->checking || mark == NULL)
        return false;
    in->at = mark->end;
    in->mark = mark->next;
    *count = mark->count;
    return true;
}

HGUM_INLINE hgum_result hgum_in_close(const hgum_in *in, bool scanned, const void *bytes, size_t size)
{
    const size_t offset = (size_t)(in->at - (const uint8_t *)bytes);

    if (HGUM_UNLIKELY(!scanned))
        return hgum_result_of(in->error, 0, offset);
    if (HGUM_UNLIKELY(in->at != in->limit))
        return hgum_result_of(HGUM_E_TRAILING, 0, offset);
    return hgum_result_of(HGUM_OK, size, 0);
}

HGUM_INLINE bool hgum_reject(hgum_in *in, hgum_error error, const uint8_t *at)
{
    in->error = error;
    in->at = at;
    return false;
}

/* Moves `*at` up by `size`, unless that takes it past `limit`. */
HGUM_INLINE bool hgum_step(const uint8_t **at, uint64_t size, const uint8_t *limit)
{
#if HGUM_FOR_SPEED && UINTPTR_MAX == UINT64_MAX
    /* The next count waits for this sum. Worked out by itself it is one instruction, where a compiler would
     * share a product with the comparison and take two. The sign of the difference is right wherever the
     * bytes lie. */
    if (!__builtin_constant_p(size)) {
        uintptr_t end = (uintptr_t)*at + size;

        __asm__("" : "+r"(end));
        if (HGUM_UNLIKELY(size > INT64_MAX || (int64_t)((uintptr_t)limit - end) < 0))
            return false;
        *at = (const uint8_t *)end; /* NOLINT(performance-no-int-to-ptr) */
        return true;
    }
#endif
    if (HGUM_UNLIKELY(size > (size_t)(limit - *at)))
        return false;
    *at += (size_t)size;
    return true;
}

HGUM_INLINE bool hgum_take(hgum_in *in, uint64_t size, const uint8_t **bytes)
{
    *bytes = in->at;
    if (!in->checking)
        in->at += (size_t)size;
    else if (!hgum_step(&in->at, size, in->limit))
        return hgum_reject(in, in->in_length && !in->is_cut ? HGUM_E_LENGTH : HGUM_E_TRUNCATED, in->at);
    return true;
}

HGUM_INLINE bool hgum_take_back(hgum_in *in, uint64_t size, const uint8_t **bytes)
{
    if (HGUM_UNLIKELY(in->checking && size > (size_t)(in->at - in->limit)))
        return hgum_reject(in, HGUM_E_TRUNCATED, in->at);
    in->at -= (size_t)size;
    *bytes = in->at;
    return true;
}

/* Each element's place follows from the counts in the one before, so a CPU checks them one load after
 * another. But a long container's elements often have one size. While they do, the check goes on from where
 * it expects the next one, and only confirms that, so the CPU works on several at once. */
typedef struct hgum_pace {
    const uint8_t *start; /* of the element under way */
    size_t stride;        /* the first one's size; 0 before that */
    bool holds;
} hgum_pace;

HGUM_INLINE hgum_pace hgum_begin_pace(const hgum_in *in, size_t count)
{
    /* Fewer would not pay for the branch that the CPU gets wrong when the pace ends. */
    const hgum_pace pace = {in->at, 0, HGUM_FOR_SPEED && in->checking && count >= 32};
    return pace;
}

/* At an element's end. Hidden from the compiler, which would put the cursor's own value back. */
HGUM_INLINE void hgum_keep_pace(hgum_in *in, hgum_pace *pace)
{
    const size_t size = (size_t)(in->at - pace->start);
    size_t surprise = size - pace->stride;

    HGUM_HIDE(surprise);
    if (surprise == 0) {
        in->at = pace->start + pace->stride;
        HGUM_HIDE(in->at);
    } else {
        pace->holds = pace->stride == 0;
        pace->stride = size;
    }
    pace->start = in->at;
}

/* A count that a 16-bit size_t cannot hold must stay too large for the bytes, and not wrap. */
HGUM_INLINE size_t hgum_count_as_size(uint32_t count)
{
    return (size_t)count == count ? (size_t)count : SIZE_MAX;
}

/* `max` fits 32 bits. */
HGUM_INLINE bool hgum_read_count(hgum_in *in, const uint8_t *bytes, hgum_number type, uint64_t max,
                                 size_t *count)
{
    const uint64_t number = hgum_load_number(bytes, type);

    *count = hgum_count_as_size((uint32_t)number);
    return HGUM_UNLIKELY(in->checking && number > max) ? hgum_reject(in, HGUM_E_COUNT, bytes) : true;
}

HGUM_INLINE bool hgum_take_count(hgum_in *in, hgum_number type, uint64_t max, size_t *count)
{
    const uint8_t *bytes;
    return hgum_take(in, hgum_number_size(type), &bytes) && hgum_read_count(in, bytes, type, max, count);
}

/* A CPU's own prefetcher follows uneven steps down through memory less well than up. */
HGUM_INLINE void hgum_prefetch_back(const hgum_in *in)
{
#ifdef __GNUC__
    const ptrdiff_t distance = 1024;
    if (in->checking && in->at - in->limit > distance)
        __builtin_prefetch(in->at - distance);
#else
    (void)in;
#endif
}

HGUM_INLINE bool hgum_take_count_back(hgum_in *in, hgum_number type, uint64_t max, size_t *count)
{
    const uint8_t *bytes;
    hgum_prefetch_back(in);
    return hgum_take_back(in, hgum_number_size(type), &bytes) && hgum_read_count(in, bytes, type, max, count);
}

HGUM_INLINE bool hgum_allow_selector(hgum_in *in, const uint8_t *bytes, uint8_t selector, unsigned variants)
{
    return HGUM_UNLIKELY(in->checking && selector >= variants) ? hgum_reject(in, HGUM_E_SELECTOR, bytes)
                                                               : true;
}

/* The next header of the innermost List, after any filler. */
HGUM_INLINE bool hgum_take_header(hgum_in *in, uint64_t allowance, size_t *run)
{
    for (;;) {
        const uint8_t *bytes;
        uint32_t level;
        uint32_t count;

        if (!hgum_take(in, HGUM_COUNT_BYTES, &bytes))
            return false;
        level = hgum_load_u32(bytes) >> HGUM_FRAME_COUNT_BITS;
        count = hgum_load_u32(bytes) & HGUM_FRAME_COUNT_MAX;
        *run = hgum_count_as_size(count);
        if (HGUM_UNLIKELY(level == HGUM_FILLER_LEVEL)) {
            if (!hgum_take(in, count, &bytes))
                return false;
        } else if (HGUM_UNLIKELY(in->checking && level != in->level - 1)) {
            return hgum_reject(in, HGUM_E_FRAME_LEVEL, bytes);
        } else {
            return HGUM_UNLIKELY(in->checking && count > allowance) ? hgum_reject(in, HGUM_E_COUNT, bytes)
                                                                    : true;
        }
    }
}

/* Read forwards, a List is runs of elements until an empty one: its frames, or else all of it at once. */
HGUM_INLINE bool hgum_take_first_run(hgum_in *in, uint64_t max, size_t *run)
{
    in->level++;
    return in->wire == HGUM_FRAMED
               ? hgum_take_header(in, max, run)
               : hgum_take_count(in, HGUM_U32, max < HGUM_COUNT_MAX ? max : HGUM_COUNT_MAX, run);
}

HGUM_INLINE bool hgum_take_next_run(hgum_in *in, uint64_t allowance, size_t *run)
{
    *run = 0;
    return in->wire != HGUM_FRAMED || hgum_take_header(in, allowance, run);
}

/* Steps over a header, and any filler before it, in bytes that have passed their check. */
HGUM_INLINE size_t hgum_pass_header(const uint8_t **bytes)
{
    hgum_in in = hgum_in_at(HGUM_FRAMED, *bytes);
    size_t run = 0;

    hgum_take_header(&in, HGUM_UNBOUNDED, &run);
    *bytes = in.at;
    return run;
}

/* Drops the first `skip` elements, each of `size` bytes, from the view of a List. */
HGUM_INLINE void hgum_pass_items(const uint8_t **bytes, size_t *count, size_t *run, size_t skip, size_t size)
{
    while (HGUM_UNLIKELY(skip >= *run && *count > *run)) {
        skip -= *run;
        *count -= *run;
        *bytes += *run * size;
        *run = hgum_pass_header(bytes);
    }
    *bytes += skip * size;
    *count -= skip;
    *run -= skip;
}

/* The index of the element that an unordered iterator has just given, when `left` of its `count` remain. */
HGUM_INLINE size_t hgum_index_of(const hgum_rest *rest, size_t left, size_t count)
{
    return rest->wire == HGUM_SUFFIX ? left : count - left - 1;
}

/* Decoding gives memory out in blocks that suit every member of a generated struct. No member is larger than
 * one of these, and so none needs more alignment. */
typedef union hgum_widest {
    uint64_t number;
    void *pointer;
} hgum_widest;

#define HGUM_ALIGNMENT sizeof(hgum_widest)

HGUM_INLINE uint64_t hgum_block_size(uint64_t count, size_t size)
{
    return hgum_sum(hgum_product(count, size), HGUM_ALIGNMENT - 1) / HGUM_ALIGNMENT * HGUM_ALIGNMENT;
}

HGUM_INLINE void hgum_need(hgum_in *in, uint64_t count, size_t size)
{
    if (in->measuring)
        in->needed = hgum_sum(in->needed, hgum_block_size(count, size));
}

/* An empty string needs no memory, even for its NUL. */
HGUM_INLINE void hgum_need_string(hgum_in *in, size_t size)
{
    hgum_need(in, size != 0 ? (uint64_t)size + 1 : 0, 1);
}

#endif
