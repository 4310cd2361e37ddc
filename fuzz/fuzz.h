// What a fuzz target is, and what all of them have to work with. See docs/maintaining.md.
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "base/buffer.h"

// The file fuzz/targets/NAME.c defines `const FuzzTarget NAME_target`.
typedef struct {
    // Starts with an empty disk. A NUL follows the input.
    void (*run)(Str input);
    // Calls seed_add for each seed. The real disk is there, with this repository as its folder.
    void (*add_seeds)(void);
} FuzzTarget;

// Ends the process if there is none of that name.
const FuzzTarget *fuzz_target_named(const char *name);

void fuzz_run(const FuzzTarget *target, Str input);

// Emptied after each input.
Arena *fuzz_arena(void);

// Says what went wrong, and aborts.
PRINTF_LIKE(1) _Noreturn void fuzz_fail(const char *format, ...);

#define REQUIRE(condition, ...) ((condition) ? (void)0 : fuzz_fail(__VA_ARGS__))

#endif
