/* Adds up the bytes inside a Sized. The sum has the length's width, and so may wrap round; the engine then
 * finds that it does not match the contents. */
#include "gen/ports/lengths.h"

#include <inttypes.h>
#include <string.h>

#define LONGEST_SUM 200 /* characters, past which a sum that more is added to gets a wire */

/* The bytes since the start of the Sized, or of an Aligned inside it. */
struct size {
    bool is_unknown;
    const char *terms; /* those that depend on ports, or NULL */
    uint64_t constant;
    bool from_origin; /* so padding follows from it */
};

/* A Sized whose padding depends on what comes before it, as that is measured. */
struct sought {
    const struct segment *segment;
    size_t row;
    struct size size;
};

struct measurer {
    struct arena *arena;
    const struct channel *channel; /* NULL to find out only whether a whole beat's would do */
    unsigned width;
    const struct module *module; /* gets the wires of partial sums; NULL where the text goes unused */

    bool is_whole; /* the channel is a whole beat, and not one step */
    size_t row;
    struct sought *sought; /* or NULL */
};

static const struct size unknown = {.is_unknown = true};

static const char *text_of(const struct measurer *m, struct size size)
{
    return plus_constant(m->arena, size.terms, (int64_t)size.constant, m->width);
}

static struct size sum(const struct measurer *m, struct size at, struct size more)
{
    at.is_unknown |= more.is_unknown;
    at.constant += more.constant;
    if (more.terms)
        at.terms = at.terms ? arena_printf(m->arena, "%s + %s", at.terms, more.terms) : more.terms;
    return at;
}

static struct size rounded(const struct measurer *m, struct size size, unsigned multiple)
{
    if (!size.terms) {
        size.constant += layout_padding(size.constant, multiple);
    } else if ((multiple & (multiple - 1)) != 0) {
        const char *sum = text_of(m, size);
        const char *of = literal(m->arena, multiple, m->width);

        size.terms = arena_printf(m->arena, "(%s + (%s - (%s) %% %s) %% %s)", sum, of, sum, of, of);
        size.constant = 0;
    } else if (multiple > 1) {
        size.constant += multiple - 1;
        size.terms = arena_printf(m->arena, "((%s) & ~%s)", text_of(m, size),
                                  literal(m->arena, multiple - 1, m->width));
        size.constant = 0;
    }
    return size;
}

static struct size aligned(const struct measurer *m, struct size at, unsigned align)
{
    return align == 1 || at.from_origin ? rounded(m, at, align) : unknown;
}

static const char *wire_for(const struct measurer *m, const char *sum, unsigned bits)
{
    if (!m->module)
        return "sum";

    const char *name = signal_name(m->module, "beat", "bytes");
    line(m->module->w, "wire [%u:0] %s = %s;", bits - 1, name, sum);
    return name;
}

/* Each container of a whole beat, and each padding, would repeat the text of the sum before it. */
static struct size named(const struct measurer *m, struct size size)
{
    if (size.terms && !size.is_unknown && strchr(size.terms, ' ') &&
        (m->is_whole || strlen(size.terms) > LONGEST_SUM))
        size.terms = wire_for(m, size.terms, m->width);
    return size;
}

/* The port that holds the segment's number. It has no name if the beat has none. */
static struct named_port number_of(const struct measurer *m, const struct segment *segment)
{
    const struct channel *channel = m->channel;

    if (!channel)
        return (struct named_port){segment->container->kind == LAYOUT_REGION ? NULL : "number", 1};
    if (channel->kind == CHANNEL_RUN && segment == channel->part->segment && channel->part->number)
        return (struct named_port){channel->part->number, channel->part->number_bits};
    for (const struct field *field = channel->fields; field < channel->fields + channel->field_count;
         field++) {
        if (field->segment != segment || !field->name)
            continue;
        if (!m->is_whole || field->items.count == 1)
            return (struct named_port){field->name, field->bits};

        const char *row = arena_printf(m->arena, "%s[%" PRIu64 " +: %" PRIu64 "]", field->name,
                                       m->row * field->bits, field->bits);
        return (struct named_port){wire_for(m, row, (unsigned)field->bits), field->bits};
    }
    return (struct named_port){0};
}

static const char *port_of(const struct measurer *m, const struct segment *segment)
{
    const struct named_port port = number_of(m, segment);

    return port.name ? resized(m->arena, port.name, port.bits, m->width) : NULL;
}

static struct size after_segments(const struct measurer *m, const struct segment *segment, struct size at);

static struct size after_region(const struct measurer *m, const struct segment *segment, struct size at)
{
    if (segment->container->is_origin)
        return sum(m, at, after_segments(m, segment->bodies[0], (struct size){.from_origin = true}));

    const struct size end = after_segments(m, segment->bodies[0], at);
    if (m->sought && m->sought->segment == segment && m->sought->row == m->row && !end.is_unknown)
        m->sought->size =
            (struct size){.terms = arena_printf(m->arena, "%s - (%s)", text_of(m, end), text_of(m, at))};

    const char *given = end.is_unknown ? port_of(m, segment) : NULL;
    return given ? sum(m, at, (struct size){.terms = given}) : end;
}

static struct size after_variants(const struct measurer *m, const struct segment *segment, struct size at)
{
    const struct named_port variant = number_of(m, segment);
    const size_t last = segment->body_count - 1;
    const struct size otherwise = after_segments(m, segment->bodies[last], at);
    const char **cases = arena_alloc(m->arena, last + 1, sizeof *cases);
    const char *text = "";

