// What a command needs of an open project, and what it says if that is lacking or in doubt.
#ifndef CLI_PRECONDITIONS_H
#define CLI_PRECONDITIONS_H

#include "analysis/runs/simulation.h"
#include "cli/command.h"
#include "compile/bundle/bundle_writer.h"
#include "project/pipeline.h"

// Each require_ function reports what is wrong, and returns the status to end with if that is not
// STATUS_FINE.

// For commands that cannot go on past an error of reading. It also reports any missing include.
ExitStatus require_readable(const Project *project);

// One map, with areas. It also reports the doubts about those.
ExitStatus require_map(const Project *project);

// One usable terrain, from sources or in a bundle.
ExitStatus require_terrain(const Project *project);

// These ask for one to be named.
ExitStatus complain_of_several_patrol_files(const Project *project);
ExitStatus complain_of_several_maps(const Project *project);
ExitStatus complain_of_several_terrains(const Project *project);

// Reports findings on standard error.
void report_aside(const Project *project, Severity lowest);

// Says so if addons were left out of the merge.
void report_unmerged(const Project *project);

// Says so if the contents of the project's map are a guess.
void report_unknown_shaders(const Project *project);

// The same, and also if its areas are predicted.
void report_map_doubts(const Project *project);

// Says so if the project's patrols are of a mission that their server does not run.
void report_dormant_mission(const Project *project);

// False if the project's patrol settings have a mistake that muster reads past and the game does
// not.
bool game_loads_patrols(const Project *project);

// Says so if a file that describes their world cannot be read.
void report_unread_world(const Project *project);

// Says so if the game would not load the project's patrols as muster reads them, or if `check`
// has other findings; and reports a dormant mission.
void report_patrol_findings(const Project *project);

// NULL unless a bundle is the only input.
const muster_bundle *named_bundle(const Project *project);

// Whether the inputs have a terrain, usable or not, and no map.
bool is_about_terrain(const Project *project);

// Reports each branch of a config that the preprocessor guessed, and each built-in whose name is
// left in `result`. Returns how many there are.
size_t report_guesses(Arena *arena, const Unit *unit, Str result);

// Returns a bundle for the caller to free, or NULL after reporting why there is none.
muster_bundle *bundle_of_contents(const BundleContents *contents);

// As require_terrain, and then finds a bundle with the terrain. If that had to be compiled, it is
// also in `*compiled`, for the caller to free.
ExitStatus terrain_bundle(const Project *project, const muster_bundle **bundle,
                          muster_bundle **compiled);

// Says why analysis/ or output/ gave no answer, and returns the status to end with.
ExitStatus report_refusal(const Arguments *arguments, const Refusal *refusal);

// As runnable_find and runnable_find_patrols, and they print errors. The first prints warnings too.
ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, RunChoice choice,
                            Runnable *runnable);
ExitStatus require_patrols(const Arguments *arguments, const Project *project,
                           const PatrolSet **patrols);

#endif
