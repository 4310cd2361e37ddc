// A project's settings: muster.conf, with what the caller asks for on top. See docs/settings.md.
#ifndef PROJECT_SETTINGS_SETTINGS_H
#define PROJECT_SETTINGS_SETTINGS_H

#include <muster/runtime.h>

#include "compile/configs/contexts.h"
#include "parser/settings/settings_tree.h"
#include "project/files/mounts.h"
#include "validate/configs/custom.h"
#include "validate/rules.h"

typedef struct {
    const char *const *items;
    size_t count;
} StringList;

// What the command line or the host adds.
typedef struct {
    StringList include_roots;
    StringList defines;           // NAME or NAME=VALUE
    StringList selected, ignored; // rule patterns; each may hold several, with commas between
    StringList excluded;          // patterns
    StringList shaders;           // files, folders and .pk3s
    Severity lowest; // findings below this will not be looked at, so they need not be made
} SettingsOverrides;

typedef struct {
    Pattern *pattern;
    Str folder; // paths are matched from here on
} Exclusion;

typedef struct {
    Severity levels[RULE_COUNT];
    bool has_chosen_level[RULE_COUNT]; // in muster.conf
    bool unwanted[RULE_COUNT];
    VEC(CustomRule) custom_rules;
    VEC(ExprContext) contexts; // the standard ones first
    VEC(Exclusion) exclusions;
    const char *baseline; // or NULL
    PathList bases;
    PathList include_roots;
    PathList shaders;
    Buffer defines;         // as #define lines
    const Outline *prelude; // made from them, if there are any
    muster_spawner_options spawner;
    uint32_t stated_assumptions; // the assumption_bit of each that muster.conf sets
    int32_t slots;               // of a DayZ server; or 0
    VEC(Str) factions;
    bool is_broken; // muster.conf has a mistake
} Settings;

// `source` is a muster.conf, or NULL for the defaults. NULL if memory ran out.
Settings *settings_new(Arena *arena, const Source *source, const SettingsOverrides *overrides,
                       Diagnostics *diagnostics);
void settings_free(Settings *settings, Memory *memory);

// The path of the nearest muster.conf in or above the folder, or NULL.
const char *settings_find(Files *files, const Folder *folder);

// Whether the text is NAME or NAME=VALUE, on one line.
bool is_valid_define(Str text);

struct SettingsReader;

// Compiles a string as a regular expression, for the caller to free. NULL after a mistake.
Pattern *settings_pattern(struct SettingsReader *r, const Setting *setting);

bool settings_exclude(const Settings *settings, Memory *memory, const char *path);

// Gives each finding its level, and drops those that are off or in an excluded file.
void settings_apply_levels(const Settings *settings, Diagnostics *diagnostics);

static inline ContextList settings_contexts(const Settings *settings)
{
    return (ContextList){settings->contexts.items, settings->contexts.count};
}

#endif
