/* Every value is in the form that value_decode gives, so json_equal holds after a round trip. */
#include <stdlib.h>
#include <string.h>

#include "hgum_bytes.h"
#include "idl/number.h"
#include "idl/random.h"
#include "idl/value.h"

struct generator {
    const struct random_shape *shape;
    uint64_t *seed;
    uint64_t slack; /* bytes that the value may still take, beyond the fewest that its type needs */
};

static json_t *generate(struct generator *g, const struct type *type);

/* Half are random; the rest lie at the ends of the unsigned and the signed range. */
static void fill(uint64_t *seed, uint8_t *bytes, size_t size)
{
    static const uint8_t ends[][2] = {{0x00, 0x00}, {0xFF, 0xFF}, {0x00, 0x80}, {0xFF, 0x7F}};
    uint64_t choice = random_below(seed, 8);
    for (size_t i = 0; i < size; i++)
        bytes[i] = choice < 4 ? ends[choice][i == size - 1] : (uint8_t)random_next(seed);
}

static json_t *random_integer(uint64_t *seed, size_t size, bool is_signed)
{
    uint8_t bytes[SCHEMA_MAX_INTEGER];
    fill(seed, bytes, size);
    return integer_to_json(bytes, size, is_signed);
}

static json_t *random_float(uint64_t *seed, size_t size)
{
    uint8_t bytes[8];
    if (random_chance(seed, 30))
        return allocated(json_real(((double)random_below(seed, 2001) - 1000) / 8));
    if (random_chance(seed, 5))
        return allocated(json_string(random_chance(seed, 50) ? "Infinity" : "-Infinity"));
    fill(seed, bytes, size);
    return float_to_json(bytes, size);
}

static json_t *random_bits(uint64_t *seed, const struct type *type)
{
    json_t *object = allocated(json_object());
    for (size_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        uint8_t bytes[8];
        fill(seed, bytes, sizeof bytes);
        uint64_t bits = hgum_load_u64(bytes) >> (64 - member->bits);
        json_object_set_new(object, member->name, bit_field_to_json(bits, member->bits, member->is_signed));
    }
    return object;
}

static uint64_t wanted_count(const struct generator *g, const struct type *type, uint64_t most)
{
    uint64_t choice = random_below(g->seed, 100);
    if (choice < 12)
        return 0;
    if (choice < 27)
        return 1;
    if (choice < 42 && type->bounded)
        return type->max - random_below(g->seed, 2);
    if (choice < 60 && g->shape->edge_count > 0) {
        size_t edge = g->shape->edges[random_below(g->seed, g->shape->edge_count)];
        uint64_t count = edge / type->elem->size + random_below(g->seed, 3);
        return count > 0 ? count - 1 : 0;
    }
    if (choice < (type->elem->fixed_size ? 85 : 97))
        return random_between(g->seed, 2, type->elem->fixed_size ? 9 : 4);
    return random_below(g->seed, most + 1);
}

static size_t random_count(struct generator *g, const struct type *type)
{
    uint64_t most = g->slack / type->elem->size;
    most = most < type->max ? most : type->max;
    uint64_t count = wanted_count(g, type, most);
    count = count <= most ? count : random_below(g->seed, most + 1);
    g->slack -= count * type->elem->size;
    return count;
}

/* The first of `parts` parts. It mostly gets a fair share of the slack, so that later ones are not all empty.
 */
static json_t *generate_share(struct generator *g, const struct type *type, size_t parts)
{
    if (type->fixed_size || parts <= 1 || random_chance(g->seed, 25))
        return generate(g, type);
    uint64_t held_back = g->slack - g->slack / parts;
    g->slack -= held_back;
    json_t *value = generate(g, type);
    g->slack += held_back;
    return value;
}

static json_t *random_struct(struct generator *g, const struct type *type)
{
    size_t variable = 0;
    for (size_t i = 0; i < type->member_count; i++)
        variable += !type->members[i].type->fixed_size;
    json_t *object = allocated(json_object());
    for (size_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        json_object_set_new(object, member->name, generate_share(g, member->type, variable));
        variable -= !member->type->fixed_size;
    }
    return object;
}

static json_t *random_elements(struct generator *g, const struct type *elem, size_t count)
{
    json_t *array = allocated(json_array());
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, generate_share(g, elem, count - i));
    return array;
}

static json_t *random_string(uint64_t *seed, size_t size)
{
    /* The empty one stands for a NUL. */
    static const char *const awkward[] = {
        "", "\"", "\\", "\n", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x98\x80"};
    char *text = allocated(calloc(size + 1, 1));
    for (size_t at = 0; at < size;) {
        const char *piece = awkward[random_below(seed, sizeof awkward / sizeof *awkward)];
        if (random_chance(seed, 90) || strlen(piece) > size - at) {
            text[at++] = (char)random_between(seed, 'a', 'z');
        } else {
            memcpy(text + at, piece, strlen(piece) + 1);
            at += *piece ? strlen(piece) : 1;
        }
    }
    json_t *value = allocated(json_stringn(text, size));
    free(text);
    return value;
}

static json_t *random_optional(struct generator *g, const struct type *type)
{
    if (random_chance(g->seed, 35) || type->elem->size > g->slack)
        return json_null();
    g->slack -= type->elem->size;
    return generate(g, type->elem);
}

/* The smallest variant needs no slack, so the search ends. */
static json_t *random_union(struct generator *g, const struct type *type)
{
    for (size_t i = random_below(g->seed, type->member_count);; i = (i + 1) % type->member_count) {
        const struct member *variant = &type->members[i];
        uint64_t extra = HGUM_SELECTOR_BYTES + (variant->type ? variant->type->size : 0) - type->size;
        if (extra <= g->slack) {
            g->slack -= extra;
            return allocated(
                json_pack("{so}", variant->name, variant->type ? generate(g, variant->type) : json_null()));
        }
    }
}

static json_t *generate(struct generator *g, const struct type *type)
{
    switch (type->kind) {
    case TYPE_UINT:
    case TYPE_INT:
        return random_integer(g->seed, type->size, type->kind == TYPE_INT);
    case TYPE_FLOAT:
        return random_float(g->seed, type->size);
    case TYPE_BOOL:
        return json_boolean(random_chance(g->seed, 50));
    case TYPE_ENUM:
        return allocated(json_string(type->members[random_below(g->seed, type->member_count)].name));
    case TYPE_BITS:
        return random_bits(g->seed, type);
    case TYPE_STRUCT:
        return random_struct(g, type);
    case TYPE_FIXED:
        return random_elements(g, type->elem, type->length);
    case TYPE_ARRAY:
    case TYPE_LIST:
        return random_elements(g, type->elem, random_count(g, type));
    case TYPE_STRING:
        return random_string(g->seed, random_count(g, type));
    case TYPE_OPTIONAL:
        return random_optional(g, type);
    case TYPE_UNION:
        return random_union(g, type);
    }
    abort();
}

json_t *value_random(const struct type *type, const struct random_shape *shape, uint64_t *seed)
{
    /* A type whose fixed part eats the budget still gets containers that are not empty. */
    uint64_t least = type->size < shape->budget / 2 ? type->size : shape->budget / 2;
    return generate(&(struct generator){shape, seed, shape->budget - least}, type);
}
