/* Numbers, names and text, from Python's objects. A number that is written as in JSON, such as "0xFF", goes
 * to the JSON source, so that its rules are the same. */
#include "python/leaves.h"

#include "idl/json/print.h"
#include "idl/value/json.h"
#include "idl/value/refuse.h"

/* Up to so many are quicker to compare than to look up. */
#define FEW_NAMES 4

void refuse_kind(struct encoder *e, const char *expected, PyObject *object)
{
    writing_fault(&e->w, HGUM_E_RANGE, NULL, "expected %s, not %s", expected,
                  object == Py_None ? "None" : Py_TYPE(object)->tp_name);
    give_up(e);
}

/* By name, since numpy need not be loaded. */
static bool is_instance(PyObject *object, const char *class_name)
{
    const PyTypeObject *type = Py_TYPE(object);
    while (type && strcmp(type->tp_name, class_name) != 0)
        type = type->tp_base;
    return type != NULL;
}

void refuse_if_masked(struct encoder *e, PyObject *object)
{
    if (!PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_HEAPTYPE) || !is_instance(object, "MaskedArray"))
        return;
    writing_fault(&e->w, HGUM_E_RANGE, NULL,
                  "a message has no place for a masked array's mask; give its filled() or compressed()");
    give_up(e);
}

/* Clears an exception of that kind. Any other ends the walk. */
static void expect_exception(struct encoder *e, PyObject *kind)
{
    if (!PyErr_ExceptionMatches(kind))
        give_up(e);
    PyErr_Clear();
}

const char *encoded_text_of(struct encoder *e, PyObject *object, size_t *size)
{
    Py_ssize_t length = 0;
    if (!PyUnicode_Check(object))
        refuse_kind(e, "a str", object);
    /* A failure makes an exception, which may set off the collector, and so any code. */
    Py_INCREF(object);
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);
    Py_DECREF(object);
    if (!text) {
        expect_exception(e, PyExc_UnicodeEncodeError);
        writing_fault(&e->w, HGUM_E_RANGE, NULL, "this str has a lone surrogate, which UTF-8 cannot hold");
        give_up(e);
    }
    *size = (size_t)length;
    return text;
}

static union value as_json(struct encoder *e, json_t *json)
{
    json_decref(e->json);
    e->json = json;
    writing_arena(&e->w);
    return (union value){allocated(json)};
}

union value text_as_json(struct encoder *e, PyObject *text)
{
    size_t size = 0;
    const char *bytes = text_of(e, text, &size);
    return as_json(e, json_stringn_nocheck(bytes, size));
}

static void give_json(struct encoder *e, const struct layout *leaf, union value json, uint8_t *bytes)
{
    json_source.leaf(&e->w, leaf, json, bytes);
    if (e->w.fault_count > 0)
        give_up(e);
}

size_t member_index(struct encoder *e, const struct layout *layout, PyObject *name)
{
    const struct names *names = names_of(e->self, layout);
    for (size_t i = 0; i < names->count && names->count <= FEW_NAMES; i++) {
        if (names->items[i].text == name || is_same_ascii(name, names->items[i].text))
            return i;
    }
    if (!PyUnicode_Check(name))
        refuse_kind(e, "a name, as a str", name);
    PyObject *exact = allocated(PyUnicode_FromObject(name)); /* a subclass could hash in its own way */
    PyObject *index = PyDict_GetItemWithError(names->places, exact);
    Py_DECREF(exact);
    if (index)
        return PyLong_AsSize_t(index);

    size_t size = 0;
    const char *text = text_of(e, name, &size);
    if (size > SCHEMA_MAX_NAME || strlen(text) < size)
        text = json_excerpt(writing_arena(&e->w), text_as_json(e, name).pointer);
    refuse_name(&e->w, layout->type, text);
    give_up(e);
}

static void convert_float(struct encoder *e, const struct layout *leaf, PyObject *object, uint8_t *bytes)
{
    /* It would convert, and lose its imaginary part. */
    if (!PyLong_CheckExact(object) && is_instance(object, "numpy.complexfloating"))
        refuse_kind(e, "a float", object);
    const double number = PyFloat_AsDouble(object);
    if (number == -1 && PyErr_Occurred()) {
        const bool is_large = PyErr_ExceptionMatches(PyExc_OverflowError);
        expect_exception(e, is_large ? PyExc_OverflowError : PyExc_TypeError);
        if (!is_large)
            refuse_kind(e, "a float", object);
        writing_fault(&e->w, HGUM_E_RANGE, NULL, "this number is too large for any float");
        give_up(e);
    }
    if (!store_float(number, bytes, leaf->size))
        give_json(e, leaf, as_json(e, json_real(number)), bytes);
}

