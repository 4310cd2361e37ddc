// First a brush is put in every passage that one can seal, and the areas are built. What lies
// between those brushes are *rooms*. The rooms are grown into clusters by the same search that
// divides an .aas of our own, and the brushes left between two clusters are the proposals.
//
// Then the areas are built again with only those. A proposal that fails there is ruled out, and the
// rooms are grown anew. Only a set in which every brush has been seen to work is ever given.
#include "analysis/advice/portal_advice.h"

#include <assert.h>

#include "compile/maps/portals/clusters.h"
#include "compile/maps/portals/groups.h"
#include "compile/maps/portals/passages.h"

enum {
    LEAST_GAIN = 24,   // areas that a brush must take off a cluster to be worth drawing
    ROOM_FOR_BSPC = 8, // one part in so many of a cluster is left for the areas that it adds
    MOST_CHOICES = 3,  // after so many, failed proposals are only taken away
    MOST_VERIFICATIONS = 6,
    FRONT = 1,
    BACK = 2,
    BOTH_SIDES = FRONT | BACK,
};

typedef struct {
    Passage passage;
    uint32_t rooms[2]; // an area on each side, or 0 if it cannot work
    bool is_chosen;
} Candidate;

typedef struct {
    Arena *scratch;
    const MapModel *map;
    const Workers *workers;
    uint32_t largest;
    Candidate *candidates;
    size_t count;
    Groups rooms, clusters; // of the areas with all candidates in place
} Adviser;

// The map with more brushes

static BrushSide side_of(Box box, int axis, bool is_high)
{
    return (BrushSide){
        .plane = {.normal = vec3_on_axis(axis, is_high ? 1 : -1),
                  .distance = is_high ? vec3_at(box.high, axis) : -vec3_at(box.low, axis)},
        .shader = STR("common/clusterportal")};
}

// The chosen candidates become its last brushes. NULL if memory ran out.
static const Level *level_with_chosen(Arena *arena, const Adviser *a)
{
    const Level *old = a->map->judged->level;
    Level *level = arena_copy(arena, old, 1, sizeof *level);
    Brush *brushes = ARENA_ARRAY(arena, Brush, old->brush_count + a->count);
    BrushSide *sides = ARENA_ARRAY(arena, BrushSide, 6 * a->count);
    if (!level || !brushes || !sides) return NULL;
    level->brushes = memcpy(brushes, old->brushes, old->brush_count * sizeof *brushes);
    uint32_t number = old->is_compiled ? old->brush_count : old->entities->brush_count;
    for (size_t i = 0; i < a->count; i++, sides += 6) {
        if (!a->candidates[i].is_chosen) continue;
        for (int j = 0; j < 6; j++) sides[j] = side_of(a->candidates[i].passage.box, j / 2, j % 2);
        brushes[level->brush_count++] = (Brush){.place = old->entities->place,
                                                .sides = sides,
                                                .side_count = 6,
                                                .contents = CONTENTS_CLUSTERPORTAL,
                                                .number = number++};
    }
    return level;
}

// Rooms

typedef struct {
    const Adviser *adviser;
    AreaGraph graph;
    const Body **owners; // for each area, the clusterportal that it is in, or NULL
    uint8_t *sides;      // of its owner that an area has become part of, when bspc dropped it
    bool *is_border;     // it lies between rooms
    AreaList areas;      // of one brush
    Plane middle;        // of that
} Survey;

static unsigned side_beyond(const Survey *s, uint32_t area, AreaEdge edge)
{
    if (s->owners[edge.other] == s->owners[area]) return s->sides[edge.other];
    return plane_offset(s->middle, edge.far) > 0 ? FRONT : BACK;
}

// Plays bspc's rule on one brush, as if its two sides were different clusters: an area that is not
// entered from both is dropped, and joins all that it touches.
static bool keeps_sides_apart(const Survey *s)
{
    size_t survivors = 0;
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        survivors = 0;
        for (size_t i = 0; i < s->areas.count; i++) {
            const uint32_t area = s->areas.items[i];
            unsigned entered = 0;
            unsigned touched = 0;
            for (uint32_t j = 0; j < area_degree(&s->graph, area); j++) {
                const AreaEdge edge = area_edge(&s->graph, area, j);
                touched |= side_beyond(s, area, edge);
                if (!edge.is_outgoing) entered |= side_beyond(s, area, edge);
            }
            if (entered == BOTH_SIDES && s->sides[area] == 0) {
                survivors++;
                continue;
            }
            if (touched == BOTH_SIDES) return false;
            is_settled &= s->sides[area] == touched;
            s->sides[area] = (uint8_t)touched;
        }
    }
    return survivors > 0;
}

// Each side must be within one cluster, so its rooms are joined.
static void find_rooms_beside(const Survey *s, uint32_t rooms[2])
{
    for (size_t i = 0; i < s->areas.count; i++) {
        const uint32_t area = s->areas.items[i];
        s->is_border[area] = true;
        for (uint32_t j = 0; j < area_degree(&s->graph, area); j++) {
            const AreaEdge edge = area_edge(&s->graph, area, j);
            if (s->owners[edge.other] == s->owners[area]) continue;
            uint32_t *room = &rooms[side_beyond(s, area, edge) == BACK];
            *room = groups_join(&s->adviser->rooms, *room ? *room : edge.other, edge.other);
        }
    }
}

