// What `muster inspect` shows for each kind of file.
#ifndef CLI_INSPECT_INSPECT_H
#define CLI_INSPECT_INSPECT_H

#include "compile/dayz/patrol_file.h"
#include "compile/maps/map_model.h"
#include "output/json.h"
#include "parser/archive/pbo.h"
#include "parser/config/tree.h"
#include "runtime/patrols/patrol_tables.h"
#include "runtime/tables.h"

void inspect_config(Arena *arena, const CfgFile *file, bool as_json);
void inspect_bundle(Arena *arena, const muster_bundle *bundle, bool as_json);
void inspect_map(Arena *arena, const MapModel *map, bool as_json);
void inspect_patrols(Arena *arena, const PatrolFile *file, const PatrolSet *set, bool as_json);
void inspect_terrain(const Terrain *terrain, bool as_json);

// The same as part of a bundle.
void print_terrain(const Terrain *terrain);
cJSON *describe_terrain(const Terrain *terrain);

// False after reporting an entry that is damaged.
bool inspect_archive(Arena *arena, const Pbo *pbo, bool as_json);

#endif