    for (size_t i = 0; i < last; i++) {
        const struct size end = after_segments(m, segment->bodies[i], at);
        if (end.is_unknown)
            return unknown;
        if (end.terms != otherwise.terms || end.constant != otherwise.constant)
            cases[i] = text_of(m, end);
    }
    for (size_t i = 0; i < last; i++)
        if (cases[i])
            text = arena_printf(m->arena, "%s%s == %" PRIu64 "'d%zu ? %s :\n", text,
                                variant.name ? variant.name : "", variant.bits, i, cases[i]);
    if (*text == '\0' || otherwise.is_unknown)
        return otherwise;
    if (!variant.name)
        return unknown;
    return (struct size){.terms = arena_printf(m->arena, "(\n%s%s)", text, text_of(m, otherwise)),
                         .from_origin = at.from_origin};
}

/* The elements of a small repeat that differ in size, one by one. */
static struct size after_each(const struct measurer *m, const struct segment *segment, struct size start)
{
    const struct layout *repeat = segment->container;
    const size_t lanes = small_lanes(repeat);
    const struct named_port count =
        repeat->counting == COUNT_CONSTANT ? (struct named_port){0} : number_of(m, segment);
    struct measurer inside = *m;
    struct size at = start;

    for (size_t i = 0; i < lanes && !at.is_unknown; i++) {
        inside.row = m->row * lanes + i;

        struct size end = after_segments(&inside, segment->bodies[0], at);
        if (count.name) {
            end.terms = arena_printf(m->arena, "(%s > %" PRIu64 "'d%zu ? %s : %s)", count.name, count.bits, i,
                                     text_of(m, end), text_of(m, at));
            end.constant = 0;
        }
        at = named(m, end);
    }
    if (repeat->round == 1 || at.is_unknown)
        return at;

    const char *all = arena_printf(m->arena, "%s - (%s)", text_of(m, at), text_of(m, start));
    return sum(m, start, rounded(m, (struct size){.terms = all}, repeat->round));
}

static struct size after_elements(const struct measurer *m, const struct segment *segment, struct size at)
{
    const struct layout *repeat = segment->container;

    if (m->is_whole && !repeat->element->fixed_size)
        return after_each(m, segment, at);

    const struct size element = after_segments(m, segment->bodies[0], (struct size){0});
    const bool has_port =
        repeat->counting == COUNT_NUMBER || (m->is_whole && repeat->counting == COUNT_TO_END);
    const char *count = has_port ? port_of(m, segment) : NULL;
    const struct size first = aligned(m, at, segment->element_align);
    struct size all = {.constant = repeat->nul};

    if (element.is_unknown || first.is_unknown || (!count && repeat->counting != COUNT_CONSTANT))
        return unknown;
    if (!count)
        return sum(m, first, (struct size){.constant = repeat->bound * element.constant});
    if (segment->element_align > 1)
        all.terms = arena_printf(m->arena, "(%s == %u'd0 ? %u'd0 : %s - (%s)) + ", count, m->width, m->width,
                                 text_of(m, first), text_of(m, at));
    all.terms =
        arena_printf(m->arena, "%s%s%s%s", all.terms ? all.terms : "", count,
                     element.constant == 1 ? "" : " * ", element.constant == 1 ? "" : text_of(m, element));
    return sum(m, at, rounded(m, all, repeat->round));
}

static struct size after_segments(const struct measurer *m, const struct segment *segment, struct size at)
{
    for (; segment && !at.is_unknown; segment = segment->next) {
        const struct layout *container = segment->container;

        at = named(m, aligned(m, at, segment->align));
        at.constant += segment->run_bytes + (container ? container->number_bytes : 0);
        if (container && !at.is_unknown)
            at = (container->kind == LAYOUT_REGION   ? after_region
                  : container->kind == LAYOUT_CHOICE ? after_variants
                                                     : after_elements)(m, segment, at);
    }
    return at;
}

static const char *measure(struct arena *arena, const struct module *module, const struct channel *channel,
                           const struct field *sized)
{
    const struct layout *region = sized->segment->container;
    const struct measurer m = {arena, channel, 8 * region->number_bytes, .module = module};
    struct size size = after_segments(&m, sized->segment->bodies[0], (struct size){0});

    size.constant += (uint64_t)region->plus;
    return size.is_unknown ? NULL : text_of(&m, size);
}

bool has_known_length(struct arena *arena, const struct channel *channel, const struct field *sized)
{
    return measure(arena, NULL, channel, sized) != NULL;
}

const char *emit_length(const struct module *module, const struct channel *channel, const struct field *sized)
{
    return measure(module->arena, module, channel, sized);
}

static struct size measure_joined(struct measurer m, const struct field *sized)
{
    struct sought sought = {sized->segment, m.row,
                            after_segments(&m, sized->segment->bodies[0], (struct size){0})};
    const struct segment *origin = sized->segment->parent;

    for (; origin && !origin->container->is_origin; origin = origin->parent)
        if (origin->container->element && small_lanes(origin->container) != 0)
            m.row /= small_lanes(origin->container);
    m.sought = &sought;
    if (sought.size.is_unknown && origin && is_joined(origin))
        after_segments(&m, origin->bodies[0], (struct size){.from_origin = true});
    sought.size.terms = text_of(&m, sought.size);
    return sought.size;
}

bool has_joined_length(struct arena *arena, const struct field *sized)
{
    const struct measurer m = {arena, .width = 8 * sized->segment->container->number_bytes, .is_whole = true};

    return is_joined(sized->segment) && !measure_joined(m, sized).is_unknown;
}

const char *emit_joined_length(const struct module *module, const struct channel *beat,
                               const struct field *sized, size_t row)
{
    const unsigned width = 8 * sized->segment->container->number_bytes;
    const struct measurer m = {module->arena, beat, width, module, .is_whole = true, .row = row};

    return resized(m.arena, wire_for(&m, measure_joined(m, sized).terms, width), width,
                   (unsigned)sized->bits);
}
