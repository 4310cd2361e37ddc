// The schemas of loadouts and loot drops, and their own checks.
#include "base/number.h"
#include "compile/dayz/loadouts.h"
#include "validate/dayz/schemas.h"

static bool is_slot(const JsonValue *json)
{
    return schema_member(json, STR("SlotName")) || schema_member(json, STR("Items"));
}

static bool is_item(const JsonValue *json)
{
    return schema_member(json, STR("ClassName")) || has_item_keys(json);
}

// The mod's first loadouts had lists such as Shirts and Pants, and some servers still hold them.
static bool report_old_layout(const SchemaCheck *check, const SchemaBlock *block)
{
    const JsonValue *json = block->json;
    if (block->object != &loadout_object || is_item(json) ||
        !(schema_member(json, STR("Shirts")) || schema_member(json, STR("Pants"))))
        return false;
    Diagnostic *diag = diag_report(check->diagnostics, RULE_SCHEMA_UNKNOWN_KEY, place_of(json),
                                   "this loadout has a layout that the mod no longer reads");
    diag_label(diag, "the game ignores its keys, and the AI gets nothing");
    diag_help(diag, "items now stand in InventoryAttachments and InventoryCargo");
    return true;
}

// Each of its keys would else be unknown. Where brackets are broken, they are the mistake.
static bool report_misplaced(const SchemaCheck *check, const SchemaBlock *block)
{
    const JsonValue *json = block->json;
    if (json_value_count(json) == 0) return true; // it lacks a Chance, but has nothing to spawn
    if (report_old_layout(check, block)) return true;
    const bool wants_item = block->object == &item_object || block->object == &loadout_object;
    const bool is_misplaced =
        wants_item ? !block->members[ITEM_CLASS] && is_slot(json) && !is_item(json)
                   : block->object == &slot_object && !block->members[SLOT_ITEMS] && is_item(json);
    if (!is_misplaced || check->document.is_malformed) return is_misplaced;

    const char *holder = block->holder ? block->holder->name : "the file";
    Diagnostic *diag = diag_report(check->diagnostics, RULE_LOADOUT_MISPLACED, place_of(json),
                                   wants_item ? "this is a slot, and %s holds items"
                                              : "this is an item, and %s holds slots",
                                   holder);
    diag_label(diag, "the game says nothing, and nothing in it spawns");
    diag_help(diag, wants_item
                        ? "a slot belongs in InventoryAttachments"
                        : "put it into a slot: {\"SlotName\": \"Body\", \"Items\": [ ... ]}");
    return true;
}

// The first of Min and Max that is a number outside the range of `share`, or NULL.
static const JsonValue *first_beyond(const SchemaBlock *block, const SchemaKey *share)
{
    for (size_t key = BOUND_MIN; key <= BOUND_MAX; key++) {
        const JsonValue *json = block->members[key];
        if (json && json_value_kind(json) == JSON_NUMBER && !schema_is_in_range(share, json) &&
            schema_type_fit(json, TYPE_FLOAT) == FIT_EXACT)
            return json;
    }
    return NULL;
}

// Min and Max in percent are one mistake.
static void check_health(const SchemaCheck *check, const SchemaBlock *block)
{
    const JsonValue *json = first_beyond(block, &health_object.keys[BOUND_MIN]);
    if (!json) return;
    const double value = schema_value(json).number;
    const NumberText number = number_format_rounded(value, 6);
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_SCHEMA_OUT_OF_RANGE, json_value_spelling(json),
                    "this Health is %s, and should be from 0 to 1", number.text);
    diag_label(diag, value > 1 ? "1 is already pristine" : "0 is already ruined");
    if (value >= 2 && value <= 100) {
        diag_help(diag, "for %s%%, write %s", number.text,
                  number_format_rounded(value / 100, 6).text);
    }
}

static void check_quantity(const SchemaCheck *check, const SchemaBlock *block)
{
    static const SchemaKey up_to_full = {.type = TYPE_FLOAT, .low = -LIMIT_MAGNITUDE, .high = 1};
    if (!diag_is_wanted(check->diagnostics, RULE_LOADOUT_QUANTITY)) return;
    const JsonValue *json = first_beyond(block, &up_to_full);
    if (!json || !schema_is_first(check, STR("a large Quantity"))) return;
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_LOADOUT_QUANTITY, json_value_spelling(json),
                    "Quantity is a share of what the item holds, and not a count");
    diag_label(diag, "1 is already full; others in this file are not listed");
}

static void check_block(const SchemaCheck *check, const SchemaBlock *block)
{
    if (block->object == &health_object) check_health(check, block);
    if (block->object == &quantity_object) check_quantity(check, block);
}

#define PARTS &item_object, &slot_object, &quantity_object, &health_object

const JsonSchema loadout_schema = {
    .name = "Loadout",
    .title = "A loadout of DayZ Expansion",
    .file_patterns = LOADOUT_PATHS,
    .root = {.name = "a loadout", .type = TYPE_OBJECT, .object = &loadout_object},
    .objects = (const SchemaObject *const[]){PARTS, &loadout_object, NULL},
    .if_unloadable = "the file fails to load, and the AI gets none or only a part of this kit",
    .rules = &common_schema_rules,
    .hooks = {.check_block = check_block, .report_misplaced = report_misplaced},
};

const JsonSchema loot_drop_schema = {
    .name = "LootDrop",
    .title = "A loot drop of DayZ Expansion",
    .file_patterns = LOOT_DROP_PATHS,
    .root = {.name = "a loot drop", .type = TYPE_ARRAY, .item = &loadout_item},
    .objects = (const SchemaObject *const[]){PARTS, NULL},
    .if_unloadable = "the file fails to load, and nothing is dropped",
    .rules = &common_schema_rules,
    .hooks = {.check_block = check_block, .report_misplaced = report_misplaced},
};
