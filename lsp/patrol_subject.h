// What a cursor in patrol settings is on.
#ifndef LSP_PATROL_SUBJECT_H
#define LSP_PATROL_SUBJECT_H

#include "lsp/cursor.h"

typedef struct {
    const PatrolBlock *block; // the innermost that it is in; or NULL
    const JsonValue *member;  // of that block, whose key or scalar it is on; or NULL
    PatrolKeyId key;          // of the member; PATROL_KEY_COUNT if the mod has none such
} PatrolSubject;

PatrolSubject patrol_subject_at(const Cursor *cursor);

#endif
