#include "cli/sim/model/runtime.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/sim/folders.h"
#include "cli/sim/model/cache.h"
#include "gen/text/output.h"
#include "gen/text/shipped.h"

#define HEADER "hgum_verilated.h"
#define PRECOMPILED "precompiled"
#define LIBRARY "runtime.so"
#define ROOT_FILE "verilator_root"
#define KEPT_RUNTIMES 3

static void add_flags(struct arena *arena, struct words *words, bool optimised)
{
    words_add(arena, words, "-std=gnu++17", optimised ? "-O1" : "-O0", "-fPIC", "-w", "-pipe", NULL);
}

struct words runtime_compiler(struct arena *arena, const struct runtime *runtime, bool optimised)
{
    struct words words = {0};

    words_add(arena, &words, "c++", "-I", runtime->folder, NULL);
    words_add(arena, &words, "-I", arena_printf(arena, "%s/include", runtime->verilator_root), NULL);
    words_add(arena, &words, "-I", arena_printf(arena, "%s/include/vltstd", runtime->verilator_root), NULL);
    add_flags(arena, &words, optimised);
    return words;
}

static bool read_root(struct arena *arena, struct runtime *runtime, struct diag *diag)
{
    char *text = file_read(arena, arena_printf(arena, "%s/" ROOT_FILE, runtime->folder), NULL, diag);

    if (text == NULL)
        return false;
    text[strcspn(text, "\n")] = '\0';
    runtime->verilator_root = text;
    return true;
}

static bool find_root(struct arena *arena, struct runtime *runtime, struct diag *diag)
{
    /* Perl would mix its complaints about a missing locale into the answer. */
    static const char *const argv[] = {"env", "LC_ALL=C", "verilator", "--getenv", "VERILATOR_ROOT", NULL};
    struct program program = {argv, "coreutils", NULL, arena_printf(arena, "%s/" ROOT_FILE, runtime->folder),
                              0};

    return program_run(arena, &program, diag) && read_root(arena, runtime, diag);
}

static struct program header_job(struct arena *arena, const struct runtime *runtime, bool optimised)
{
    struct words words = runtime_compiler(arena, runtime, optimised);

    words_add(arena, &words, "-x", "c++-header", HEADER, "-o",
              arena_printf(arena, PRECOMPILED "/%d", optimised), NULL);
    return (struct program){words.items, "g++", runtime->folder,
                            arena_printf(arena, "%s/header%d.log", runtime->folder, optimised), 0};
}

static struct program library_job(struct arena *arena, const struct runtime *runtime)
{
    struct words words = runtime_compiler(arena, runtime, true);

    /* As one unit, its headers are read once. */
    words_add(arena, &words, "-DHGUM_BUILDS_RUNTIME", "-include", HEADER, "-include", "verilated.cpp",
              "-include", "verilated_dpi.cpp", "-include", "verilated_threads.cpp",
              arena_printf(arena, "%s/include/verilated_vcd_c.cpp", runtime->verilator_root), "-shared",
              "-pthread", "-o", LIBRARY, NULL);
    return (struct program){words.items, "g++", runtime->folder,
                            arena_printf(arena, "%s/library.log", runtime->folder), 0};
}

static bool compile(struct arena *arena, const struct runtime *runtime, struct diag *diag)
{
    const char *precompiled = arena_printf(arena, "%s/" PRECOMPILED, runtime->folder);
    struct program library = library_job(arena, runtime);
    struct program plain = header_job(arena, runtime, false);
    struct program optimised = header_job(arena, runtime, true);
    bool good;

    mkdir(precompiled, 0777);
    if (!program_start(arena, &library, diag))
        return false;
    good = program_run(arena, &plain, diag) && program_run(arena, &optimised, diag);
    good &= program_finish(arena, &library, diag);

    /* Under this name, the compiler picks from the folder the header that fits its flags. The library's
     * build must not have met one that was half written. */
    rename(precompiled, arena_printf(arena, "%s/" HEADER ".gch", runtime->folder));
    return good;
}

static bool build(struct arena *arena, const char *cache, const char *entry, struct diag *diag)
{
    struct runtime runtime = {.folder = temp_folder(arena, cache, diag)};
    struct output *output = output_new(arena);

    progress("building Verilator's runtime, once for all schemas");
    output_ship(output, HEADER);
    if (runtime.folder == NULL || !output_commit(output, runtime.folder, diag) ||
        !find_root(arena, &runtime, diag) || !compile(arena, &runtime, diag))
        return false;
    if (rename(runtime.folder, entry) != 0 && !cache_touch(entry)) {
        diag_error(diag, entry, NULL, "cannot write: %s", strerror(errno));
        return false;
    }
    cache_prune(arena, cache, KEPT_RUNTIMES);
    return true;
}

/* The lock only saves runs that start together from all doing the same work. */
static bool build_once(struct arena *arena, const char *cache, const char *entry, struct diag *diag)
{
    const int lock = open(arena_printf(arena, "%s/lock", cache), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    bool good;

    if (lockf(lock, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
        progress("waiting for another run to build Verilator's runtime");
        while (lockf(lock, F_LOCK, 0) != 0 && errno == EINTR)
            continue;
    }
    good = cache_touch(entry) || build(arena, cache, entry, diag);
    close(lock);
    return good;
}

static bool find_key(struct arena *arena, struct runtime *runtime, struct diag *diag)
{
    const char *verilator = program_require(arena, "verilator", "verilator", diag);
    const char *compiler = program_require(arena, "c++", "g++", diag);
    const char *root = getenv("VERILATOR_ROOT");
    struct words flags = {0};
    uint64_t key = key_text(KEY_START, root != NULL ? root : "");

    if (verilator == NULL || compiler == NULL)
        return false;
    add_flags(arena, &flags, false);
    add_flags(arena, &flags, true);
    for (size_t i = 0; i < flags.count; i++)
        key = key_text(key, flags.items[i]);
    key = key_program(key_program(key, verilator), compiler);
    runtime->key = key_text(key, shipped_text(HEADER));
    return true;
}

bool runtime_load(struct arena *arena, struct runtime *runtime, struct diag *diag)
{
    const char *cache = find_key(arena, runtime, diag) ? cache_folder(arena, "runtime", diag) : NULL;

    if (cache == NULL)
        return false;
    runtime->folder = cache_entry(arena, cache, runtime->key, "");
    if (!cache_touch(runtime->folder) && !build_once(arena, cache, runtime->folder, diag))
        return false;
    if (dlopen(arena_printf(arena, "%s/" LIBRARY, runtime->folder), RTLD_LAZY | RTLD_GLOBAL) == NULL) {
        diag_error(diag, "hgum", NULL, "%s; remove that folder, and it will be built again", dlerror());
        return false;
    }
    return read_root(arena, runtime, diag);
}
