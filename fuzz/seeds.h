// The inputs that a fuzzer starts from. All are made from examples/ and from the rules' examples.
#ifndef FUZZ_SEEDS_H
#define FUZZ_SEEDS_H

#include "fuzz/fuzz.h"
#include "project/project.h"

typedef struct {
    const Str *items;
    size_t count;
} Seeds;

// They last until the next call.
Seeds seeds_of(const FuzzTarget *target);

// The rest is for a target's `add_seeds`. What it returns lives in fuzz_arena.

void seed_add(Str bytes);

// Adds the bad and the good example of each rule whose examples stand in such a place, completed to
// a whole file, or to parts as disk_put_parts takes them.
void seed_add_rule_examples(ExamplePlace place);

// Adds the examples, as they are, of the rules that match the pattern.
void seed_add_examples_of(const char *pattern);

// A file under examples/.
Str example(const char *path);

// `input` with one more part, as disk_put_parts takes it.
Str with_part(Str input, const char *path, Str bytes);

// Of a path under examples/, compiled. The caller frees it.
Project *example_project(const char *path);

// The island's heights at every `step`th point, as an ESRI grid.
Str example_heightmap(unsigned step);

#endif
