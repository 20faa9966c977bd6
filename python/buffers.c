/* Fixed-size elements from a buffer. They are given where they lie if they are the wire's bytes already, and
 * else as a mended copy. */
#include "python/leaves.h"

#include "idl/value/order.h"
#include "python/arrays.h"

/* Its bytes say nothing of what they hold. */
static bool is_raw(PyObject *object, const Py_buffer *view)
{
    return view->itemsize == 1 && view->ndim == 1 && (!view->format || strcmp(view->format, "B") == 0) &&
           (PyBytes_Check(object) || PyByteArray_Check(object) || PyMemoryView_Check(object) ||
            strcmp(Py_TYPE(object)->tp_name, "mmap.mmap") == 0);
}

/* Whether an array's item gives each byte of it as the wire has it. */
static bool is_dense(const struct layout *layout)
{
    uint64_t size = 0;
    if (layout->element)
        return is_dense(layout->element);
    if (layout->kind != LAYOUT_STRUCT)
        return !type_has_no_value(layout->type) && !layout->type->filling;
    for (size_t i = 0; i < layout->field_count; i++)
        size += is_dense(layout->fields[i].layout) ? layout->fields[i].layout->size : 0;
    return size == layout->size;
}

/* `blank` is a valid value on the wire, which has the bytes that an array's item does not give. */
static void mend(const struct layout *layout, uint8_t *bytes, const uint8_t *blank, unsigned orders)
{
    uint64_t end = 0;
    if (layout->element) {
        for (; end < layout->size; end += layout->element->size)
            mend(layout->element, bytes + end, blank + end, orders);
    } else if (layout->kind == LAYOUT_STRUCT) {
        for (const struct layout_field *f = layout->fields; f < layout->fields + layout->field_count; f++) {
            if (type_has_no_value(f->layout->type))
                continue;
            hgum_copy(bytes + end, blank + end, f->offset - end);
            mend(f->layout, bytes + f->offset, blank + f->offset, orders);
            end = f->offset + f->layout->size;
        }
        hgum_copy(bytes + end, blank + end, layout->size - end);
    } else if (layout->type->kind == TYPE_TEXT) {
        for (end = layout->size; end > 0 && bytes[end - 1] == 0; end--)
            bytes[end - 1] = blank[end - 1];
    } else if (!(orders & (ORDER_WIRE | (layout->big_endian ? ORDER_BIG : ORDER_LITTLE))) &&
               item_kind(layout) != 'V') {
        wire_order(&(struct layout){.big_endian = true}, bytes, layout->size);
    }
}

static void mend_copy(struct encoder *e, const struct layout *element, size_t count, unsigned orders)
{
    uint8_t *blank = e->copy + count * element->size;
    struct writing w = {.arena = writing_arena(&e->w), .out.data = blank, .capacity = element->size};
    random_write(&w, element, &(struct random_value){.budget = 0});
    for (size_t i = 0; i < count; i++)
        mend(element, e->copy + i * element->size, blank, orders);
}

/* The decoder knows which bytes are no value. */
static void check_values(struct encoder *e, const struct layout *element, const uint8_t *bytes, size_t count)
{
    struct reading reading = {.arena = writing_arena(&e->w)};
    for (size_t i = 0; i < count; i++) {
        reading.in = (struct bytes){(uint8_t *)bytes + i * element->size, element->size};
        if (value_read(&reading, element))
            continue;
        const char *below = reading.fault.path;
        writing_fault(&e->w, reading.fault.code, arena_printf(e->w.arena, "%zu%s", i, below[1] ? below : ""),
                      "%s", reading.fault.cause);
        give_up(e);
    }
}

static bool overlaps(const Py_buffer *view, const Py_buffer *target)
{
    uintptr_t low = (uintptr_t)view->buf;
    uintptr_t high = low + (uintptr_t)(view->strides ? view->itemsize : view->len);
    for (int i = 0; view->strides && i < view->ndim; i++)
        *(view->strides[i] < 0 ? &low : &high) += (uintptr_t)(view->strides[i] * (view->shape[i] - 1));
    return view->len > 0 && low < (uintptr_t)target->buf + (uintptr_t)target->len &&
           (uintptr_t)target->buf < high;
}

