// The watch polls, which works alike on every system and on network drives. Once the disk differs
// from what the last run read, it waits until the difference stops changing. So a save in several
// steps gives one run, and a file that came and went gives none.
#include "cli/watch.h"

#include <math.h>

#include "base/os/command.h"
#include "base/random.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/typed_paths.h"

// In seconds
#define SHORTEST_PAUSE 0.2
#define QUIET_TIME 0.3      // without a change, after which a save counts as finished
#define LONGEST_SETTLING 5. // for a file that is never quiet

const Option watch_option = {"watch", 0, NULL,
                             "do it again whenever a file that it reads changes, until Ctrl-C"};

typedef struct {
    const Arguments *arguments;
    Dependencies *dependencies; // of the last run that read anything
    uint64_t handled;           // the digest of the changes that have had their run
} Watch;

// On Windows, a wildcard may come to match other files.
static uint64_t digest_of_operands(const Arguments *arguments)
{
    Arena scratch = {.memory = console_memory()};
    const StringList paths = typed_paths(&scratch, all_operands(arguments));
    uint64_t digest = 0;
    for (size_t i = 0; i < paths.count; i++)
        digest = random_mix(digest + str_hash(str_from(paths.items[i])));
    arena_free(&scratch);
    return digest;
}

// Polling takes a fiftieth of the time; or up to a tenth, where that would make the user wait.
static double pause_after(double polling_seconds)
{
    return fmax(SHORTEST_PAUSE, fmin(50 * polling_seconds, 1 + 10 * polling_seconds));
}

// Returns early if memory runs out. The path is in `arena`, which each poll empties.
static DiskChanges await_changes(const Watch *watch, Arena *arena)
{
    DiskChanges changes = {.digest = watch->handled};
    double last_unchanged = os_seconds();
    for (double pause = SHORTEST_PAUSE; !arena->memory->exhausted;) {
        os_sleep(pause);
        os_end_if_unread(stdout);
        arena_free(arena);
        const double start = os_seconds();
        const uint64_t earlier = changes.digest;
        changes = dependencies_compare(watch->dependencies, arena);
        changes.digest += digest_of_operands(watch->arguments);
        if (changes.digest == watch->handled) {
            last_unchanged = os_seconds();
            pause = pause_after(last_unchanged - start);
        } else if (earlier != watch->handled &&
                   (changes.digest == earlier || start - last_unchanged > LONGEST_SETTLING)) {
            break;
        } else {
            pause = QUIET_TIME;
        }
    }
    return changes;
}

static void announce(size_t run, DiskChanges changes)
{
    static const char *const verbs[] = {
        [DISK_EDITED] = "has changed", [DISK_ADDED] = "is new", [DISK_REMOVED] = "is gone"};
    fputc('\n', stderr);
    print_line(stderr, "==== Run %zu: %s %s ====", run, changes.path ? changes.path : "an input",
               verbs[changes.kind]);
}

static bool names_missing_file(const Arguments *arguments)
{
    const StringList paths = typed_paths(arguments->arena, all_operands(arguments));
    for (size_t i = 0; i < paths.count; i++) {
        if (os_status(paths.items[i]).kind == OS_MISSING) return true;
    }
    return false;
}

// False if the watch must end. Wrong usage or a missing operand ends it only at the first run.
// Later they come from the state of a file, which the next save may change.
static bool run_once(Watch *watch, ExitStatus (*work)(const Arguments *arguments))
{
    Memory *memory = console_memory();
    Arena arena = {.memory = memory};
    bool is_misused = false;
    Arguments arguments = *watch->arguments;
    arguments.arena = &arena;
    arguments.is_misused = &is_misused;
    arguments.dependencies = dependencies_new(memory);
    if (!arguments.dependencies) {
        memory->exhausted = true;
        return false;
    }
    const uint64_t operands = digest_of_operands(&arguments);
    const bool is_refused = work(&arguments) == STATUS_CANNOT_WORK && !watch->dependencies &&
                            (is_misused || names_missing_file(&arguments));
    arena_free(&arena);
    memory->exhausted |= dependencies_ran_out(arguments.dependencies);

    if (dependencies_are_empty(arguments.dependencies)) {
        dependencies_free(arguments.dependencies);
    } else {
        dependencies_free(watch->dependencies);
        watch->dependencies = arguments.dependencies;
        watch->handled = operands;
    }
    return watch->dependencies && !is_refused && !memory->exhausted && fflush(stdout) == 0 &&
           !ferror(stdout);
}

ExitStatus run_or_watch(const Arguments *arguments, ExitStatus (*work)(const Arguments *arguments))
{
    if (!argument_is_given(arguments, &watch_option)) return work(arguments);
    if (reads_standard_input(all_operands(arguments)))
        return usage_error(arguments, "standard input cannot be watched; name a file");
    if (!os_sleep(0)) {
        complain("--watch needs the native muster, such as muster.exe; this one is WebAssembly");
        return STATUS_CANNOT_WORK;
    }
    Watch watch = {.arguments = arguments};
    for (size_t run = 1; run_once(&watch, work); run++) {
        print_line(stderr, "Watching for changes. Ctrl-C ends this.");
        Arena arena = {.memory = console_memory()};
        const DiskChanges changes = await_changes(&watch, &arena);
        watch.handled = changes.digest;
        if (!arena.memory->exhausted) announce(run + 1, changes);
        arena_free(&arena);
        if (arena.memory->exhausted) break;
    }
    dependencies_free(watch.dependencies);
    return STATUS_CANNOT_WORK;
}
