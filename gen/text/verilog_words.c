#include "gen/text/verilog_words.h"

#include <ctype.h>
#include <string.h>

#define SPACE " \t\r\n\f"

static const char *skip_space(const char *at)
{
    for (;;) {
        at += strspn(at, SPACE);
        const char *closer = at[0] != '/' ? NULL : at[1] == '/' ? "\n" : at[1] == '*' ? "*/" : NULL;
        if (closer == NULL)
            return at;
        const char *end = strstr(at + 2, closer);
        at = end != NULL ? end + strlen(closer) : at + strlen(at);
    }
}

struct word next_word(struct word word)
{
    const char *start = skip_space(word.start + word.length);
    const char *end = start;

    if (*start == '\\')
        return (struct word){start, strcspn(start, SPACE)};
    if (*start == '"') {
        for (end++; *end != '"' && *end != '\0'; end++)
            end += end[0] == '\\' && end[1] != '\0';
        return (struct word){start, (size_t)(end - start) + (*end != '\0')};
    }
    while (isalnum((unsigned char)*end) || *end == '_' || *end == '$')
        end++;
    return (struct word){start, end != start ? (size_t)(end - start) : *start != '\0'};
}

bool word_is(struct word word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.start, text, word.length) == 0;
}

struct word find_module(const char *source, const char *top)
{
    struct word word = next_word((struct word){source, 0});

    for (bool is_named = false; word.length != 0 && !(is_named && word_is(word, top)); word = next_word(word))
        is_named =
            word_is(word, "module") || (is_named && (word_is(word, "automatic") || word_is(word, "static")));
    return word;
}

struct word skip_brackets(struct word word)
{
    int depth = 0;

    do {
        depth += (strchr("([{", *word.start) != NULL) - (strchr(")]}", *word.start) != NULL);
        word = next_word(word);
    } while (depth > 0 && word.length != 0);
    return word;
}

bool word_is_name(struct word word)
{
    return isalpha((unsigned char)*word.start) || *word.start == '_' || *word.start == '\\';
}