/* As in JSON, a float stands for an integer only where it can stand for no other. */
static bool is_whole_float(PyObject *object)
{
    const double number = PyFloat_Check(object) ? PyFloat_AS_DOUBLE(object) : NAN;
    return fabs(number) < 0x1p53 && number == trunc(number);
}

static void convert_integer(struct encoder *e, const struct layout *leaf, PyObject *object, uint8_t *bytes)
{
    Py_CLEAR(e->converted);
    e->converted =
        is_whole_float(object) ? PyLong_FromDouble(PyFloat_AS_DOUBLE(object)) : PyNumber_Index(object);
    if (!e->converted) {
        expect_exception(e, PyExc_TypeError);
        refuse_kind(e, "an int", object);
    }
    if (leaf->size > sizeof(uint64_t)
            ? wide_integer_to_bytes(e->converted, leaf, bytes)
            : store_exact(leaf->type->kind, leaf->bits, e->converted, bytes, leaf->size))
        return;
    if (PyErr_Occurred())
        give_up(e);

    /* Python refuses to print an int of thousands of digits. */
    Py_SETREF(e->converted, PyObject_Repr(e->converted));
    if (!e->converted)
        expect_exception(e, PyExc_ValueError);
    refuse_integer(&e->w, leaf,
                   e->converted ? excerpt(writing_arena(&e->w), text_of(e, e->converted, &(size_t){0}))
                                : "this int");
    give_up(e);
}

static bool is_bool(PyObject *object)
{
    const char *name = Py_TYPE(object)->tp_name;
    return PyBool_Check(object) ||
           (*name == 'n' && (strcmp(name, "numpy.bool") == 0 || strcmp(name, "numpy.bool_") == 0));
}

static void convert_number(struct encoder *e, const struct layout *leaf, PyObject *object, uint8_t *bytes)
{
    const enum type_kind kind = leaf->type->kind;
    Py_XSETREF(e->held, Py_NewRef(object));
    refuse_if_masked(e, object);
    if (is_bool(object) != (kind == TYPE_BOOL))
        refuse_kind(e,
                    kind == TYPE_BOOL    ? "True or False"
                    : kind == TYPE_FLOAT ? "a float"
                                         : "an int",
                    object);
    if (kind == TYPE_BOOL)
        *bytes = PyObject_IsTrue(object) > 0;
    else if (PyUnicode_Check(object))
        give_json(e, leaf, text_as_json(e, object), bytes);
    else if (kind == TYPE_FLOAT)
        convert_float(e, leaf, object, bytes);
    else
        convert_integer(e, leaf, object, bytes);
    if (PyErr_Occurred())
        give_up(e);
}

static void give_text(struct encoder *e, const struct layout *leaf, PyObject *object, uint8_t *bytes)
{
    size_t size = 0;
    const char *text = text_of(e, object, &size);
    if (size <= leaf->size)
        memcpy(bytes, text, size);
    else
        give_json(e, leaf, text_as_json(e, object), bytes);
}

void give_other_leaf(struct encoder *e, const struct layout *leaf, PyObject *object, uint8_t *bytes)
{
    const struct type *type = leaf->type;
    if (type->kind == TYPE_ENUM)
        store_number(bytes, type->members[member_index(e, leaf, object)].value, leaf->size);
    else if (type->kind == TYPE_TEXT)
        give_text(e, leaf, object, bytes);
    else if (type->kind == TYPE_BOOL && PyBool_Check(object))
        *bytes = object == Py_True;
    else if (leaf->size > sizeof(uint64_t) && PyLong_CheckExact(object))
        convert_integer(e, leaf, object, bytes);
    else
        convert_number(e, leaf, object, bytes);
}

static inline size_t store_all(enum type_kind kind, PyObject *const *items, size_t count, uint8_t *bytes,
                               size_t size)
{
    size_t i = 0;
    while (i < count && store_exact(kind, 8 * (unsigned)size, items[i], bytes + i * size, size))
        i++;
    return i;
}

size_t give_numbers(struct writing *w, const struct layout *leaf, union value value, size_t first,
                    size_t count, uint8_t *bytes)
{
    PyObject *sequence = (PyObject *)value.pointer;
    (void)w;
    if (first + count > (size_t)PySequence_Fast_GET_SIZE(sequence))
        return 0;
    PyObject *const *items = PySequence_Fast_ITEMS(sequence) + first;
    const enum type_kind kind = leaf->type->kind;
    /* A loop for each usual size. */
    switch (leaf->size) {
    case 2:
        return store_all(kind, items, count, bytes, 2);
    case 4:
        return store_all(kind, items, count, bytes, 4);
    case 8:
        return store_all(kind, items, count, bytes, 8);
    default:
        return store_all(kind, items, count, bytes, leaf->size);
    }
}
