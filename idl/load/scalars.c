/* The types that hold no other: numbers, Text, Pad and Const. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "idl/json/file.h"
#include "idl/json/number.h"
#include "idl/json/print.h"
#include "idl/load/loader.h"

static const struct scalar {
    const char *name;
    enum type_kind kind;
    unsigned size;
} scalars[] = {
    {"u8", TYPE_UINT, 1},    {"u16", TYPE_UINT, 2},  {"u32", TYPE_UINT, 4},  {"u64", TYPE_UINT, 8},
    {"u128", TYPE_UINT, 16}, {"i8", TYPE_INT, 1},    {"i16", TYPE_INT, 2},   {"i32", TYPE_INT, 4},
    {"i64", TYPE_INT, 8},    {"i128", TYPE_INT, 16}, {"f32", TYPE_FLOAT, 4}, {"f64", TYPE_FLOAT, 8},
    {"bool", TYPE_BOOL, 1},
};

bool scalar_named(struct place place, const char *name, struct type *type)
{
    for (const struct scalar *scalar = scalars; scalar < scalars + sizeof scalars / sizeof *scalars;
         scalar++) {
        if (!starts_with(name, scalar->name))
            continue;
        const char *order = name + strlen(scalar->name);
        if (*order && (scalar->kind == TYPE_BOOL || (strcmp(order, "be") != 0 && strcmp(order, "le") != 0)))
            continue;
        type->kind = scalar->kind;
        type->size = scalar->size;
        type->big_endian = scalar->size > 1 && (*order ? *order == 'b' : place.big_endian);
        return true;
    }
    return false;
}

uint64_t width_max(const struct type *type)
{
    return UINT64_MAX >> (64 - 8 * type->size);
}

bool load_width(struct loader *loader, struct place place, const json_t *options, const char *key,
                unsigned fallback, unsigned most, struct type *type)
{
    json_t *name = json_object_get(options, key);
    type->size = fallback;
    type->big_endian = place.big_endian && fallback > 1;
    if (!name)
        return !type->big_endian || need_wire(loader, place, type, "a big-endian count");

    const char *text = string_text(name);
    if (text && !find_definition(loader, text) && !strpbrk(text, "0123456789"))
        return load_error(
            loader, place,
            "\"%s\" takes a type such as \"u16\", not \"%s\": that number comes right before the "
            "contents, and is no field of its own",
            key, text);
    const struct type *number = loader->load_inner(loader, place, name);
    if (number &&
        (number->kind != TYPE_UINT || number->size > most || (number->size & (number->size - 1)) != 0))
        return load_error(loader, place, "\"%s\" must be %s, not %s", key,
                          most < sizeof(uint64_t) ? "\"u8\", \"u16\" or \"u32\""
                                                  : "\"u8\", \"u16\", \"u32\" or \"u64\"",
                          json_excerpt(loader->arena, name));
    if (!number)
        return false;
    type->size = number->size;
    type->big_endian = number->big_endian;
    return type->needs_wire || need_wire(loader, place, type, arena_printf(loader->arena, "\"%s\"", key));
}

bool load_bytes(struct loader *loader, struct place place, json_t *json, struct type *type)
{
    const json_t *size = json_array_get(json, 1);
    json_t *options = json_array_get(json, 2);
    if (u64_from_json(size, UINT64_MAX, &type->size) && type->size > SCHEMA_MAX_INTEGER)
        return load_error(loader, place,
                          "Bytes is one integer, of at most %d bytes; for more, use [\"Fixed\", \"u8\", n]",
                          SCHEMA_MAX_INTEGER);
    type->big_endian = place.big_endian;
    bool good = load_number(loader, place, size, "the size of Bytes", 1, SCHEMA_MAX_INTEGER, &type->size);
    good &= load_options(loader, place, options, (const char *[]){"endian", NULL});
    good &= load_endian(loader, place, options, "endian", &type->big_endian);
    type->big_endian &= type->size > 1;
    return good;
}

bool load_text_type(struct loader *loader, struct place place, json_t *json, struct type *type)
{
    json_t *options = json_array_get(json, 2);
    const json_t *pad = json_object_get(options, "pad");
    bool good = load_number(loader, place, json_array_get(json, 1), "the size of Text", 1, SCHEMA_MAX_INTEGER,
                            &type->size);
    good &= load_options(loader, place, options, (const char *[]){"pad", NULL});
    if (pad && (!string_text(pad) || json_string_length(pad) != 1))
        return load_error(loader, place, "\"pad\" must be one ASCII character, such as \" \", not %s",
                          json_excerpt(loader->arena, pad));
    if (pad)
        type->filling = *json_string_value(pad);
    return good;
}

bool load_pad(struct loader *loader, struct place place, json_t *json, struct type *type)
{
    return load_number(loader, place, json_array_get(json, 1), "the size of Pad", 1, SCHEMA_MAX_INTEGER,
                       &type->size);
}

bool load_const(struct loader *loader, struct place place, json_t *json, struct type *type)
{
    const struct type *number = type->elem = loader->load_inner(loader, place, json_array_get(json, 1));
    const json_t *value = json_array_get(json, 2);
    if (!number)
        return false;
    if (number->kind != TYPE_UINT && number->kind != TYPE_INT)
        return load_error(loader, place, "a Const's type must be an integer, such as \"u8\", not %s%s",
                          json_excerpt(loader->arena, json_array_get(json, 1)),
                          string_text(value)
                              ? "; write text as its bytes, so \"AB\" as [\"Const\", \"u16be\", \"0x4142\"]"
                              : "");
    uint8_t *bytes = arena_alloc(loader->arena, number->size, 1);
    type->constant = bytes;
    type->size = number->size;
    type->big_endian = number->big_endian;
    return integer_from_json(value, 8 * number->size, number->kind == TYPE_INT, bytes) == NUMBER_OK ||
           load_error(
               loader, place,
               "a Const's value must be a whole number that fits its type, or a character as \"'A'\", not %s",
               json_excerpt(loader->arena, value));
}
