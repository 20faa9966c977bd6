/* The walk over a message's bytes, which checks each value and moves the cursor over it. A "scan" fills the
 * value's view as it goes, and a "decode" its plain struct. Each is printed forwards, and backwards for
 * suffix. */
#include "gen/c/code.h"
#include "hgum_codec.h"

struct walk {
    enum function function;
    bool decodes, backwards;
    const char *target; /* the parameter that it fills */
    const char *suffix; /* of the runtime's functions */
};

/* `lvalue` is a view, or a value as address_of() takes it. */
static const char *walk_call(struct codec *c, const struct walk *way, const struct shape *shape,
                             const char *lvalue)
{
    const char *address = way->decodes     ? address_of(c, shape, lvalue)
                          : *lvalue == '*' ? lvalue + 1
                                           : text(c, "&%s", lvalue);
    return text(c, "%s(in, %s%s)", shape->fn[way->function], address,
                way->decodes && shape->holds_memory ? ", memory" : "");
}

static const char *walk_field(struct codec *c, const struct walk *way, const struct field *field)
{
    return walk_call(c, way, field->shape,
                     way->decodes ? as_field(c, field) : text(c, "view->%s", field->path));
}

static void emit_align(struct codec *c, unsigned align)
{
    if (align > 1)
        code_try(c, "hgum_align(in, %u)", align);
}

static void emit_take(struct codec *c, const struct walk *way, unsigned align, uint64_t size,
                      const char *bytes)
{
    emit_align(c, align);
    code_try(c, "hgum_take%s(in, %" PRIu64 ", &%s)", way->suffix, size, bytes);
}

static void walk_fixed_size(struct codec *c, const struct walk *way, const struct shape *shape)
{
    code(c, "const uint8_t *bytes;");
    emit_take(c, way, shape->align, shape->size, "bytes");
    emit_check_at(c, shape, "bytes");
    if (way->decodes)
        emit_load_at(c, shape, own_value(shape), "bytes");
    else
        code(c, "*view = %s;", read_at(c, shape, "bytes"));
}

static void walk_run(struct codec *c, const struct walk *way, const struct part *run)
{
    const char *bytes = way->decodes ? "bytes" : text(c, "view->%s", run->name);
    emit_take(c, way, run->align, run->size, bytes);
    emit_check_run(c, run, bytes);
    if (way->decodes)
        emit_load_run(c, run, bytes);
}

/* An Optional at the end of an Open. */
static void walk_missable(struct codec *c, const struct walk *way, const struct field *field)
{
    code(c, "if (in->at == in->limit)");
    if (way->decodes)
        code(c, "    value->%s.present = false;", field->path);
    else
        code(c, "    HGUM_CLEAR(%s, view->%s);", field->shape->view, field->path);
    code(c, "else if (!%s)\n    return false;", walk_field(c, way, field));
}

static void walk_struct(struct codec *c, const struct walk *way, const struct shape *shape)
{
    if (way->decodes && !shape_has_members(shape))
        code(c, "value->empty = 0;");
    if (way->decodes && shape_has_run(shape))
        code(c, "const uint8_t *bytes;");
    for (size_t i = 0; i < shape->part_count; i++) {
        const struct part *part = &shape->parts[way->backwards ? shape->part_count - 1 - i : i];
        if (part->is_run)
            walk_run(c, way, part);
        else if (part->fields >= shape->fields + shape->layout->required)
            walk_missable(c, way, part->fields);
        else
            code_try(c, "%s", walk_field(c, way, part->fields));
    }
}

/* Allocates `items`, and loads them from `bytes` if they have a fixed size. */
static void emit_allocate(struct codec *c, const struct shape *elem, const char *growth, const char *count)
{
    const char *call = text(c, "hgum_allocate(memory, %s, %s, sizeof *items)", growth, count);
    if (elem->plain)
        call = text(c, "(%s ? hgum_keep(memory, %s, bytes, %s * sizeof *items)\n    : %s)",
                    same_layout(c, elem), growth, count, call);
    code(c, "%s *items = (%s *)%s;", elem->c_type, elem->c_type, call);
    code(c, "if (HGUM_UNLIKELY(items == NULL && %s != 0))\n    return false;", count);
    if (elem->plain)
        code(c, "if (!%s) {", same_layout(c, elem));
    if (elem->fixed_size)
        code_each_item(c, elem, count, emit_load_at);
    if (elem->plain)
        code(c, "}");
}

/* A pace doubles the code of a loop, so only an innermost one has it. A Union's variants seldom keep one. */
static bool may_keep_pace(const struct shape *elem)
{
    while (elem->kind == LAYOUT_REGION)
        elem = elem->body;
    return !elem->holds_rest && elem->kind != LAYOUT_CHOICE;
}

