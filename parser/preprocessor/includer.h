// How the preprocessor gets at other files. It never touches the disk itself.
#ifndef PARSER_PREPROCESSOR_INCLUDER_H
#define PARSER_PREPROCESSOR_INCLUDER_H

#include "parser/preprocessor/outline.h"

typedef enum {
    INCLUDE_FOUND,
    INCLUDE_MISSING,     // the folder it should be in is here, and it is not
    INCLUDE_UNAVAILABLE, // it belongs to the game or to another mod
    INCLUDE_UNREADABLE,
} IncludeStatus;

typedef struct {
    IncludeStatus status;
    const Outline *outline; // if found; always the same one for one file
    bool differs_in_case;
    const char *reason; // if unreadable
} Included;

typedef struct {
    void *context;
    // Looks for the path of an #include that stands in `from`.
    Included (*find)(void *context, const Source *from, Str path);
    // A source's path in the game's virtual tree, for __FILE__.
    Str (*game_path)(void *context, const Source *source);
} Includer;

#endif