static void survey_brush(Survey *s, const Body *body, uint32_t rooms[2])
{
    double thickness = 0;
    s->middle = hull_middle(&body->hull, &thickness);
    portal_list_areas(s->adviser->scratch->memory, s->graph.aas, body, &s->areas);
    for (size_t i = 0; i < s->areas.count; i++) {
        s->owners[s->areas.items[i]] = body;
        s->sides[s->areas.items[i]] = 0;
    }
    if (keeps_sides_apart(s)) find_rooms_beside(s, rooms);
}

// The map's own clusterportals are borders too, even those that are dropped for now. Of the portals
// that bspc adds, only those count that it adds as the map is.
static void find_rooms(Survey *s, const MapSpace *space)
{
    const Adviser *a = s->adviser;
    const Aas *aas = s->graph.aas;
    const Brush *first_new = space->level->brushes + a->map->judged->level->brush_count;
    for (size_t i = 0; i < space->body_count; i++) {
        const Body *body = &space->bodies[i];
        if (!(body->matter & (MATTER_CLUSTERPORTAL | MATTER_AREAPORTAL))) continue;
        survey_brush(s, body,
                     body->brush >= first_new ? a->candidates[body->brush - first_new].rooms
                                              : (uint32_t[2]){0});
    }
    for (uint32_t i = 1; i < aas->area_count; i++) {
        const Aas *before = a->map->areas;
        s->is_border[i] |= aas->areas[i].cluster < 0 &&
                           before->areas[area_at(before, aas->areas[i].centre)].cluster < 0;
    }
    for (uint32_t i = 1; i < aas->reachability_count; i++) {
        const uint32_t from = s->graph.sources[i];
        const uint32_t to = aas->reachabilities[i].to;
        if (!s->is_border[from] && !s->is_border[to]) groups_join(&a->rooms, from, to);
    }
}

// False if the areas cannot be built with so many brushes, or memory ran out.
static bool survey_rooms(Adviser *a)
{
    Arena trial = {.memory = a->scratch->memory};
    const Level *level = level_with_chosen(&trial, a);
    const MapSpace *space = level ? map_space_build(&trial, level) : NULL;
    const Aas *aas = space ? areas_build(&trial, space, AREAS_LIKE_BSPC, a->workers).aas : NULL;
    Survey s = {.adviser = a};
    if (aas) {
        s.owners = ARENA_ARRAY(&trial, const Body *, aas->area_count);
        s.sides = ARENA_ARRAY(&trial, uint8_t, aas->area_count);
        s.is_border = ARENA_ARRAY(&trial, bool, aas->area_count);
    }
    const bool is_done = s.owners && s.sides && s.is_border &&
                         area_graph_build(&trial, aas, &s.graph) &&
                         groups_start(a->scratch, aas->area_count, &a->rooms) &&
                         groups_start(a->scratch, aas->area_count, &a->clusters);
    if (is_done) find_rooms(&s, space);
    VEC_FREE(trial.memory, &s.areas);
    arena_free(&trial);
    return is_done;
}

// Choosing and verifying

static void choose(const Adviser *a)
{
    Memory *memory = a->scratch->memory;
    TieList ties = {0};
    for (size_t i = 0; i < a->count; i++) {
        const uint32_t *rooms = a->candidates[i].rooms;
        if (rooms[0] && rooms[1])
            VEC_PUSH(memory, &ties, (Tie){.ends = {rooms[0], rooms[1]}, .weight = 1});
    }
    groups_copy(&a->clusters, &a->rooms);
    const uint32_t aim = a->largest - a->largest / ROOM_FOR_BSPC;
    groups_grow(memory, &a->clusters, &ties, (Growth){.largest = aim});
    groups_grow(memory, &a->clusters, &ties, (Growth){.largest = aim, .least_gain = LEAST_GAIN});
    for (size_t i = 0; i < a->count; i++) {
        const uint32_t *rooms = a->candidates[i].rooms;
        a->candidates[i].is_chosen =
            rooms[0] && rooms[1] &&
            group_of(&a->clusters, rooms[0]) != group_of(&a->clusters, rooms[1]);
    }
    VEC_FREE(memory, &ties);
}

static size_t chosen_count(const Adviser *a)
{
    size_t count = 0;
    for (size_t i = 0; i < a->count; i++) count += a->candidates[i].is_chosen;
    return count;
}

// NULL unless it has areas, and a verdict on each old and new clusterportal.
static const MapModel *build_with_chosen(Arena *arena, const Adviser *a)
{
    const Level *level = level_with_chosen(arena, a);
    if (!level) return NULL;
    MapFiles files = {.name = a->map->files.name};
    *(level->is_compiled ? &files.compiled : &files.source) = level;
    const MapOptions options = {.style = AREAS_LIKE_BSPC, .workers = *a->workers};
    const MapModel *model = map_model_build(arena, &files, &options);
    return model && model->areas && model->portals.count == a->map->portals.count + chosen_count(a)
               ? model
               : NULL;
}

