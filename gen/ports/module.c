/* The frame of the receiver and the sender: the port list, and the engine inside. */
#include "gen/ports/module.h"

#include <inttypes.h>

#include "gen/rtl/verilog.h"

#define TERMS_A_GROUP 32

/* It differs from every other in more than case, as some tools ask. */
const char *signal_name(const struct module *m, const char *stem, const char *suffix)
{
    return claim_in_any_case(m->ports, m->scope, m->folded, arena_printf(m->arena, "%s_%s", stem, suffix));
}

const char *range(const struct module *m, uint64_t bits)
{
    return bits == 1 ? "" : arena_printf(m->arena, "[%" PRIu64 ":0] ", bits - 1);
}

/* The direction of all that goes with a valid. */
static const char *forward(const struct module *m)
{
    return m->is_sender ? "input " : "output";
}

static const char *describe_container(const struct module *m, const struct part *part)
{
    static const char *const kinds[] = {
        [TYPE_FIXED] = "Fixed",       [TYPE_ARRAY] = "Array", [TYPE_LIST] = "List", [TYPE_STRING] = "string",
        [TYPE_OPTIONAL] = "Optional", [TYPE_UNION] = "Union", [TYPE_REST] = "Rest",
    };
    return arena_printf(m->arena, "the %s %s", kinds[part->container->type->kind], part->path);
}

static const char *describe_channel(const struct module *m, const struct channel *channel)
{
    const struct part *part = channel->part;
    bool has_fields = false;

    for (size_t i = 0; i < channel->field_count; i++)
        has_fields |= channel->fields[i].role == FIELD_VALUE || channel->fields[i].role == FIELD_UNTIED;
    if (channel->kind == CHANNEL_ELEMENTS)
        return arena_printf(m->arena, "The elements of %s, up to %u a beat, the first in the lowest bits.",
                            describe_container(m, part), channel->lanes);
    if (!part->container || part->container->counting == COUNT_CONSTANT)
        return has_fields ? "Fields."
                          : "Bytes with no value, which may start or end a message, or start an element.";
    return arena_printf(m->arena, "%s start of %s.", has_fields ? "Fields, and the" : "The",
                        describe_container(m, part));
}

static void emit_field_port(const struct module *m, const struct field *field)
{
    const char *note = "";

    if (field->meaning && field->items.count > 1)
        note = arena_printf(m->arena, "  // %zu x %s", field->items.count, field->meaning);
    else if (field->meaning)
        note = arena_printf(m->arena, "  // %s", field->meaning);
    if (field->doc)
        comment(m->w, field->doc);
    /* Items side by side stay a vector at any count, so that a kernel can always select a lane. */
    line(m->w, "%s wire %s[%" PRIu64 ":0] %s,%s", forward(m), field->is_signed ? "signed " : "",
         field->bits * field->items.count - 1, field->name, note);
}

static void emit_channel_ports(const struct module *m, const struct channel *channel)
{
    const struct part *part = channel->part;

    blank(m->w);
    comment(m->w, describe_channel(m, channel));
    /* The doc of any other container is on its length or selector. */
    if (part->doc && !part->number &&
        channel == (part->head && part->head->is_hidden ? part->elements : first_channel(part)))
        comment(m->w, part->doc);
    line(m->w, "%s wire %s,", forward(m), channel->valid);
    line(m->w, "%s wire %s,", m->is_sender ? "output" : "input ", channel->ready);
    for (size_t i = 0; i < channel->field_count; i++)
        if (channel->fields[i].name)
            emit_field_port(m, &channel->fields[i]);
    if (channel->count)
        line(m->w, "%s wire [%u:0] %s,  // of the lanes in use", forward(m), bits_for(channel->lanes) - 1,
             channel->count);
    if (channel->count && part->last)
        line(m->w, "%s wire %s,", forward(m), part->last);
    if (channel->list) {
        comment(m->w, arena_printf(m->arena, "The beat holds no element, and ends %s.",
                                   describe_container(m, channel->list)));
        line(m->w, "%s wire %s,", forward(m), channel->list->end);
    }
}

