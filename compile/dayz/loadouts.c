#include "compile/dayz/loadouts.h"

#include "compile/schema/key_table.h"

enum { IN_ROOT = 1, IN_ITEM = 2, IN_EITHER = IN_ROOT | IN_ITEM };

const SchemaKey loadout_item = {ITEM("an item", "items", TYPE_OBJECT), .object = &item_object};
static const SchemaKey slot = {ITEM("a slot", "slots", TYPE_OBJECT), .object = &slot_object};
static const SchemaKey health = {ITEM("an entry of Health", "entries", TYPE_OBJECT),
                                 .object = &health_object};
static const SchemaKey part = {ITEM("a part's name", "names", TYPE_STRING)};

static const SchemaKey item_keys[ITEM_KEY_COUNT] = {
    [ITEM_CLASS] = {KEY("ClassName", TYPE_STRING,
                        "The item's class. At the top of a loadout it is empty. In Sets it is a "
                        "label, and only one set of each label spawns."),
                    .level = IN_EITHER},
    [ITEM_INCLUDE] = {KEY("Include", TYPE_STRING,
                          "Another loadout to apply first, without \".json\"; or empty."),
                      .level = IN_EITHER, .source = FROM_LOADOUTS, .is_stem = true},
    [ITEM_CHANCE] = {KEY("Chance", TYPE_FLOAT, "The chance, from 0 to 1, that it spawns."),
                     .level = IN_ITEM, .built_in = 1, SHARE, .if_absent = "it never spawns"},
    [ITEM_QUANTITY] = {KEY("Quantity", TYPE_OBJECT,
                           "How full it is, as a share of the most that it holds; 0 leaves that to "
                           "the game."),
                       .level = IN_EITHER, .object = &quantity_object},
    [ITEM_HEALTH] = {KEY("Health", TYPE_ARRAY, "Its condition, for the whole or for each zone."),
                     .level = IN_EITHER, .item = &health},
    [ITEM_ATTACHMENTS] = {KEY("InventoryAttachments", TYPE_ARRAY,
                              "Its slots, each with the items that may be attached there."),
                          .level = IN_EITHER, .item = &slot},
    [ITEM_CARGO] = {KEY("InventoryCargo", TYPE_ARRAY, "The items that are put into it."),
                    .level = IN_EITHER, .item = &loadout_item},
    [ITEM_PARTS] = {KEY("ConstructionPartsBuilt", TYPE_ARRAY,
                        "For a piece of a base, the parts that are built."),
                    .level = IN_EITHER, .item = &part},
    [ITEM_SETS] = {KEY("Sets", TYPE_ARRAY,
                       "Groups of attachments and cargo that spawn together or not at all."),
                   .level = IN_EITHER, .item = &loadout_item},
    [ITEM_ROOT_CHANCE] = {KEY("Chance", TYPE_FLOAT, "Not used at the top of a loadout."),
                          .level = IN_ROOT, .built_in = 1},
};

static const SchemaKey slot_keys[SLOT_KEY_COUNT] = {
    [SLOT_NAME] = {KEY(
        "SlotName", TYPE_STRING,
        "Where the item goes, such as Body or Hands; empty for any slot that fits.")},
    [SLOT_ITEMS] = {KEY("Items", TYPE_ARRAY, "The items to draw from."), .item = &loadout_item},
};

static const SchemaKey quantity_keys[] = {
    [BOUND_MIN] = {KEY("Min", TYPE_FLOAT, "The least, where 1 is full.")},
    [BOUND_MAX] = {KEY("Max", TYPE_FLOAT, "The most, where 1 is full.")},
};

static const SchemaKey health_keys[] = {
    [BOUND_MIN] = {KEY("Min", TYPE_FLOAT, "The worst condition, from 0 for ruined to 1."), SHARE},
    [BOUND_MAX] = {KEY("Max", TYPE_FLOAT, "The best condition, from 0 for ruined to 1."), SHARE},
    [BOUND_ZONE] = {KEY("Zone", TYPE_STRING, "The damage zone; empty for the whole item.")},
};

#define KEYS(table) .keys = (table), .key_count = COUNT_OF(table)

const SchemaObject loadout_object = {.noun = "a loadout", KEYS(item_keys), .level = IN_ROOT};
const SchemaObject item_object = {
    .noun = "an item", .definition = "item", KEYS(item_keys), .level = IN_ITEM};
const SchemaObject slot_object = {.noun = "a slot", .definition = "slot", KEYS(slot_keys)};
const SchemaObject quantity_object = {
    .noun = "a Quantity", .definition = "quantity", KEYS(quantity_keys)};
const SchemaObject health_object = {.noun = "an entry of Health",
                                    .definition = "health",
                                    KEYS(health_keys),
                                    .has_own_ranges = true};

bool has_item_keys(const JsonValue *json)
{
    return schema_member(json, STR("InventoryAttachments")) ||
           schema_member(json, STR("InventoryCargo"));
}

typedef VEC(LoadoutInclude) IncludeList;

// The parser limits the nesting, and so the depth of the recursion.
static void collect(Memory *memory, IncludeList *list, const JsonValue *json, bool is_root)
{
    for (size_t i = 0; i < json_value_count(json); i++) {
        const JsonValue *child = json_value_child(json, i);
        if (json_value_count(child) > 0) {
            collect(memory, list, child, false);
        } else if (json_value_kind(child) == JSON_STRING && json_value_text(child).length > 0 &&
                   str_equal(json_value_key(child), STR("Include"))) {
            VEC_PUSH(memory, list, (LoadoutInclude){.name = child, .is_at_root = is_root});
        }
    }
}

LoadoutIncludes loadout_includes(Arena *arena, const JsonValue *root)
{
    IncludeList list = {0};
    if (root) collect(arena->memory, &list, root, true);
    const LoadoutInclude *kept = arena_adopt(arena, list.items);
    return (LoadoutIncludes){.items = kept, .count = kept ? list.count : 0};
}
