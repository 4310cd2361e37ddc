// The schema of AIPatrolSettings.json. Its hooks add what the key table cannot say: the mod's
// upgrade of older files, the values that patrols inherit, and the categories.
#include <math.h>

#include "base/buffer.h"
#include "compile/dayz/patrol_set.h"
#include "validate/dayz/patrols.h"

// Upgrades

// An upgrade looks at nothing of the file but its version.
static PatrolValue upgraded_in(const SchemaBlock *block, PatrolKeyId key)
{
    const PatrolBlock patrol = patrol_block_of(block);
    return patrol_upgraded(&(PatrolFile){.version = block->version}, &patrol, key);
}

static SchemaValue upgraded(const SchemaBlock *block, size_t key)
{
    const PatrolValue value =
        upgraded_in(block, key == KEY_OLD_LOADOUT ? KEY_LOADOUT : (PatrolKeyId)key);
    return (SchemaValue){.number = value.number,
                         .text = value.text,
                         .origin = value.origin,
                         .is_absent = value.state == VALUE_ABSENT};
}

static bool report_unread(const SchemaCheck *check, const SchemaBlock *block, size_t id)
{
    const PatrolKeyId key = (PatrolKeyId)id;
    const JsonValue *member = block->members[key];
    const bool has_entries = json_value_count(member) > 0;
    const bool is_unread = key == KEY_CATEGORIES
                               ? has_entries && gets_built_in_categories(block->version, member)
                               : is_patrol_list(key) && !patrol_list_is_read(block->version, key);
    if (!is_unread) return false;

    const bool loses_patrols = has_entries && key != KEY_CATEGORIES;
    Diagnostic *diag = schema_report_unread(
        check, loses_patrols ? RULE_PATROL_LIST_NOT_READ : RULE_PATROL_STALE_KEY, block, key);
    if (loses_patrols) diag_label(diag, "these patrols never appear");
    if (loses_patrols && key == KEY_OLD_OBJECT_PATROLS && block->version >= patrol_keys[key].until)
        diag_help(diag, "move them into Patrols, and rename ClassName to ObjectClassName");
    return true;
}

static void check_overwritten(const SchemaCheck *check, const SchemaBlock *block)
{
    const PatrolFile file = {.version = block->version};
    const PatrolBlock patrol = patrol_block_of(block);
    for (PatrolKeyId key = 0; key < block->object->key_count; key++) {
        if (!block->members[key] || patrol_keys[key].type > TYPE_STRING ||
            !patrol_is_overwritten(&file, &patrol, key))
            continue;
        Diagnostic *diag = diag_report(
            check->diagnostics, RULE_PATROL_STALE_KEY, json_value_key_spelling(block->members[key]),
            "this %s is lost when the mod upgrades the file from version %d", patrol_keys[key].name,
            block->version);
        diag_help(diag, "let the server rewrite the file first, and set it then");
    }
}

static void check_version(const SchemaCheck *check, const SchemaBlock *top)
{
    if (top->members[KEY_VERSION] || may_lack_members(check->document) || top->version <= 0) return;
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_PATROL_NO_VERSION, place_of(top->json),
                    "without m_Version the mod takes the file for its oldest layout");
    diag_label(diag, "it reads no patrol, and saves the file again without them");
    diag_help(diag, "add \"m_Version\": %d", top->version);
}

static void check_faction(const SchemaCheck *check, const SchemaBlock *patrol)
{
    const PatrolValue faction = upgraded_in(patrol, KEY_FACTION);
    if (faction.state != VALUE_VALID || !faction.origin || faction.text.length > 0) return;
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_PATROL_UNKNOWN_FACTION,
                    json_value_spelling(faction.origin), "an empty Faction is on no side");
    diag_help(diag, "for one at random, write \"RANDOM\"");
}

static void check_block(const SchemaCheck *check, const SchemaBlock *block)
{
    if (block->version < PATROL_VERSION) check_overwritten(check, block);
    if (block->object == &patrol_file_object) check_version(check, block);
    if (block->object == &patrol_object) check_faction(check, block);
}

// Inheritance

