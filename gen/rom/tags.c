#include "gen/rom/tags.h"

#include <inttypes.h>
#include <string.h>

#include "base/hint.h"
#include "idl/json/file.h"
#include "idl/json/number.h"
#include "idl/json/print.h"

struct tagger {
    struct arena *arena;
    struct tree *tree;
    struct diag *diag;
    bool *tagged;  /* for each token */
    json_t *paths; /* each path's tokens, by their indexes */
    json_t *taken; /* each chosen number's path, by the number in decimal */
};

static void index_paths(struct tagger *t)
{
    for (size_t i = 0; i < t->tree->token_count; i++) {
        const struct token *token = t->tree->tokens[i];
        if (token->continues)
            continue;
        if (json_object_get(t->paths, token->path) == NULL)
            json_object_set_new(t->paths, token->path, json_array());
        json_array_append_new(json_object_get(t->paths, token->path), json_integer((json_int_t)i));
    }
}

static const char *nearest_path(const struct tagger *t, const char *path)
{
    if (t->diag->errors >= HINTED_ERRORS)
        return NULL;

    const char *start = arena_printf(t->arena, "%s/start", strcmp(path, "/") == 0 ? "" : path);
    if (json_object_get(t->paths, start) != NULL)
        return start;

    const char **paths = arena_alloc(t->arena, t->tree->token_count, sizeof *paths);
    for (size_t i = 0; i < t->tree->token_count; i++)
        paths[i] = t->tree->tokens[i]->path;
    return near_miss(path, paths, t->tree->token_count);
}

static const char *tag_key(const struct tagger *t, uint32_t tag)
{
    return arena_printf(t->arena, "%" PRIu32, tag);
}

static size_t token_index(const json_t *matches, size_t n)
{
    return (size_t)json_integer_value(json_array_get(matches, n));
}

static void choose_tag(struct tagger *t, const char *path, const json_t *value)
{
    const char *file = t->tree->options.tags_path;
    struct token **tokens = t->tree->tokens;
    const json_t *matches = json_object_get(t->paths, path);
    uint64_t number = 0;
    const bool is_tag = u64_from_json(value, UINT32_MAX, &number);
    const uint32_t tag = (uint32_t)number;

    if (matches == NULL) {
        diag_error(t->diag, file, path, "no token has this path%s",
                   hint_text(t->arena, path, nearest_path(t, path)));
    } else if (json_array_size(matches) > 1) {
        diag_error(t->diag, file, path, "this path is both %s's and %s's; rename the variant",
                   tokens[token_index(matches, 0)]->place, tokens[token_index(matches, 1)]->place);
    } else if (!is_tag) {
        diag_error(t->diag, file, path, "a tag is a whole number from 0 to %" PRIu32 ", not %s", UINT32_MAX,
                   json_lookalike(t->arena, value));
    } else if (json_object_get(t->taken, tag_key(t, tag)) != NULL) {
        diag_error(t->diag, file, path,
                   "tag %" PRIu32 " is already that of %s; a kernel could not tell them apart", tag,
                   json_string_value(json_object_get(t->taken, tag_key(t, tag))));
    } else {
        json_object_set_new(t->taken, tag_key(t, tag), json_string(path));
        tokens[token_index(matches, 0)]->tag = tag;
        t->tagged[token_index(matches, 0)] = true;
    }
}

static void read_tags_file(struct tagger *t)
{
    const char *file = t->tree->options.tags_path;
    json_t *tags = json_file_load(file, t->diag);
    const char *path = NULL;
    json_t *value = NULL;

    if (tags != NULL && !json_is_object(tags))
        diag_error(t->diag, file, NULL,
                   "a tags file is an object from paths to numbers, such as {\"/a/start\": 1}");
    index_paths(t);
    json_object_foreach(tags, path, value) choose_tag(t, path, value);
    json_decref(tags);
}

static void give_free_tags(struct tagger *t)
{
    struct tree *tree = t->tree;
    uint32_t free_tag = 0;
    uint32_t largest = 0;
    size_t kept = 0;

    for (size_t i = 0; i < tree->token_count; i++) {
        struct token *token = tree->tokens[i];
        if (token->kind == HGUM_END && !has_no_count(token->segment->container) && !t->tagged[i]) {
            token->segment->end = NULL;
            continue;
        }
        if (token->continues) {
            token->tag = tree->tokens[kept - 1]->tag;
        } else if (!t->tagged[i]) {
            do
                token->tag = ++free_tag;
            while (json_object_get(t->taken, tag_key(t, free_tag)) != NULL);
        }
        largest = token->tag > largest ? token->tag : largest;
        token->index = kept;
        tree->tokens[kept++] = token;
    }
    tree->token_count = kept;
    tree->tag_bits = bits_for(largest);
}

bool number_tags(struct arena *arena, struct tree *tree, struct diag *diag)
{
    struct tagger t = {arena,         tree,         diag, arena_alloc(arena, tree->token_count, sizeof(bool)),
                       json_object(), json_object()};
    const unsigned errors = diag->errors;

    if (tree->options.tags_path != NULL)
        read_tags_file(&t);
    give_free_tags(&t);
    json_decref(t.paths);
    json_decref(t.taken);
    return diag->errors == errors;
}
