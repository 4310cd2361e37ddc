// Keeps players' ids and names out of reports, which admins paste into chats and public logs.
#ifndef PROJECT_DAYZ_PRIVACY_H
#define PROJECT_DAYZ_PRIVACY_H

#include "project/project.h"

// Whether it has a Steam id, or the id that the game makes of one.
bool has_player_id(Str text);

// JSON, which may be broken, with a '*' for each byte of players' ids and names. It is `text`
// itself if there are none, and empty if memory ran out.
Str without_players(Arena *arena, Str text);

// A copy whose `text` is masked in that way, as are its `bytes` unless they are UTF-16. It is
// `source` itself if that is no JSON or has nothing to mask. NULL if memory ran out.
const Source *source_without_players(Arena *arena, const Source *source);

// Masks the messages of the findings in JSON files, and sets `shown` in the sources that they
// quote.
void hide_players(Project *project);

#endif
