// Small maps for tests of reachabilities, written as text.
#ifndef TESTS_SUPPORT_HALLS_H
#define TESTS_SUPPORT_HALLS_H

#include "compile/maps/area_graph.h"
#include "compile/maps/areas/area_build.h"
#include "parser/map/contents.h"
#include "parser/map/map_text.h"
#include "tests/support/support.h"

// Writing maps

// Every map is a hall along x. A player is 30 wide, so a brush that starts at x = 15 stops him at
// 0.
#define HALL ((Box){{-640, -128, 0}, {640, 128, 512}})

static const char shaders[] = "textures/water\n{\nsurfaceparm water\n}\n"
                              "textures/lava\n{\nsurfaceparm lava\n}\n"
                              "textures/ladder\n{\nsurfaceparm ladder\n}\n";

// Mirrors, turns and moves whatever is written.
static struct {
    bool mirrors;
    int quarter_turns;
    Vec3 offset;
} pose;

static inline Vec3 posed(Vec3 point)
{
    if (pose.mirrors) point.x = -point.x;
    for (int i = 0; i < pose.quarter_turns; i++) point = (Vec3){-point.y, point.x, point.z};
    return vec3_add(point, pose.offset);
}

static inline const char *point_text(Vec3 point)
{
    return text_of("%g %g %g", point.x, point.y, point.z);
}

static inline const char *brush(const char *shader, Box box)
{
    box = box_including(box_including(EMPTY_BOX, posed(box.low)), posed(box.high));
    const char *text = "{\n";
    for (int side = 0; side < 6; side++) {
        const Vec3 corner = side < 3 ? box.low : box.high;
        const Vec3 u = vec3_add(corner, vec3_on_axis((side + 1) % 3, 1));
        const Vec3 v = vec3_add(corner, vec3_on_axis((side + 2) % 3, 1));
        text = text_of("%s( %s ) ( %s ) ( %s ) %s 0 0 0 1 1\n", text, point_text(corner),
                       point_text(side < 3 ? u : v), point_text(side < 3 ? v : u), shader);
    }
    return text_of("%s}\n", text);
}

// From one side of the hall to the other.
static inline const char *slab(const char *shader, double west, double east, double bottom,
                               double top)
{
    return brush(shader, (Box){{west, HALL.low.y, bottom}, {east, HALL.high.y, top}});
}

static inline const char *block(double west, double east, double top)
{
    return slab("wall", west, east, 0, top);
}

static inline const char *entity(const char *class, const char *rest)
{
    return text_of("{\n\"classname\" \"%s\"\n%s}\n", class, rest);
}

static inline const char *marker(const char *class, double x, double z)
{
    return entity(class, text_of("\"targetname\" \"%s\"\n\"origin\" \"%s\"\n", class,
                                 point_text(posed((Vec3){x, 0, z}))));
}

static inline const char *trigger(const char *class, const char *target, double x)
{
    return entity(class,
                  text_of("\"target\" \"%s\"\n%s", target,
                          brush("common/trigger", (Box){{x - 32, -32, 0}, {x + 32, 32, 8}})));
}

#define JOIN(...) join((const char *const[]){__VA_ARGS__, NULL})
static inline const char *join(const char *const *parts)
{
    return *parts ? text_of("%s%s", *parts, join(parts + 1)) : "";
}

static inline const char *hall(const char *brushes, const char *entities)
{
    for (int side = 0; side < 6; side++) {
        Box wall = box_grown(HALL, 16);
        const Vec3 across =
            vec3_on_axis(side % 3, vec3_at(vec3_subtract(wall.high, wall.low), side % 3) - 16);
        if (side < 3) wall.high = vec3_subtract(wall.high, across);
        if (side >= 3) wall.low = vec3_add(wall.low, across);
        brushes = JOIN(brushes, brush("wall", wall));
    }
    return JOIN(entity("worldspawn", brushes), marker("info_player_deathmatch", -600, 470),
                marker("item_health", 600, 470), entities);
}

