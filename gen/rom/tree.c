#include "gen/rom/tree.h"

#include <string.h>

#include "gen/rom/tags.h"

struct builder {
    struct arena *arena;
    struct tree *tree;
    bool too_large;
};

/* What is known of the bytes since the nearest origin for alignment. */
struct phase {
    uint64_t offset;
    unsigned modulus; /* they are that, give or take a multiple of this; 0 for exactly that */
};

/* The segments of a message, an element or a variant, as they are being added. */
struct sequence {
    struct segment *first, *last, *parent;
    struct phase phase;
};

struct site {
    const char *path, *place, *doc;
    const struct descent *descent;
};

const char *token_kind_name(hgum_token_kind kind)
{
    static const char *const names[] = {
        [HGUM_RECORD] = "record", [HGUM_START] = "start", [HGUM_VECTOR] = "vector", [HGUM_END] = "end"};
    return names[kind];
}

const char *path_below(struct arena *arena, const char *path, const char *name)
{
    char *escaped = arena_alloc(arena, 2 * strlen(name) + 1, 1);
    char *end = escaped;

    for (; *name != '\0'; name++) {
        if (*name == '~' || *name == '/') {
            *end++ = '~';
            *end++ = *name == '~' ? '0' : '1';
        } else {
            *end++ = *name;
        }
    }
    return arena_printf(arena, "%s/%s", path, escaped);
}

static struct site member_site(struct builder *b, const struct site *outer, const struct type *type,
                               const struct member *member)
{
    return (struct site){path_below(b->arena, outer->path, member->name),
                         arena_printf(b->arena, "%s.%s", type->place, member->name), member->doc, NULL};
}

static struct segment *new_segment(struct builder *b, struct sequence *sequence)
{
    struct segment *segment = arena_alloc(b->arena, 1, sizeof *segment);
    segment->align = segment->element_align = 1;
    segment->parent = sequence->parent;
    segment->previous = sequence->last;
    *(sequence->last != NULL ? &sequence->last->next : &sequence->first) = segment;
    sequence->last = segment;
    return segment;
}

static struct segment *open_segment(struct builder *b, struct sequence *sequence)
{
    return sequence->last != NULL && sequence->last->container == NULL ? sequence->last
                                                                       : new_segment(b, sequence);
}

static void add_leaf(struct builder *b, struct sequence *sequence, const struct layout *layout,
                     const struct site *site)
{
    struct segment *segment = open_segment(b, sequence);

    segment->leaves = arena_grow(b->arena, segment->leaves, segment->leaf_count, sizeof *segment->leaves);
    segment->leaves[segment->leaf_count++] = (struct leaf){.path = site->path[0] != '\0' ? site->path : "/",
                                                           .place = site->place,
                                                           .doc = site->doc,
                                                           .descent = site->descent,
                                                           .layout = layout,
                                                           .offset = segment->run_bytes};
    segment->run_bytes += layout->size;
    sequence->phase.offset += layout->size;
}

static bool is_known(struct phase phase, unsigned align)
{
    return phase.modulus % align == 0;
}

/* An alignment that the engines must work out. One that is no power of two takes counters of its own. */
static unsigned engine_align(struct builder *b, unsigned align)
{
    struct tree *tree = b->tree;

    for (unsigned i = 0; i < tree->odd_count; i++)
        if (tree->odd_aligns[i] == align)
            return align;
    if ((align & (align - 1)) != 0)
        tree->odd_aligns[tree->odd_count++] = align;
    return align;
}

static void add_padding(struct builder *b, struct sequence *sequence, unsigned align, const struct site *site)
{
    const uint64_t size = layout_padding(sequence->phase.offset, align);

    if (!is_known(sequence->phase, align)) {
        new_segment(b, sequence)->align = engine_align(b, align);
        sequence->phase = (struct phase){0, align};
    } else if (size != 0) {
        struct type *pad = arena_alloc(b->arena, 1, sizeof *pad);
        *pad = (struct type){.kind = TYPE_PAD, .size = size};
        add_leaf(b, sequence, layout_of(b->arena, pad),
                 &(struct site){path_below(b->arena, site->path, "padding"), site->place, NULL, NULL});
    }
}

static void add_layout(struct builder *b, struct sequence *sequence, const struct layout *layout,
                       const struct site *site);

static void add_fields(struct builder *b, struct sequence *sequence, const struct layout *layout,
                       size_t first, const struct site *site)
{
    for (size_t i = first; i < layout->field_count; i++) {
        struct site field = member_site(b, site, layout->type, layout->fields[i].member);
        struct descent *descent = arena_alloc(b->arena, 1, sizeof *descent);
        *descent = (struct descent){site->descent, layout->fields[i].member, i == 0};
        field.descent = descent;
        if (i >= layout->required)
            new_segment(b, sequence)->may_be_missing = true;
        add_layout(b, sequence, layout->fields[i].layout, &field);
    }
}

