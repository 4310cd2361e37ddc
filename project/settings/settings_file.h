// Reads muster.conf into Settings.
#ifndef PROJECT_SETTINGS_SETTINGS_FILE_H
#define PROJECT_SETTINGS_SETTINGS_FILE_H

#include "parser/settings/key_table.h"
#include "project/settings/settings.h"

// A mistake is reported, and sets `settings->is_broken`.
void settings_read_file(Arena *arena, const Source *source, Diagnostics *diagnostics,
                        Settings *settings);

// Compiles a string as a regular expression, for the caller to free. NULL after a mistake.
Pattern *settings_pattern(SettingsReader *r, const Setting *setting);

// `text` must pass is_valid_define.
void settings_add_define(Settings *settings, Str text);

#endif