static void emit_mark_ports(const struct module *m)
{
    bool has_heading = false;

    for (size_t i = 0; i < m->ports->part_count; i++) {
        const struct part *part = m->ports->parts[i];
        if (!part->last || part->elements)
            continue;
        if (!has_heading) {
            blank(m->w);
            line(m->w, "// High while the beat on offer, on whichever channel, is the container's last.");
        }
        has_heading = true;
        if (part->doc && (!part->head || part->head->is_hidden))
            comment(m->w, part->doc);
        line(m->w, "output wire %s,", part->last);
    }
}

static void emit_done_ports(const struct module *m)
{
    const unsigned id_bits = m->design->options.id_bits;

    if (id_bits != 0) {
        line(m->w, "output wire %stid,  // of the beat on offer", range(m, id_bits));
        blank(m->w);
    }
    line(m->w, "// Each message's verdict. After an error, drop what you took of the message.");
    line(m->w, "output wire done_valid,");
    line(m->w, "input  wire done_ready,");
    if (id_bits != 0)
        line(m->w, "output wire %sdone_tid,", range(m, id_bits));
    line(m->w, "output wire %sdone_error  // 0 for a good message", range(m, HGUM_ERROR_BITS));
}

static void emit_control_ports(const struct module *m)
{
    if (m->design->options.id_bits != 0)
        line(m->w, "input  wire %stid,  // read as a message starts", range(m, m->design->options.id_bits));
    line(m->w, "input  wire flush,  // with a beat: on framed, push out the List element that it is in");
    line(m->w, "output wire idle,  // no message is under way");
    blank(m->w);
    line(m->w, "// Ends the message under way as a bad one. Withdraw its beats that are still on offer.");
    line(m->w, "input  wire abort_valid,");
    line(m->w, "output wire abort_ready,");
    line(m->w, "output wire %serror  // for one cycle for each bad message, else 0",
         range(m, HGUM_ERROR_BITS));
}

/* Verilator warns of such names from version 5.052 on, and earlier ones refuse a waiver that names that
 * warning. */
static void waive_twins(struct writer *w)
{
    line(w, "// Some names differ only in case, as they do in the schema.");
    line(w, "`ifdef VERILATOR");
    line(w, "`verilator_config");
    line(w, "lint_off -file `__FILE__");
    line(w, "`verilog");
    line(w, "`endif");
    blank(w);
}

struct module module_open(struct output *output, const struct channels *channels, bool is_sender,
                          const char *contract)
{
    struct arena *arena = channels->arena;
    const struct design *design = channels->design;
    const struct channels *inner = channels->steps ? channels->steps : channels;
    const char *role = arena_printf(arena, "%s%s", is_sender ? "sender" : "receiver",
                                    channels->module_suffix ? channels->module_suffix : "");
    const char *bus = is_sender ? "m_axis" : "s_axis";
    const struct module m = {
        .w = verilog_begin(arena, output, design, role, contract),
        .arena = arena,
        .design = design,
        .ports = channels,
        .channels = inner,
        .is_sender = is_sender,
        .scope = scope_inside(channels->scope),
        .completes = arena_alloc(arena, inner->count, sizeof *m.completes),
        .ends = arena_alloc(arena, inner->part_count, sizeof *m.ends),
        .final = arena_alloc(arena, inner->part_count, sizeof *m.final),
        .folded = scope_inside(channels->folded),
        .spans = arena_alloc(arena, inner->count, sizeof *m.spans),
        .enum_tests = arena_alloc(arena, design->schema->type_count, sizeof *m.enum_tests),
    };

    if (channels->has_twins)
        waive_twins(m.w);
    line(m.w, "module %s_%s #(", design->options.name, role);
    line(m.w, "    parameter FRAMED = 0  // %s",
         design->schema->one_wire ? "has no effect: the schema has one wire"
         : is_sender              ? "0 for suffix, 1 for framed"
                                  : "0 for prefix, 1 for framed");
    line(m.w, ") (");
    indent(m.w);
    emit_clock_ports(m.w, bus);
    blank(m.w);
    emit_bus_ports(m.w, design, bus, is_sender ? STREAM_OUT : STREAM_IN);
    for (size_t i = 0; i < channels->count; i++)
        if (!channels->list[i]->is_hidden)
            emit_channel_ports(&m, channels->list[i]);
    if (!is_sender)
        emit_mark_ports(&m);
    blank(m.w);
    (is_sender ? emit_control_ports : emit_done_ports)(&m);
    outdent(m.w);
    line(m.w, ");");
    indent(m.w);
    line(m.w, "/* verilator lint_off UNUSEDSIGNAL */");
    return m;
}

