// One input and all that can be said about it alone. Units share nothing that they change.
#ifndef PROJECT_UNIT_H
#define PROJECT_UNIT_H

#include "compile/classes.h"
#include "project/settings.h"

typedef enum { UNIT_CONFIG, UNIT_BUNDLE } UnitKind;

typedef struct {
    UnitKind kind;
    const Source *source;
    const Settings *settings;
    Memory memory;
    Arena arena;
    Diagnostics diagnostics;
    IncludeSearch includes;
    Includer includer;

    const CfgFile *file;   // for a config
    ClassTree *tree;       // of that file alone, once linked
    muster_bundle *bundle; // for a bundle that could be loaded
    bool is_broken;        // it has an error of reading or linking, whatever level that is given
} Unit;

// NULL if memory ran out.
Unit *unit_new(Mounts *mounts, const Source *source, const Settings *settings);
void unit_free(Unit *unit);

void unit_read(Unit *unit);

// Resolves the bases of a config that has been read, and with `checks` reports on them.
void unit_link(Unit *unit, bool checks);

// Whether it is a config that is whole enough for rules to judge.
bool unit_is_judged(const Unit *unit);

#endif