static Placeholder placeholder(const SchemaObject *object, size_t id)
{
    const PatrolKeyId key = (PatrolKeyId)id;
    const Inherits inherits = patrol_traits[key].inherits;
    const bool is_patrol = object == &patrol_object;
    if (is_patrol ? inherits == INHERITS_NEVER : !patrol_traits[key].defers)
        return (Placeholder){0};
    const double usual = key_inheriting_value(key);
    return (Placeholder){
        .meaning = is_patrol ? "takes the file's value" : "takes the value in AISettings.json",
        .low = inherits == INHERITS_AT_MINUS_2 ? usual : -HUGE_VAL,
        .high =
            inherits == INHERITS_AT_MINUS_2 ? usual : (key_inherits(key, 0) ? 0 : nextafter(0, -1)),
        .usual = usual};
}

static void explain_range(Diagnostic *diag, const SchemaBlock *block, size_t key, double value)
{
    if (key == KEY_RESPAWN_TIME && value < 0) {
        diag_label(diag, "this means never, as -1 does");
        if (block->object == &patrol_object) diag_help(diag, "only -2 takes the file's value");
    } else if (patrol_traits[key].inherits != INHERITS_NEVER && value < 0) {
        diag_label(diag, "at the file's level it is used as written, and takes no default");
        diag_help(diag, "the mod's own value is %s",
                  number_format_rounded(patrol_keys[key].built_in, 6).text);
    } else if (key == KEY_CHANCE && value > 1 && value <= 100) {
        diag_label(diag, "this means always");
    }
}

// Hover and completion

static Remark remark_on_value(Arena *arena, const PatrolFile *file, const PatrolBlock *block,
                              PatrolKeyId key)
{
    const PatrolValue value = patrol_effective(file, block, key);
    if (value.state == VALUE_FAULTY) return (Remark){0};
    if (patrol_traits[key].defers && key_inherits(key, value.number))
        return (Remark){.before = "Here the value comes from AISettings.json."};
    const char *number = arena_format(arena, "%s", value_text(value).text);
    if (!number || (!value.is_inherited && !patrol_is_overwritten(file, block, key)))
        return (Remark){0};
    return (Remark){.before = value.is_inherited ? "This patrol takes the file's value, "
                                                 : "The mod's upgrade of this file makes it ",
                    .code = patrol_keys[key].type == TYPE_STRING ? value.text : str_from(number),
                    .after = "."};
}

static Remark remark_on_caps(Arena *arena, const CategoryTable *category)
{
    Buffer caps = {.memory = arena->memory};
    for (size_t i = 0; i < category->range_count; i++) {
        const PlayerRange *range = &category->ranges[i];
        buffer_format(&caps, "\n- from %ld", (long)range->min_players);
        if (range->max_players != 0) buffer_format(&caps, " to %ld", (long)range->max_players);
        if (range->max_patrols < 0) {
            buffer_append(&caps, STR(" players: none"));
        } else {
            buffer_format(&caps, " players: %ld", (long)range->max_patrols);
        }
    }
    const char *after = arena_format(arena, ":%s", buffer_terminated(&caps));
    buffer_free(&caps);
    return (Remark){.before = "Caps of ", .code = category->name, .after = after};
}

static Remark remark(Arena *arena, JsonDocument document, const SchemaBlock *block, size_t key)
{
    const PatrolFile *file = patrol_file_read_top(arena, document);
    const PatrolBlock patrol = patrol_block_of(block);
    if (!file || patrol_keys[key].type > TYPE_STRING) return (Remark){0};
    if (key != KEY_CATEGORY) return remark_on_value(arena, file, &patrol, (PatrolKeyId)key);
    const PatrolSet *set = patrol_set_compile(arena, file);
    const Str name = patrol_category_name(file, &patrol);
    for (size_t i = 0; set && i < set->category_count; i++) {
        if (str_equal(set->categories[i].name, name))
            return remark_on_caps(arena, &set->categories[i]);
    }
    return (Remark){0};
}

