// The options and values that several commands share.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "analysis/formation.h"
#include "analysis/route.h"
#include "analysis/runs/simulation.h"
#include "cli/inputs.h"
#include "output/plots/server_figures.h"

// False after reporting one that is malformed.
bool bindings_parse(const Arguments *arguments, StringList words, Bindings *bindings);

// For --set, which gives one value to each of some variables of the game.
bool read_fixed_variables(const Arguments *arguments, const Option *option, Bindings *fixed);

// Reads `text`, which is all or part of the option's value `word`. False after reporting it.
bool read_count_in(const Arguments *arguments, const Option *option, const char *word, Str text,
                   uint32_t *count);

// From values such as 3 and Wreck_UH1Y=2. False after reporting wrong usage, or if memory ran out.
bool read_object_counts(const Arguments *arguments, const Option *option, const PatrolSet *patrols,
                        uint32_t unless_given, ObjectCounts *objects);

// Of `formation`, in cli/formation.c, and of `plot`

extern const Option count_option, members_option, anchor_option, greedy_option;

#define SLOT_OPTIONS &count_option, &members_option, &anchor_option, &greedy_option

// Each of `words` is name=value, or the path of a config or a bundle that has the pattern.
// `output` is a file that will be written, or NULL. Reports why, if the status is not STATUS_FINE.
ExitStatus slots_from_arguments(const Arguments *arguments, const char *pattern, StringList words,
                                const char *output, FormationSlots *slots);

// Of `plot`, in cli/plot.c, and of `run`

extern const Option picture_option, size_option;

#define PICTURE_OPTIONS &picture_option, &size_option

// Without --picture it has only a size, if that is known. `terrain` may be NULL. `output` is the
// file that will be written. False after reporting what is wrong.
bool read_map_picture(const Arguments *arguments, const Project *project, const Terrain *terrain,
                      const char *output, MapPicture *picture);

// Of `route`, in cli/route.c, and of `plot`

extern const Option allow_option, avoid_option, off_option;

#define ROUTING_OPTIONS &allow_option, &avoid_option, &off_option

// Each obeys ROUTING_OPTIONS, and reports why if the status is not STATUS_FINE.
ExitStatus route_in_bundle(const Arguments *arguments, const muster_bundle *bundle,
                           const char *from, const char *to, Route *route);
ExitStatus route_on_map(const Arguments *arguments, const MapModel *map, const char *from,
                        const char *to, Route *route);

#endif
