#include "cli/guesses.h"

#include "cli/console.h"

enum { MOST_SHOWN = 3 };

static void report_guess(Arena *arena, const Unit *unit, const Guess *guess)
{
    const Source *source = diagnostics_locate(&unit->diagnostics, guess->at).source;
    if (!source) return;
    const PositionIndex positions = position_index_build(arena, source->text);
    const unsigned long line = position_index_find(&positions, guess->at.start).line;
    if (guess->builtin.length > 0) {
        complain("%s:%lu: only the running game knows '%.*s', so its name stands for its value",
                 source->path, line, STR_ARG(guess->builtin));
    } else {
        complain(
            "%s:%lu: muster guessed the outcome of '%.*s', and the game may take another branch",
            source->path, line, STR_ARG(guess->at));
    }
}

size_t report_guesses(Arena *arena, const Unit *unit, Str result)
{
    Map builtins = {.memory = arena->memory};
    size_t count = 0;
    for (size_t i = 0; unit_config(unit) && i < unit_config(unit)->guess_count; i++) {
        const Guess *guess = &unit_config(unit)->guesses[i];
        if (guess->builtin.length > 0) {
            if (map_get(&builtins, guess->builtin)) continue;
            map_put(&builtins, guess->builtin, &builtins);
            if (!str_find(result, guess->builtin)) continue;
        }
        if (count++ < MOST_SHOWN) report_guess(arena, unit, guess);
    }
    map_free(&builtins);
    if (count > MOST_SHOWN) complain("there are %zu more such places", count - MOST_SHOWN);
    return count;
}
