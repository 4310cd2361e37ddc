// What the game and bspc make of a map's entities.
#ifndef COMPILE_MAPS_ENTITIES_H
#define COMPILE_MAPS_ENTITIES_H

#include "compile/maps/geometry/physics.h"
#include "parser/map/level.h"

enum { ITEM_IS_SUSPENDED = 1 }; // a spawn flag

// Empty if it has none.
Str entity_class(const Entity *entity);

static inline bool entity_is(const Entity *entity, const char *class)
{
    return str_is(entity_class(entity), class);
}

// As the game reads it: as far as it is a number, and else 0.
double entity_number(const Entity *entity, const char *key);

// The game takes 0 for a key that is not set.
double entity_number_or(const Entity *entity, const char *key, double otherwise);

// 0 0 0 if it has none.
Vec3 entity_origin(const Entity *entity);

// Which way it faces, in degrees anticlockwise from x: by "angle", or else by "angles".
double entity_yaw(const Entity *entity);

// What "bot_notteam" says: bit 0 for team 1, or bit 1 for team 2.
uint8_t entity_barred_teams(const Entity *entity);

bool entity_has_flag(const Entity *entity, unsigned flag);

// Something to pick up, flags included. An item_botroam is none.
bool entity_is_item(const Entity *entity);

// An item that is not "notbot", or an item_botroam.
bool entity_is_bot_goal(const Entity *entity);

bool entity_is_spawn_point(const Entity *entity);

// Whether its brushes become part of the world when the map is compiled.
bool entity_is_world(const Entity *entity);

// What the world's "gravity" says, within reason, or else the usual.
double level_gravity(const Level *level);

// For each entity the number of its model, as in "*3", or 0. For a .map they are those that the
// map compiler will give. NULL if memory ran out.
const uint32_t *level_model_numbers(Arena *arena, const Level *level);

#endif
