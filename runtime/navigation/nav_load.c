// Reads the map and landmark sections of a bundle. Nothing that it keeps points into their bytes.
#include "runtime/bundle_format.h"
#include "runtime/sections.h"

enum {
    SMALLEST_AREA = 23,
    LINK_BYTES = 32,
    PLANE_BYTES = 16,
    NODE_BYTES = 12,
    SMALLEST_PLACE = 15
};

#define SHORTEST_LENGTH 1e-6F

static const char out_of_range[] = "a number in its map is out of range";
static const char not_there[] = "its map refers to something that is not there";

// Clears `is_valid` if it is out of range.
static NavPoint load_point(ByteReader *reader, bool *is_valid)
{
    NavPoint point;
    point.x = bytes_f32(reader);
    point.y = bytes_f32(reader);
    point.z = bytes_f32(reader);
    *is_valid &=
        is_amount(fabsf(point.x)) && is_amount(fabsf(point.y)) && is_amount(fabsf(point.z));
    return point;
}

static const char *load_name(muster_bundle *bundle, ByteReader *reader)
{
    const char *name = arena_string(&bundle->arena, bytes_string(reader));
    return name ? name : "";
}

static const char *load_areas(muster_bundle *bundle, ByteReader *reader, NavMap *map)
{
    NavGraph *graph = &map->graph;
    graph->areas = LOAD_ARRAY(bundle, reader, NavArea, SMALLEST_AREA, &graph->area_count);
    map->shapes = ARENA_ARRAY(&bundle->arena, NavShape, graph->area_count);
    if (!map->shapes || graph->area_count == 0) return not_there;
    bool is_valid = true;
    for (size_t i = 0; i < graph->area_count; i++) {
        NavArea *area = &graph->areas[i];
        NavShape *shape = &map->shapes[i];

        shape->centre = load_point(reader, &is_valid);
        area->pace = bytes_f32(reader);
        shape->needs = bytes_u32(reader);
        shape->flags = bytes_u8(reader);
        shape->door = bytes_u8(reader);
        area->exit_count = bytes_u8(reader);
        if (shape->flags & NAV_CAN_STAY) {
            shape->low = load_point(reader, &is_valid);
            shape->high = load_point(reader, &is_valid);
        }
        is_valid &= is_amount(area->pace) && shape->needs <= NAV_ALL_TRAVEL &&
                    shape->flags <= NAV_ALL_AREA_FLAGS &&
                    area->exit_count <= (i == 0 ? 0 : NAV_MOST_EXITS);
    }
    return is_valid ? NULL : out_of_range;
}

static const char *load_links(muster_bundle *bundle, ByteReader *reader, NavMap *map)
{
    NavGraph *graph = &map->graph;
    graph->links = LOAD_ARRAY(bundle, reader, NavLink, LINK_BYTES, &graph->link_count);
    uint64_t exits = 0;
    for (size_t i = 0; i < graph->area_count; i++) exits += graph->areas[i].exit_count;
    if (exits != graph->link_count) return not_there;

    bool is_valid = graph->link_count <= NAV_MOST_LINKS;
    for (size_t i = 0; i < graph->link_count; i++) {
        NavLink *link = &graph->links[i];
        link->start = load_point(reader, &is_valid);
        link->end = load_point(reader, &is_valid);
        link->to = bytes_u32(reader);

        link->time = bytes_u16(reader);
        link->kind = bytes_u8(reader);
        const uint32_t teams = (uint32_t)bytes_u8(reader) << LINK_TEAMS_SHIFT;
        if (link->to == 0 || link->to >= graph->area_count) return not_there;
        if (link->kind >= NAV_TRAVEL_BITS) return out_of_range;
        link->needs = 1U << link->kind | teams | map->shapes[link->to].needs;
        is_valid &= link->needs <= NAV_ALL_TRAVEL && link->time <= NAV_LONGEST_MOVE;
    }
    return is_valid && nav_graph_index(graph, &bundle->arena) ? NULL : out_of_range;
}

