/* Steps through the user's Verilog word by word, which is enough to read a module's header. */
#ifndef GEN_TEXT_VERILOG_WORDS_H
#define GEN_TEXT_VERILOG_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* An identifier, a string or one character; empty at the end of the text. A comment is no word. */
struct word {
    const char *start;
    size_t length;
};

struct word next_word(struct word word);

/* The next word, but after an opening bracket, the one after its closing bracket. */
struct word skip_brackets(struct word word);

bool word_is(struct word word, const char *text);
bool word_is_name(struct word word);

/* The module's name, where it is defined. */
struct word find_module(const char *source, const char *top);

#endif