/* Of variable size. */
static void scan_items(struct codec *c, const struct walk *way, const struct shape *elem, const char *count)
{
    code(c, "size_t left = %s;\n%s item;", count, elem->view);
    if (!way->backwards && may_keep_pace(elem)) {
        code(c, "for (hgum_pace pace = hgum_begin_pace(in, left); pace.holds && left != 0; left--) {");
        code_try(c, "%s", walk_call(c, way, elem, "item"));
        code(c, "hgum_keep_pace(in, &pace);\n}");
    }
    code(c, "for (; left != 0; left--) {");
    if (way->backwards)
        code(c, "hgum_mark_item(in, mark, &view->rest, left - 1);");
    code_try(c, "%s", walk_call(c, way, elem, "item"));
    code(c, "}");
}

/* `count` elements. Those of fixed size end up at `bytes`. A decoder allocates them, unless `growth` is NULL.
 */
static void walk_items(struct codec *c, const struct walk *way, const struct shape *shape, const char *count,
                       const char *bytes, const char *growth)
{
    const struct shape *elem = shape->elem;
    if (elem->fixed_size) {
        const char *size =
            elem->size == 1 ? count : text(c, "hgum_product(%s, %" PRIu64 ")", count, elem->size);
        code_try(c, "hgum_take%s(in, %s, &%s)", way->suffix, size, bytes);
        emit_check_items(c, elem, count, bytes);
    }
    if (way->decodes && growth)
        emit_allocate(c, elem, growth, count);
    if (elem->fixed_size)
        return;
    if (!way->decodes) {
        scan_items(c, way, elem, count);
        return;
    }
    const char *index = way->backwards          ? text(c, "%s - 1 - i", count)
                        : shape_has_runs(shape) ? "hgum_place(runs.growth, run, i)"
                                                : "i";
    code(c, "for (size_t i = 0; i < %s; i++) {", count);
    code_try(c, "%s", walk_call(c, way, elem, as_item(c, elem, text(c, "items[%s]", index))));
    code(c, "}");
}

/* A scan of variable-size elements notes where they start, and jumps to their end if that is known. */
static void begin_marked(struct codec *c, const struct walk *way, const struct shape *shape)
{
    if (!way->decodes && !shape->elem->fixed_size)
        code(c,
             "hgum_mark *mark = hgum_begin_items%s(in, &view->rest%s);\n"
             "if (hgum_follow_mark(in, mark, &view->count))\n"
             "    return true;",
             way->suffix, way->backwards ? ", count" : "");
}

static const char *take_run(struct codec *c, const struct shape *shape, bool is_first)
{
    const struct shape *elem = shape->elem;
    const bool is_endless = shape->counting == COUNT_FRAMES && shape->length == HGUM_UNBOUNDED;
    const char *allowance =
        is_first || is_endless ? bound_of(c, shape) : text(c, "(uint64_t)%s - count", bound_of(c, shape));
    if (shape->counting == COUNT_FRAMES)
        return text(c, "hgum_take_%s_run(in, %s, &run)", is_first ? "first" : "next", allowance);
    return text(c, "hgum_take_rest_run(in, %u, %" PRIu64 ", %s, &run)", elem->fixed_size ? elem->align : 1,
                elem->fixed_size ? elem->size : 0, allowance);
}

static void walk_runs(struct codec *c, const struct walk *way, const struct shape *shape)
{
    const struct shape *elem = shape->elem;
    const bool is_list = shape->counting == COUNT_FRAMES;
    const char *growth = elem->holds_memory ? "HGUM_STACKED" : "HGUM_APPENDED";

    code(c, "size_t count = 0;\nsize_t run;");
    code_try(c, "%s", take_run(c, shape, true));
    if (way->decodes)
        code(c, "const hgum_runs runs = hgum_begin_runs(memory, %s%s);",
             is_list ? "in->wire != HGUM_FRAMED ? HGUM_ONE_RUN : " : "", growth);
    if (!way->decodes && is_list)
        code(c, "view->run = run;");
    if (!way->decodes && elem->fixed_size)
        code(c, "view->bytes = in->at;");
    begin_marked(c, way, shape);
    code(c, "while (run != 0) {\n%scount += run;", elem->fixed_size ? "const uint8_t *bytes;\n" : "");
    walk_items(c, way, shape, "run", "bytes", "runs.growth");
    code_try(c, "%s", take_run(c, shape, false));
    code(c, "}%s", is_list ? "\nin->level--;" : "");
    if (way->decodes)
        code(c,
             "value->items = (const %s *)hgum_end_runs(memory, &runs, count, sizeof *value->items);\n"
             "if (HGUM_UNLIKELY(runs.growth == HGUM_APPENDED && value->items == NULL && count != 0))\n"
             "    return false;",
             elem->c_type);
}

