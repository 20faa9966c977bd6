/* The decoder's walk. read.c compiles it for any sink. A client that must be fast compiles it for its own
 * alone, so that the sink's calls are inlined.
 *
 * One walk serves every wire. Suffix takes two: the first checks it from its end, and so meets the fields and
 * elements of a variable-size part last to first. It keeps the counts and selectors for the second, which
 * goes forwards for the sink. A fixed-size part is always read forwards. */
#ifndef IDL_VALUE_READ_WALK_H
#define IDL_VALUE_READ_WALK_H

#include <inttypes.h>
#include <stdlib.h>

#include "idl/value/read_fixed.h"

#define SMALL_MESSAGE 1024

HGUM_INLINE bool read_value(struct walk *w, const struct layout *layout, const struct value_path *path);

static bool read_scalar(struct walk *w, const struct layout *layout, const struct value_path *path)
{
    size_t offset = 0;
    if (!take(w, layout->size, path, &offset))
        return false;
    note_range(w, SPAN_VALUE, offset, layout->size, path, layout);
    return visit_value(w, layout, offset, path);
}

static bool read_struct(struct walk *w, const struct layout *layout, const struct value_path *path)
{
    struct value_path below = {.parent = path};
    size_t given = 0;
    open_value(w, layout);
    for (size_t n = 0; n < layout->field_count; n++) {
        const size_t i = w->backwards ? layout->field_count - 1 - n : n;
        const struct layout_field *field = &layout->fields[i];
        const bool is_missing = i >= layout->required && remaining(w) == 0;
        if (field->layout->fixed_size)
            cut_unless_fits(w, w->backwards ? field->offset + field->layout->size
                                            : layout_padding(w->start - w->origin, field->layout->align) +
                                                  layout->parts[field->part].size - field->offset);
        below.name = field->member->name;
        if (!type_has_no_value(field->layout->type))
            next_value(w, field->member, given++);
        if (!read_value(w, is_missing ? NULL : field->layout, &below))
            return false;
    }
    return close_value(w, layout, 0);
}

/* A count has at most 32 bits and a size 31, so their product needs no division to be safe. */
static bool fits(const struct walk *w, uint64_t count, const struct layout *element)
{
    return count * element->size <= remaining(w);
}

HGUM_INLINE bool read_elements(struct walk *w, const struct layout *repeat, size_t first, size_t count,
                               const struct value_path *path)
{
    const struct layout *element = repeat->element;
    struct value_path below = {.parent = path};
    if (count == 0)
        return true;
    if (!skip_padding(w, element->align, path))
        return false;
    if (element->fixed_size && fits(w, count, element) &&
        (!takes_notes(w->reading) || layout_is_bytes(repeat))) {
        size_t offset = 0;
        take(w, count * element->size, path, &offset);
        note_range(w, SPAN_BYTES, offset, count * element->size, path, NULL);
        return visit_elements(w, repeat, first, count, offset, path);
    }
    if (element->fixed_size)
        cut_unless_fits(w, count * element->size);
    for (size_t i = 0; i < count; i++) {
        below.index = w->backwards ? count - 1 - i : first + i;
        next_value(w, NULL, below.index);
        if (!read_value(w, element, &below))
            return false;
    }
    return true;
}

/* Too many fixed-size elements fail at once. Others are walked, since the generated C and the RTL would meet
 * a bad count or selector among them first. Each takes a byte, so the bytes bound the walk. */
static inline bool check_count(struct walk *w, const struct span *span, uint64_t earlier, uint64_t count)
{
    const struct layout *repeat = span->layout;
    if (repeat->bounded && earlier + count > repeat->bound)
        return fault(w, HGUM_E_COUNT, span->offset, span->path,
                     "count %" PRIu64 " is above the max of %" PRIu32, earlier + count, repeat->bound);
    if (count + repeat->nul > UINT32_MAX)
        return fault(w, HGUM_E_COUNT, span->offset, span->path,
                     "count %" PRIu64 " is above the limit of %" PRIu32, span->number, UINT32_MAX);
    if (count > repeat->bound)
        return fault(w, HGUM_E_COUNT, span->offset, span->path,
                     "count %" PRIu64 " is all ones, which is never valid: it marks an aborted message",
                     count);
    if (fits(w, count, repeat->element))
        return true;
    if (!w->excess.cause) {
        fault(w, shortage(w), span->offset, span->path,
              "count %" PRIu64 " needs more than the %zu bytes that remain", count, remaining(w));
        w->excess = w->reading->fault;
    }
    w->reading->fault = w->excess;
    return !repeat->element->fixed_size;
}

/* The next header that is not filler. Its count is left as the span's number. */
static bool take_header(struct walk *w, struct span *span)
{
    while (take_number(w, span)) {
        const uint64_t level = span->number >> HGUM_FRAME_COUNT_BITS;
        span->number &= HGUM_FRAME_COUNT_MAX;
        if (level != HGUM_FILLER_LEVEL)
            return level == w->level ||
                   fault(w, HGUM_E_FRAME_LEVEL, span->offset, span->path,
                         "a frame header has level %" PRIu64 ", not %u", level, w->level);
        if (!skip(w, SPAN_FILLER, span->number, span->path))
            break;
    }
    return false;
}

