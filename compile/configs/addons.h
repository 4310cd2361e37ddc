// Addons, and the order that the game loads them in.
#ifndef COMPILE_CONFIGS_ADDONS_H
#define COMPILE_CONFIGS_ADDONS_H

#include "base/map.h"
#include "base/text_index.h"
#include "parser/config/tree.h"

typedef struct {
    Str name;
    Str place;
    struct Addon *addon; // NULL if none of those loaded has the name
    bool closes_circle;  // it leads back to the addon that has it
    bool is_misspelt;    // set by the rules, if it is a near miss of one that is loaded
} Requirement;

// One config, named by its classes in CfgPatches.
typedef struct Addon {
    const CfgFile *file;
    bool is_base;
    const CfgBody *patches; // or NULL
    Str name;               // the first of them; without any, the file's path
    Requirement *requirements;
    size_t requirement_count;
    bool is_optional; // the game drops it if a requirement is missing

    size_t position;       // in the load order
    uint64_t *preceded_by; // a bit for each addon that it requires, directly or not, by position
    uint8_t mark;          // for ordering
} Addon;

// Start one as (Addons){arena, {memory, .ignores_case = true}}.
typedef struct {
    Arena *arena;
    Map by_name;
    VEC(Addon *) all; // in load order, after addons_order
    TextIndex texts;  // of those, after addons_order
    bool lacks_some;  // a part of the mod could not be read, or was left out of the merge
} Addons;

// NULL if memory ran out. Those underneath must be added first.
Addon *addons_add(Addons *addons, const CfgFile *file, bool is_base);

// An addon that is not underneath and already has one of the file's names, which is set. Or NULL.
const Addon *addons_namesake(const Addons *addons, const CfgFile *file, Str *name);

// Puts each addon after those that it requires, and otherwise keeps the order they were added in.
void addons_order(Addons *addons);

// Whether the game is sure to load `earlier` first. Neither may be underneath.
bool addon_follows(const Addon *later, const Addon *earlier);

// The addon whose text a name or value points into, or NULL.
const Addon *addons_author_of(const Addons *addons, Str text);

bool addon_lacks_requirement(const Addon *addon);

void addons_free(Addons *addons);

#endif
