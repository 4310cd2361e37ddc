#include "parser/map/level.h"

#include "base/map.h"

Str entity_value(const Entity *entity, const char *key)
{
    for (size_t i = entity->pair_count; i-- > 0;) {
        if (str_is(entity->pairs[i].key, key)) return entity->pairs[i].value;
    }
    return (Str){0};
}

// TrenchBroom's layers, as far as they decide what is compiled
//
// A layer or a group is a func_group with a "_tb_id". Its brushes are its own, and other entities
// name it in "_tb_layer" or "_tb_group". What names neither is in the default layer, whose keys are
// the world's.

enum { DEEPEST_GROUP = 256 };

typedef struct {
    const Level *level;
    Map layers, groups; // by id
} Containers;

static bool is_of_type(const Entity *entity, const char *type)
{
    return str_is(entity_value(entity, "_tb_type"), type);
}

static bool has_omit_key(const Entity *entity)
{
    return str_is(entity_value(entity, "_tb_layer_omit_from_export"), "1");
}

static const Entity *container_named(const Map *containers, const Entity *entity, const char *key)
{
    const Str id = entity_value(entity, key);
    return id.length > 0 ? map_get(containers, id) : NULL;
}

static const Entity *layer_of(const Containers *c, const Entity *entity)
{
    for (int depth = 0; depth < DEEPEST_GROUP; depth++) {
        const Entity *group = container_named(&c->groups, entity, "_tb_group");
        if (!group) break;
        entity = group;
    }
    if (is_of_type(entity, "_tb_layer")) return entity;
    const Entity *layer = container_named(&c->layers, entity, "_tb_layer");
    return layer ? layer : c->level->entities;
}

static void mark_omitted(Memory *memory, Level *level)
{
    Containers c = {.level = level, .layers.memory = memory, .groups.memory = memory};
    for (Entity *entity = level->entities; entity < level->entities + level->entity_count;
         entity++) {
        const Str id = entity_value(entity, "_tb_id");
        if (id.length > 0)
            map_put(is_of_type(entity, "_tb_layer") ? &c.layers : &c.groups, id, entity);
    }
    for (size_t i = 0; i < level->entity_count; i++)
        level->entities[i].is_omitted = has_omit_key(layer_of(&c, &level->entities[i]));
    map_free(&c.layers);
    map_free(&c.groups);
}

static void remove_omitted(Level *level)
{
    uint32_t patch_count = 0;
    for (size_t i = 0; i < level->patch_count; i++) {
        if (!level->entities[level->patches[i].entity].is_omitted)
            level->patches[patch_count++] = level->patches[i];
    }
    level->patch_count = patch_count;

    level->brush_count = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        Entity *entity = &level->entities[i];
        const uint32_t first = entity->first_brush;
        if (entity->is_omitted) entity->brush_count = entity->patch_count = 0;
        entity->is_omitted &= i > 0; // the world is exported even if it is empty
        if (entity->is_omitted) entity->pair_count = 0;
        entity->first_brush = level->brush_count;
        for (size_t j = 0; j < entity->brush_count; j++)
            level->brushes[level->brush_count++] = level->brushes[first + j];
    }
}

void level_omit_layers(Memory *memory, Level *level)
{
    bool omits_any = false;
    for (size_t i = 0; i < level->entity_count; i++) omits_any |= has_omit_key(&level->entities[i]);
    if (!omits_any) return;
    mark_omitted(memory, level);
    remove_omitted(level);
}