static const char *load_planes(muster_bundle *bundle, ByteReader *reader, NavMap *map)
{
    map->planes = LOAD_ARRAY(bundle, reader, NavPlane, PLANE_BYTES, &map->plane_count);
    bool is_valid = true;
    for (size_t i = 0; i < map->plane_count; i++) {
        map->planes[i].normal = load_point(reader, &is_valid);
        map->planes[i].distance = bytes_f32(reader);
        is_valid &= is_amount(fabsf(map->planes[i].distance));
    }
    return is_valid ? NULL : out_of_range;
}

static const char *check_child(const NavMap *map, int32_t child, bool *has_parent)
{
    if (child <= 0) return -(int64_t)child < map->graph.area_count ? NULL : not_there;
    if ((uint32_t)child >= map->node_count) return not_there;
    if (child == NAV_ROOT || has_parent[child]) return "the nodes of its map are not a tree";
    has_parent[child] = true;
    return NULL;
}

static const char *load_nodes(muster_bundle *bundle, ByteReader *reader, NavMap *map)
{
    map->nodes = LOAD_ARRAY(bundle, reader, NavNode, NODE_BYTES, &map->node_count);
    bool *has_parent = ARENA_ARRAY(&bundle->arena, bool, map->node_count);
    if (!has_parent) return not_there;
    for (size_t i = 0; i < map->node_count; i++) {
        NavNode *node = &map->nodes[i];
        node->plane = bytes_u32(reader);
        if (i >= NAV_ROOT && node->plane >= map->plane_count) return not_there;
        for (size_t side = 0; side < 2; side++) {
            node->children[side] = (int32_t)bytes_u32(reader);
            const char *fault = check_child(map, node->children[side], has_parent);
            if (fault) return fault;
        }
    }
    return NULL;
}

static const char *load_places(muster_bundle *bundle, ByteReader *reader, NavMap *map)
{
    map->places = LOAD_ARRAY(bundle, reader, muster_place, SMALLEST_PLACE, &map->place_count);
    bool is_valid = true;
    for (size_t i = 0; i < map->place_count; i++) {
        muster_place *place = &map->places[i];
        place->name = load_name(bundle, reader);
        place->kind = load_name(bundle, reader);
        place->point = vec3_for_host(nav_vec3(load_point(reader, &is_valid)));
        place->door = bytes_u8(reader);
    }
    return is_valid ? NULL : out_of_range;
}

const char *load_map(muster_bundle *bundle, ByteReader *reader)
{
    NavMap *map = ARENA_NEW(&bundle->arena, NavMap);
    if (!map) return not_there;
    bundle->map = map;
    map->name = str_from(load_name(bundle, reader));
    map->metres_per_unit = bytes_f32(reader);
    map->step_height = bytes_f32(reader);
    if (!is_amount(map->metres_per_unit - SHORTEST_LENGTH) ||
        !is_amount(map->step_height - SHORTEST_LENGTH)) {
        return out_of_range;
    }
    const char *fault = load_areas(bundle, reader, map);
    if (!fault) fault = load_links(bundle, reader, map);
    if (!fault) fault = load_planes(bundle, reader, map);
    if (!fault) fault = load_nodes(bundle, reader, map);
    return fault ? fault : load_places(bundle, reader, map);
}

const char *load_landmarks(muster_bundle *bundle, ByteReader *reader)
{
    if (!bundle->map) return "it has landmarks but no map";
    const NavGraph *graph = &bundle->map->graph;
    NavGuide *guide = nav_guide_new(graph, &bundle->arena);
    if (!guide) return not_there;
    guide->mark_travel = bytes_u32(reader);
    for (size_t i = 0; i < graph->area_count; i++) guide->marks[i] = bytes_u64(reader);
    for (size_t i = 0; i < NAV_LANDMARKS; i++) guide->landmark_travel[i] = bytes_u32(reader);
    NavHeights heights = {{0}};
    for (size_t i = 0; i < graph->link_count; i++) {
        for (size_t j = 0; j < NAV_LANDMARKS; j++) {
            const uint8_t code = bytes_u8(reader);
            const int height =
                code == 0 ? bytes_u16(reader) : heights.by[j] + code - HEIGHT_UNCHANGED;
            if (height < 0 || height > NAV_HIGHEST) return out_of_range;
            heights.by[j] = (int16_t)height;
        }
        guide->heights[graph->links[i].arrival] = heights;
    }
    bundle->map->guide = guide;
    return nav_guide_is_valid(guide, graph) ? NULL : "its landmarks do not fit its map";
}
