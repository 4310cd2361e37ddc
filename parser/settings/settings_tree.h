// Files in libconfig's syntax, as trees that know where each setting stands.
//
// libconfig does the parsing, on text that has been screened for the things that it would misread
// in silence. A backslash in a string is an ordinary character, so Windows paths and patterns can
// be pasted; only \\ and \" are escapes.
#ifndef PARSER_SETTINGS_SETTINGS_TREE_H
#define PARSER_SETTINGS_SETTINGS_TREE_H

#include "base/diagnostic.h"

typedef enum {
    SETTING_GROUP,
    SETTING_LIST,
    SETTING_STRING,
    SETTING_NUMBER,
    SETTING_BOOL
} SettingKind;

typedef struct Setting {
    SettingKind kind;
    Str name;      // empty in a list
    Str place;     // in the source: the name, or for an item its text or its line
    Str text;      // of a string; a NUL follows it
    double number; // a boolean is 0 or 1
    const struct Setting *children;
    size_t child_count;
} Setting;

// The root group. Returns NULL after reporting the first mistake under `rule`, or if memory ran
// out.
const Setting *settings_tree_parse(Arena *arena, const Source *source, RuleId rule,
                                   Diagnostics *diagnostics);

// NULL if the group has no such key.
const Setting *setting_child(const Setting *group, const char *name);

#endif
