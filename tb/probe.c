#include "tb/probe.h"

#include <string.h>

#define OUTPUTS 11

const char *probe_port_name(const struct probe *probe, bool output)
{
    if (probe->serializes)
        return output ? "m_axis" : "s_tok";
    return output ? "m_tok" : "s_axis";
}

bool probe_open(struct probe *probe, const struct device *device, const char *scope)
{
    const struct pin fingerprint = device_pin(device, scope, "FINGERPRINT");
    struct port in;
    struct port out;

    *probe = (struct probe){
        .name = scope,
        .serializes = device_pin(device, scope, "s_tok_tvalid").data != NULL,
        .framed = pin_read(device_pin(device, scope, "FRAMED")) != 0,
        .fingerprint = pin_read(fingerprint),
        .resetn = device_pin(device, scope, "aresetn"),
        .error = device_pin(device, scope, "error"),
        .rom_addr = device_pin(device, scope, "rom_addr"),
        .buffer_fill = device_pin(device, scope, "buffer_fill"),
        .errors = {.item_size = 1},
        .outputs = {.item_size = 1},
    };
    if (fingerprint.data == NULL || port_open(&in, device, scope, probe_port_name(probe, false)) != NULL ||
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
    queue_free(&probe->outputs);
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

static struct pin output_pin(const struct probe *probe, unsigned index)
{
    const struct port *out = &probe->out.port;
    const struct pin *const pins[OUTPUTS] = {
        &probe->in.port.ready,
        &out->valid,
        &out->data,
        &out->keep,
        &out->last,
        &out->user,
        &out->dest,
        &out->id,
        &probe->error,
        &probe->rom_addr,
        &probe->buffer_fill,
    };

    return *pins[index];
}

void probe_hold(struct probe *probe)
{
    probe->outputs.count = 0;
    for (unsigned i = 0; i < OUTPUTS; i++)
        queue_add(&probe->outputs, output_pin(probe, i).data, pin_bytes(output_pin(probe, i)));
}

bool probe_held(const struct probe *probe)
{
    size_t at = 0;

    for (unsigned i = 0; i < OUTPUTS; i++) {
        const struct pin pin = output_pin(probe, i);

        if (pin.data != NULL && memcmp(queue_at(&probe->outputs, at), pin.data, pin_bytes(pin)) != 0)
            return false;
        at += pin_bytes(pin);
    }
    return true;
}
