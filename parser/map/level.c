#include "parser/map/level.h"

Str entity_value(const Entity *entity, const char *key)
{
    for (size_t i = entity->pair_count; i-- > 0;) {
        if (str_is(entity->pairs[i].key, key)) return entity->pairs[i].value;
    }
    return (Str){0};
}
