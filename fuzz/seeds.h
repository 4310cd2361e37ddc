// The inputs that a fuzzer starts from. All are made from examples/ and from the rules' examples.
#ifndef FUZZ_SEEDS_H
#define FUZZ_SEEDS_H

#include "fuzz/fuzz.h"
#include "project/pipeline.h"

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

#define EXAMPLE_PATROLS "server/mpmissions/heath/expansion/settings/AIPatrolSettings.json"

// A file under examples/. This and the two other examples may also be used in a run.
Str example(const char *path);

// `input` with one more part, as disk_put_parts takes it.
Str with_part(Str input, const char *path, Str bytes);

// What `write` makes of the project at `path`, on a disk that has those parts.
Str made_from(const char *path, Str parts, void (*write)(const Project *project, Buffer *out));

// The island's config.cpp, with its header as a part.
Str example_config(void);

// The island as an ESRI grid of 10 by 10 heights.
Str example_heightmap(void);

#endif
