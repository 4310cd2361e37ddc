// What the readers of muster.conf's keys share.
#ifndef PROJECT_SETTINGS_SETTINGS_READER_H
#define PROJECT_SETTINGS_SETTINGS_READER_H

#include "parser/settings/settings_tree.h"
#include "project/settings/settings.h"

typedef struct {
    Arena *arena;
    Settings *settings;
    const Source *source;
    Diagnostics *diagnostics;
} SettingsReader;

void settings_read_file(SettingsReader *r);

// Reports a mistake, which breaks the settings.
PRINTF_LIKE(3)
Diagnostic *settings_reject(SettingsReader *r, const Setting *at, const char *format, ...);

// The strings of a list; one string alone is a list of one. None after a mistake.
size_t settings_strings(SettingsReader *r, const Setting *setting, const Setting **strings);

// False after reporting a word that is no level.
bool settings_level(SettingsReader *r, const Setting *at, Str word, Severity *level);

// NULL after a mistake.
Pattern *settings_pattern(SettingsReader *r, const Setting *setting);

void settings_add_define(Settings *settings, Str text);

void settings_read_custom_rules(SettingsReader *r, const Setting *list);
void settings_read_contexts(SettingsReader *r, const Setting *list);

#endif
