/* Part of read_walk.h: the decoder's place in the bytes, taking some from there, and faults. */
#ifndef IDL_VALUE_READ_CURSOR_H
#define IDL_VALUE_READ_CURSOR_H

#include "idl/value/order.h"
#include "idl/value/read.h"

/* The file that includes read_walk.h defines these two, and calls read_message. */
static inline const struct sink *sink_of(const struct reading *reading);
static inline bool takes_notes(const struct reading *reading);

struct walk {
    struct reading *reading;
    bool gives; /* values to the sink */
    bool checks, backwards;
    size_t start, end; /* the bytes not yet read, of the nearest length or else of the message */
    bool in_length;
    size_t origin;  /* for alignment */
    unsigned level; /* Lists around the current place */
    /* The first walk over suffix fills these downwards, and the second reads them upwards. */
    uint8_t *numbers;

    /* The bytes cannot hold a run that is under way, so its values do not matter. */
    bool is_cut;
    /* The first count that the bytes cannot meet. It is the fault if they end before another shows. */
    struct value_fault excess;

    /* The reading's, one load nearer. */
    const uint8_t *data;
    void *state;
};

static struct arena *arena_of(const struct walk *w)
{
    return w->reading->arena ? w->reading->arena : (w->reading->arena = arena_new());
}

__attribute__((cold, format(printf, 5, 6))) static bool fault(const struct walk *w, hgum_error code,
                                                              size_t offset, const struct value_path *path,
                                                              const char *format, ...)
{
    struct arena *arena = arena_of(w);
    va_list args;
    va_start(args, format);
    w->reading->fault =
        (struct value_fault){code, offset, value_path_text(arena, path), arena_vprintf(arena, format, args)};
    va_end(args);
    return false;
}

static void note(const struct walk *w, const struct span *span)
{
    if (takes_notes(w->reading) && w->checks && span->size > 0)
        w->reading->note(w->state, span);
}

static void note_range(const struct walk *w, enum span_kind kind, size_t offset, size_t size,
                       const struct value_path *path, const struct layout *layout)
{
    if (takes_notes(w->reading))
        note(w, &(struct span){kind, offset, size, path, layout, 0});
}

static size_t remaining(const struct walk *w)
{
    return w->end - w->start;
}

static hgum_error shortage(const struct walk *w)
{
    return w->in_length ? HGUM_E_LENGTH : HGUM_E_TRUNCATED;
}

static void refuse_shortage(const struct walk *w, size_t size, const struct value_path *path)
{
    fault(w, shortage(w), w->backwards ? w->end : w->start, path, "%s: this needs %zu byte%s, and has %zu",
          w->in_length ? "the length around this ends too soon" : hgum_error_text(HGUM_E_TRUNCATED), size,
          size == 1 ? "" : "s", remaining(w));
    if (w->excess.cause)
        w->reading->fault = w->excess;
}

/* A fault is then sure to follow. */
static void cut_unless_fits(struct walk *w, uint64_t run_size)
{
    if (run_size > remaining(w)) {
        w->is_cut = true;
        w->gives = false;
    }
}

static inline bool take(struct walk *w, size_t size, const struct value_path *path, size_t *offset)
{
    if (size > remaining(w)) {
        refuse_shortage(w, size, path);
        return false;
    }
    *offset = w->backwards ? w->end - size : w->start;
    if (w->backwards)
        w->end -= size;
    else
        w->start += size;
    return true;
}

static bool skip(struct walk *w, enum span_kind kind, size_t size, const struct value_path *path)
{
    size_t offset = 0;
    if (!take(w, size, path, &offset))
        return false;
    note_range(w, kind, offset, size, path, NULL);
    return true;
}

static bool skip_padding(struct walk *w, unsigned align, const struct value_path *path)
{
    return align == 1 || skip(w, SPAN_PADDING, layout_padding(w->start - w->origin, align), path);
}

/* A count, selector or length. leave_number must follow what it describes. */
static inline bool take_number(struct walk *w, struct span *span)
{
    span->size = span->layout->number_bytes;
    if (w->numbers && !w->backwards) {
        span->number = load_number(w->numbers, span->size);
        w->numbers += span->size;
        return true;
    }
    if (!take(w, span->size, span->path, &span->offset))
        return false;
    span->number = wire_number(span->layout, w->data + span->offset);
    note(w, span);
    return true;
}

static bool leave_number(struct walk *w, const struct span *span)
{
    if (w->numbers && w->backwards)
        store_number(w->numbers -= span->size, span->number, span->size);
    else if (w->numbers)
        w->start += span->size;
    return true;
}

#endif
