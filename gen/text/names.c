#include "gen/text/names.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/hash.h"
#include "gen/text/shipped.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SPACES " \n"

/* Verilog tools need only take 1,024 characters; the rest is room for a number. */
#define LONGEST_NAME 1000
#define LONGEST_PREFIX 100

/* Words in strcmp() order, with a space or newline after each. */
struct word_list {
    const char *text;
    size_t size;
};

struct claim {
    const char *name, *file, *place;
    unsigned repeats; /* the numbers tried so far for later claims of the same name */
};

struct scope {
    struct arena *arena;
    struct diag *diag;
    const struct scope *outer;
    struct word_list c_words, verilog_words, platform_macros;
    struct claim *claims; /* a hash table, at most half full */
    size_t count, capacity;
};

static struct word_list word_list(const char *text)
{
    return (struct word_list){text, strlen(text)};
}

static bool is_listed(struct word_list list, const char *name)
{
    size_t low = 0;
    size_t high = list.size;
    while (low < high) {
        size_t start = low + (high - low) / 2;
        while (start > low && list.text[start - 1] > ' ')
            start--;
        size_t length = strcspn(list.text + start, SPACES);
        int order = strncmp(name, list.text + start, length);
        if (order == 0 && name[length] == '\0')
            return true;
        if (order < 0)
            high = start;
        else
            low = start + length + 1;
    }
    return false;
}

static bool is_ours(const char *name)
{
    return strcasecmp(name, "hgum") == 0 || strncasecmp(name, "hgum_", strlen("hgum_")) == 0;
}

bool scope_is_platform_macro(const struct scope *scope, const char *name)
{
    return is_listed(scope->platform_macros, name);
}

/* A member keeps the name of a platform's macro: see gen/c/macros.c. */
static bool is_c_word(const struct scope *scope, const char *name)
{
    return is_listed(scope->c_words, name) || (!scope->outer && scope_is_platform_macro(scope, name));
}

static bool is_reserved(const struct scope *scope, const char *name)
{
    if (scope->outer && is_ours(name) && name[strlen("hgum")] && name[strlen(name) - 1] != '_')
        return true;
    return is_c_word(scope, name) || is_listed(scope->verilog_words, name);
}

/* The claim of `name`, or the empty slot where it would go. */
static struct claim *find_slot(const struct scope *scope, const char *name)
{
    uint32_t hash = HASH_START;
    hash_word(&hash, name);
    size_t slot = hash % scope->capacity;
    while (scope->claims[slot].name && strcmp(scope->claims[slot].name, name) != 0)
        slot = (slot + 1) % scope->capacity;
    return &scope->claims[slot];
}

static void resize(struct scope *scope, size_t capacity)
{
    struct scope old = *scope;
    scope->capacity = capacity;
    scope->claims = arena_alloc(scope->arena, capacity, sizeof *scope->claims);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.claims[i].name)
            *find_slot(scope, old.claims[i].name) = old.claims[i];
}

static bool is_taken(const struct scope *scope, const char *name)
{
    return find_slot(scope, name)->name || (scope->outer && is_taken(scope->outer, name));
}

static struct scope *empty_scope(struct scope settings)
{
    struct scope *scope = arena_alloc(settings.arena, 1, sizeof *scope);
    *scope = settings;
    scope->count = scope->capacity = 0;
    resize(scope, 15);
    return scope;
}

struct scope *scope_new(struct arena *arena, enum language language, struct diag *diag)
{
    const bool c = language != LANGUAGE_VERILOG;
    return empty_scope((struct scope){
        .arena = arena,
        .diag = diag,
        .c_words = word_list(c ? shipped_text("reserved_c.txt") : ""),
        .verilog_words = word_list(language != LANGUAGE_C ? shipped_text("reserved_verilog.txt") : ""),
        .platform_macros = word_list(c ? shipped_text("reserved_c_platforms.txt") : ""),
    });
}

struct scope *scope_inside(const struct scope *outer)
{
    struct scope settings = *outer;
    settings.outer = outer;
    return empty_scope(settings);
}

static uint32_t next_code_point(const char **text)
{
    uint32_t code = (uint8_t) * (*text)++;
    if (code >= 0xC0)
        code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : 0x1F;
    for (int more = 3; more > 0 && ((uint8_t) * *text & 0xC0) == 0x80; more--)
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3F);
    return code;
}

