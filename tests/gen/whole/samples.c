/* The reference's side of test_whole.py. Packets are lines of hex, or "-" for none.
 *
 * `samples SCHEMA make SEED COUNT` prints random messages, each on prefix and on suffix.
 * `samples SCHEMA judge WIRE` reads packets, and prints the code of each one's fault. */
#include <stdlib.h>
#include <string.h>

#include "idl/value/random.h"
#include "idl/value/read.h"

static void print_hex(struct bytes bytes, char after)
{
    for (size_t i = 0; i < bytes.size; i++)
        printf("%02x", bytes.data[i]);
    printf("%s%c", bytes.size == 0 ? "-" : "", after);
    free(bytes.data);
}

static void make(const struct schema *schema, uint64_t seed, uint64_t count)
{
    static const size_t budgets[] = {20, 60, 150, 400, 700};

    for (uint64_t i = 0; i < count; i++) {
        const struct random_value value = {
            seed * count + i, budgets[i % (sizeof budgets / sizeof *budgets)], {0}};
        print_hex(random_bytes(schema->layout, HGUM_PREFIX, &value), ' ');
        print_hex(random_bytes(schema->layout, schema->one_wire ? HGUM_PREFIX : HGUM_SUFFIX, &value), '\n');
    }
}

static void judge(struct arena *arena, const struct schema *schema, hgum_wire wire)
{
    char *text = NULL;
    size_t room = 0;

    while (getline(&text, &room, stdin) > 0) {
        struct reading reading = {.arena = arena, .wire = wire, .in = {(uint8_t *)text, strlen(text) / 2}};
        if (*text == '-')
            reading.in.size = 0;
        for (size_t i = 0; i < reading.in.size; i++)
            reading.in.data[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
        printf("%d\n", value_read(&reading, schema->layout) ? 0 : (int)reading.fault.code);
    }
    free(text);
}

static hgum_wire wire_named(const char *name)
{
    return strcmp(name, "suffix") == 0   ? HGUM_SUFFIX
           : strcmp(name, "framed") == 0 ? HGUM_FRAMED
                                         : HGUM_PREFIX;
}

int main(int count, char **words)
{
    struct arena *arena = arena_new();
    struct diag diag = {.out = stderr};
    const struct schema *schema = count >= 4 ? schema_load(arena, words[1], NULL, &diag) : NULL;

    if (schema && count == 5)
        make(schema, strtoull(words[3], NULL, 10), strtoull(words[4], NULL, 10));
    else if (schema)
        judge(arena, schema, schema->one_wire ? HGUM_PREFIX : wire_named(words[3]));
    arena_free(arena);
    return schema ? 0 : 1;
}
