// Reads the groups of a settings tree into structs, by a table of keys for each kind of group.
// muster.conf, scenarios and terrains are all read this way.
//
// A mistake is reported, and reading goes on, so that one run shows them all.
#ifndef PARSER_SETTINGS_KEY_TABLE_H
#define PARSER_SETTINGS_KEY_TABLE_H

#include "parser/settings/settings_tree.h"

typedef struct SettingsReader SettingsReader;

// Reads a setting into `field`, or reports why it cannot.
typedef void FieldReader(SettingsReader *r, const Setting *setting, void *field);

// A table ends with a row that has no name.
typedef struct {
    const char *name;
    FieldReader *read; // NULL for a key that the table's user reads itself
    size_t offset;     // of the field in the struct; 0 gives `read` the whole struct
    bool is_required;
} SettingKey;

// For a row, as in {KEY("size", read_count, Group, size), .is_required = true}.
#define KEY(key, reader, Type, field) \
    .name = (key), .read = (reader), .offset = offsetof(Type, field)

struct SettingsReader {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source; // for field readers that resolve paths
    RuleId rule;          // of mistakes, unless the report names another
    // Reports a key that is not in `keys`, in the words of this kind of file.
    Diagnostic *(*reject_key)(SettingsReader *r, const Setting *setting, const char *title,
                              const SettingKey *keys);
    bool is_broken; // a mistake has been reported
};

PRINTF_LIKE(3)
Diagnostic *settings_reject(SettingsReader *r, const Setting *at, const char *format, ...);
PRINTF_LIKE(4)
Diagnostic *settings_reject_as(SettingsReader *r, RuleId rule, Str at, const char *format, ...);

// Reports "'name' must be <wanted>".
void settings_expected(SettingsReader *r, const Setting *setting, const char *wanted);

// Reports unknown and missing keys. `title` names the group in messages, as in "a zone".
// False if it is no group, or has an unknown key.
bool settings_check_keys(SettingsReader *r, const Setting *group, const char *title,
                         const SettingKey *keys);

// Reads the values of the known keys, in the order of the file.
void settings_read_fields(SettingsReader *r, const Setting *group, const SettingKey *keys,
                          void *record);

// Both of the above. Returns what settings_check_keys does.
bool settings_read_group(SettingsReader *r, const Setting *group, const char *title,
                         const SettingKey *keys, void *record);

// The names of the keys, for a message.
const char *settings_key_names(Arena *arena, const SettingKey *keys, const char *separator);

typedef struct {
    const Setting *items;
    size_t count;
} SettingList;

// The items of a list. Any other setting counts as a list of one.
SettingList setting_items(const Setting *setting);

// The same if all items are of this kind. Otherwise none, after settings_expected.
SettingList settings_items_of(SettingsReader *r, const Setting *setting, SettingKind kind,
                              const char *wanted);

// Reads the items into a new array. NULL if memory ran out.
void *settings_read_list(SettingsReader *r, const Setting *list, FieldReader *read,
                         size_t item_size, uint32_t *count);

// False after a report.
bool settings_read_number(SettingsReader *r, const Setting *setting, double low, double high,
                          double *number);

FieldReader settings_read_bool;

#endif
