/* docs/changing.md gives this algorithm. Peers and stored data compare its results, so it never changes. */
#include <inttypes.h>

#include "base/hash.h"
#include "hgum_wire.h"
#include "idl/layout.h"
#include "idl/load/loader.h"

static void add_number(uint32_t *hash, uint64_t number)
{
    char word[24];
    snprintf(word, sizeof word, "%" PRIu64, number);
    hash_word(hash, word);
}

static void add_option(uint32_t *hash, const char *word, uint64_t number)
{
    hash_word(hash, word);
    add_number(hash, number);
}

static void add_member(uint32_t *hash, const struct type *type, size_t index, const uint32_t *known)
{
    const struct member *member = type->kind == TYPE_ENUM ? type->by_value[index] : &type->members[index];
    hash_word(hash, member->name);
    if (type->kind == TYPE_ENUM) {
        add_number(hash, member->value);
    } else if (type->kind == TYPE_BITS) {
        hash_word(hash, member->is_signed ? "int" : "uint");
        add_number(hash, member->bits);
    } else if (member->type) {
        add_number(hash, known[member->type->index]);
    } else {
        hash_word(hash, "null");
    }
    if (member->is_other)
        hash_word(hash, "other");
    else if (type->kind == TYPE_UNION && member->value != index)
        add_option(hash, "tag", member->value);
}

/* Each adds words only where it is not as in the plainest form of its type. */
static void add_options(uint32_t *hash, const struct type *type)
{
    const struct layout *layout = type->layout;
    if (layout->number_bytes != 0 &&
        layout->number_bytes != (layout->arms ? HGUM_SELECTOR_BYTES : HGUM_COUNT_BYTES))
        add_option(hash, "width", layout->number_bytes);
    if (type->big_endian)
        hash_word(hash, "big");
    if (type->is_signed)
        hash_word(hash, "signed");
    if (type->filling)
        add_option(hash, "pad", (uint8_t)type->filling);
    if (type->nul)
        hash_word(hash, "nul");
    if (type->boundary)
        add_option(hash, "boundary", type->boundary);
    if (type->plus)
        add_option(hash, "plus", (uint32_t)type->plus);
    for (size_t i = 0; type->constant && i < type->size; i++)
        add_number(hash, type->constant[i]);
}

static uint32_t hash_type(const struct type *type, const uint32_t *known)
{
    static const char *const kinds[] = {
        [TYPE_UINT] = "uint",     [TYPE_INT] = "int",         [TYPE_FLOAT] = "float",
        [TYPE_BOOL] = "bool",     [TYPE_ENUM] = "enum",       [TYPE_BITS] = "bits",
        [TYPE_STRUCT] = "struct", [TYPE_FIXED] = "fixed",     [TYPE_ARRAY] = "array",
        [TYPE_LIST] = "list",     [TYPE_STRING] = "string",   [TYPE_OPTIONAL] = "optional",
        [TYPE_UNION] = "union",   [TYPE_TEXT] = "text",       [TYPE_PAD] = "pad",
        [TYPE_CONST] = "const",   [TYPE_REST] = "rest",       [TYPE_SIZED] = "sized",
        [TYPE_OPEN] = "open",     [TYPE_ALIGNED] = "aligned",
    };
    uint32_t hash = HASH_START;
    hash_word(&hash, kinds[type->kind]);
    if (type->layout->kind == LAYOUT_LEAF && type->kind != TYPE_BOOL)
        add_number(&hash, type->size);
    if (type->elem && type->kind != TYPE_STRING && type->kind != TYPE_CONST)
        add_number(&hash, known[type->elem->index]);
    if (type->kind == TYPE_FIXED)
        add_number(&hash, type->length);
    if (type->bounded)
        add_number(&hash, type->max);
    for (size_t i = 0; i < type->member_count; i++)
        add_member(&hash, type, i, known);
    add_options(&hash, type);
    return hash;
}

uint32_t fingerprint(struct arena *arena, const struct schema *schema)
{
    uint32_t *known = arena_alloc(arena, schema->type_count, sizeof *known);
    for (size_t i = 0; i < schema->type_count; i++)
        known[i] = hash_type(schema->types[i], known);
    if (!schema->one_wire)
        return known[schema->message->index];
    uint32_t hash = HASH_START;
    add_option(&hash, "prefix", known[schema->message->index]);
    return hash;
}
