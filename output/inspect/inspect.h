// What is in a file of each kind, as text for people or as one line of JSON.
#ifndef OUTPUT_INSPECT_INSPECT_H
#define OUTPUT_INSPECT_INSPECT_H

#include "analysis/census.h"
#include "compile/dayz/patrol_file.h"
#include "compile/maps/map_model.h"
#include "parser/archive/pbo.h"
#include "parser/config/tree.h"
#include "project/settings/settings.h"
#include "runtime/patrols/patrol_tables.h"
#include "runtime/tables.h"

typedef struct {
    Buffer *out;
    Arena *arena; // for what is needed on the way
    bool as_json;
} Inspection;

void inspect_config(Inspection to, const CfgFile *file, const Census *census);
void inspect_bundle(Inspection to, const muster_bundle *bundle);
void inspect_map(Inspection to, const MapModel *map);
void inspect_patrols(Inspection to, const PatrolFile *file, const PatrolSet *set);
void inspect_terrain(Inspection to, const Terrain *terrain);

// Returns a message for each entry that cannot be unpacked. Such an entry is listed without a hash.
StringList inspect_archive(Inspection to, const Pbo *pbo);

#endif