static bool is_alphanumeric(uint32_t code)
{
    return (code >= '0' && code <= '9') || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

const char *name_part(struct arena *arena, const char *text)
{
    bool spell_all = !strpbrk(text, LETTERS DIGITS);
    size_t room = strlen(text) * strlen("u0000") + 1;
    char *part = arena_alloc(arena, room, 1);
    size_t length = 0;
    while (*text) {
        uint32_t code = next_code_point(&text);
        if (is_alphanumeric(code))
            part[length++] = (char)code;
        else if (code >= 0x80 || spell_all)
            length += (size_t)snprintf(part + length, room - length, "u%04X", (unsigned)code);
        else if (length > 0 && part[length - 1] != '_')
            part[length++] = '_';
    }
    return part;
}

static const char *legal_name(const struct scope *scope, const char *wanted)
{
    const char *name = name_part(scope->arena, wanted);
    if (!*name || strchr(DIGITS, *name))
        name = arena_printf(scope->arena, "n%s", name);
    if (strlen(name) > LONGEST_NAME)
        name = arena_printf(scope->arena, "%.*s", LONGEST_NAME, name);
    return is_reserved(scope, name) ? arena_printf(scope->arena, "%s_", name) : name;
}

static const char *numbered_name(struct scope *scope, const char *name)
{
    unsigned unshared = 0;
    struct claim *first = find_slot(scope, name);
    unsigned *repeats = first->name ? &first->repeats : &unshared;
    const char *joint = name[strlen(name) - 1] == '_' ? "" : "_";
    for (;;) {
        const char *numbered = arena_printf(scope->arena, "%s%s%u", name, joint, ++*repeats + 1);
        if (!is_taken(scope, numbered) && !is_c_word(scope, numbered))
            return numbered;
    }
}

bool scope_is_free(const struct scope *scope, const char *wanted)
{
    return strcmp(legal_name(scope, wanted), wanted) == 0 && !is_taken(scope, wanted);
}

const char *scope_claim(struct scope *scope, const char *wanted, const char *file, const char *place)
{
    const char *name = legal_name(scope, wanted);
    const struct claim *first = find_slot(scope, name);
    if (first->name && strlen(name) == LONGEST_NAME)
        diag_error(scope->diag, file, place,
                   "its identifier has the same first %d characters as that of %s in %s; shorten a name",
                   LONGEST_NAME, first->place ? first->place : "the message", first->file);
    if (is_taken(scope, name))
        name = numbered_name(scope, name);
    *find_slot(scope, name) = (struct claim){.name = name, .file = file, .place = place};
    if (++scope->count * 2 > scope->capacity)
        resize(scope, scope->capacity * 2 + 1);
    return name;
}

static bool ends_with(const char *name, const char *ending)
{
    return strlen(name) >= strlen(ending) && strcasecmp(name + strlen(name) - strlen(ending), ending) == 0;
}

/* Windows opens these as devices, whatever the folder and the extension. */
static const char devices[] = "aux com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 con "
                              "lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9 nul prn ";

/* The disks of Windows and macOS do not mind case. */
static const char *file_name_fault(const char *name)
{
    char lower[LONGEST_PREFIX + 1] = "";
    for (size_t i = 0; i < LONGEST_PREFIX && name[i]; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    if (is_listed(word_list(shipped_text("reserved_headers.txt")), name))
        return "its header would hide the system's header of that name";
    if (is_listed(word_list(shipped_text("reserved_headers_any_case.txt")), lower))
        return "on Windows or macOS, its header would hide the system's header of that name";
    if (is_listed(word_list(devices), lower))
        return "Windows takes a file of that name for a device";
    return NULL;
}

const char *name_fault(const char *name)
{
    size_t length = strlen(name);
    if (length == 0 || !strchr(LETTERS, name[0]))
        return "it must start with a letter";
    if (strspn(name, LETTERS DIGITS "_") != length)
        return "it may hold only letters, digits and underscores";
    if (name[length - 1] == '_' || strstr(name, "__"))
        return "it would give identifiers with two underscores in a row, which C++ reserves";
    if (length > LONGEST_PREFIX)
        return "it is longer than 100 characters";
    if (is_ours(name))
        return "the runtime and the cores use that prefix";
    if (ends_with(name, "_view") || ends_with(name, "_tokens") || ends_with(name, "_link"))
        return "it ends in _view, _tokens or _link, so its header would overwrite one of a shorter prefix";
    return file_name_fault(name);
}

const char *name_from_path(struct arena *arena, const char *path)
{
    const char *base = base_name(path);
    const char *dot = strrchr(base, '.');
    const char *stem = arena_printf(arena, "%.*s", (int)(dot ? (size_t)(dot - base) : strlen(base)), base);
    if (!strpbrk(stem, LETTERS DIGITS))
        return "msg";

    char *name = arena_printf(arena, "%.*s", LONGEST_PREFIX - (int)strlen("n_msg"), name_part(arena, stem));
    if (name[strlen(name) - 1] == '_')
        name[strlen(name) - 1] = '\0';
    if (strchr(DIGITS, name[0]) || is_ours(name))
        name = arena_printf(arena, "n%s", name);
    return name_fault(name) ? arena_printf(arena, "%s_msg", name) : name;
}

const char *name_upper(struct arena *arena, const char *name)
{
    char *upper = arena_printf(arena, "%s", name);
    for (char *c = upper; *c; c++)
        if (*c >= 'a' && *c <= 'z')
            *c = (char)(*c - 'a' + 'A');
    return upper;
}
