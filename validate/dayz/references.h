// Checks across a server's files: loadouts that include each other, and quests and their
// objectives.
#ifndef VALIDATE_DAYZ_REFERENCES_H
#define VALIDATE_DAYZ_REFERENCES_H

#include "compile/dayz/loadouts.h"
#include "compile/dayz/quests.h"
#include "validate/schema/check.h"

// Loadouts

typedef struct Loadout {
    Str name; // without ".json"
    LoadoutIncludes includes;
    Diagnostics *diagnostics; // NULL if it is only read because another includes it

    // The state of the search, which starts as zeros.
    enum { LOADOUT_UNSEEN, LOADOUT_OPEN, LOADOUT_DONE } state;
    size_t followed;       // of its includes
    size_t reported;       // the value of `followed` at its latest finding
    struct Loadout *above; // that includes it
} Loadout;

// The loadout of that name in the same folder, the same one each time; or NULL.
typedef Loadout *FindLoadout(void *context, Str name);

// Reports each circle that can be reached from `start` and was not met by an earlier call.
void check_loadout_cycles(Loadout *start, FindLoadout *find, void *context);

// Checks the loadouts that the settings of the Dynamic AI add-on name. Nothing else in them is
// known.
SchemaGaps check_spatial_loadouts(JsonDocument document, const Server *server,
                                  Diagnostics *diagnostics);

// Quests

typedef struct {
    JsonDocument document;
    const Source *source;
    Diagnostics *diagnostics;
} QuestFile;

// What one Quests folder holds. Start one with `arena` and the `memory` of its map.
typedef struct {
    Arena *arena;
    Map by_id;
    size_t legible[OBJECTIVE_TYPE_END];   // objectives whose ID is known, by their folder
    bool is_complete[OBJECTIVE_TYPE_END]; // the caller says so if those are all in that folder
    bool is_in_doubt[OBJECTIVE_TYPE_END]; // a file in another folder claims to be of that type
    bool is_pack;                         // it is to be merged into a server's, which may have more
} QuestIndex;

// Checks the objective's type and ID. `type` is that of its folder.
void quest_index_add_objective(QuestIndex *index, QuestFile file, ObjectiveType type);

// Checks the quest's ID and its objectives, which must all have been added. False if some of those
// could not be looked up.
bool quest_index_add_quest(QuestIndex *index, QuestFile file);

#endif
