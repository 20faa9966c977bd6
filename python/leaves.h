/* The source's numbers, names and text. The usual cases are here, to be inlined in the walk. */
#ifndef PYTHON_LEAVES_H
#define PYTHON_LEAVES_H

#include "python/encoder.h"
#include "python/integers.h"

void give_other_leaf(struct encoder *e, const struct layout *leaf, PyObject *object, uint8_t *bytes);
size_t give_numbers(struct writing *w, const struct layout *leaf, union value value, size_t first,
                    size_t count, uint8_t *bytes);

_Noreturn void refuse_kind(struct encoder *e, const char *expected, PyObject *object);
void refuse_if_masked(struct encoder *e, PyObject *object);

const char *encoded_text_of(struct encoder *e, PyObject *object, size_t *size);

/* A str's UTF-8, which lasts as long as the str. */
static inline const char *text_of(struct encoder *e, PyObject *object, size_t *size)
{
    if (!PyUnicode_Check(object) || !PyUnicode_IS_COMPACT_ASCII(object))
        return encoded_text_of(e, object, size);
    *size = (size_t)PyUnicode_GET_LENGTH(object);
    return PyUnicode_DATA(object);
}

/* Whether the object is a plain str with the name's text. It says no to any that is not ASCII. */
static inline bool is_same_ascii(PyObject *object, PyObject *name)
{
    return PyUnicode_CheckExact(object) && PyUnicode_GET_LENGTH(object) == PyUnicode_GET_LENGTH(name) &&
           PyUnicode_IS_COMPACT_ASCII(object) && PyUnicode_IS_COMPACT_ASCII(name) &&
           memcmp(PyUnicode_DATA(object), PyUnicode_DATA(name), (size_t)PyUnicode_GET_LENGTH(name)) == 0;
}

/* The str as a value of the JSON source. */
union value text_as_json(struct encoder *e, PyObject *text);

/* The index of the member that a str names. */
size_t member_index(struct encoder *e, const struct layout *layout, PyObject *name);

/* False if the number would round to infinity or to zero. */
static inline bool store_float(double number, uint8_t *bytes, size_t size)
{
    if (size == sizeof(double)) {
        hgum_store_f64(bytes, number);
        return true;
    }
    const float narrow = (float)number;
    hgum_store_f32(bytes, narrow);
    return isnormal(narrow) || (!isinf(narrow) == !isinf(number) && (narrow == 0) == (number == 0));
}

/* The usual cases, which run no Python code. */
static inline bool store_exact(enum type_kind kind, unsigned bits, PyObject *object, uint8_t *bytes,
                               size_t size)
{
    if (kind == TYPE_FLOAT)
        return PyFloat_CheckExact(object) && store_float(PyFloat_AS_DOUBLE(object), bytes, size);
    return PyLong_CheckExact(object) && integer_to_bytes(object, bits, kind == TYPE_INT, bytes, size);
}

static inline void give_leaf(struct writing *w, const struct layout *leaf, union value value, uint8_t *bytes)
{
    PyObject *object = (PyObject *)value.pointer;
    if (!leaf->is_plain_number || leaf->size > sizeof(uint64_t) ||
        !store_exact(leaf->type->kind, leaf->bits, object, bytes, leaf->size))
        give_other_leaf(encoder_of(w), leaf, object, bytes);
}

#endif