static void rule_out(const Adviser *a, Candidate *candidate)
{
    groups_join(&a->rooms, candidate->rooms[0], candidate->rooms[1]);
    candidate->is_chosen = false;
}

// The chosen candidate that is nearest to a point.
static Candidate *nearest_to(const Adviser *a, Vec3 point)
{
    Candidate *nearest = NULL;
    double least = HUGE_VAL;
    for (size_t i = 0; i < a->count; i++) {
        const double distance = vec3_distance(box_centre(a->candidates[i].passage.box), point);
        if (!a->candidates[i].is_chosen || distance >= least) continue;
        nearest = &a->candidates[i];
        least = distance;
    }
    return nearest;
}

// Takes away each proposal that fails, and one that is suspected of spoiling a portal of the map.
// Returns whether there was none.
static bool verify(const Adviser *a, const MapModel *after)
{
    const PortalVerdicts old = a->map->portals;
    const size_t count = chosen_count(a);
    const PortalVerdict *verdict = after->portals.items + old.count;
    for (size_t i = 0; i < a->count; i++) {
        if (a->candidates[i].is_chosen && !portal_works(verdict++)) rule_out(a, &a->candidates[i]);
    }
    if (chosen_count(a) < count) return false;
    for (size_t i = 0; i < old.count; i++) {
        if (!portal_works(&old.items[i]) || portal_works(&after->portals.items[i])) continue;
        rule_out(a, nearest_to(a, box_centre(old.items[i].body->hull.bounds)));
        return false;
    }
    return true;
}

static void accept(Arena *arena, const Adviser *a, const MapModel *after, PortalAdvice *advice)
{
    PortalProposal *proposals = ARENA_ARRAY(arena, PortalProposal, chosen_count(a));
    if (!proposals) return;
    advice->after = after;
    advice->proposals = proposals;
    const PortalVerdict *verdict = after->portals.items;
    for (size_t i = 0; i < a->map->portals.count; i++, verdict++)
        advice->revived_count += portal_works(verdict) && !portal_works(&a->map->portals.items[i]);
    for (size_t i = 0; i < a->count; i++) {
        const Passage *passage = &a->candidates[i].passage;
        if (!a->candidates[i].is_chosen) continue;
        proposals[advice->proposal_count++] = (PortalProposal){
            .box = passage->box, .is_plain = passage->is_plain, .verdict = verdict++};
    }
}

// How many areas the clusters have too many.
static size_t excess_of(const Adviser *a, const Aas *aas)
{
    size_t excess = 0;
    for (size_t i = 1; i < aas->cluster_count; i++) {
        if (aas->clusters[i].area_count > a->largest)
            excess += aas->clusters[i].area_count - a->largest;
    }
    return excess;
}

static void propose(Arena *arena, Adviser *a, PortalAdvice *advice)
{
    if (!survey_rooms(a)) return;
    for (int round = 0; round < MOST_VERIFICATIONS; round++) {
        if (round < MOST_CHOICES) choose(a);
        const MapModel *after = chosen_count(a) > 0 ? build_with_chosen(arena, a) : NULL;
        if (!after) return;
        if (!verify(a, after)) continue;
        if (excess_of(a, after->areas) < excess_of(a, a->map->areas))
            accept(arena, a, after, advice);
        return;
    }
}

// An .aas of our own says nothing of what bspc would make.
static uint32_t largest_of_bspc(const MapModel *map)
{
    const Aas *aas = map->files.aas;
    const bool fits = aas && !map->is_stale && map->judged == map->compiled;
    return fits && !aas->is_by_muster ? largest_cluster_size(aas) : 0;
}

bool portal_advice_make(Arena *arena, const MapModel *map, const Workers *workers,
                        PortalAdvice *advice)
{
    assert(map->areas && map_is_predicted(map));
    *advice = (PortalAdvice){.before = map,
                             .after = map,
                             .largest_in_aas = largest_of_bspc(map),
                             .largest_good = LARGEST_GOOD_CLUSTER};
    const uint32_t ours = largest_cluster_size(map->areas);
    if (advice->largest_in_aas > ours && advice->largest_in_aas > LARGEST_GOOD_CLUSTER)
        advice->largest_good = LARGEST_GOOD_CLUSTER * ours / advice->largest_in_aas;

    Arena scratch = {.memory = arena->memory};
    PassageList passages = {0};
    passages_find(arena->memory, map->judged, map->areas, advice->largest_good, &passages);
    Adviser a = {.scratch = &scratch,
                 .map = map,
                 .workers = workers,
                 .largest = advice->largest_good,
                 .candidates = ARENA_ARRAY(&scratch, Candidate, passages.count),
                 .count = passages.count};
    for (size_t i = 0; a.candidates && i < a.count; i++)
        a.candidates[i] = (Candidate){.passage = passages.items[i], .is_chosen = true};
    advice->passage_count = a.count;
    if (a.candidates && a.count > 0) propose(arena, &a, advice);
    VEC_FREE(arena->memory, &passages);
    arena_free(&scratch);
    return !arena->memory->exhausted;
}
