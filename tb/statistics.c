#include "tb/statistics.h"

#include <string.h>

static json_t *stream_object(const struct stream *stream)
{
    const struct monitor *monitor = stream->monitor;

    return json_pack("{s:s++, s:I, s:I, s:I, s:I}", "name", stream->scope, ".", stream->port, "messages",
                     (json_int_t)monitor->messages, "beats", (json_int_t)monitor->beats, "starved",
                     (json_int_t)monitor->starved, "blocked", (json_int_t)monitor->blocked);
}

void statistics_gather(json_t *object, const struct bench *bench)
{
    json_t *streams = json_array();
    json_t *buffers = json_array();

    for (size_t i = 0; i < bench->streams.count; i++)
        json_array_append_new(streams, stream_object(bench_stream(bench, i)));
    for (size_t i = 0; i < bench->probes.count; i++) {
        const struct probe *probe = bench_probe_at(bench, i);

        if (probe->serializes && probe->framed)
            json_array_append_new(buffers, json_pack("{s:s, s:I}", "name", probe->name, "peak_fill",
                                                     (json_int_t)probe->peak_fill));
    }
    json_object_set_new(object, "streams", streams);
    json_object_set_new(object, "frame_buffers", buffers);
}

long long json_count(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static const char *name_of(const json_t *object)
{
    return json_string_value(json_object_get(object, "name"));
}

bool is_worth_printing(const json_t *object, const char *name)
{
    return !json_is_true(json_object_get(object, "one_wire")) || strstr(name, "_framed") == NULL;
}

void statistics_print(FILE *out, const json_t *object)
{
    const json_t *streams = json_object_get(object, "streams");
    const json_t *buffers = json_object_get(object, "frame_buffers");
    int width = 0;

    for (size_t i = 0; i < json_array_size(streams); i++) {
        const int length = (int)strlen(name_of(json_array_get(streams, i)));

        width = length > width ? length : width;
    }
    fprintf(out, "%-*s %10s %10s %10s %10s\n", width, "stream", "messages", "beats", "starved", "blocked");
    for (size_t i = 0; i < json_array_size(streams); i++) {
        const json_t *row = json_array_get(streams, i);

        if (is_worth_printing(object, name_of(row)))
            fprintf(out, "%-*s %10lld %10lld %10lld %10lld\n", width, name_of(row),
                    json_count(row, "messages"), json_count(row, "beats"), json_count(row, "starved"),
                    json_count(row, "blocked"));
    }
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (is_worth_printing(object, name_of(json_array_get(buffers, i))))
            fprintf(out, "%s: the frame buffer's peak fill was %lld tokens\n",
                    name_of(json_array_get(buffers, i)), json_count(json_array_get(buffers, i), "peak_fill"));
}
