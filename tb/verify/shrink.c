#include "tb/verify/shrink.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "idl/value/difference.h"

/* In the units of outcome.work, with a charge for each trial's set-up. */
#define BUDGET 1500000
#define SET_UP 300

/* Stalls and damage fall elsewhere on a changed value, so each is tried under several seeds. */
#define SEEDS 8

#define VISITED_ELEMENTS 8

/* An array is cut into at most this many pieces, to leave out each in turn. */
#define MOST_PIECES 32

/* Of a trial's messages. As JSON they take a hundred times that. */
#define MOST_BYTES (4 << 20)

/* The steps that make a value simpler are numbered in the order that a walk meets them. Each function below
 * counts `*skip` down, and returns a new value with the step taken at which that reaches zero, or NULL. */
static json_t *simplify(const struct type *type, json_t *value, size_t *skip);

static bool is_due(size_t *skip)
{
    return (*skip)-- == 0;
}

static json_t *without(const json_t *array, size_t from, size_t cut)
{
    json_t *rest = json_array();

    for (size_t i = 0; i < json_array_size(array); i++)
        if (i < from || i >= from + cut)
            json_array_append(rest, json_array_get(array, i));
    return rest;
}

static json_t *shorten(const json_t *array, size_t least, size_t *skip)
{
    const size_t count = json_array_size(array);

    for (size_t cut = count - least; cut != 0; cut /= 2) {
        if (is_due(skip))
            return without(array, count - cut, cut);
        if (cut != count && is_due(skip))
            return without(array, 0, cut);
    }
    for (size_t cut = count / 3; cut != 0 && count / cut <= MOST_PIECES; cut /= 2)
        for (size_t from = cut; from + cut < count; from += cut)
            if (is_due(skip))
                return without(array, from, cut);
    return NULL;
}

static json_t *simplify_elements(const struct type *elem, json_t *array, size_t *skip)
{
    const size_t count = json_array_size(array);
    json_t *first = json_array_get(array, 0);

    if (count > VISITED_ELEMENTS && !json_equal(first, json_array_get(array, count - 1)) && is_due(skip)) {
        json_t *same = json_array();

        while (json_array_size(same) < count)
            json_array_append(same, first);
        return same;
    }
    for (size_t i = 0; i < count && i < VISITED_ELEMENTS; i++) {
        json_t *simpler = simplify(elem, json_array_get(array, i), skip);

        if (simpler != NULL) {
            json_t *copy = json_copy(array);

            json_array_set_new(copy, i, simpler);
            return copy;
        }
    }
    return NULL;
}

static json_t *simplify_number(const json_t *value, size_t *skip)
{
    const json_int_t half = json_integer_value(value) / 2;

    if ((json_is_string(value) || json_number_value(value) != 0) && is_due(skip))
        return json_integer(0);
    return half != 0 && is_due(skip) ? json_integer(half) : NULL;
}

static json_t *simplify_members(const struct type *type, json_t *object, size_t *skip)
{
    for (size_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        json_t *value = json_object_get(object, member->name);
        json_t *simpler = NULL;

        if (value != NULL && type->kind == TYPE_BITS)
            simpler = simplify_number(value, skip);
        else if (value != NULL && member->type != NULL)
            simpler = simplify(member->type, value, skip);

        if (simpler != NULL) {
            json_t *copy = json_copy(object);

            json_object_set_new(copy, member->name, simpler);
            return copy;
        }
    }
    return NULL;
}

static json_t *simplify_string(size_t length, size_t *skip)
{
    for (size_t cut = length; cut != 0; cut /= 2) {
        if (is_due(skip)) {
            char *text = memset(allocated(malloc(length)), 'a', length);
            json_t *shorter = json_stringn(text, length - cut);

            free(text);
            return shorter;
        }
    }
    return NULL;
}

static json_t *simplify(const struct type *type, json_t *value, size_t *skip)
{
    json_t *shorter;

    type = type_of_value(type);
    switch (type->kind) {
    case TYPE_UINT:
    case TYPE_INT:
    case TYPE_FLOAT:
        return simplify_number(value, skip);
    case TYPE_BITS:
    case TYPE_STRUCT:
    case TYPE_UNION:
        return simplify_members(type, value, skip);
    case TYPE_STRING:
        return simplify_string(json_string_length(value), skip);
    case TYPE_OPTIONAL:
        if (json_is_null(value))
            return NULL;
        return is_due(skip) ? json_null() : simplify(type->elem, value, skip);
    case TYPE_FIXED:
        return simplify_elements(type->elem, value, skip);
    case TYPE_ARRAY:
    case TYPE_LIST:
    case TYPE_REST:
        shorter = shorten(value, 0, skip);
        return shorter != NULL ? shorter : simplify_elements(type->elem, value, skip);
    default:
        return NULL;
    }
}

json_t *simpler_value(const struct type *type, json_t *value, size_t step)
{
    return simplify(type, value, &step);
}

static json_t *simpler_values(const struct type *message, json_t *values, size_t step)
{
    json_t *fewer = shorten(values, 1, &step);

    return fewer != NULL ? fewer : simplify_elements(message, values, &step);
}

static bool still_fails(const struct proving_ground *ground, struct trial *candidate, uint64_t *work)
{
    for (size_t i = 0; i < candidate->count; i++)
        if (!sample_is_valid(ground->design->schema, &candidate->samples[i]))
            return false;
    for (unsigned i = 0; i < SEEDS && *work < BUDGET; i++) {
        const struct outcome outcome = trial_run(ground, candidate);
        uint64_t seed = candidate->seed;

        *work += outcome.work + SET_UP;
        if (!outcome.passed)
            return true;
        candidate->seed = random_next(&seed);
    }
    return false;
}

static json_t *values_of(const struct layout *layout, const struct trial *trial)
{
    json_t *values = json_array();
    size_t size = 0;

    for (size_t i = 0; i < trial->count && size <= MOST_BYTES; i++) {
        const struct bytes bytes =
            sample_bytes((struct writing){.wire = HGUM_PREFIX}, layout, &trial->samples[i]);

        size += bytes.size;
        if (size <= MOST_BYTES)
            json_array_append_new(values, value_load(layout, bytes, HGUM_PREFIX));
        free(bytes.data);
    }
    if (size <= MOST_BYTES)
        return values;
    json_decref(values);
    return NULL;
}

json_t *shrink(const struct proving_ground *ground, struct trial *trial)
{
    json_t *values = values_of(ground->design->schema->layout, trial);
    uint64_t work = 0;
    bool gained = false;

    for (size_t step = 0; values != NULL && work < BUDGET;) {
        json_t *simpler = simpler_values(ground->design->schema->message, values, step);
        struct trial candidate = {trial->scenario, trial->seed, .count = json_array_size(simpler)};

        for (size_t i = 0; i < candidate.count; i++)
            candidate.samples[i].json = json_array_get(simpler, i);
        if (simpler == NULL && !gained)
            break;
        if (simpler == NULL) {
            step = 0;
            gained = false;
        } else if (still_fails(ground, &candidate, &work)) {
            json_decref(values);
            values = simpler;
            *trial = candidate;
            gained = true;
        } else {
            json_decref(simpler);
            step++;
        }
    }
    return values;
}
