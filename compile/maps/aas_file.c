// In play, the game finds a point's area by the nodes, and looks at faces only to see whether a bot
// is on a ladder. So all other faces are left out, with the planes that only they had. That makes
// the file about a fifth of the size.
#include "compile/maps/aas_file.h"

#include "compile/maps/area_graph.h"

typedef struct {
    Arena *arena;
    const Aas *whole;
    Aas *slim;
    uint32_t *pair_numbers; // for each pair of the whole's planes, 1 more than its new number
} Slimmer;

static uint32_t keep_plane(const Slimmer *s, uint32_t plane)
{
    Aas *slim = s->slim;
    uint32_t *pair = &s->pair_numbers[plane / 2];
    if (*pair == 0) {
        slim->planes[slim->plane_count++] = s->whole->planes[plane & ~1U];
        slim->planes[slim->plane_count++] = s->whole->planes[plane | 1];
        *pair = slim->plane_count / 2;
    }
    return 2 * (*pair - 1) + plane % 2;
}

// A ladder is solid, so no other area has the same face.
static void keep_face(const Slimmer *s, Side side)
{
    Aas *slim = s->slim;
    AasFace *face = &slim->faces[slim->face_count];
    *face = *side.face;
    face->plane = keep_plane(s, face->plane);
    face->first_edge = slim->edge_count;
    for (uint32_t i = 0; i < face->edge_count; i++) {
        const uint32_t edge = face->first_edge + i;
        slim->vertices[edge] = face_corner(s->whole, side.face, i);
        slim->edges[edge] = (AasEdge){{edge, face->first_edge + (i + 1) % face->edge_count}};
        slim->edge_index[edge] = (int32_t)edge;
    }
    slim->vertex_count = slim->edge_index_count = slim->edge_count += face->edge_count;
    slim->face_index[slim->face_index_count++] = (int32_t)slim->face_count++;
}

static void keep_ladders(const Slimmer *s)
{
    for (uint32_t i = 1; i < s->whole->area_count; i++) {
        AasArea *area = &s->slim->areas[i];
        area->first_face = s->slim->face_index_count;
        for (size_t j = 0; area->flags & AREA_IS_LADDER && j < area->face_count; j++) {
            const Side side = area_side(s->whole, i, j);
            if (side.face->flags & FACE_LADDER) keep_face(s, side);
        }
        area->face_count = s->slim->face_index_count - area->first_face;
    }
}

static bool keeps_data_in_face_and_edge(TravelType type)
{
    return type == TRAVEL_ELEVATOR || type == TRAVEL_JUMP_PAD || type == TRAVEL_BOBBING;
}

// False if memory ran out.
static bool make_room(Slimmer *s)
{
    const Aas *whole = s->whole;
    Aas *slim = s->slim;
    size_t faces = 1;
    size_t corners = 1;
    for (size_t i = 1; i < whole->face_count; i++) {
        if (!(whole->faces[i].flags & FACE_LADDER)) continue;
        faces++;
        corners += whole->faces[i].edge_count;
    }
    *slim = *whole;
    slim->areas = arena_copy(s->arena, whole->areas, whole->area_count, sizeof(AasArea));
    slim->nodes = arena_copy(s->arena, whole->nodes, whole->node_count, sizeof(AasNode));
    slim->reachabilities = arena_copy(s->arena, whole->reachabilities, whole->reachability_count,
                                      sizeof(AasReachability));
    slim->planes = ARENA_ARRAY(s->arena, Plane, whole->plane_count);
    slim->faces = ARENA_ARRAY(s->arena, AasFace, faces);
    slim->face_index = ARENA_ARRAY(s->arena, int32_t, faces);
    slim->vertices = ARENA_ARRAY(s->arena, Vec3, corners);
    slim->edges = ARENA_ARRAY(s->arena, AasEdge, corners);
    slim->edge_index = ARENA_ARRAY(s->arena, int32_t, corners);
    slim->plane_count = slim->face_index_count = 0;
    slim->face_count = slim->vertex_count = slim->edge_count = slim->edge_index_count = 1;
    s->pair_numbers = ARENA_ARRAY(s->arena, uint32_t, whole->plane_count / 2);
    return !s->arena->memory->exhausted;
}

static bool slim_down(Arena *arena, const Aas *whole, Aas *slim)
{
    Slimmer s = {.arena = arena, .whole = whole, .slim = slim};
    if (!make_room(&s)) return false;
    for (size_t i = 1; i < slim->node_count; i++)
        slim->nodes[i].plane = keep_plane(&s, slim->nodes[i].plane);
    keep_ladders(&s);
    for (size_t i = 1; i < slim->reachability_count; i++) {
        AasReachability *reach = &slim->reachabilities[i];
        if (!keeps_data_in_face_and_edge(reach->type)) reach->face = reach->edge = 0;
    }
    return true;
}

// The game checks nothing as it loads a file, and a bad index would crash a server.
const char *aas_file_build(Arena *arena, const Aas *areas, Buffer *out)
{
    Arena scratch = {.memory = arena->memory};
    const size_t start = out->count;
    const char *fault = NULL;
    Aas slim;
    if (slim_down(&scratch, areas, &slim)) aas_write(out, &slim);
    if (!arena->memory->exhausted)
        fault = aas_read(&scratch, (Str){out->items + start, out->count - start}, &(Aas){0});
    if (fault) fault = arena_format(arena, "%s", fault);
    arena_free(&scratch);
    return fault;
}
