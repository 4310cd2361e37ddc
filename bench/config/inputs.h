// Generated configs. Each writes one whose size grows in step with `count`.
#ifndef BENCH_CONFIG_INPUTS_H
#define BENCH_CONFIG_INPUTS_H

#include <stdio.h>

// Macro-named classes with a base and five entries: one quoted by a macro, one a nested array.
void write_classes(FILE *file, int count);

// Macros that are each defined and used once.
void write_macros(FILE *file, int count);

void write_array(FILE *file, int count);

// One chain of inheritance. Each class also names a base that the whole chain is searched for.
void write_chain(FILE *file, int count);

// What a dump of the game looks like: no macros, many properties, deep indentation.
void write_dump(FILE *file, int count);

#endif
