// What a config names outside itself: files, the files of its functions, and strings.
#ifndef COMPILE_CONFIGS_RESOURCES_H
#define COMPILE_CONFIGS_RESOURCES_H

#include "compile/configs/classes.h"

enum { LONGEST_REFERENCE = 400 }; // bytes; longer text is not taken for a path or a key

typedef enum {
    REFERENCE_FILE,     // or a folder
    REFERENCE_MODULE,   // a folder of DayZ scripts
    REFERENCE_FUNCTION, // the file of a class in CfgFunctions
    REFERENCE_STRING,
} ReferenceKind;

typedef struct {
    ReferenceKind kind;
    Str target; // a path, or a key without its '$'
    Str place;
    const CfgEntry *entry; // the property, or the function's class
    const CfgValue *value; // NULL for a function whose path is implied
    const char *implied;   // extensions that the game may add, as ".paa .png"; NULL if unknown
    bool is_in_code;       // it is only a quoted part of the value
    bool is_loaded;        // the game itself opens it, so even a bare name is a whole path
    Str function;          // its name, as TAG_fnc_name
    Str folder_place;      // of the `file` that an implied path starts with; or empty
} Reference;

typedef VEC(Reference) References;

// Appends them all. `tree` holds the file alone, and `arena` takes the texts that are put together.
// A function with a `file` of its own is there twice: as a function, and as a file.
void references_collect(Arena *arena, const CfgFile *file, const ClassTree *tree, bool is_mission,
                        References *references);

// With its point. Empty if the last part of the path has none.
Str reference_extension(Str path);

// The extension that stands for all of its sort: ".paa" for any picture, and ".wss" for any sound.
Str file_sort(Str extension);

// The same for what a path names. If it has no extension and implies none, its property's name.
Str reference_sort(const Reference *reference);

// Whether the path starts in a folder of the game or of its official additions.
bool is_stock_path(Str path);

// Whether many mods and missions have a folder of this name, such as "data" or "sounds".
bool is_common_folder_name(Str name);

// Whether the word is in a list with spaces between, in any letter case.
bool is_word_among(Str word, const char *words);

#endif
