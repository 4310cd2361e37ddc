// The scenario that `run` makes up when it is given none: the same weather throughout, a camera
// that walks north, and a player in range of every patrol.
#ifndef CLI_RUN_FLAT_RUN_H
#define CLI_RUN_FLAT_RUN_H

#include "cli/command.h"
#include "runtime/scenarios/play.h"

extern const Option camera_option, speed_option, altitude_option;
extern const Option players_online_option, objects_option, quest_patrols_option;

#define CAMERA_OPTIONS &camera_option, &speed_option, &altitude_option
#define SERVER_OPTIONS &players_online_option, &objects_option, &quest_patrols_option

// Each is false after reporting wrong usage, or if memory ran out.
bool flat_run_read_camera(const Arguments *arguments, const Terrain *terrain, Scenario *scenario);
bool flat_run_read_server(const Arguments *arguments, const PatrolSet *patrols, Scenario *scenario);

// Gives the scenario an entry for each class of object that the patrols have, with the count that
// `option` says, or else `unless_given`.
bool flat_run_read_objects(const Arguments *arguments, const Option *option,
                           const PatrolSet *patrols, uint32_t unless_given, Scenario *scenario);

#endif
