/* pcap.h needs the BSD names of integer types. */
#define _DEFAULT_SOURCE /* NOLINT: the C library reads it */
#include <pcap/pcap.h>

#include "idl/capture/capture.h"

static bool find_kind(int link_type, enum frame_kind *kind)
{
    static const struct {
        int link_type;
        enum frame_kind kind;
    } kinds[] = {
        {DLT_EN10MB, FRAME_ETHERNET},
        {DLT_LINUX_SLL, FRAME_LINUX_COOKED},
        {DLT_LINUX_SLL2, FRAME_LINUX_COOKED_2},
        {DLT_NULL, FRAME_LOOPBACK},
        {DLT_LOOP, FRAME_LOOPBACK},
        {DLT_RAW, FRAME_IP},
        {DLT_IPV4, FRAME_IP},
        {DLT_IPV6, FRAME_IP},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        *kind = kinds[i].kind;
        if (kinds[i].link_type == link_type)
            return true;
    }
    return false;
}

/* Whether it had bytes to hand over. */
static bool read_frame(const struct capture *capture, enum frame_kind kind, const struct pcap_pkthdr *header,
                       const uint8_t *data, const char *name)
{
    struct bytes message = {(uint8_t *)data, header->caplen};
    const char *fault = NULL;
    const bool is_cut = header->caplen < header->len;
    const bool is_whole = capture->form == CAPTURE_UDP ? udp_payload(kind, &message, &fault) : !is_cut;

    if (is_whole)
        capture->take(capture->state, message, name);
    else if (is_cut && (fault || capture->form == CAPTURE_PCAP))
        diag_error(capture->diag, name, NULL,
                   "only %u of its %u bytes were captured; capture with a larger snapshot length",
                   header->caplen, header->len);
    else if (fault)
        diag_error(capture->diag, name, NULL, "%s", fault);
    return is_whole;
}

static bool holds_udp(enum frame_kind kind, const struct pcap_pkthdr *header, const uint8_t *data)
{
    struct bytes frame = {(uint8_t *)data, header->caplen};
    const char *fault = NULL;
    return udp_payload(kind, &frame, &fault);
}

static size_t read_frames(const struct capture *capture, pcap_t *file)
{
    const char *path = input_name(capture->path);
    enum frame_kind kind = FRAME_ETHERNET;
    size_t found = 0;
    size_t refused = 0;

    const bool is_known = find_kind(pcap_datalink(file), &kind);
    bool has_udp = false; /* in a refused frame */

    if (capture->form == CAPTURE_UDP && !is_known) {
        diag_error(capture->diag, path, NULL, "hgum cannot find UDP in frames of the type %s",
                   pcap_datalink_val_to_description_or_dlt(pcap_datalink(file)));
        return 0;
    }
    int status = 1;
    for (size_t number = 1; status == 1; number++) {
        struct arena *arena = arena_new();
        const char *name = arena_printf(arena, "%s: frame %zu", path, number);
        struct pcap_pkthdr *header = NULL;
        const uint8_t *data = NULL;

        const unsigned errors = capture->diag->errors;
        status = pcap_next_ex(file, &header, &data);
        if (status == 1 && read_frame(capture, kind, header, data, name)) {
            const bool is_refused = capture->diag->errors > errors;
            found++;
            refused += is_refused;
            has_udp |= is_refused && is_known && holds_udp(kind, header, data);
        } else if (status != 1 && status != PCAP_ERROR_BREAK) {
            diag_error(capture->diag, name, NULL, "%s", pcap_geterr(file));
        }
        arena_free(arena);
    }
    if (capture->form == CAPTURE_PCAP && has_udp && refused == found)
        diag_error(capture->diag, path, NULL,
                   "no frame is a message; if the schema describes the UDP payloads, add --udp");
    return found;
}

size_t capture_read_pcap(const struct capture *capture)
{
    char error[PCAP_ERRBUF_SIZE];
    pcap_t *file = pcap_open_offline(input_is_stdin(capture->path) ? "-" : capture->path, error);

    input_note(capture->path, capture->diag);
    if (!file) {
        diag_error(capture->diag, input_name(capture->path), NULL, "cannot read this as pcap or pcapng: %s",
                   error);
        return 0;
    }
    const size_t found = read_frames(capture, file);
    pcap_close(file);
    return found;
}