/* In numpy's words. NULL for an object that is not numpy's. */
static PyObject *dtype_mismatch(struct encoder *e, const struct layout *repeat, PyObject *object)
{
    PyObject *dtype = has_array_form(repeat) ? PyObject_GetAttrString(object, "dtype") : NULL;
    PyObject *shape = dtype ? PyObject_GetAttrString(object, "shape") : NULL;
    PyObject *wanted = shape ? element_dtype(e->self, repeat) : NULL;
    PyObject *text =
        wanted ? PyUnicode_FromFormat("expected elements of dtype %S (%zu bytes, from Schema.dtype), not "
                                      "an array of dtype %S and shape %S; nothing is cast",
                                      wanted, (size_t)repeat->element->size, dtype, shape)
               : NULL;
    Py_XDECREF(dtype);
    Py_XDECREF(shape);
    if (!text && PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_AttributeError))
        PyErr_Clear();
    return text;
}

static _Noreturn void refuse_layout(struct encoder *e, const struct layout *repeat, PyObject *object)
{
    const Py_buffer *view = e->view;
    Py_XSETREF(e->converted, dtype_mismatch(e, repeat, object));
    if (e->converted)
        writing_fault(&e->w, HGUM_E_RANGE, NULL, "%s", text_of(e, e->converted, &(size_t){0}));
    else if (!PyErr_Occurred())
        writing_fault(
            &e->w, HGUM_E_RANGE, NULL,
            "this buffer (format \"%.200s\", ndim %d, itemsize %zd, nbytes %zd) is not laid out as the "
            "array's elements of %zu bytes%s",
            view->format ? view->format : "B", view->ndim, view->itemsize, view->len,
            (size_t)repeat->element->size, has_array_form(repeat) ? "; Schema.dtype gives their dtype" : "");
    give_up(e);
}

static void take_view(struct encoder *e, PyObject *object)
{
    refuse_if_masked(e, object);
    if (PyObject_GetBuffer(object, e->view_room, PyBUF_RECORDS_RO) != 0) {
        if (PyErr_ExceptionMatches(PyExc_BufferError) || PyErr_ExceptionMatches(PyExc_ValueError)) {
            PyErr_Clear();
            writing_fault(&e->w, HGUM_E_RANGE, NULL, "this %s will not give its buffer",
                          Py_TYPE(object)->tp_name);
        }
        give_up(e);
    }
    e->view = e->view_room;
    if (e->target && overlaps(e->view, e->target)) {
        writing_fault(&e->w, HGUM_E_USAGE, NULL,
                      "this array lies in the buffer that is being written; copy it");
        give_up(e);
    }
}

const uint8_t *buffer_elements(struct encoder *e, const struct layout *repeat, PyObject *object,
                               size_t *count)
{
    const struct layout *element = repeat->element;
    take_view(e, object);
    const Py_buffer *view = e->view;
    const size_t size = (size_t)view->len;
    const unsigned orders = size == 0 || is_raw(object, view) ? ORDER_WIRE : matching_orders(repeat, view);
    *count = size / element->size;
    if (!orders || *count * element->size != size)
        refuse_layout(e, repeat, object);
    /* The walker reads none of too many. */
    if (*count == 0 || *count > repeat->bound)
        return (const uint8_t *)"";

    const bool is_ready = orders & ORDER_WIRE && is_dense(element);
    if (!is_ready || !PyBuffer_IsContiguous(view, 'C')) {
        e->copy = allocated(PyMem_Malloc(size + element->size));
        if (PyBuffer_ToContiguous(e->copy, (Py_buffer *)view, view->len, 'C') != 0)
            give_up(e);
    }
    if (!is_ready)
        mend_copy(e, element, *count, orders);
    const uint8_t *bytes = e->copy ? e->copy : view->buf;
    if (element->checked)
        check_values(e, element, bytes, *count);
    return bytes;
}

void buffer_release(struct encoder *e)
{
    PyMem_Free(e->copy);
    e->copy = NULL;
    PyBuffer_Release(e->view);
    e->view = NULL;
}
