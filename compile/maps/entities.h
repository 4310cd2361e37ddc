// What the game and bspc make of a map's entities.
#ifndef COMPILE_MAPS_ENTITIES_H
#define COMPILE_MAPS_ENTITIES_H

#include "parser/map/level.h"

// Where a player's body is, from its origin.
#define STANDING_BOX ((Box){{-15, -15, -24}, {15, 15, 32}})
#define CROUCHED_BOX ((Box){{-15, -15, -24}, {15, 15, 16}})
#define ITEM_BOX ((Box){{-15, -15, -15}, {15, 15, 15}})

#define MAP_GRAVITY 800.0

// Empty if it has none.
Str entity_class(const Entity *entity);

static inline bool entity_is(const Entity *entity, const char *class)
{
    return str_is(entity_class(entity), class);
}

// As the game reads it: as far as it is a number, and else 0.
double entity_number(const Entity *entity, const char *key);

// 0 0 0 if it has none.
Vec3 entity_origin(const Entity *entity);

bool entity_has_flag(const Entity *entity, unsigned flag);

// Something to pick up, flags included. An item_botroam is none.
bool entity_is_item(const Entity *entity);

bool entity_is_spawn_point(const Entity *entity);

// Whether its brushes become part of the world when the map is compiled.
bool entity_is_world(const Entity *entity);

#endif