static struct segment *build_sequence(struct builder *b, const struct layout *layout, const struct site *site,
                                      struct sequence sequence)
{
    add_layout(b, &sequence, layout, site);
    return sequence.first;
}

static void add_elements(struct builder *b, struct segment *segment, struct phase phase,
                         const struct site *site)
{
    const struct layout *element = segment->container->element;

    if (element->fixed_size && !(is_known(phase, element->align) && phase.offset % element->align == 0))
        segment->element_align = engine_align(b, element->align);
    /* All padding inside a fixed-size element is known from its own start. */
    segment->bodies[0] = build_sequence(
        b, element, site, (struct sequence){.parent = segment, .phase = {0, element->fixed_size ? 0 : 1}});
}

static void add_arms(struct builder *b, struct segment *segment, struct phase phase, const struct site *site,
                     const struct site *unnamed)
{
    const struct layout *choice = segment->container;

    for (size_t i = 0; i < choice->arm_count; i++) {
        const struct layout_arm *arm = &choice->arms[i];
        const struct site variant =
            arm->member != NULL ? member_site(b, site, choice->type, arm->member) : *unnamed;
        struct sequence body = {.parent = segment, .phase = phase};
        if (arm->is_other)
            add_fields(b, &body, arm->body, 1, &variant);
        else if (arm->body != NULL)
            add_layout(b, &body, arm->body, &variant);
        segment->bodies[i] = body.first;
    }
}

static void add_container(struct builder *b, struct sequence *sequence, const struct layout *layout,
                          const struct site *site)
{
    const struct site element = {path_below(b->arena, site->path, "elem"), site->place, NULL, NULL};
    const struct phase inside = {sequence->phase.offset + layout->number_bytes, sequence->phase.modulus};
    struct segment *segment = open_segment(b, sequence);

    segment->container = layout;
    segment->path = site->path;
    segment->place = site->place;
    segment->doc = site->doc;
    segment->descent = site->descent;
    segment->body_count = layout->kind == LAYOUT_CHOICE ? layout->arm_count : 1;
    segment->bodies = arena_alloc(b->arena, segment->body_count, sizeof(struct segment *));
    if (layout->kind == LAYOUT_REPEAT)
        add_elements(b, segment, inside, &element);
    else if (layout->kind == LAYOUT_CHOICE)
        add_arms(b, segment, inside, site, &element);
    else
        segment->bodies[0] = build_sequence(
            b, layout->body, &(struct site){site->path, site->place, NULL, NULL},
            (struct sequence){.parent = segment, .phase = layout->is_origin ? (struct phase){0, 0} : inside});
    sequence->phase = layout->fixed_size ? (struct phase){inside.offset + layout->size, inside.modulus}
                                         : (struct phase){0, 1};
}

static void add_layout(struct builder *b, struct sequence *sequence, const struct layout *layout,
                       const struct site *site)
{
    add_padding(b, sequence, layout->align, site);
    if (layout->kind == LAYOUT_STRUCT)
        add_fields(b, sequence, layout, 0, site);
    else if (layout->fixed_size && (layout->element == NULL || layout->size <= b->tree->options.token_bytes))
        add_leaf(b, sequence, layout, site);
    else
        add_container(b, sequence, layout, site);
}

static struct token *new_token(struct builder *b, struct segment *segment, hgum_token_kind kind,
                               const char *path, const char *place)
{
    struct tree *tree = b->tree;
    struct token *token = arena_alloc(b->arena, 1, sizeof *token);

    *token = (struct token){.kind = kind, .path = path, .place = place, .segment = segment};
    tree->tokens = arena_grow(b->arena, tree->tokens, tree->token_count, sizeof(struct token *));
    tree->tokens[tree->token_count++] = token;
    return token;
}

static struct token *add_token(struct builder *b, struct segment *segment, hgum_token_kind kind,
                               const char *path, const char *place)
{
    segment->tokens = arena_grow(b->arena, segment->tokens, segment->token_count, sizeof(struct token *));
    return segment->tokens[segment->token_count++] = new_token(b, segment, kind, path, place);
}

/* A wide token runs on into the next fields; a field token stops at its field's end. */
static void cut_run(struct builder *b, struct segment *segment)
{
    const struct tree_options *options = &b->tree->options;
    const struct leaf *leaf = segment->leaves;

    for (uint64_t offset = 0; offset < segment->run_bytes;) {
        /* A token takes an entry, so stop before one huge field takes all memory. */
        if (b->tree->token_count > 2 * (size_t)HGUM_MAX_ROM_ENTRIES) {
            b->too_large = true;
            return;
        }
        while (leaf->offset + leaf->layout->size <= offset)
            leaf++;

        const uint64_t end = options->field_tokens ? leaf->offset + leaf->layout->size : segment->run_bytes;
        struct token *token = add_token(b, segment, HGUM_RECORD, leaf->path, leaf->place);
        token->offset = offset;
        token->bytes = end - offset < options->token_bytes ? (uint32_t)(end - offset) : options->token_bytes;
        token->continues = options->field_tokens && offset != leaf->offset;
        token->field_offset = offset - leaf->offset;
        offset += token->bytes;
    }
}

