// The tables behind "$STR_name": Arma's stringtable.xml and DayZ's stringtable.csv.
#ifndef PARSER_STRINGS_STRINGTABLE_H
#define PARSER_STRINGS_STRINGTABLE_H

#include "base/diagnostic.h"

typedef struct {
    Str name; // in the source, so it is a place too
    Str text; // the English one; failing that, the first that is not empty
    const Source *source;
} StringKey;

typedef struct {
    const StringKey *keys; // in the order of the file, repeats included
    size_t count;
    bool is_unreadable; // it is not text, so it may have any key
} StringTable;

// Each tracks the source and reports its mistakes. The games read on after many of those, so the
// table also has the keys that follow a mistake.
StringTable stringtable_read_xml(Arena *arena, const Source *source, Diagnostics *diagnostics);
StringTable stringtable_read_csv(Arena *arena, const Source *source, Diagnostics *diagnostics);

// Finds the keys of a stringtable.xml without checking it. Entities in their texts stay as written.
StringTable stringtable_skim_xml(Arena *arena, const Source *source);

#endif
