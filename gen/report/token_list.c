#include "gen/report/token_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "hgum_tokenizer.h"
#include "idl/json/print.h"

static int by_tag(const void *a, const void *b)
{
    const uint32_t x = (*(const struct token *const *)a)->tag;
    const uint32_t y = (*(const struct token *const *)b)->tag;

    return (x > y) - (x < y);
}

struct listing {
    const struct token **by_tag;
    size_t count;
    int path_columns;
    bool as_json;
};

static const char *path_of(const struct listing *l, const hgum_token *token)
{
    const struct token *key = &(struct token){.tag = token->tag};

    if (token->error != HGUM_OK)
        return "";
    return (*(const struct token **)bsearch(&key, l->by_tag, l->count, sizeof(struct token *), by_tag))->path;
}

static void print_token(const struct listing *l, const hgum_token *token)
{
    const char *kind = token->error != HGUM_OK ? "error" : token_kind_name(token->kind);

    if (l->as_json) {
        json_t *path = allocated(json_string(path_of(l, token)));
        printf("{\"tag\": %" PRIu32 ", \"path\": ", token->tag);
        json_print(stdout, path);
        printf(", \"kind\": \"%s\", \"count\": %" PRIu32 ", \"final\": %s, \"last\": %s, \"tuser\": %" PRIu32
               ", \"data\": \"",
               kind, token->count, token->final ? "true" : "false", token->last ? "true" : "false",
               hgum_token_tuser(token));
        json_decref(path);
    } else {
        printf("%5" PRIu32 "  %-*s  %-6s  %5.0" PRIu32 "  %-5s  %-4s  ", token->tag, l->path_columns,
               path_of(l, token), kind, token->count, token->final ? "final" : "", token->last ? "last" : "");
    }
    hex_print(stdout, token->data, token->size);
    puts(l->as_json ? "\"}" : "");
}

static struct listing start_listing(struct arena *arena, const struct tree *tree, bool as_json)
{
    struct listing l = {arena_alloc(arena, tree->token_count, sizeof(struct token *)), tree->token_count,
                        (int)strlen("path"), as_json};

    for (size_t i = 0; i < l.count; i++) {
        const int columns = (int)strlen(tree->tokens[i]->path);
        l.by_tag[i] = tree->tokens[i];
        l.path_columns = columns > l.path_columns ? columns : l.path_columns;
    }
    qsort(l.by_tag, l.count, sizeof(struct token *), by_tag);
    if (!l.as_json)
        printf("%5s  %-*s  %-6s  %5s  %-5s  %-4s  %s\n", "tag", l.path_columns, "path", "kind", "count",
               "final", "last", "bytes");
    return l;
}

void token_list_print(struct arena *arena, const struct token_list *list, struct diag *diag)
{
    const struct listing listing = start_listing(arena, list->design->tree, list->as_json);
    const hgum_rom rom = design_c_rom(list->design);
    hgum_tokenizer tokenizer;
    hgum_token token = {0};

    hgum_tokenizer_init(&tokenizer, &rom, HGUM_PREFIX);
    for (size_t i = 0; i < list->count; i++) {
        hgum_tokenizer_feed(&tokenizer, list->messages[i].data, list->messages[i].size, true);
        while (hgum_tokenizer_next(&tokenizer, &token)) {
            print_token(&listing, &token);
            if (token.error != HGUM_OK)
                diag_error(diag, list->file, arena_printf(arena, "message %zu", i + 1), "%s",
                           hgum_error_text(token.error));
        }
    }
}
