#include "tb/probe.h"

#include <string.h>

const char *probe_port_name(const struct probe *probe, bool output)
{
    if (probe->serializes)
        return output ? "m_axis" : "s_tok";
    return output ? "m_tok" : "s_axis";
}

bool probe_open(struct probe *probe, const struct device *device, const char *scope)
{
    struct port in;
    struct port out;

    *probe = (struct probe){
        .name = scope,
        .serializes = device_pin(device, scope, "s_tok_tvalid").data != NULL,
        .framed = pin_read(device_pin(device, scope, "FRAMED")) != 0,
        .resetn = device_pin(device, scope, "aresetn"),
        .error = device_pin(device, scope, "error"),
        .rom_addr = device_pin(device, scope, "rom_addr"),
        .buffer_fill = device_pin(device, scope, "buffer_fill"),
        .errors = {.item_size = 1},
    };
    if (port_open(&in, device, scope, probe_port_name(probe, false)) != NULL ||
        port_open(&out, device, scope, probe_port_name(probe, true)) != NULL)
        return false;
    probe->in = monitor_new(in);
    probe->out = monitor_new(out);
    probe->out.packed = probe->serializes;
    return true;
}

void probe_free(struct probe *probe)
{
    monitor_free(&probe->in);
    monitor_free(&probe->out);
    queue_free(&probe->errors);
}

void probe_sample(struct probe *probe)
{
    const uint8_t code = (uint8_t)pin_read(probe->error);
    const uint32_t fill = pin_read(probe->buffer_fill);

    if (code != 0)
        queue_add(&probe->errors, &code, 1);
    if (fill > probe->peak_fill)
        probe->peak_fill = fill;
    if (probe->visited != NULL)
        probe->visited[pin_read(probe->rom_addr)] = true;
    probe->unfed = monitor_moved(&probe->in) ? 0 : probe->unfed + monitor_moved(&probe->out);
}

static void read_outputs(const struct probe *probe, struct probe_outputs *outputs)
{
    outputs->in_ready = pin_high(probe->in.port.ready);
    outputs->out_valid = pin_high(probe->out.port.valid);
    outputs->error = pin_read(probe->error);
    outputs->rom_addr = pin_read(probe->rom_addr);
    outputs->buffer_fill = pin_read(probe->buffer_fill);
    port_read(&probe->out.port, (struct beat *)outputs->beat);
}

void probe_hold(struct probe *probe)
{
    read_outputs(probe, &probe->held);
}

bool probe_held(const struct probe *probe)
{
    const size_t size = offsetof(struct probe_outputs, beat) + sizeof(struct beat) + probe->out.port.width;
    struct probe_outputs now;

    read_outputs(probe, &now);
    return memcmp(&now, &probe->held, size) == 0;
}
