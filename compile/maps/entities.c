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

Vec3 entity_origin(const Entity *entity)
{
    Str text = entity_value(entity, "origin");
    Vec3 origin;
    origin.x = take_number(&text);
    origin.y = take_number(&text);
    origin.z = take_number(&text);
    return origin;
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
