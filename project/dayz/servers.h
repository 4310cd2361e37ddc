// What a tree of files says about the DayZ server that patrol settings belong to.
#ifndef PROJECT_DAYZ_SERVERS_H
#define PROJECT_DAYZ_SERVERS_H

#include "project/unit.h"
#include "validate/dayz/patrols.h"

// Folders that were seen on the way through the tree, and hold something of a server's.
typedef VEC(const Folder *) ServerFolders;

bool is_server_folder(const Folder *folder);

// What the check of a server's files had to leave out.
typedef struct {
    size_t unmatched_quests; // whose objectives could not all be looked up
    size_t private_files;    // that were skipped, because their path has a player's id in it
    bool lacks_patrols;      // from which quest AI inherits
} ServerGaps;

// The real path of the nearest folder above that holds mpmissions, which tells a tree's servers
// apart. Empty if there is none.
Str server_home(Files *files, const Folder *folder);

// For a unit in `folder`. What muster.conf says comes first. A file under ExpansionMod has that
// folder's loadouts, whether they were searched or not.
Server server_describe(const Unit *unit, const Folder *folder, const ServerFolders *seen);
void server_free(Server *server);

typedef enum { MISSION_UNKNOWN, MISSION_LIVE, MISSION_DORMANT } MissionState;

// The mission that patrol settings are in. The texts are set unless its state is unknown.
typedef struct {
    MissionState state;
    Str parent; // the real path of the folder that holds it, and its server's other missions
    Str live;   // the name of the one that serverDZ.cfg has the server run
} Mission;

Mission server_mission(const Unit *unit, const Folder *folder, const ServerFolders *seen);

#endif
