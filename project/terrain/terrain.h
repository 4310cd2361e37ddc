// From the files that a terrain is made of to the project's compiled terrain.
//
//     terrain = {
//         heightmap = "heath.asc";                       # the only key that is required
//         cell_size = 10; sea_level = 0; steepest = 35; wading_depth = 0;
//         mask = "mask.png"; layers = "layers.cfg";
//         surfaces = { trees = ["conifer"]; houses = ["concrete"]; };
//         objects = ["village.txt"];
//         models = { churches = ["chapel"]; houses = ["^house"]; hard_trees = ["^t_"]; };
//         zones = ({ name = "ford"; at = [900, 400]; radius = 30; open = true; },
//                  { from = [0, 0]; to = [200, 50]; });
//     };
#ifndef PROJECT_TERRAIN_TERRAIN_H
#define PROJECT_TERRAIN_TERRAIN_H

#include "compile/terrain/terrain_cover.h"
#include "parser/settings/settings_tree.h"
#include "project/project.h"

typedef struct {
    Str folder; // that the path starts from, unless it is absolute
    Str path;   // as written; empty if there is no such file
    Str place;
} TerrainFile;

// What a surface or a model counts as, if the pattern matches its name. The first match decides.
typedef struct {
    Str pattern;
    CoverKind kind;
    Str place;
} CoverPattern;

typedef struct {
    const CoverPattern *items;
    size_t count;
} CoverPatterns;

typedef struct {
    TerrainZone zone;
    Str place;
} ZoneSpec;

typedef struct {
    TerrainFile heightmap, mask, layers;
    const TerrainFile *object_lists;
    size_t object_list_count;
    CoverPatterns surfaces, models;

    double cell_size; // in metres, instead of the heightmap's own; or 0
    double sea_level;
    double steepest; // that can be walked, in degrees
    double wading_depth;
    const ZoneSpec *zones; // the first is door 1 of a navigator
    size_t zone_count;
} TerrainSpec;

// Without any file.
TerrainSpec terrain_spec_default(void);

// Reads `group`, which is in `source`. False after reporting its mistakes under `rule`.
// The spec points into the group and into the diagnostics' arena.
bool terrain_spec_read(const Setting *group, const Source *source, RuleId rule,
                       Diagnostics *diagnostics, TerrainSpec *spec);

// Reads and compiles a terrain, and makes it `project->terrain` if it is the project's only one.
// False after reporting why it is not usable.
//
// `diagnostics` must track the spec's places, and have an arena that lasts as long as the project.
// Only that arena's Memory is used, so a unit may call this from its own thread.
bool project_load_terrain(Project *project, const TerrainSpec *spec, Diagnostics *diagnostics);

// For a heightmap that is an operand.
void heightmap_unit_read(Unit *unit, Project *project);

#endif
