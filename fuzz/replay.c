// Runs a target without libFuzzer, so any compiler can build it. Start it in the repository.
#include "base/path.h"
#include "fuzz/seeds.h"

static const char usage[] = "replay NAME FILE...      run those inputs\n"
                            "replay NAME --seeds      run its seeds\n"
                            "replay NAME --seeds DIR  write them there instead\n";

static int report(const char *path, OsError error)
{
    fprintf(stderr, "%s: %s\n", path, error);
    return 2;
}

// The name goes first, so that a crash follows that of its cause.
static void replay(const FuzzTarget *target, const char *name, Str input)
{
    fprintf(stderr, "replaying %s\n", name);
    fuzz_run(target, input);
}

static int replay_files(Arena *arena, const FuzzTarget *target, char *const *paths)
{
    for (; *paths; paths++) {
        Str input;
        const OsError error = os_read_file(arena, *paths, &input);
        if (error) return report(*paths, error);
        replay(target, *paths, input);
    }
    return 0;
}

// `folder` is NULL to run them.
static int use_seeds(Arena *arena, const FuzzTarget *target, const char *folder)
{
    const Seeds seeds = seeds_of(target);
    for (size_t i = 0; i < seeds.count; i++) {
        const char *name = arena_format(arena, "seed-%zu", i);
        if (!folder) {
            replay(target, name, seeds.items[i]);
            continue;
        }
        const char *path = path_join(arena, str_from(folder), str_from(name));
        const OsError error = os_replace_file(path, seeds.items[i]);
        if (error) return report(path, error);
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs(usage, stderr);
        return 2;
    }
    Arena arena = {.memory = &(Memory){0}};
    const FuzzTarget *target = fuzz_target_named(argv[1]);
    const int status = strcmp(argv[2], "--seeds") == 0 ? use_seeds(&arena, target, argv[3])
                                                       : replay_files(&arena, target, argv + 2);
    arena_free(&arena);
    return status;
}
