/* Verilator's headers, as the runtime and every model see them. hgum precompiles this file. */
#ifndef HGUM_VERILATED_H
#define HGUM_VERILATED_H

#include <cstdio>
#include <cstdlib>

/* Standard output is for the replies, so $display goes to standard error. */
#define VL_PRINTF(...) std::fprintf(stderr, __VA_ARGS__)
#define VL_TIME_CONTEXT
#define VL_USER_FATAL

#include <verilated.h>
#include <verilated_dpi.h>
#include <verilated_syms.h>
#include <verilated_vcd_c.h>

/* Sets a wide constant's words from bit `lsb` up; they come highest first. Verilator 5.006 counts that offset
 * twice as it clears the words above them, and so writes past the signal. */
template <typename Signal>
void hgum_set_high_words(int bits, int lsb, Signal &&signal, std::initializer_list<EData> words)
{
    int at = VL_WORDS_I(lsb);

    for (const EData *word = words.end(); word != words.begin();)
        signal[at++] = *--word;
    while (at < VL_WORDS_I(bits))
        signal[at++] = 0;
}
#define VL_CONSTHI_W_1X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_2X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_3X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_4X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_5X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_6X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_7X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})
#define VL_CONSTHI_W_8X(bits, lsb, signal, ...) hgum_set_high_words(bits, lsb, signal, {__VA_ARGS__})

#ifdef HGUM_BUILDS_RUNTIME
/* Such as for a combinational loop that never settles, or a full disk. Verilator's own would dump core. */
void vl_fatal(const char *file, int line, const char *, const char *cause)
{
    if (file != nullptr && file[0] != '\0')
        std::fprintf(stderr, "%s:%d: ", file, line);
    std::fprintf(stderr, "Verilator: %s\n", cause);
    std::exit(EXIT_FAILURE);
}
#endif

#endif
