// Configs that the game loads together, merged into one tree, and the tables compiled from it.
#ifndef PROJECT_ASSEMBLY_H
#define PROJECT_ASSEMBLY_H

#include "compile/ambient.h"
#include "project/unit.h"

typedef struct {
    Arena *arena;
    VEC(Unit *) units; // in load order
    Diagnostics diagnostics;
    ClassTree *tree;
    ConfigExpressions expressions;
    AmbientModel ambient;
} Assembly;

// NULL if memory ran out.
Assembly *assembly_new(Arena *arena);
void assembly_free(Assembly *assembly);

// The units must have been linked.
void assembly_merge(Assembly *assembly);

// Compiles the merged tree's tables and applies the rules to them.
void assembly_check(Assembly *assembly);

#endif
