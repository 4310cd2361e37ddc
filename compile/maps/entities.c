#include "compile/maps/entities.h"

#include "base/limits.h"
#include "base/number.h"

Str entity_class(const Entity *entity)
{
    const Str class = entity_value(entity, "classname");
    return class.start ? class : STR("");
}

static double take_number(Str *text)
{
    *text = text->start ? str_trim(*text) : STR("");
    const size_t sign = text->length > 0 && (*text->start == '-' || *text->start == '+');
    const size_t length = sign + number_scan(str_skip(*text, sign));
    double number = 0;
    const bool is_number = number_parse_double((Str){text->start, length}, &number);
    *text = str_skip(*text, length);
    return is_number ? fmax(fmin(number, LIMIT_MAGNITUDE), -LIMIT_MAGNITUDE) : 0;
}

double entity_number(const Entity *entity, const char *key)
{
    Str text = entity_value(entity, key);
    return take_number(&text);
}

double entity_number_or(const Entity *entity, const char *key, double otherwise)
{
    const double number = entity_number(entity, key);
    return number != 0 ? number : otherwise;
}

Vec3 entity_origin(const Entity *entity)
{
    Str text = entity_value(entity, "origin");
    Vec3 origin;
    origin.x = take_number(&text);
    origin.y = take_number(&text);
    origin.z = take_number(&text);
    return origin;
}

double entity_yaw(const Entity *entity)
{
    Str angles = entity_value(entity, "angles");
    if (entity_value(entity, "angle").start) return entity_number(entity, "angle");
    take_number(&angles);
    return take_number(&angles);
}

uint8_t entity_barred_teams(const Entity *entity)
{
    const double team = entity_number(entity, "bot_notteam");
    return team == 1 || team == 2 ? (uint8_t)team : 0;
}

bool entity_has_flag(const Entity *entity, unsigned flag)
{
    return ((unsigned)(int)entity_number(entity, "spawnflags") & flag) != 0;
}

bool entity_is_item(const Entity *entity)
{
    static const char *const prefixes[] = {"item_", "weapon_", "ammo_", "holdable_"};
    const Str class = entity_class(entity);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (str_starts_with_nocase(class, str_from(prefixes[i])))
            return !str_is(class, "item_botroam");
    }
    return str_starts_with_nocase(class, STR("team_CTF_")) &&
           str_ends_with_nocase(class, STR("flag"));
}

bool entity_is_bot_goal(const Entity *entity)
{
    return (entity_is_item(entity) || entity_is(entity, "item_botroam")) &&
           entity_number(entity, "notbot") == 0;
}

bool entity_is_spawn_point(const Entity *entity)
{
    const Str class = entity_class(entity);
    if (str_starts_with_nocase(class, STR("team_CTF_")))
        return str_ends_with_nocase(class, STR("spawn")) ||
               str_ends_with_nocase(class, STR("player"));
    return str_starts_with_nocase(class, STR("info_player_")) &&
           !str_is(class, "info_player_intermission");
}

bool entity_is_world(const Entity *entity)
{
    return entity_is(entity, "worldspawn") || entity_is(entity, "func_group");
}

double level_gravity(const Level *level)
{
    const double gravity = level->entity_count > 0 ? entity_number(level->entities, "gravity") : 0;
    return gravity > 0 ? fmin(fmax(gravity, MAP_GRAVITY / 16), MAP_GRAVITY * 16) : MAP_GRAVITY;
}

static uint32_t stated_model(const Entity *entity)
{
    const Str model = entity_value(entity, "model");
    int64_t number = 0;
    const bool is_numbered =
        str_starts_with(model, STR("*")) && number_parse_integer(str_skip(model, 1), &number);
    return is_numbered && number > 0 && number <= UINT16_MAX ? (uint32_t)number : 0;
}

const uint32_t *level_model_numbers(Arena *arena, const Level *level)
{
    uint32_t *models = ARENA_ARRAY(arena, uint32_t, level->entity_count);
    for (uint32_t i = 1, count = 0; models && i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        if (level->is_compiled) {
            models[i] = stated_model(entity);
        } else if (entity->brush_count + entity->patch_count > 0 && !entity_is_world(entity)) {
            models[i] = ++count;
        }
    }
    return models;
}
