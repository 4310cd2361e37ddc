// What a tree of files says about the DayZ server that patrol settings belong to.
#ifndef PROJECT_SERVERS_H
#define PROJECT_SERVERS_H

#include "project/unit.h"
#include "validate/patrols/patrols.h"

// Folders that were seen on the way through the tree, and hold something of a server's.
typedef VEC(const Folder *) ServerFolders;

bool is_server_folder(const Folder *folder);

// For a unit in `folder`. What muster.conf says comes first.
Server server_describe(const Unit *unit, const Folder *folder, const ServerFolders *seen);
void server_free(Server *server);

#endif