static void emit_take_count(struct codec *c, const struct walk *way, const struct shape *shape)
{
    const char *bound = shape->counting == COUNT_FRAMES && shape->length == HGUM_UNBOUNDED
                            ? "HGUM_COUNT_MAX"
                            : bound_of(c, shape);
    code_try(c, "hgum_take_count%s(in, %s, %s, &count)", way->suffix, number_of(c, shape), bound);
}

static void walk_counted(struct codec *c, const struct walk *way, const struct shape *shape)
{
    const struct shape *elem = shape->elem;
    const bool is_fixed = shape->counting == COUNT_CONSTANT;

    if (is_fixed) {
        code(c, "const size_t count = %" PRIu64 ";", shape->length);
    } else {
        code(c, "size_t count;");
        emit_align(c, shape->align);
        emit_take_count(c, way, shape);
    }
    if (shape->layout->round > 1)
        code(c, "const uint8_t *start = in->at;");
    if (elem->layout->has_length && !is_fixed)
        code(c, "hgum_expect_items(in, count, %" PRIu64 ");", elem->size);
    if (elem->fixed_size && elem->align > 1)
        code(c, "if (count != 0 && !hgum_align(in, %u))\n    return false;", elem->align);
    if (way->decodes && elem->fixed_size)
        code(c, "const uint8_t *bytes;");
    if (!way->decodes && shape->counting == COUNT_FRAMES)
        code(c, "view->run = count;");
    begin_marked(c, way, shape);
    walk_items(c, way, shape, "count", way->decodes ? "bytes" : "view->bytes",
               is_fixed ? NULL : "HGUM_ONE_RUN");
    if (way->decodes && !is_fixed)
        code(c, "value->items = items;");
    if (shape->layout->round > 1)
        code_try(c, "hgum_take_padding(in, start, %u)", shape->layout->round);
}

static void walk_sequence(struct codec *c, const struct walk *way, const struct shape *shape)
{
    const bool is_fixed = shape->counting == COUNT_CONSTANT;

    if (shape_has_runs(shape) && !way->backwards)
        walk_runs(c, way, shape);
    else
        walk_counted(c, way, shape);
    if (!way->decodes || !is_fixed)
        code(c, "%s->count = count;", way->target);
    if (!way->decodes && !is_fixed)
        code(c, "hgum_need(in, count, sizeof(%s));", shape->elem->c_type);
    if (!way->decodes && !shape->elem->fixed_size)
        code(c, "hgum_set_mark(in, mark, count);");
}

static void walk_string(struct codec *c, const struct walk *way, const struct shape *shape)
{
    code(c, "const uint8_t *bytes;\nsize_t count;");
    emit_align(c, shape->align);
    if (shape->layout->nul) {
        code_try(c, "hgum_take_nul_string(in, %s, %s, &bytes, &count)", number_of(c, shape),
                 bound_of(c, shape));
    } else {
        emit_take_count(c, way, shape);
        code_try(c, "hgum_take%s(in, count, &bytes)", way->suffix);
    }
    if (shape->layout->round > 1)
        code_try(c, "hgum_take_padding(in, bytes, %u)", shape->layout->round);
    if (way->decodes)
        code_try(c, "hgum_keep_string(value, bytes, count, memory)");
    else
        code(c, "view->data = (const char *)bytes;\nview->size = count;\nhgum_need_string(in, count);");
}

static bool walk_variant(struct codec *c, const struct field *variant, const void *context)
{
    if (variant->member && variant->member->is_other)
        code(c, "in->at = tag;");
    code(c, "return %s;", walk_field(c, context, variant));
    return false;
}

/* Whether it has many variants, and the view of each is just the place of its bytes. */
static bool is_table(const struct shape *choice)
{
    bool is_table = choice->arm_count > MOST_ARMS_APART && choice->nodes > 1;
    for (const struct field *arm = choice->arms; arm < choice->arms + choice->arm_count; arm++)
        is_table &= !arm->shape ||
                    (arm->shape->kind == LAYOUT_STRUCT && arm->shape->fixed_size && arm->shape->align == 1);
    return is_table;
}

