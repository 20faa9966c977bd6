#include "cli/explain.h"

#include <stdlib.h>
#include <string.h>

#define ROW_BYTES 8
#define UNREAD_BYTES_SHOWN 32
#define MAX_PATH_COLUMNS 40

static void print_span(const uint8_t *data, struct span span, int path_columns)
{
    for (size_t row = 0; row < span.size; row += ROW_BYTES) {
        size_t count = span.size - row < ROW_BYTES ? span.size - row : ROW_BYTES;
        printf("%8zu ", span.offset + row);
        for (size_t i = 0; i < count; i++)
            printf(" %02x", data[span.offset + row + i]);
        if (row == 0)
            printf("%*s  %-*s  %s", 3 * (int)(ROW_BYTES - count), "", path_columns, span.path, span.meaning);
        putchar('\n');
    }
}

static void print_unread(const uint8_t *data, size_t start, size_t end, bool show_end, int path_columns)
{
    size_t shown = end - start < UNREAD_BYTES_SHOWN ? end - start : UNREAD_BYTES_SHOWN;
    char meaning[80];
    snprintf(meaning, sizeof meaning, "not decoded: bytes %zu to %zu", start, end - 1);
    print_span(data, (struct span){show_end ? end - shown : start, shown, "?", meaning}, path_columns);
}

static int compare_offsets(const void *a, const void *b)
{
    size_t left = ((const struct span *)a)->offset;
    size_t right = ((const struct span *)b)->offset;
    return (left > right) - (left < right);
}

void print_explanation(const struct bytes *bytes, struct spans *spans)
{
    if (spans->count > 0)
        qsort(spans->items, spans->count, sizeof *spans->items, compare_offsets);
    size_t columns = strlen("field");
    for (size_t i = 0; i < spans->count; i++) {
        size_t size = strlen(spans->items[i].path);
        columns = size > columns && size <= MAX_PATH_COLUMNS ? size : columns;
    }

    printf("%8s  %-*s %-*s  %s\n", "byte", 3 * ROW_BYTES, "hex", (int)columns, "field", "meaning");
    size_t at = 0;
    for (size_t i = 0; i < spans->count; i++) {
        struct span span = spans->items[i];
        print_unread(bytes->data, at, span.offset, at == 0, (int)columns);
        print_span(bytes->data, span, (int)columns);
        at = span.offset + span.size;
    }
    print_unread(bytes->data, at, bytes->size, false, (int)columns);
}
