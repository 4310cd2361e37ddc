#include "compile/maps/area_graph.h"

#include <stdlib.h>

const char *travel_name(TravelType type)
{
    static const char *const names[TRAVEL_TYPE_COUNT] = {[TRAVEL_WALK] = "walk",
                                                         [TRAVEL_CROUCH] = "crawl",
                                                         [TRAVEL_BARRIER_JUMP] = "barrier jump",
                                                         [TRAVEL_JUMP] = "jump",
                                                         [TRAVEL_LADDER] = "ladder",
                                                         [TRAVEL_LEDGE] = "fall",
                                                         [TRAVEL_SWIM] = "swim",
                                                         [TRAVEL_WATER_JUMP] = "water jump",
                                                         [TRAVEL_TELEPORT] = "teleporter",
                                                         [TRAVEL_ELEVATOR] = "platform",
                                                         [TRAVEL_ROCKET_JUMP] = "rocket jump",
                                                         [TRAVEL_BFG_JUMP] = "BFG jump",
                                                         [TRAVEL_GRAPPLE] = "grapple",
                                                         [TRAVEL_JUMP_PAD] = "jump pad",
                                                         [TRAVEL_BOBBING] = "bobbing platform"};
    return names[type] ? names[type] : "trick jump";
}

bool area_graph_build(Arena *arena, const Aas *aas, AreaGraph *graph)
{
    uint32_t *sources = ARENA_ARRAY(arena, uint32_t, aas->reachability_count);
    uint32_t *first_in = ARENA_ARRAY(arena, uint32_t, (size_t)aas->area_count + 2);
    uint32_t *incoming = ARENA_ARRAY(arena, uint32_t, aas->reachability_count);
    if (!sources || !first_in || !incoming) return false;
    for (uint32_t area = 1; area < aas->area_count; area++) {
        const AasArea *from = &aas->areas[area];
        for (uint32_t reach = from->first_reachability;
             reach < from->first_reachability + from->reachability_count; reach++) {
            sources[reach] = area;
            first_in[aas->reachabilities[reach].to + 2]++;
        }
    }
    for (size_t area = 0; area < aas->area_count; area++) first_in[area + 2] += first_in[area + 1];
    for (uint32_t reach = 0; reach < aas->reachability_count; reach++) {
        if (sources[reach]) incoming[first_in[aas->reachabilities[reach].to + 1]++] = reach;
    }
    *graph =
        (AreaGraph){.aas = aas, .sources = sources, .first_in = first_in, .incoming = incoming};
    return true;
}

AreaEdge area_edge(const AreaGraph *graph, uint32_t area, uint32_t index)
{
    const AasArea *here = &graph->aas->areas[area];
    if (index < here->reachability_count) {
        const AasReachability *reach =
            &graph->aas->reachabilities[here->first_reachability + index];
        return (AreaEdge){.reach = reach,
                          .other = reach->to,
                          .near = reach->start,
                          .far = reach->end,
                          .is_outgoing = true};
    }
    const uint32_t number =
        graph->incoming[graph->first_in[area] + index - here->reachability_count];
    const AasReachability *reach = &graph->aas->reachabilities[number];
    return (AreaEdge){.reach = reach,
                      .other = graph->sources[number],
                      .near = reach->end,
                      .far = reach->start,
                      .is_outgoing = false};
}

void areas_meeting(Memory *memory, const Aas *aas, Box box, AreaList *found)
{
    VEC(int32_t) pending = {0};
    if (aas->node_count > 1) VEC_PUSH(memory, &pending, 1);
    while (pending.count > 0) {
        const int32_t child = pending.items[--pending.count];
        if (child < 0 && boxes_meet(aas->areas[-child].bounds, box))
            VEC_PUSH(memory, found, (uint32_t)-child);
        if (child <= 0) continue;
        const AasNode *node = &aas->nodes[child];
        const Plane plane = aas->planes[node->plane];
        if (-box_lowest_along(box, vec3_scale(plane.normal, -1)) > plane.distance)
            VEC_PUSH(memory, &pending, node->children[0]);
        if (box_lowest_along(box, plane.normal) <= plane.distance)
            VEC_PUSH(memory, &pending, node->children[1]);
    }
    VEC_FREE(memory, &pending);
}

const Box *cluster_bounds(Arena *arena, const Aas *aas)
{
    Box *bounds = ARENA_ARRAY(arena, Box, aas->cluster_count);
    for (size_t i = 0; bounds && i < aas->cluster_count; i++) bounds[i] = EMPTY_BOX;
    for (size_t i = 1; bounds && i < aas->area_count; i++) {
        const AasArea *area = &aas->areas[i];
        if (area->cluster > 0)
            bounds[area->cluster] = box_join(bounds[area->cluster], area->bounds);
    }
    return bounds;
}

Side area_side(const Aas *aas, uint32_t area, size_t index)
{
    const int32_t number = aas->face_index[aas->areas[area].first_face + index];
    const AasFace *face = &aas->faces[abs(number)];
    const Plane plane = aas->planes[face->plane];
    return (Side){.face = face,
                  .number = number,
                  .plane = number < 0 ? plane_reversed(plane) : plane,
                  .beyond = face->areas[number > 0]};
}

Vec3 face_corner(const Aas *aas, const AasFace *face, size_t index)
{
    const int32_t edge = aas->edge_index[face->first_edge + index % face->edge_count];
    return aas->vertices[aas->edges[abs(edge)].vertices[edge < 0]];
}

uint32_t area_at(const Aas *aas, Vec3 point)
{
    int32_t child = aas->node_count > 1;
    while (child > 0) {
        const AasNode *node = &aas->nodes[child];
        child = node->children[plane_offset(aas->planes[node->plane], point) <= 0];
    }
    return (uint32_t)-child;
}