static void add_start(struct builder *b, struct segment *segment)
{
    const struct tree_options *options = &b->tree->options;
    struct token *before = segment->token_count > 0 ? segment->tokens[segment->token_count - 1] : NULL;

    if (segment->container->kind == LAYOUT_REGION
            ? segment->container->number_bytes == 0
            : !options->field_tokens && segment->container->counting == COUNT_CONSTANT)
        return;
    if (!options->field_tokens && before != NULL &&
        before->bytes + segment->container->number_bytes <= options->token_bytes) {
        before->kind = HGUM_START;
        return;
    }
    add_token(b, segment, HGUM_START, path_below(b->arena, segment->path, "start"), segment->place)->offset =
        segment->run_bytes;
}

static bool has_vector_tokens(const struct tree_options *options, const struct segment *segment)
{
    const struct segment *body = segment->bodies[0];

    return segment->container->kind == LAYOUT_REPEAT && segment->container->element->fixed_size &&
           body->container == NULL && body->run_bytes <= options->token_bytes &&
           (!options->field_tokens || body->leaf_count == 1);
}

static void add_vector(struct builder *b, struct segment *segment)
{
    const struct tree_options *options = &b->tree->options;
    const struct segment *body = segment->bodies[0];
    const char *path =
        options->field_tokens ? body->leaves[0].path : path_below(b->arena, segment->path, "elem");

    segment->vector = new_token(b, segment, HGUM_VECTOR, path, segment->place);
    segment->vector->bytes = (uint32_t)body->run_bytes;
    segment->vector->lanes = options->field_tokens ? 1 : options->token_bytes / segment->vector->bytes;
}

static void cut_tokens(struct builder *b, struct segment *segment)
{
    for (; segment != NULL; segment = segment->next) {
        cut_run(b, segment);
        if (segment->container == NULL)
            continue;
        add_start(b, segment);
        if (has_vector_tokens(&b->tree->options, segment))
            add_vector(b, segment);
        else
            for (size_t i = 0; i < segment->body_count; i++)
                cut_tokens(b, segment->bodies[i]);
        if (has_no_count(segment->container) ||
            (b->tree->options.field_tokens && segment->container->kind != LAYOUT_REGION))
            segment->end =
                new_token(b, segment, HGUM_END, path_below(b->arena, segment->path, "end"), segment->place);
    }
}

void report_rom_too_large(const struct schema *schema, const struct tree_options *options, struct diag *diag)
{
    diag_error(diag, schema->path, schema->message_name,
               "needs more than the %u ROM entries that an engine can have; use a Fixed or an Array for long "
               "or repeated data%s",
               HGUM_MAX_ROM_ENTRIES,
               options->token_bytes < HGUM_MAX_TOKEN_BYTES
                   ? ", or wider tokens (--token-bytes) for wide fields"
                   : "");
}

static const struct layout *widest_number(const struct schema *schema)
{
    const struct layout *widest = schema->layout;

    for (size_t i = 0; i < schema->layout_count; i++)
        if (schema->layouts[i]->number_bytes > widest->number_bytes)
            widest = schema->layouts[i];
    return widest;
}

unsigned tree_token_bytes(const struct schema *schema, const struct tree_options *options)
{
    const unsigned needed = widest_number(schema)->number_bytes;

    return options->may_widen && needed > options->token_bytes ? needed : options->token_bytes;
}

const struct tree *tree_build(struct arena *arena, const struct schema *schema, const char *name,
                              const struct tree_options *options, struct diag *diag)
{
    struct builder b = {.arena = arena, .tree = arena_alloc(arena, 1, sizeof *b.tree)};
    const struct site root = {"", schema->message_name, NULL, NULL};
    const struct layout *widest = widest_number(schema);

    if (widest->number_bytes > options->token_bytes) {
        diag_error(diag, schema->path, widest->type->place,
                   "its %s of %u bytes must fit a token; raise --token-bytes to %u, or leave that option out",
                   widest->kind == LAYOUT_REGION ? "length" : "count", widest->number_bytes,
                   widest->number_bytes);
        return NULL;
    }
    b.tree->options = *options;
    b.tree->root = build_sequence(&b, schema->layout, &root, (struct sequence){0});
    cut_tokens(&b, b.tree->root);
    if (b.too_large) {
        report_rom_too_large(schema, options, diag);
        return NULL;
    }
    b.tree->one_wire = schema->one_wire;
    return number_tags(arena, b.tree, diag) && name_tokens(arena, b.tree, schema, name, diag) ? b.tree : NULL;
}