static bool read_frames(struct walk *w, const struct layout *repeat, const struct value_path *path)
{
    struct span header = {.kind = SPAN_HEADER, .path = path, .layout = repeat};
    for (size_t done = 0; take_header(w, &header) && check_count(w, &header, done, header.number);
         done += header.number) {
        if (header.number == 0)
            return close_value(w, repeat, done);
        w->level++;
        if (!read_elements(w, repeat, done, header.number, path))
            break;
        w->level--;
    }
    return false;
}

static bool read_to_end(struct walk *w, const struct layout *repeat, const struct value_path *path)
{
    const struct layout *element = repeat->element;
    size_t done = 0;
    for (size_t count = 0; remaining(w) > 0; done += count) {
        if (done == repeat->bound)
            return fault(w, HGUM_E_COUNT, w->start, path, "more elements follow than the max of %" PRIu32,
                         repeat->bound);
        if (!skip_padding(w, element->align, path))
            return false;
        count = element->fixed_size && remaining(w) > element->size ? remaining(w) / element->size : 1;
        count = count < repeat->bound - done ? count : repeat->bound - done;
        if (!read_elements(w, repeat, done, count, path))
            return false;
    }
    return close_value(w, repeat, done);
}

static bool read_nul(struct walk *w, const struct value_path *path)
{
    if (!skip(w, SPAN_PADDING, 1, path))
        return false;
    const uint8_t byte = w->data[w->start - 1];
    return byte == 0 ||
           fault(w, HGUM_E_CONSTANT, w->start - 1, path, "a zero byte must end this string, not %u", byte);
}

/* Returns the number of elements in `count`. close_count must follow them. */
static inline bool open_count(struct walk *w, struct span *span, size_t *count)
{
    if (!take_number(w, span))
        return false;
    *count = span->number - span->layout->nul;
    if (span->number < span->layout->nul)
        return fault(w, HGUM_E_COUNT, span->offset, span->path,
                     "count 0 leaves no room for the zero byte that ends this string");
    return check_count(w, span, 0, span->number - span->layout->nul);
}

static inline bool close_count(struct walk *w, const struct span *span, size_t start)
{
    const struct layout *repeat = span->layout;
    return (!repeat->nul || read_nul(w, span->path)) &&
           (repeat->round == 1 ||
            skip(w, SPAN_PADDING, layout_padding(w->start - start, repeat->round), span->path)) &&
           leave_number(w, span);
}

HGUM_INLINE bool read_text(struct walk *w, const struct layout *text, const struct value_path *path)
{
    struct span span = {.kind = SPAN_COUNT, .path = path, .layout = text};
    size_t size = 0;
    size_t offset = 0;
    if (!open_count(w, &span, &size) || !take(w, size, path, &offset))
        return false;
    note_range(w, SPAN_TEXT, offset, size, path, NULL);
    return give_text(w, offset, size, path) && close_count(w, &span, offset);
}

static bool read_repeat(struct walk *w, const struct layout *repeat, const struct value_path *path)
{
    struct span span = {.kind = SPAN_COUNT, .path = path, .layout = repeat};
    size_t count = 0;
    open_value(w, repeat);
    if (repeat->counting == COUNT_CONSTANT)
        return read_elements(w, repeat, 0, repeat->bound, path) && close_value(w, repeat, repeat->bound);
    if (repeat->counting == COUNT_FRAMES && w->reading->wire == HGUM_FRAMED)
        return read_frames(w, repeat, path);
    if (repeat->counting == COUNT_TO_END)
        return read_to_end(w, repeat, path);
    if (!open_count(w, &span, &count))
        return false;
    const size_t start = w->start;
    return read_elements(w, repeat, 0, count, path) && close_count(w, &span, start) &&
           close_value(w, repeat, count);
}

static bool read_choice(struct walk *w, const struct layout *choice, const struct value_path *path)
{
    struct span selector = {.kind = SPAN_SELECTOR, .path = path, .layout = choice};
    const struct layout_arm *arm = NULL;
    if (choice->has_other && remaining(w) >= choice->number_bytes)
        arm = layout_arm(choice, (uint32_t)wire_number(choice, w->data + w->start));
    if (!(arm && arm->is_other)) {
        if (!take_number(w, &selector))
            return false;
        arm = layout_arm(choice, (uint32_t)selector.number);
    }
    if (!arm)
        return fault(w, HGUM_E_SELECTOR, selector.offset, path, "selector %" PRIu64 " names no variant",
                     selector.number);
    if (!arm->member)
        return read_value(w, arm->body, path) && leave_number(w, &selector);
    open_value(w, choice);
    next_value(w, arm->member, 0);
    return read_value(w, arm->body, &(struct value_path){path, arm->member->name, 0}) &&
           close_value(w, choice, (size_t)(arm - choice->arms)) && leave_number(w, &selector);
}

