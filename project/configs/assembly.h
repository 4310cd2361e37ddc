// Configs that the game loads together, merged into one tree, and the tables compiled from it.
#ifndef PROJECT_CONFIGS_ASSEMBLY_H
#define PROJECT_CONFIGS_ASSEMBLY_H

#include "compile/configs/addons.h"
#include "compile/configs/ambient.h"
#include "compile/configs/formations.h"
#include "project/request.h"
#include "project/unit.h"

typedef struct {
    Arena *arena;
    const Settings *settings;
    VEC(Unit *) units; // the bases first
    Addons addons;     // one for each of them
    bool is_mod;       // some were found in a folder or an archive, so rules on whole addons apply
    bool has_everything; // all that could supply a missing thing is loaded
    size_t unchecked_requirements;

    Diagnostics diagnostics;
    ClassTree *tree;
    bool owns_tree;
    ConfigExpressions expressions;
    AmbientModel ambient;
    FormationModel formations;
} Assembly;

#endif
