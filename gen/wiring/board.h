/* The top for a board: the link's receiver, the user's kernel, and the link's transmitter. */
#ifndef GEN_WIRING_BOARD_H
#define GEN_WIRING_BOARD_H

#include "base/words.h"
#include "gen/design.h"

/* After the kernel's name, in those of the top's module and file. */
#define BOARD_ENDING "_board"

struct board {
    const struct design *request, *reply;
    const char *kernel; /* its module */
    struct words files; /* one of which defines that */
};

/* Adds KERNEL_board.sv. False after errors. */
bool emit_board(struct arena *arena, struct output *output, const struct board *board, struct diag *diag);

#endif
