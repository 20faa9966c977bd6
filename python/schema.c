#include "python/schema.h"

#include "base/attempt.h"
#include "idl/wire_name.h"
#include "python/arrays.h"

#define DEFAULT_BUDGET 256

/* ---- Loading ---- */

struct loading {
    struct schema_object *self;
    const char *path, *message;
    struct arena_stream errors;
};

static void name_members(struct arena *arena, const struct type *type, struct names *names)
{
    names->items = arena_alloc(arena, type->member_count, sizeof *names->items);
    names->places = allocated(PyDict_New());
    names->blank = allocated(PyDict_New());
    for (const struct member *member = type->members; member < type->members + type->member_count; member++) {
        if (member->type && type_has_no_value(member->type))
            continue;
        PyObject *name = allocated(PyUnicode_InternFromString(member->name));
        names->items[names->count++].text = name;
        PyObject *place = allocated(PyLong_FromSize_t(names->count - 1));
        const bool good = PyDict_SetItem(names->places, name, place) == 0 &&
                          PyDict_SetItem(names->blank, name, Py_None) == 0;
        Py_DECREF(place);
        allocated(good ? name : NULL);
    }
}

static void load(void *state)
{
    struct loading *l = state;
    struct schema_object *self = l->self;
    struct diag diag = {.out = arena_stream_open(&l->errors)};
    self->arena = arena_new();
    /* To the loader, "-" is standard input. */
    self->schema = schema_load(self->arena, input_is_stdin(l->path) ? "./-" : l->path, l->message, &diag);
    if (!self->schema)
        return;
    self->dtypes = arena_alloc(self->arena, self->schema->layout_count, sizeof(PyObject *));
    self->names = arena_alloc(self->arena, self->schema->type_count, sizeof *self->names);
    for (size_t i = 0; i < self->schema->type_count; i++) {
        const struct type *type = self->schema->types[i];
        if (type->member_count > 0 || type->kind == TYPE_STRUCT)
            name_members(self->arena, type, &self->names[i]);
    }
}

static void raise_schema_errors(const struct arena_stream *errors)
{
    PyObject *lines = PyUnicode_DecodeUTF8(errors->text, (Py_ssize_t)errors->size - 1, "replace");
    if (lines)
        PyErr_SetObject(SchemaError, lines);
    Py_XDECREF(lines);
}

PyObject *schema_from_file(PyObject *module, PyObject *args, PyObject *keywords)
{
    struct loading l = {0};
    PyObject *path = NULL;
    (void)module;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&|$z:load", (char *[]){"path", "message", NULL},
                                     PyUnicode_FSConverter, &path, &l.message))
        return NULL;
    l.path = PyBytes_AS_STRING(path);
    l.self = (struct schema_object *)PyType_GenericAlloc(&schema_type, 0);

    const bool finished = l.self && attempt_run(&(struct attempt){0}, load, &l);
    if (l.errors.file)
        fclose(l.errors.file);
    if (finished && !l.self->schema && l.errors.size > 0)
        raise_schema_errors(&l.errors);
    free(l.errors.text);
    Py_DECREF(path);
    if (finished && l.self->schema)
        return (PyObject *)l.self;
    Py_XDECREF(l.self);
    return raise_abandoned();
}

static void schema_dealloc(PyObject *object)
{
    struct schema_object *self = (struct schema_object *)object;
    for (size_t i = 0; self->names && i < self->schema->type_count; i++) {
        for (size_t n = 0; n < self->names[i].count; n++) {
            Py_DECREF(self->names[i].items[n].text);
            Py_XDECREF(self->names[i].items[n].alias);
        }
        Py_XDECREF(self->names[i].places);
        Py_XDECREF(self->names[i].blank);
    }
    for (size_t i = 0; self->dtypes && i < self->schema->layout_count; i++)
        Py_XDECREF(self->dtypes[i]);
    if (self->arena)
        arena_free(self->arena);
    Py_TYPE(object)->tp_free(object);
}

/* ---- Arguments ---- */

/* A method's parameters. The first `required` are positional only, and then `wire` may go either way. */
struct signature {
    const char *name;
    Py_ssize_t required;
    bool has_numpy;
};

struct options {
    hgum_wire wire;
    bool as_numpy;
};

static bool read_wire(const struct schema_object *self, PyObject *name, hgum_wire *wire)
{
    for (*wire = HGUM_PREFIX; PyUnicode_Check(name) && *wire <= HGUM_FRAMED; ++*wire) {
        if (PyUnicode_CompareWithASCIIString(name, wire_name(*wire)) != 0)
            continue;
        if (*wire == HGUM_PREFIX || !self->schema->one_wire)
            return true;
        PyErr_Format(PyExc_ValueError, "%s has \"$wire\": \"prefix\", so it has no bytes on %U",
                     self->schema->path, name);
        return false;
    }
    PyErr_Format(PyExc_ValueError, "wire is 'prefix', 'suffix' or 'framed', not %R", name);
    return false;
}