void declare_tokens(const struct module *m, const char *name)
{
    const struct design *design = m->design;

    line(m->w, "wire %s_tvalid, %s_tready, %s_tlast;", name, name, name);
    line(m->w, "wire %s%s_tdata;", range(m, 8ULL * design->options.tokens.token_bytes), name);
    line(m->w, "wire %s%s_tuser;", range(m, design->tuser_bits), name);
    line(m->w, "wire %s%s_tdest;", range(m, design->tree->tag_bits), name);
    if (design->options.id_bits != 0)
        line(m->w, "wire %s%s_tid;", range(m, design->options.id_bits), name);
}

unsigned token_bits(const struct design *design)
{
    return design->options.id_bits + design->tree->tag_bits + 1 + design->tuser_bits +
           8 * design->options.tokens.token_bytes;
}

void emit_engine(const struct module *m, const char *tokens, const char *parameters)
{
    const char *bus = m->is_sender ? "m_axis" : "s_axis";

    line(m->w, "/* verilator lint_off PINCONNECTEMPTY */");
    line(m->w, "%s_%s #(.FRAMED(FRAMED)%s) engine (", m->design->options.name, m->is_sender ? "ser" : "des",
         parameters);
    indent(m->w);
    line(m->w, ".aclk(aclk),");
    line(m->w, ".aresetn(aresetn),");
    connect_bus(m->w, m->design, bus, bus);
    connect_tokens(m->w, m->design, m->is_sender ? "s_tok" : "m_tok", tokens);
    if (m->is_sender)
        line(m->w, ".buffer_fill(),");
    line(m->w, ".rom_addr(),");
    line(m->w, ".error(%s)", m->is_sender ? "error" : "");
    outdent(m->w);
    line(m->w, ");");
    line(m->w, "/* verilator lint_on PINCONNECTEMPTY */");
    for (size_t i = 0; i < m->channels->count; i++) {
        const struct channel *channel = m->channels->list[i];
        if (!channel->is_hidden)
            continue;
        line(m->w, "wire %s, %s;  // of bytes with no value", channel->valid, channel->ready);
        line(m->w, "assign %s = 1'b1;", m->is_sender ? channel->valid : channel->ready);
    }
    blank(m->w);
}

/* In groups within groups, since Verilator's time grows with the square of an expression's depth. */
static void emit_terms(const struct module *m, const char **terms, size_t count)
{
    size_t group = 1;

    while (group * TERMS_A_GROUP < count)
        group *= TERMS_A_GROUP;
    indent(m->w);
    for (size_t i = 0; i < count; i += group) {
        line(m->w, "%s%s", i == 0 ? "  " : "| ", group == 1 ? terms[i] : "(");
        if (group == 1)
            continue;
        emit_terms(m, terms + i, count - i < group ? count - i : group);
        line(m->w, ")");
    }
    outdent(m->w);
}

const char *emit_or(const struct module *m, const char *name, unsigned bits, const char **terms, size_t count)
{
    line(m->w, "wire %s%s =", range(m, bits), name);
    emit_terms(m, terms, count);
    line(m->w, "    %s;", count == 0 ? arena_printf(m->arena, "%u'd0", bits) : "");
    return name;
}

const char *emit_any(const struct module *m, const char *stem, const char *suffix, const char **items,
                     size_t count)
{
    const char **terms = arena_alloc(m->arena, count, sizeof *terms);
    size_t used = 0;

    for (size_t i = 0; i < count; i++)
        if (items[i])
            terms[used++] = items[i];
    return used == 0 ? NULL : emit_or(m, signal_name(m, stem, suffix), 1, terms, used);
}

void module_close(const struct module *m)
{
    line(m->w, "/* verilator lint_on UNUSEDSIGNAL */");
    outdent(m->w);
    verilog_end(m->w);
}