/* A table of sizes leaves the CPU no variant to guess, where the reader's own switch costs it enough. */
static void scan_by_table(struct codec *c, const struct walk *way, const struct shape *choice)
{
    const char *sizes = "";
    const char *start = "bytes";
    for (size_t i = 0; i < choice->arm_count; i++) {
        const struct layout_arm *arm = &choice->layout->arms[i];
        sizes = text(c, "%s%s%" PRIu64, sizes, i ? ", " : "", arm->size - choice->layout->number_bytes);
        if (arm->is_other)
            start = text(c, "selector == %s ? tag : bytes", choice->arms[i].constant);
    }
    code(c, "static const uint32_t sizes[] = {%s};\nconst uint8_t *bytes;", sizes);
    code_try(c, "hgum_take%s(in, sizes[selector], &bytes)", way->suffix);
    code(c, "const uint8_t *const start = %s;", start);
    for (const struct field *arm = choice->arms; arm < choice->arms + choice->arm_count; arm++)
        if (arm->shape && arm->shape->layout->checked)
            code(c, "if (selector == %s && !%s(in, start))\n    return false;", arm->constant,
                 arm->shape->fn[FN_CHECK]);
    code(c, "memcpy(&view->as, &start, sizeof start);");
}

static void check_selector(struct codec *c, const struct shape *choice)
{
    if (!choice->layout->has_other)
        code_try(c, "hgum_allow_selector(in, tag, selector, %zu)", choice->layout->arm_count);
}

static void walk_choice(struct codec *c, const struct walk *way, const struct shape *shape)
{
    const bool by_table = !way->decodes && is_table(shape);

    /* A compiler that keeps a view in registers warns of the other variants' being unset. */
    if (!way->decodes && !by_table)
        code(c, "HGUM_CLEAR(%s, *view);", shape->view);
    code(c, "const uint8_t *tag;");
    emit_take(c, way, shape->align, shape->layout->number_bytes, "tag");
    code(c, "const uint8_t selector = %s;",
         shape_has_tags(shape)
             ? text(c, "%s(hgum_load_number(tag, %s))", shape->fn[FN_KIND], number_of(c, shape))
             : "*tag");
    code(c, "%s->%s = %s;", way->target, shape->selector,
         shape->arms->constant ? "selector" : "selector == 1");
    if (by_table) {
        check_selector(c, shape);
        scan_by_table(c, way, shape);
    } else {
        /* A variant with contents returns from the switch, and so needs no check of its selector. */
        code_switch(c, shape, way->target, walk_variant, way);
        check_selector(c, shape);
    }
}

static void walk_region(struct codec *c, const struct walk *way, const struct shape *shape)
{
    const struct layout *layout = shape->layout;

    if (layout->number_bytes) {
        code(c, "hgum_outside outside;");
        emit_align(c, shape->align);
        code_try(c, "hgum_enter_length(in, %s, %" PRId32 ", %s, &outside)", number_of(c, shape), layout->plus,
                 layout->body->most <= UINT8_MAX && (int64_t)layout->body->most + layout->plus <= UINT8_MAX
                     ? "true"
                     : "false");
    }
    if (layout->is_origin)
        code(c, "const uint8_t *const origin = in->origin;\nin->origin = in->at;");
    code_try(c, "%s", walk_call(c, way, shape->body, way->decodes ? own_value(shape) : "*view"));
    if (layout->is_origin)
        code(c, "in->origin = origin;");
    if (layout->is_open)
        code(c, "in->at = in->limit;");
    if (layout->number_bytes)
        code_try(c, "hgum_leave_length(in, &outside)");
}

static void emit_walk(struct codec *c, const struct walk *way, const struct shape *shape)
{
    code(c, "%s bool %s(hgum_in *in, %s%s)\n{", linkage(shape), shape->fn[way->function],
         way->decodes ? value_parameter(c, shape) : text(c, "%s *view", shape->view),
         way->decodes && shape->holds_memory ? ", hgum_memory *memory" : "");
    if (shape->fixed_size)
        walk_fixed_size(c, way, shape);
    else if (shape->kind == LAYOUT_STRUCT)
        walk_struct(c, way, shape);
    else if (shape->layout->is_text)
        walk_string(c, way, shape);
    else if (shape->kind == LAYOUT_CHOICE)
        walk_choice(c, way, shape);
    else if (shape->kind == LAYOUT_REGION)
        walk_region(c, way, shape);
    else
        walk_sequence(c, way, shape);
    code(c, "return true;\n}\n");
}

static void emit_walks(struct codec *c, const struct shape *shape, enum function forwards,
                       enum function backwards)
{
    const bool decodes = forwards == FN_DECODE;
    const char *target = decodes ? "value" : "view";

    if (shape->fixed_size && !shape->alone)
        return;
    emit_walk(c, &(struct walk){forwards, decodes, false, target, ""}, shape);
    if (!c->schema->one_wire)
        emit_walk(c, &(struct walk){backwards, decodes, true, target, "_back"}, shape);
}

void emit_scanners(struct codec *c, const struct shape *shape)
{
    emit_walks(c, shape, FN_SCAN, FN_SCAN_BACK);
}

void emit_decoders(struct codec *c, const struct shape *shape)
{
    emit_walks(c, shape, FN_DECODE, FN_DECODE_BACK);
}