static inline const char *pit(double width, double west_top, double east_top)
{
    return JOIN(block(-640, -15 - width / 2, west_top), block(15 + width / 2, 640, east_top));
}

static inline const char *pad(double x, double peak_x)
{
    return JOIN(trigger("trigger_push", "target_position", x),
                marker("target_position", peak_x, 300));
}

static inline const char *platform(const char *class, const char *keys, Box box)
{
    return entity(class, JOIN(keys, brush("wall", box)));
}

// Blocks of any size on the floor and in the air, with a pad and a prize.
static inline const char *cluttered_hall(uint64_t seed)
{
    Random random = {seed};
    const char *brushes = "";
    for (size_t i = 0; i < 40; i++) {
        const Vec3 low = {-560 + (double)random_below(&random, 1000),
                          -160 + (double)random_below(&random, 280),
                          i % 8 == 0 ? 48 + (double)random_below(&random, 100) : 0};
        const Vec3 size = {8 + (double)random_below(&random, 100),
                           8 + (double)random_below(&random, 100),
                           4 + (double)random_below(&random, i % 3 == 0 ? 120 : 24)};
        brushes = JOIN(brushes, brush("wall", (Box){low, vec3_add(low, size)}));
    }
    return hall(brushes, JOIN(pad(600, 400), marker("item_quad", 0, 400)));
}

// Reading their reachabilities

static AreaStyle style = AREAS_LIKE_BSPC;

static inline const MapSpace *space_of(const char *map)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    const Source *source = source_new(test_arena(), "a.map", str_from(map));
    diagnostics_track_source(&diagnostics, source);
    Level *level = ARENA_NEW(test_arena(), Level);
    map_text_read(test_arena(), source, level, &diagnostics);
    diagnostics_free(&diagnostics);
    ShaderSet set = shader_set_new(test_arena()->memory);
    shaders_read(test_arena(), str_from(shaders), &set, NULL);
    level_apply_shaders(level, &(ShaderSources){.given = &set});
    shader_set_free(&set);
    return map_space_build(test_arena(), level);
}

static inline const Aas *areas_of(const MapSpace *space, size_t threads)
{
    const Aas *aas = areas_build(test_arena(), space, style, &(Workers){threads}).aas;
    cr_assert(aas != NULL);
    return aas;
}

// For each type that has a reachability from one side of x to the other: its name and least time.
static inline const char *crossings(const Aas *aas, double x, int direction)
{
    const Vec3 line = posed((Vec3){x, 0, 0});
    const Vec3 onwards = vec3_subtract(posed((Vec3){x + direction, 0, 0}), line);
    const char *text = "";
    for (TravelType type = TRAVEL_WALK; type < TRAVEL_TYPE_COUNT; type++) {
        unsigned least = UINT32_MAX;
        for (const AasReachability *reach = aas->reachabilities + 1;
             reach < aas->reachabilities + aas->reachability_count; reach++) {
            if (reach->type == type && vec3_dot(onwards, vec3_subtract(reach->start, line)) < 0 &&
                vec3_dot(onwards, vec3_subtract(reach->end, line)) > 0 && reach->time < least)
                least = reach->time;
        }
        if (least < UINT32_MAX) text = text_of("%s%s %u, ", text, travel_name(type), least);
    }
    return *text ? text_of("%.*s", (int)strlen(text) - 2, text) : "none";
}

// Over x = 0, as "eastwards / westwards".
static inline const char *ways(const char *brushes, const char *entities)
{
    const Aas *aas = areas_of(space_of(hall(brushes, entities)), 1);
    return text_of("%s / %s", crossings(aas, 0, 1), crossings(aas, 0, -1));
}

static inline bool is_same_reachability(const AasReachability *a, const AasReachability *b)
{
    return a->to == b->to && a->type == b->type && a->time == b->time &&
           vec3_distance(a->start, b->start) == 0 && vec3_distance(a->end, b->end) == 0;
}

#endif