/* Narrows the walk to the bytes that the region's length gives. */
static bool enter_length(struct walk *w, const struct layout *region, const struct value_path *path)
{
    struct span length = {.kind = SPAN_LENGTH, .path = path, .layout = region};
    if (!take_number(w, &length))
        return false;
    const uint64_t size = length.number - (uint64_t)region->plus;
    if (region->plus > 0 && length.number < (uint64_t)region->plus)
        return fault(w, HGUM_E_LENGTH, length.offset, path,
                     "length %" PRIu64 " is below its \"plus\" of %" PRId32, length.number, region->plus);
    if (length.number > UINT32_MAX || size > remaining(w))
        return fault(w, length.number > UINT32_MAX ? HGUM_E_LENGTH : shortage(w), length.offset, path,
                     "length %" PRIu64 " needs more than the %zu bytes that remain", length.number,
                     remaining(w));
    w->end = w->start + size;
    w->in_length = true;
    return true;
}

static bool read_region(struct walk *w, const struct layout *region, const struct value_path *path)
{
    const size_t end = w->end;
    const size_t origin = w->origin;
    const bool in_length = w->in_length;
    const bool has_length = region->number_bytes > 0;

    w->origin = region->is_origin ? w->start : origin;
    if ((has_length && !enter_length(w, region, path)) || !read_value(w, region->body, path))
        return false;
    if (region->is_open)
        skip(w, SPAN_SKIPPED, remaining(w), path);
    if (has_length && remaining(w) > 0)
        return fault(w, HGUM_E_LENGTH, w->start, path,
                     "the length counts more bytes than its contents take: %zu more", remaining(w));
    w->end = end;
    w->origin = origin;
    w->in_length = in_length;
    return true;
}

static bool read_forwards(struct walk *w, const struct layout *layout, const struct value_path *path)
{
    size_t offset = 0;
    if (!take(w, layout->size, path, &offset))
        return false;
    w->backwards = false;
    w->start = offset;
    w->end = offset + layout->size;
    const bool good = read_value(w, layout, path);
    w->backwards = true;
    w->start = 0;
    w->end = offset;
    return good;
}

HGUM_INLINE bool read_parts(struct walk *w, const struct layout *layout, const struct value_path *path)
{
    static bool (*const readers[])(struct walk *, const struct layout *, const struct value_path *) = {
        [LAYOUT_LEAF] = read_scalar,   [LAYOUT_BITS] = read_scalar,   [LAYOUT_STRUCT] = read_struct,
        [LAYOUT_REPEAT] = read_repeat, [LAYOUT_CHOICE] = read_choice, [LAYOUT_REGION] = read_region};
    return layout->is_text ? read_text(w, layout, path) : readers[layout->kind](w, layout, path);
}

/* A fixed-size value in pieces: to note each range, or to find the place of a cut. */
static bool read_pieces(struct walk *w, const struct layout *layout, const struct value_path *path)
{
    if (w->backwards)
        return read_forwards(w, layout, path);
    cut_unless_fits(w, layout->size);
    return read_parts(w, layout, path);
}

HGUM_INLINE bool read_value(struct walk *w, const struct layout *layout, const struct value_path *path)
{
    if (!layout) {
        if (w->gives)
            sink_of(w->reading)->nothing(w->state);
        return true;
    }
    if (!skip_padding(w, layout->align, path))
        return false;
    if (!layout->fixed_size)
        return read_parts(w, layout, path);
    if (!fits(w, 1, layout) || takes_notes(w->reading))
        return read_pieces(w, layout, path);
    size_t offset = 0;
    return take(w, layout->size, path, &offset) && visit_value(w, layout, offset, path);
}

static bool walk_message(struct walk *w, const struct layout *layout)
{
    w->data = w->reading->in.data;
    w->state = w->reading->state;
    w->end = w->reading->in.size;
    const bool good = read_value(w, layout, NULL);
    if (good && w->reading->in.size == 0)
        return fault(w, HGUM_E_TRUNCATED, 0, NULL, "there are no bytes, and a message has at least one");
    return good && (remaining(w) == 0 ||
                    fault(w, HGUM_E_TRAILING, w->start, NULL, "surplus bytes remain %s the message: %zu",
                          w->backwards ? "before" : "after", remaining(w)));
}

static bool read_message(struct reading *reading, const struct layout *layout)
{
    if (reading->wire != HGUM_SUFFIX || layout->fixed_size)
        return walk_message(&(struct walk){reading, reading->sink != NULL, .checks = true}, layout);

    uint8_t few[SMALL_MESSAGE];
    reading->held =
        reading->sink && reading->in.size > sizeof few ? allocated(malloc(reading->in.size)) : NULL;
    uint8_t *numbers = reading->held ? reading->held : reading->sink ? few : NULL;
    struct walk first = {reading, .checks = true, .backwards = true,
                         .numbers = numbers ? numbers + reading->in.size : NULL};
    const bool good =
        walk_message(&first, layout) &&
        (!numbers ||
         walk_message(&(struct walk){reading, reading->sink != NULL, .numbers = first.numbers}, layout));
    free(reading->held);
    reading->held = NULL;
    return good;
}

#endif
