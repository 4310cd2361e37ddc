// The schema of AISettings.json, and its own check.
#include "base/number.h"
#include "compile/dayz/ai_settings.h"
#include "validate/dayz/schemas.h"

static bool is_valid(const SchemaBlock *block, size_t key)
{
    const JsonValue *json = block->members[key];
    return json && json_value_kind(json) == JSON_NUMBER &&
           schema_is_in_range(&block->object->keys[key], json);
}

static void check_accuracy(const SchemaCheck *check, const SchemaBlock *block)
{
    if (!is_valid(block, AI_ACCURACY_MIN) || !is_valid(block, AI_ACCURACY_MAX)) return;
    const SchemaValue low = schema_value(block->members[AI_ACCURACY_MIN]);
    const SchemaValue high = schema_value(block->members[AI_ACCURACY_MAX]);
    if (low.number <= high.number) return;
    diag_report(check->diagnostics, RULE_PATROL_MIN_ABOVE_MAX, json_value_spelling(high.origin),
                "AccuracyMin %s is above AccuracyMax %s", number_format_rounded(low.number, 6).text,
                number_format_rounded(high.number, 6).text);
}

const JsonSchema ai_settings_schema = {
    .name = "AISettings",
    .title = "AISettings.json of DayZ Expansion",
    .file_patterns = "**/AISettings.json",
    .root = {.name = "the file", .type = TYPE_OBJECT, .object = &ai_settings_object},
    .objects = (const SchemaObject *const[]){&ai_settings_object, NULL},
    .version_key = "m_Version",
    .version = AI_SETTINGS_VERSION,
    .gains_keys = true,
    .if_unloadable = "the file fails to load, and the mod uses its own settings instead",
    .rules = &common_schema_rules,
    .hooks = {.check_block = check_accuracy},
};