static OwnNames category_names(Arena *arena, JsonDocument document, const SchemaKey *key)
{
    if (key != &patrol_keys[KEY_CATEGORY]) return (OwnNames){0};
    const PatrolFile *file = patrol_file_read_top(arena, document);
    const PatrolSet *set = file ? patrol_set_compile(arena, file) : NULL;
    Str *names = set ? ARENA_ARRAY(arena, Str, set->category_count) : NULL;
    size_t count = 0;
    for (size_t i = 0; names && i < set->category_count; i++) {
        if (i != set->global) names[count++] = set->categories[i].name;
    }
    return (OwnNames){.items = names, .count = count};
}

static const SchemaRules rules = {.newer_version = RULE_PATROL_NEWER_VERSION,
                                  .wrong_type = RULE_PATROL_WRONG_TYPE,
                                  .odd_type = RULE_PATROL_ODD_TYPE,
                                  .bad_position = RULE_PATROL_BAD_WAYPOINT,
                                  .out_of_range = RULE_PATROL_OUT_OF_RANGE,
                                  .unknown_key = RULE_PATROL_UNKNOWN_KEY,
                                  .stale_key = RULE_PATROL_STALE_KEY,
                                  .duplicate_key = RULE_PATROL_DUPLICATE_KEY,
                                  .missing_key = RULE_PATROL_MISSING_KEY,
                                  .unknown_name = RULE_PATROL_UNKNOWN_NAME,
                                  .unknown_open_name = RULE_PATROL_UNKNOWN_FACTION,
                                  .name_case = RULE_PATROL_NAME_CASE,
                                  .missing_file = RULE_PATROL_MISSING_FILE};

const JsonSchema patrol_schema = {
    .name = "AIPatrolSettings",
    .title = "AIPatrolSettings.json of DayZ Expansion",
    .file_patterns = "**/AIPatrolSettings.json",
    .root = {.name = "the file", .type = TYPE_OBJECT, .object = &patrol_file_object},
    .objects =
        (const SchemaObject *const[]){&patrol_object, &range_object, &patrol_file_object, NULL},
    .version_key = "m_Version",
    .version = PATROL_VERSION,
    .if_unloadable = "the file fails to load, and the built-in patrols run instead",
    .rules = &rules,
    .hooks = {.check_block = check_block,
              .report_unread = report_unread,
              .explain_range = explain_range,
              .guess_version = patrol_version_by_layout,
              .upgraded = upgraded,
              .placeholder = placeholder,
              .remark = remark,
              .own_names = category_names},
};

// The spawns of quest objectives

static Placeholder spawn_placeholder(const SchemaObject *object, size_t key)
{
    Placeholder inherited = placeholder(object, key);
    if (inherited.meaning) inherited.meaning = "takes the value in AIPatrolSettings.json";
    return inherited;
}

static Remark remark_on_spawn(Arena *arena, JsonDocument document, const SchemaBlock *block,
                              size_t key)
{
    (void)arena;
    (void)document;
    const SchemaValue value = schema_value(block->members[key]);
    if (key == KEY_CATEGORY && value.text.length == 0)
        return (Remark){.before = "For quest AI, empty means Quest."};
    if (!key_inherits((PatrolKeyId)key, value.number)) return (Remark){0};
    return (Remark){.before = "Here the value comes from AIPatrolSettings.json."};
}

// One of the mod's example quests names this loadout, even where the add-on is not installed.
static bool report_add_on_loadout(const SchemaCheck *check, const JsonValue *name, Str stem)
{
    if (!str_equal(stem, STR("Namalsk_NAC"))) return false;
    diag_report(check->diagnostics, RULE_LOADOUT_ADD_ON, json_value_spelling(name),
                "the Loadouts folder has no 'Namalsk_NAC.json', which is for the Namalsk add-on");
    return true;
}

const JsonSchema spawn_schema = {
    .root = {.name = "a spawn", .type = TYPE_OBJECT, .object = &patrol_object},
    .objects = (const SchemaObject *const[]){&patrol_object, NULL},
    .version = PATROL_VERSION,
    .gains_keys = true,
    .if_unloadable = OBJECTIVE_IS_LOST,
    .rules = &rules,
    .hooks = {.check_block = check_block,
              .report_absent_file = report_add_on_loadout,
              .explain_range = explain_range,
              .placeholder = spawn_placeholder,
              .remark = remark_on_spawn},
};
