// The server that patrols run on when there is no scenario: who is online, and what else it has.
#ifndef CLI_SIMULATION_SERVER_H
#define CLI_SIMULATION_SERVER_H

#include "cli/command.h"
#include "runtime/tables.h"

extern const Option players_online_option, objects_option, quest_patrols_option;

#define SERVER_OPTIONS &players_online_option, &objects_option, &quest_patrols_option

typedef struct {
    int64_t time;
    uint32_t players;
} PlayerChange;

typedef struct {
    Str class_name;
    uint32_t count;
} ObjectStock;

typedef struct {
    const PlayerChange *changes; // in order of time, and the first is at 0
    size_t change_count;
    ObjectStock *objects; // for each class that an entry names
    size_t class_count;
    uint32_t quest_patrols;
} FlatServer;

// False after reporting wrong usage, or if memory ran out.
bool server_read(const Arguments *arguments, const PatrolSet *patrols, FlatServer *server);

// Gives a new world its objects and quest patrols.
muster_status server_furnish(const FlatServer *server, muster_world *world);

#endif
