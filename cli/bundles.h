// Bundles that a command compiles in memory, to run them at once.
#ifndef CLI_BUNDLES_H
#define CLI_BUNDLES_H

#include "cli/command.h"
#include "compile/bundle/bundle_writer.h"
#include "project/pipeline.h"

// These return a bundle for the caller to free, or NULL after reporting why there is none.
muster_bundle *bundle_of_contents(const BundleContents *contents);
muster_bundle *bundle_of_project(const Project *project);

// As require_terrain, and then finds a bundle with the terrain. If that had to be compiled, it is
// also in `*compiled`, for the caller to free.
ExitStatus terrain_bundle(const Project *project, const muster_bundle **bundle,
                          muster_bundle **compiled);

#endif
