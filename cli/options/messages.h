/* The messages that a subcommand's second operand holds: JSON values, or bytes in the form that options name.
 */
#ifndef CLI_OPTIONS_MESSAGES_H
#define CLI_OPTIONS_MESSAGES_H

#include "cli/command.h"
#include "idl/capture/capture.h"

/* --hex, --pcap and --udp. CAPTURE_RAW without them. */
extern const struct option_spec capture_options[];
enum capture_form chosen_form(const struct args *args);

struct messages {
    struct bytes *items; /* in the context's arena */
    const char **names;  /* for errors: "feed.pcap: frame 7" */
    size_t count;
};

/* Reads a capture, or for CAPTURE_RAW encodes one JSON value, or one a line. False after any error. */
bool load_messages(const struct context *context, const struct schema *schema, hgum_wire wire,
                   enum capture_form form, struct messages *out);

#endif
