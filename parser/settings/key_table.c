#include "parser/settings/key_table.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/suggest.h"

Diagnostic *settings_reject(SettingsReader *r, const Setting *at, const char *format, ...)
{
    r->is_broken = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(r->diagnostics, r->rule, at->place, format, arguments);
    va_end(arguments);
    return diag;
}

Diagnostic *settings_reject_as(SettingsReader *r, RuleId rule, Str at, const char *format, ...)
{
    r->is_broken = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(r->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diag;
}

void settings_expected(SettingsReader *r, const Setting *setting, const char *wanted)
{
    if (setting->name.length > 0) {
        settings_reject(r, setting, "'%.*s' must be %s", STR_ARG(setting->name), wanted);
    } else {
        settings_reject(r, setting, "each item must be %s", wanted);
    }
}

// Groups

static const SettingKey *find_key(const SettingKey *keys, Str name)
{
    while (keys->name && !str_equal(name, str_from(keys->name))) keys++;
    return keys->name ? keys : NULL;
}

static Str nearest_key(const SettingKey *keys, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (; keys->name; keys++) suggest_consider(&suggestion, str_from(keys->name));
    return suggestion.best;
}

bool settings_check_keys(SettingsReader *r, const Setting *group, const char *title,
                         const SettingKey *keys)
{
    if (group->kind != SETTING_GROUP) {
        settings_expected(r, group, "a group in { }");
        return false;
    }
    bool are_known = true;
    Str misspelt = STR(""); // this key is not also reported as missing
    for (size_t i = 0; i < group->child_count; i++) {
        const Setting *setting = &group->children[i];
        if (find_key(keys, setting->name)) continue;
        misspelt = nearest_key(keys, setting->name);
        diag_suggest(r->reject_key(r, setting, title, keys), misspelt);
        are_known = false;
    }
    for (const SettingKey *key = keys; key->name; key++) {
        if (key->is_required && !setting_child(group, key->name) && !str_is(misspelt, key->name))
            settings_reject(r, group, "%s needs '%s'", title, key->name);
    }
    return are_known;
}

void settings_read_fields(SettingsReader *r, const Setting *group, const SettingKey *keys,
                          void *record)
{
    for (size_t i = 0; i < group->child_count; i++) {
        const SettingKey *key = find_key(keys, group->children[i].name);
        if (key && key->read) key->read(r, &group->children[i], (char *)record + key->offset);
    }
}

bool settings_read_group(SettingsReader *r, const Setting *group, const char *title,
                         const SettingKey *keys, void *record)
{
    const bool are_known = settings_check_keys(r, group, title, keys);
    settings_read_fields(r, group, keys, record);
    return are_known;
}

const char *settings_key_names(Arena *arena, const SettingKey *keys, const char *separator)
{
    Buffer names = {.memory = arena->memory};
    for (const SettingKey *key = keys; key->name; key++)
        buffer_format(&names, "%s%s", key > keys ? separator : "", key->name);
    return buffer_finish(&names, arena).start;
}

// Lists and values

SettingList setting_items(const Setting *setting)
{
    if (setting->kind != SETTING_LIST) return (SettingList){.items = setting, .count = 1};
    return (SettingList){.items = setting->children, .count = setting->child_count};
}

SettingList settings_items_of(SettingsReader *r, const Setting *setting, SettingKind kind,
                              const char *wanted)
{
    const SettingList list = setting_items(setting);
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].kind == kind) continue;
        settings_expected(r, setting, wanted);
        return (SettingList){0};
    }
    return list;
}

void *settings_read_list(SettingsReader *r, const Setting *list, FieldReader *read,
                         size_t item_size, uint32_t *count)
{
    const SettingList all = setting_items(list);
    char *records = arena_zeroed(r->arena, all.count, item_size);
    *count = records ? (uint32_t)all.count : 0;
    for (size_t i = 0; i < *count; i++) read(r, &all.items[i], records + i * item_size);
    return records;
}

bool settings_read_number(SettingsReader *r, const Setting *setting, double low, double high,
                          double *number)
{
    if (setting->kind == SETTING_NUMBER && setting->number >= low && setting->number <= high) {
        *number = setting->number;
        return true;
    }
    const char *wanted =
        arena_format(r->arena, "a number from %s to %s", number_format_rounded(low, 16).text,
                     number_format_rounded(high, 16).text);
    settings_expected(r, setting, wanted ? wanted : "");
    return false;
}

void settings_read_bool(SettingsReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_BOOL) settings_expected(r, setting, "true or false");
    *(bool *)field = setting->number != 0;
}
