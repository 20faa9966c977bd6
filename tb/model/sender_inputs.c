#include "tb/model/sender_inputs.h"

static void add(struct arena *arena, struct sender_inputs *all, const char *name, struct sender_input when)
{
    if (name == NULL)
        return;
    when.name = name;
    all->items = arena_grow(arena, all->items, all->count, sizeof *all->items);
    all->items[all->count++] = when;
}

/* A beat's fields after a length or a selector may be unused: past that length, or of another variant. */
static size_t fields_always_read(const struct channel *channel)
{
    for (size_t i = 0; i < channel->field_count; i++) {
        const struct field *field = &channel->fields[i];

        if ((field->role == FIELD_NUMBER || field->role == FIELD_UNTIED) && field->type->layout->body == NULL)
            return i + 1;
    }
    return channel->field_count;
}

struct sender_inputs sender_inputs_of(struct arena *arena, const struct channels *channels)
{
    const struct sender_input always = {0};
    struct sender_inputs all = {0};

    add(arena, &all, "abort_valid", always);
    add(arena, &all, "flush", always);
    for (size_t c = 0; c < channels->count; c++) {
        const struct channel *channel = channels->list[c];
        const char *end = channel->list != NULL ? channel->list->end : NULL;
        const struct sender_input in_a_beat = {.valid = channel->valid, .ready = channel->ready};
        const struct sender_input with_data = {
            .valid = channel->valid, .ready = channel->ready, .unless = end};

        if (channel->is_hidden)
            continue;
        add(arena, &all, channel->valid, always);
        add(arena, &all, end, in_a_beat);
        for (size_t i = 0, count = fields_always_read(channel); i < count; i++)
            add(arena, &all, channel->fields[i].name, with_data);
        add(arena, &all, channel->count, with_data);
        if (channel->kind == CHANNEL_ELEMENTS)
            add(arena, &all, channel->part->last, with_data);
        if (channel == first_channel(channels->root) && channels->design->options.id_bits != 0)
            add(arena, &all, "tid", in_a_beat);
    }
    return all;
}
