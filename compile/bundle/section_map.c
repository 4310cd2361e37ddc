// Writes the map and landmark sections of a bundle.
#include "compile/bundle/sections.h"
#include "runtime/bundle_format.h"

static void put_point(Buffer *out, NavPoint point)
{
    bytes_put_f32(out, point.x);
    bytes_put_f32(out, point.y);
    bytes_put_f32(out, point.z);
}

static void put_area(Buffer *out, const NavArea *area, const NavShape *shape)
{

    put_point(out, shape->centre);
    bytes_put_f32(out, area->pace);
    bytes_put_u32(out, shape->needs);
    bytes_put_u8(out, shape->flags);
    bytes_put_u8(out, shape->door);
    bytes_put_u8(out, (uint8_t)area->exit_count);
    if (!(shape->flags & NAV_CAN_STAY)) return;
    put_point(out, shape->low);
    put_point(out, shape->high);
}

static void put_link(Buffer *out, const NavLink *link)
{
    put_point(out, link->start);
    put_point(out, link->end);
    bytes_put_u32(out, link->to);

    bytes_put_u16(out, link->time);
    bytes_put_u8(out, link->kind);
    bytes_put_u8(out, (uint8_t)(link->needs >> LINK_TEAMS_SHIFT));
}

static void put_plane(Buffer *out, const NavPlane *plane)
{
    put_point(out, plane->normal);
    bytes_put_f32(out, plane->distance);
}

static void put_node(Buffer *out, const NavNode *node)
{
    bytes_put_u32(out, node->plane);
    bytes_put_u32(out, (uint32_t)node->children[0]);
    bytes_put_u32(out, (uint32_t)node->children[1]);
}

static void put_place(Buffer *out, const muster_place *place)
{
    bytes_put_string(out, str_from(place->name));
    bytes_put_string(out, str_from(place->kind));
    put_point(out, nav_point(vec3_from_host(place->point)));
    bytes_put_u8(out, (uint8_t)place->door);
}

void put_map(Buffer *out, const NavMap *map)
{
    const NavGraph *graph = &map->graph;
    bytes_put_string(out, map->name);
    bytes_put_f32(out, map->metres_per_unit);
    bytes_put_f32(out, map->step_height);
    bytes_put_u32(out, graph->area_count);
    for (size_t i = 0; i < graph->area_count; i++) put_area(out, &graph->areas[i], &map->shapes[i]);
    bytes_put_u32(out, graph->link_count);
    for (size_t i = 0; i < graph->link_count; i++) put_link(out, &graph->links[i]);
    bytes_put_u32(out, map->plane_count);
    for (size_t i = 0; i < map->plane_count; i++) put_plane(out, &map->planes[i]);
    bytes_put_u32(out, map->node_count);
    for (size_t i = 0; i < map->node_count; i++) put_node(out, &map->nodes[i]);
    bytes_put_u32(out, map->place_count);
    for (size_t i = 0; i < map->place_count; i++) put_place(out, &map->places[i]);
}

static void put_height(Buffer *out, int16_t height, int16_t before)
{
    const int code = HEIGHT_UNCHANGED + height - before;
    const bool fits = code > 0 && code <= UINT8_MAX;
    bytes_put_u8(out, fits ? (uint8_t)code : 0);
    if (!fits) bytes_put_u16(out, (uint16_t)height);
}

void put_landmarks(Buffer *out, const NavGraph *graph, const NavGuide *guide)
{
    bytes_put_u32(out, guide->mark_travel);
    for (size_t i = 0; i < graph->area_count; i++) bytes_put_u64(out, guide->marks[i]);
    for (size_t i = 0; i < NAV_LANDMARKS; i++) bytes_put_u32(out, guide->landmark_travel[i]);
    NavHeights before = {{0}};
    for (size_t i = 0; i < graph->link_count; i++) {
        const NavHeights *heights = &guide->heights[graph->links[i].arrival];
        for (size_t j = 0; j < NAV_LANDMARKS; j++) put_height(out, heights->by[j], before.by[j]);
        before = *heights;
    }
}