/* Python's own parser wants a tuple and a dict, which take as long to make as a small message does. */
static bool read_options(const struct schema_object *self, struct signature signature, PyObject *const *args,
                         Py_ssize_t count, PyObject *keywords, struct options *options)
{
    PyObject *wire = count > signature.required ? args[signature.required] : NULL;
    *options = (struct options){HGUM_PREFIX, false};
    if (count < signature.required || count > signature.required + 1) {
        PyErr_Format(PyExc_TypeError, "%s() takes %zd or %zd positional arguments, not %zd", signature.name,
                     signature.required, signature.required + 1, count);
        return false;
    }
    for (Py_ssize_t i = 0; keywords && i < PyTuple_GET_SIZE(keywords); i++) {
        PyObject *keyword = PyTuple_GET_ITEM(keywords, i);
        if (!wire && PyUnicode_CompareWithASCIIString(keyword, "wire") == 0) {
            wire = args[count + i];
        } else if (signature.has_numpy && PyUnicode_CompareWithASCIIString(keyword, "numpy") == 0) {
            const int truth = PyObject_IsTrue(args[count + i]);
            if (truth < 0)
                return false;
            options->as_numpy = truth;
        } else {
            PyErr_Format(PyExc_TypeError, "%s() got an unexpected or repeated argument %R", signature.name,
                         keyword);
            return false;
        }
    }
    return !wire || read_wire(self, wire, &options->wire);
}

/* ---- Methods ---- */

static PyObject *schema_encode(struct schema_object *self, PyObject *const *args, Py_ssize_t count,
                               PyObject *keywords)
{
    struct options options;
    if (!read_options(self, (struct signature){"encode", 1, false}, args, count, keywords, &options))
        return NULL;
    return encode(self, args[0], options.wire, NULL);
}

static PyObject *schema_encode_into(struct schema_object *self, PyObject *const *args, Py_ssize_t count,
                                    PyObject *keywords)
{
    struct options options;
    Py_buffer target;
    if (!read_options(self, (struct signature){"encode_into", 2, false}, args, count, keywords, &options) ||
        PyObject_GetBuffer(args[1], &target, PyBUF_WRITABLE) != 0)
        return NULL;
    PyObject *size = encode(self, args[0], options.wire, &target);
    PyBuffer_Release(&target);
    return size;
}

static PyObject *decode_buffer(struct schema_object *self, PyObject *data, struct options options)
{
    Py_buffer view;
    if (PyBytes_CheckExact(data))
        return decode(self,
                      (struct bytes){(uint8_t *)PyBytes_AS_STRING(data), (size_t)PyBytes_GET_SIZE(data)},
                      options.wire, options.as_numpy);
    if (PyObject_GetBuffer(data, &view, PyBUF_INDIRECT) != 0)
        return NULL;
    PyObject *value = NULL;
    if (PyBuffer_IsContiguous(&view, 'C')) {
        value = decode(self, (struct bytes){view.buf, (size_t)view.len}, options.wire, options.as_numpy);
    } else {
        PyObject *copy = PyBytes_FromStringAndSize(NULL, view.len);
        if (copy && PyBuffer_ToContiguous(PyBytes_AS_STRING(copy), &view, view.len, 'C') == 0)
            value = decode_buffer(self, copy, options);
        Py_XDECREF(copy);
    }
    PyBuffer_Release(&view);
    return value;
}

static PyObject *schema_decode(struct schema_object *self, PyObject *const *args, Py_ssize_t count,
                               PyObject *keywords)
{
    struct options options;
    if (!read_options(self, (struct signature){"decode", 1, true}, args, count, keywords, &options))
        return NULL;
    return decode_buffer(self, args[0], options);
}

struct drawing {
    const struct layout *layout;
    struct random_value value;
    struct writing w;
};

static void draw(void *state)
{
    struct drawing *d = state;
    d->w.arena = arena_new();
    random_write(&d->w, d->layout, &d->value);
}

static PyObject *schema_random(struct schema_object *self, PyObject *args, PyObject *keywords)
{
    unsigned long long seed = 0;
    Py_ssize_t size = DEFAULT_BUDGET;
    int as_numpy = false;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "K|$np:random",
                                     (char *[]){"seed", "size", "numpy", NULL}, &seed, &size, &as_numpy))
        return NULL;
    if (size < 0)
        return PyErr_Format(PyExc_ValueError, "size is 0 or more, not %zd", size);

    struct drawing d = {self->schema->layout, {seed, .budget = (size_t)size}, {.wire = HGUM_PREFIX}};
    PyObject *value = !attempt_run(&(struct attempt){0}, draw, &d) ? raise_abandoned()
                      : d.w.fault_count > 0                        ? raise_fault(EncodeError, d.w.faults)
                                            : decode(self, d.w.out, HGUM_PREFIX, as_numpy);
    free(d.w.out.data);
    if (d.w.arena)
        arena_free(d.w.arena);
    return value;
}

