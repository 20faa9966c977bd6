#include "tb/check/tokens.h"

#include <stdarg.h>

#include "hgum_tokenizer.h"

struct beats tokens_new(const struct design *design)
{
    return beats_new(design->tree->options.token_bytes);
}

hgum_error tokenize(const struct design *design, hgum_wire wire, const uint8_t *data, size_t size,
                    struct beats *tokens)
{
    const hgum_rom rom = design_c_rom(design);
    hgum_error verdict = HGUM_OK;
    hgum_tokenizer tokenizer;
    hgum_token token;

    hgum_tokenizer_init(&tokenizer, &rom, wire);
    hgum_tokenizer_feed(&tokenizer, data, size, true);
    while (hgum_tokenizer_next(&tokenizer, &token)) {
        verdict = token.error;
        if (tokens == NULL)
            continue;

        struct beat *beat = beats_add(tokens, NULL);

        memcpy(beat->data, token.data, token.size);
        beat->user = hgum_token_tuser(&token);
        beat->dest = token.tag;
        beat->last = token.last;
    }
    return verdict;
}

/* Any less than the message is truncated, and any more has bytes left over. */
struct bytes without_padding(const struct design *design, hgum_wire wire, struct bytes packet)
{
    size_t low = 0;
    size_t high = packet.size;

    if (!design->options.padding || tokenize(design, wire, packet.data, packet.size, NULL) != HGUM_E_TRAILING)
        return packet;
    while (low + 1 < high) {
        const size_t size = low + (high - low) / 2;
        const hgum_error verdict = tokenize(design, wire, packet.data, size, NULL);

        if (verdict == HGUM_OK)
            return (struct bytes){packet.data, size};
        *(verdict == HGUM_E_TRAILING ? &high : &low) = size;
    }
    return packet;
}

const char *tag_path(const struct tree *tree, uint32_t tag)
{
    for (size_t i = 0; i < tree->token_count; i++)
        if (tree->tokens[i]->tag == tag)
            return tree->tokens[i]->path;
    return "?";
}

__attribute__((format(printf, 2, 3))) static void say(struct description *description, const char *format,
                                                      ...)
{
    const size_t used = strlen(description->text);
    va_list args;

    va_start(args, format);
    vsnprintf(description->text + used, sizeof description->text - used, format, args);
    va_end(args);
}

/* In the order of the wire, without the zeros at the end. */
static void say_bytes(struct description *description, const char *name, const uint8_t *data, size_t size)
{
    while (size != 0 && data[size - 1] == 0)
        size--;
    if (size != 0)
        say(description, " %s=", name);
    for (size_t i = 0; i < size; i++)
        say(description, "%02x", data[i]);
}

struct description describe_token(const struct tree *tree, const struct beat *token, unsigned width)
{
    struct description description = {""};

    if (token_flag(token, HGUM_TUSER_ERROR))
        say(&description, "error");
    else
        say(&description, "%s %s", token_kind_name(token_kind(token)), tag_path(tree, token->dest));
    if (token_count(token) != 0)
        say(&description, " count=%u", token_count(token));
    say(&description, "%s%s%s", token_flag(token, HGUM_TUSER_FINAL) ? " final" : "",
        token_flag(token, HGUM_TUSER_FLUSH) ? " flush" : "", token->last ? " tlast" : "");
    say_bytes(&description, "tid", token->id, sizeof token->id);
    say_bytes(&description, "tdata", token->data, width);
    return description;
}

struct description describe_beat(const struct beat *beat, unsigned width)
{
    struct description description = {""};

    for (unsigned lane = 0; lane < width; lane++) {
        if (beat_keeps(beat, lane))
            say(&description, "%02x", beat->data[lane]);
        else
            say(&description, "--");
    }
    say(&description, "%s%s", beat->last ? " tlast" : "", beat->user != 0 ? " tuser" : "");
    say_bytes(&description, "tid", beat->id, sizeof beat->id);
    return description;
}
