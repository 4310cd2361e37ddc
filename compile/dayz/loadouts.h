// Loadouts and loot drops. A loadout is a tree of items, and a loot drop is a list of such trees.
#ifndef COMPILE_DAYZ_LOADOUTS_H
#define COMPILE_DAYZ_LOADOUTS_H

#include "compile/schema/schema.h"

typedef enum {
    ITEM_CLASS,
    ITEM_INCLUDE,
    ITEM_CHANCE,
    ITEM_QUANTITY,
    ITEM_HEALTH,
    ITEM_ATTACHMENTS,
    ITEM_CARGO,
    ITEM_PARTS,
    ITEM_SETS,
    ITEM_ROOT_CHANCE,
    ITEM_KEY_COUNT,
} ItemKeyId;

enum { SLOT_NAME, SLOT_ITEMS, SLOT_KEY_COUNT };
enum { BOUND_MIN, BOUND_MAX, BOUND_ZONE }; // of a quantity and of a health

extern const SchemaObject loadout_object, item_object, slot_object, quantity_object, health_object;
extern const SchemaKey loadout_item;

// Whether a value is an item. `json` may be NULL.
bool has_item_keys(const JsonValue *json);

typedef struct {
    const JsonValue *name; // a string that is not empty
    bool is_at_root;       // so no Chance can skip it
} LoadoutInclude;

typedef struct {
    const LoadoutInclude *items;
    size_t count;
} LoadoutIncludes;

// In the order of the file. `root` may be NULL.
LoadoutIncludes loadout_includes(Arena *arena, const JsonValue *root);

#endif
