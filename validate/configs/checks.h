// The checks that need more than a parser sees. They report to the diagnostics; levels are
// applied afterwards.
#ifndef VALIDATE_CONFIGS_CHECKS_H
#define VALIDATE_CONFIGS_CHECKS_H

#include <muster/runtime.h>

#include "compile/configs/addons.h"
#include "compile/configs/ambient.h"
#include "compile/configs/formations.h"

// Duplicates and bases, in a tree that holds `file` alone.
void check_classes(const ClassTree *tree, const CfgFile *file, Diagnostics *diagnostics);

// How one file's entries are written. `tree` holds it alone.
void check_style(const ClassTree *tree, const CfgFile *file, Diagnostics *diagnostics);

// Brackets that do not pair in unquoted values, and calls of macros that were not expanded.
void check_brackets(const CfgFile *file, Diagnostics *diagnostics);

// Bones, clutter and a mission's parameters, in a tree that holds one file alone.
void check_lists(ClassTree *tree, Diagnostics *diagnostics);

// Whose names of classes are judged, and how much is known of what they could name.
typedef struct {
    const CfgFile *file;   // or NULL
    const Addons *addons;  // all those that are not underneath; or NULL
    bool is_mod;           // the addons are a whole mod
    bool is_mission;       // the tree is a mission's, to which no other config adds
    bool may_lack_classes; // a header or an addon of the mod could not be read
    bool has_game;         // the game is loaded, and all else that is required
} ReferenceScope;

// For a mod, this comes after check_addons.
void check_references(const ClassTree *tree, const ReferenceScope *scope, Diagnostics *diagnostics);

// The entries of CfgPatches, and what Zeus makes of them. `units` has the names in every units[].
void check_patches(ClassTree *tree, const Addons *addons, const Map *units,
                   Diagnostics *diagnostics);

// What merging did to the tree. `addons` is NULL if the configs were only named, and so their
// order is the user's.
void check_merge(const ClassTree *tree, const Addons *addons, Diagnostics *diagnostics);

// What the addons require and list. With `has_everything`, all that could supply a
// missing thing is loaded. Returns how many requirements could not be checked.
size_t check_addons(ClassTree *tree, const Addons *addons, bool has_everything,
                    Diagnostics *diagnostics);

// Without a context any variable is allowed. `ranges` gives each variable's values, or is NULL for
// the game's. Returns true if there was nothing to report.
bool check_expression(const Expr *expr, const ExprContext *context, const Interval *ranges,
                      Diagnostics *diagnostics);

void check_expressions(ConfigExpressions *expressions, Diagnostics *diagnostics);

void check_formations(const FormationModel *model, Diagnostics *diagnostics);

// This comes after the expressions.
void check_ambient(const AmbientModel *model, ClassTree *tree,
                   const muster_spawner_options *spawner, bool has_everything,
                   Diagnostics *diagnostics);

// Drops arranged findings that only follow from another one.
void drop_echoes(Diagnostics *diagnostics);

// A mistake in a macro's body is found at each call, and reported once, at the body. That takes two
// steps, so that a comment or a baseline can hide it at either place in between. The first comes
// before the findings are arranged, and adds the one at the body if that is the user's to edit.
void add_findings_at_bodies(Diagnostics *diagnostics,
                            bool (*is_editable)(const void *context, const Source *source),
                            const void *context);
void drop_findings_at_calls(Diagnostics *diagnostics);

#endif
