// Writes the .mcb format of docs/bundle-format.md. The same tables always give the same bytes.
#ifndef COMPILE_BUNDLE_BUNDLE_WRITER_H
#define COMPILE_BUNDLE_BUNDLE_WRITER_H

#include "compile/configs/ambient.h"
#include "compile/configs/formations.h"
#include "compile/maps/map_model.h"
#include "runtime/patrols/patrol_tables.h"
#include "runtime/terrain/terrain.h"

// Any part may be NULL.
typedef struct {
    const ConfigExpressions *expressions;
    const AmbientModel *ambient; // needs the expressions
    const PatrolSet *patrols;
    const MapModel *map;  // left out if it has no areas
    bool omits_landmarks; // which take longer to find than they save on a few routes
    const Terrain *terrain;
    ClassTree *classes; // that the ambient model is of; needed with that and a terrain
    const FormationModel *formations;
    const muster_spawner_options *spawner; // NULL for the defaults
} BundleContents;

// Appends a bundle of everything usable to `out`, which must be empty.
void bundle_write(Buffer *out, const BundleContents *contents);

#endif
