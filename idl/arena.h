/* Memory that lives as long as one run of the compiler. Running out of it ends the program. */
#ifndef IDL_ARENA_H
#define IDL_ARENA_H

#include <stddef.h>

struct arena;

struct arena *arena_new(void);
void arena_free(struct arena *arena);

/* Zeroed. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
char *arena_printf(struct arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Makes room for item `count` of an array that only this call has grown, and returns the array. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size);

#endif
