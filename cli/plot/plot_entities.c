// The entities of a map's picture.
#include "cli/plot/plot_scene.h"

#define OUTLINED " stroke='" SVG_PAPER "'/>"
#define SPAWN_SYMBOL "<path d='M0-6l5.5 10h-11z' fill='" SVG_INK "'" OUTLINED
#define HOVER 64.0 // how far above its floor a mapper may put an entity

static bool is_weapon(const Entity *entity)
{
    return str_starts_with_nocase(entity_class(entity), STR("weapon_"));
}

static bool is_flag(const Entity *entity)
{
    return entity_is_item(entity) && str_ends_with_nocase(entity_class(entity), STR("flag"));
}

static bool is_other_item(const Entity *entity)
{
    return entity_is_item(entity) && !is_weapon(entity) && !is_flag(entity);
}

// Later ones are drawn over earlier ones.
static const struct {
    const char *name;
    bool (*holds)(const Entity *entity);
    const char *symbol;
} kinds[] = {
    {"Item", is_other_item, "<circle r='2.6' fill='" SVG_FAINT_INK "'" OUTLINED},
    {"Weapon", is_weapon, "<path d='M-4-4h8v8h-8z' fill='" SVG_INK "'" OUTLINED},
    {"Spawn point", entity_is_spawn_point, SPAWN_SYMBOL},
    {"Flag", is_flag, "<path d='M-5 8v-16h13l-3 4.5 3 4.5h-10v7z' fill='" SVG_INK "'" OUTLINED},
};

// Returns whether there were any.
static bool mark_kind(Scene *scene, const Level *level, size_t kind)
{
    bool has_any = false;
    for (size_t i = 0; i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        const Vec3 at = entity_origin(entity);
        if (!kinds[kind].holds(entity) ||
            !scene_shows(scene, (Box){{at.x, at.y, at.z - HOVER}, at}))
            continue;
        scene_mark(scene, &scene->page.picture, at, scene_faded(scene, at, kinds[kind].symbol),
                   scene_text(scene, "%.*s at %s", STR_ARG(entity_class(entity)),
                              scene_point_text(scene, at)));
        has_any = true;
    }
    return has_any;
}

void plot_entities(Scene *scene)
{
    const Level *level = scene->map->judged ? scene->map->judged->level : NULL;
    size_t listed = 0;
    for (size_t kind = 0; level && kind < COUNT_OF(kinds); kind++) {
        if (!mark_kind(scene, level, kind)) continue;
        if (listed++ == 0) svg_legend_heading(&scene->page, "Entities");
        svg_legend_row(&scene->page, kinds[kind].symbol, kinds[kind].name);
    }
    if (scene->has_faint_marks)
        svg_legend_row(&scene->page, "<g " FAINT ">" SPAWN_SYMBOL "</g>",
                       "Faint: under a higher floor");
}
