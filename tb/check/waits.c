#include "tb/check/waits.h"

#include "tb/check/tokens.h"

static const char *latest_path(const struct probe *probe, const struct design *design)
{
    const struct beat *token = monitor_latest(&probe->out);

    return token_flag(token, HGUM_TUSER_ERROR) ? "the end of a bad message"
                                               : tag_path(design->tree, token->dest);
}

static void explain_deserializer(FILE *out, const struct probe *probe, const struct design *design)
{
    if (monitor_blocked(&probe->out))
        fprintf(out, "offers the token of %s, and waits for its reader to take it",
                latest_path(probe, design));
    else if (monitor_blocked(&probe->in))
        fprintf(out, "takes no beat and gives no token, at ROM entry %u", pin_read(probe->rom_addr));
    else if (probe->out.inside)
        fprintf(out, "waits for its writer to send the rest of a packet, after %s",
                latest_path(probe, design));
    else
        fprintf(out, "waits for its writer to send %s packet", probe->in.inside ? "the rest of a" : "a");
}

struct beats open_message(const struct probe *probe)
{
    const struct beats *log = &probe->in.log;
    struct beats open = beats_message(log, 0);

    for (size_t first = 0; open.queue.count != 0 && beats_at(&open, open.queue.count - 1)->last;) {
        first += open.queue.count;
        open = beats_message(log, first);
    }
    return open;
}

static void explain_missing_token(FILE *out, const struct probe *probe, const struct design *design)
{
    const struct beats open = open_message(probe);
    struct token_reading reading = read_tokens(design->tree, &open);

    if (reading.at < open.queue.count)
        fprintf(out, "waits for its writer to send tlast, after a fault at %s: %s", reading.expected->path,
                hgum_error_text(reading.error));
    else
        fprintf(out, "waits for its writer to send the %s token of %s%s",
                token_kind_name(reading.expected->kind), reading.expected->path,
                open.queue.count == 0 ? ", which starts a message" : "");
    if (reading.end != NULL)
        fprintf(out, " or the end token of %s", reading.end->path);
    reading_free(&reading);
}

static void explain_serializer(FILE *out, const struct probe *probe, const struct design *design)
{
    if (monitor_blocked(&probe->out))
        fprintf(out, "offers a beat, and waits for its reader to take it");
    else if (monitor_blocked(&probe->in))
        fprintf(out, "takes no token and gives no beat, at ROM entry %u", pin_read(probe->rom_addr));
    else
        explain_missing_token(out, probe, design);
    if (pin_read(probe->buffer_fill) != 0 && !monitor_blocked(&probe->out))
        fprintf(out, "; its frame buffer holds %u tokens, which a flush would send",
                pin_read(probe->buffer_fill));
}

void explain_wait(FILE *out, const char *name, const struct probe *probe, const struct design *design)
{
    fprintf(out, "  %s ", name);
    if (!pin_high(probe->resetn))
        fprintf(out, "is held in reset");
    else if (probe->serializes)
        explain_serializer(out, probe, design);
    else
        explain_deserializer(out, probe, design);
    fputc('\n', out);
}
