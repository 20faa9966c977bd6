#include "idl/capture/capture.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "base/text.h"

#define HEX_DUMP_START 10 /* characters: an offset and a byte, before any column of text */
#define XXD_LINE_DIGITS 60

static bool is_pcap(struct bytes bytes)
{
    static const char *const magics[] = {"\xD4\xC3\xB2\xA1", "\xA1\xB2\xC3\xD4", "\x4D\x3C\xB2\xA1",
                                         "\xA1\xB2\x3C\x4D", "\x0A\x0D\x0D\x0A"};
    bool found = false;
    for (size_t i = 0; i < sizeof magics / sizeof *magics; i++)
        found |= starts_with((const char *)bytes.data, magics[i]);
    return found;
}

static bool is_text(struct bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        if (iscntrl(bytes.data[i]) && !isspace(bytes.data[i]))
            return false;
    }
    return true;
}

/* Asked only after errors: a message may well be made of such bytes. */
static const char *likeness(struct bytes bytes, enum capture_form form)
{
    const char *start = (const char *)bytes.data + input_mark_bytes((const char *)bytes.data);
    const char *text = start + strspn(start, " \t\r\n");
    const size_t hex = strspn(text, "0123456789abcdefABCDEFx\\:,- \t\r\n");
    if (is_pcap(bytes))
        return "a pcap file; read it with --pcap";
    if (!is_text(bytes))
        return form == CAPTURE_HEX ? "binary data or UTF-16; --hex takes plain text" : NULL;
    if (*text == '{' || *text == '[')
        return "JSON, not a message's bytes; \"hgum encode\" makes those";
    if (strcspn(text, ": \t\r\n") >= 7 && strcspn(text, ": \t\r\n") <= 8 && strchr(text, ' ') &&
        hex >= HEX_DUMP_START)
        return "a hex dump with offsets; \"xxd -r\" turns it into a message's bytes";
    if (hex >= 2 && form == CAPTURE_RAW && (hex >= HEX_DUMP_START || !text[hex]))
        return "a hex dump, not a message's own bytes; read it with --hex, one message a line";
    if (strcspn(text, "\r\n") == XXD_LINE_DIGITS && hex > XXD_LINE_DIGITS + 2)
        return "one message that \"xxd -p\" has cut into lines; \"xxd -r -p\" turns it into bytes";
    return NULL;
}

/* Blanks the 0x, commas and colons that tools put around single bytes, and a 0x before the whole line. */
static void blank_punctuation(char *line, size_t length)
{
    size_t digits = 0;
    for (size_t i = 0; i < length; i++) {
        if (digits == 1 && line[i - 1] == '0' && tolower((unsigned char)line[i]) == 'x')
            line[i - 1] = line[i] = ' ';
        else if (digits == 2 && (line[i] == ':' || line[i] == ','))
            line[i] = ' ';
        digits = isxdigit((unsigned char)line[i]) ? digits + 1 : 0;
    }
}

/* Returns the lines that are not blank. */
static size_t read_lines(const struct capture *capture, struct bytes file)
{
    const char *end = (const char *)file.data + file.size;
    const char *at = (const char *)file.data;
    size_t found = 0;

    for (size_t number = 1; at < end; number++) {
        /* Files that were joined with cat have one each. */
        at += input_mark_bytes(at);
        const size_t length = strcspn(at, "\r\n");
        struct arena *arena = arena_new();
        const char *name = arena_printf(arena, "%s: line %zu", input_name(capture->path), number);
        char *line = memcpy(arena_alloc(arena, length + 1, 1), at, length);
        struct bytes message = {arena_alloc(arena, length / 2, 1), 0};

        blank_punctuation(line, length);
        const size_t taken = hex_read(line, length, message.data, &message.size);
        if (taken < length)
            diag_error(capture->diag, name, NULL, "expected two hex digits at column %zu", taken + 1);
        else if (message.size > 0)
            capture->take(capture->state, message, name);
        found += taken < length || message.size > 0;
        at += length + 1 + starts_with(at + length, "\r\n");
        arena_free(arena);
    }
    return found;
}

static size_t read_file(const struct capture *capture)
{
    const unsigned errors = capture->diag->errors;
    const char *name = input_name(capture->path);
    struct bytes file;
    size_t found = 1;

    if (!input_read(capture->path, INPUT_MAX_MIB, &file, capture->diag))
        return 0;
    if (capture->form == CAPTURE_RAW)
        capture->take(capture->state, file, name);
    else if (is_text(file))
        found = read_lines(capture, file);
    else
        diag_error(capture->diag, name, NULL, "this is not lines of hex");
    if (capture->diag->errors > errors && likeness(file, capture->form))
        diag_error(capture->diag, name, NULL, "this looks like %s", likeness(file, capture->form));
    free(file.data);
    return found;
}

bool capture_read(const struct capture *capture)
{
    const unsigned errors = capture->diag->errors;
    const bool is_frames = capture->form == CAPTURE_PCAP || capture->form == CAPTURE_UDP;
    const size_t found = is_frames ? capture_read_pcap(capture) : read_file(capture);

    if (found == 0 && capture->diag->errors == errors)
        diag_error(capture->diag, input_name(capture->path), NULL, "this holds no %s",
                   capture->form == CAPTURE_UDP ? "UDP datagram" : "message");
    return capture->diag->errors == errors;
}
