#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "fuzz/disk.h"

// FUZZ_TARGETS comes from fuzz.mk, with an X(NAME) for each file in targets/.
#define X(name) extern const FuzzTarget name##_target;
FUZZ_TARGETS
#undef X

static const struct {
    const char *name;
    const FuzzTarget *target;
} targets[] = {
#define X(name) {#name, &name##_target},
    FUZZ_TARGETS
#undef X
};

const FuzzTarget *fuzz_target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (strcmp(name, targets[i].name) == 0) return targets[i].target;
    }
    fprintf(stderr, "There is no target '%s'. There are:", name);
    for (size_t i = 0; i < COUNT_OF(targets); i++) fprintf(stderr, " %s", targets[i].name);
    fputc('\n', stderr);
    exit(2);
}

Arena *fuzz_arena(void)
{
    static Memory memory;
    static Arena arena = {.memory = &memory};
    return &arena;
}

void fuzz_run(const FuzzTarget *target, Str input)
{
    disk_mount();
    target->run((Str){arena_string(fuzz_arena(), input), input.length});
    disk_unmount();
    arena_free(fuzz_arena());
}

void fuzz_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("broken promise: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    abort();
}