static const struct layout *unwrapped(const struct layout *layout)
{
    while (layout && (layout->body || (layout->arms && !layout->arms->member)))
        layout = layout->body ? layout->body : layout->arms[1].body;
    return layout;
}

/* A step is a member's name, or any index. NULL if it leads nowhere. */
static const struct layout *step_down(const struct layout *layout, const char *step)
{
    if (layout->element)
        return *step && !step[strspn(step, "0123456789")] ? layout->element : NULL;
    const struct member *member =
        layout->arms || layout->kind == LAYOUT_STRUCT ? type_member(layout->type, step) : NULL;
    if (!member)
        return NULL;
    const ptrdiff_t index = member - layout->type->members;
    return layout->arms ? layout->arms[index].body : layout->fields[index].layout;
}

static PyObject *schema_dtype(struct schema_object *self, PyObject *args)
{
    const char *path = NULL;
    if (!PyArg_ParseTuple(args, "s:dtype", &path))
        return NULL;
    const struct layout *layout = unwrapped(self->schema->layout);
    for (const char *rest = path + (*path == '/'); layout && *rest; rest += *rest == '/') {
        char step[SCHEMA_MAX_NAME + 2];
        snprintf(step, sizeof step, "%.*s", (int)strcspn(rest, "/"), rest);
        layout = unwrapped(step_down(layout, step));
        rest += strcspn(rest, "/");
    }
    if (!layout || !has_array_form(layout))
        return PyErr_Format(PyExc_ValueError, "%s has no array of numbers or of fixed-size structs at \"%s\"",
                            self->schema->message_name, path);
    return Py_XNewRef(element_dtype(self, layout));
}

static PyObject *get_name(PyObject *self, void *unused)
{
    (void)unused;
    return PyUnicode_FromString(((struct schema_object *)self)->schema->message_name);
}

static PyObject *get_fingerprint(PyObject *self, void *unused)
{
    (void)unused;
    return PyLong_FromUnsignedLong(((struct schema_object *)self)->schema->fingerprint);
}

static PyObject *get_hardware_wire(PyObject *self, void *unused)
{
    (void)unused;
    return PyUnicode_FromString(((struct schema_object *)self)->schema->one_wire ? "prefix" : "suffix");
}

static PyObject *get_max_size(PyObject *self, void *unused)
{
    const uint64_t most = ((struct schema_object *)self)->schema->layout->most;
    (void)unused;
    return most == UINT64_MAX ? Py_NewRef(Py_None) : PyLong_FromUnsignedLongLong(most);
}

static PyObject *schema_repr(PyObject *self)
{
    const struct schema *schema = ((struct schema_object *)self)->schema;
    return PyUnicode_FromFormat("<hgum.Schema %s from %s>", schema->message_name, schema->path);
}

static PyMethodDef methods[] = {
    {"encode", METHOD(schema_encode), METH_FASTCALL | METH_KEYWORDS,
     "encode($self, value, /, wire='prefix')\n--\n\nThe value's bytes."},
    {"encode_into", METHOD(schema_encode_into), METH_FASTCALL | METH_KEYWORDS,
     "encode_into($self, value, buffer, /, wire='prefix')\n--\n\n"
     "Writes the value's bytes at the buffer's start, and returns how many there are."},
    {"decode", METHOD(schema_decode), METH_FASTCALL | METH_KEYWORDS,
     "decode($self, data, /, wire='prefix', *, numpy=False)\n--\n\n"
     "The value of one whole message. With `numpy`, arrays of numbers and of fixed-size structs are "
     "numpy's."},
    {"random", METHOD(schema_random), METH_VARARGS | METH_KEYWORDS,
     "random($self, seed, *, size=" Py_STRINGIFY(
         DEFAULT_BUDGET) ", numpy=False)\n--\n\n"
                         "A valid value of up to about `size` bytes. The same seed gives the same one."},
    {"dtype", METHOD(schema_dtype), METH_VARARGS,
     "dtype($self, path, /)\n--\n\nThe numpy dtype of the elements of the array at a path such as "
     "'/docs/0/hits'."},
    {0}};

static PyGetSetDef attributes[] = {
    {"name", get_name, .doc = "The name of the message's type."},
    {"fingerprint", get_fingerprint, .doc = "The hash of the message's shape."},
    {"hardware_wire", get_hardware_wire, .doc = "The wire that hardware writes to a host."},
    {"max_size", get_max_size,
     .doc = "The most bytes of a message on prefix or suffix; None without a bound."},
    {0}};

PyTypeObject schema_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "hgum.Schema",
    .tp_doc = "A message's type, from hgum.load.",
    .tp_basicsize = sizeof(struct schema_object),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .tp_dealloc = schema_dealloc,
    .tp_repr = schema_repr,
    .tp_methods = methods,
    .tp_getset = attributes,
};
