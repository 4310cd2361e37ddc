#include "output/advice.h"

#include <stdlib.h>

#include "compile/maps/portals/clusters.h"
#include "output/prose.h"
#include "output/table.h"

enum { MOST_SIZES_SHOWN = 8 };

typedef struct {
    const uint32_t *items;
    size_t count;
} Sizes;

static int compare_sizes(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a;
    const uint32_t right = *(const uint32_t *)b;
    return (left < right) - (left > right);
}

// The largest first.
static Sizes cluster_sizes(Arena *arena, const MapModel *map)
{
    const Aas *aas = map->areas;
    uint32_t *sizes = ARENA_ARRAY(arena, uint32_t, aas->cluster_count);
    if (!sizes) return (Sizes){0};
    size_t count = 0;
    for (size_t i = 1; i < aas->cluster_count; i++) sizes[count++] = aas->clusters[i].area_count;
    qsort(sizes, count, sizeof *sizes, compare_sizes);
    return (Sizes){.items = sizes, .count = count};
}

static uint32_t size_beside(const PortalAdvice *advice, const PortalProposal *proposal, size_t side)
{
    return advice->after->areas->clusters[proposal->verdict->clusters[side]].area_count;
}

static bool is_too_large(const PortalAdvice *advice, const MapModel *map)
{
    return largest_cluster_size(map->areas) > advice->largest_good;
}

// Text

static const char *point_text(Arena *arena, Vec3 point)
{
    return text_format(arena, "%lld %lld %lld", llround(point.x), llround(point.y),
                       llround(point.z));
}

static void append_sizes(Buffer *out, Arena *arena, const char *title, const MapModel *map)
{
    const Sizes sizes = cluster_sizes(arena, map);
    buffer_format(out, "%s", title);
    for (size_t i = 0; i < sizes.count && i < MOST_SIZES_SHOWN; i++)
        buffer_format(out, "%s %u", i > 0 ? "," : "", (unsigned)sizes.items[i]);
    if (sizes.count > MOST_SIZES_SHOWN)
        buffer_format(out, " and %zu more", sizes.count - MOST_SIZES_SHOWN);
    buffer_push(out, '\n');
}

static void append_paragraph(Buffer *out, const char *text)
{
    buffer_push(out, '\n');
    prose_wrapped(out, text, 0, 0);
}

static void append_proposals(Buffer *out, Arena *arena, const PortalAdvice *advice)
{
    Table table = {.arena = arena, .alignment = "><<<<"};
    table_cells(&table, "Brush|From|To|Areas beside it|Shape");
    bool are_plain = true;
    bool needs_automatic = false;
    for (size_t i = 0; i < advice->proposal_count; i++) {
        const PortalProposal *proposal = &advice->proposals[i];
        table_cells(
            &table, "%zu|%s|%s|%u and %u|%s", i, point_text(arena, proposal->box.low),
            point_text(arena, proposal->box.high), (unsigned)size_beside(advice, proposal, 0),
            (unsigned)size_beside(advice, proposal, 1), proposal->is_plain ? "plain" : "uneven");
        are_plain &= proposal->is_plain;
        needs_automatic |= proposal->verdict->cause == PORTAL_NEEDS_AUTOMATIC;
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
    const char *revival =
        advice->revived_count == 0
            ? ""
            : text_format(arena, " They also make %zu of the map's dropped clusterportals work.",
                          advice->revived_count);
    append_paragraph(out, text_format(arena,
                                      "With all of these in place the areas were built again, and "
                                      "each one works. Add them all: one may need another.%s%s",
                                      revival,
                                      are_plain ? ""
                                                : " An uneven one is less sure to work in bspc; "
                                                  "botclip can make its frame a plain rectangle."));
    if (needs_automatic)
        append_paragraph(out, "Some also need a portal that bspc is expected to add in a doorway. "
                              "'muster plot --advice' shows where.");
}

static const char *why_it_stays_large(Arena *arena, const PortalAdvice *advice)
{
    if (advice->proposal_count > 0)
        return "A cluster is still too large, and no more brushes help.";
    if (advice->passage_count == 0)
        return "Nothing can be sealed: the large clusters have no passage with walls all round it.";
    return text_format(arena,
                       "Nothing can be sealed. Of %zu place%s where a clusterportal fits, each has "
                       "a way round it or cuts off too little.",
                       advice->passage_count, plural(advice->passage_count));
}

void portal_advice_append(Buffer *out, Arena *arena, const PortalAdvice *advice)
{
    if (!is_too_large(advice, advice->before)) {
        prose_line(out,
                   "No clusterportal is needed: the largest cluster has %u areas, and %d are fine.",
                   (unsigned)largest_cluster_size(advice->before->areas), LARGEST_GOOD_CLUSTER);
    } else if (advice->proposal_count == 0) {
        append_sizes(out, arena, "Areas in each cluster:", advice->before);
    } else {
        append_sizes(out, arena, "Areas in each cluster now:", advice->before);
        append_sizes(out, arena, "With the proposed brushes:", advice->after);
    }
    if (advice->largest_in_aas > LARGEST_GOOD_CLUSTER)
        prose_line(out, "bspc cuts space differently: its largest cluster has %u areas now.",
                   (unsigned)advice->largest_in_aas);
    if (advice->proposal_count > 0) append_proposals(out, arena, advice);
    if (!is_too_large(advice, advice->after)) return;
    append_paragraph(out, text_format(arena,
                                      "%s Open ground, teleporters, jump pads and rocket jumps all "
                                      "hold a cluster together. 'muster aas' divides it without "
                                      "brushes.",
                                      why_it_stays_large(arena, advice)));
}

// JSON

static void set_point(cJSON *json, const char *key, Vec3 point)
{
    cJSON *list = json_set_array(json, key);
    for (int axis = 0; axis < 3; axis++)
        json_append(list, cJSON_CreateNumber(vec3_at(point, axis)));
}

static void set_sizes(cJSON *json, const char *key, Sizes sizes)
{
    cJSON *list = json_set_array(json, key);
    for (size_t i = 0; i < sizes.count; i++) json_append(list, json_count(sizes.items[i]));
}

cJSON *portal_advice_describe(Arena *arena, const PortalAdvice *advice)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "map", json_text(advice->before->files.name));
    cJSON *portals = json_set_array(json, "portals");
    for (size_t i = 0; i < advice->proposal_count; i++) {
        const PortalProposal *proposal = &advice->proposals[i];
        cJSON *portal = json_append_object(portals);
        set_point(portal, "low", proposal->box.low);
        set_point(portal, "high", proposal->box.high);
        const uint32_t beside[] = {size_beside(advice, proposal, 0),
                                   size_beside(advice, proposal, 1)};
        set_sizes(portal, "areas_beside", (Sizes){.items = beside, .count = COUNT_OF(beside)});
        json_set(portal, "is_plain", cJSON_CreateBool(proposal->is_plain));
    }
    cJSON *largest = json_set_object(json, "largest_cluster");
    json_set(largest, "before", json_count(largest_cluster_size(advice->before->areas)));
    json_set(largest, "after", json_count(largest_cluster_size(advice->after->areas)));
    json_set(largest, "in_aas",
             advice->largest_in_aas ? json_count(advice->largest_in_aas) : cJSON_CreateNull());
    cJSON *clusters = json_set_object(json, "clusters");
    set_sizes(clusters, "before", cluster_sizes(arena, advice->before));
    set_sizes(clusters, "after", cluster_sizes(arena, advice->after));
    json_set(json, "is_needed", cJSON_CreateBool(is_too_large(advice, advice->before)));
    json_set(json, "is_enough", cJSON_CreateBool(!is_too_large(advice, advice->after)));
    json_set(json, "revived", json_count(advice->revived_count));
    return json;
}

// Brushes

// Corner n is at the high end of x, y and z as its bits 0, 1 and 2 are set.
static void append_brush(Buffer *out, Box box)
{
    static const int faces[6][3] = {{2, 6, 4}, {1, 5, 7}, {0, 4, 5},
                                    {3, 7, 6}, {0, 1, 3}, {7, 5, 4}};
    buffer_append(out, STR("{\n"));
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        for (size_t j = 0; j < 3; j++) {
            const int corner = faces[i][j];
            buffer_format(out, "( %lld %lld %lld ) ", llround((corner & 1 ? box.high : box.low).x),
                          llround((corner & 2 ? box.high : box.low).y),
                          llround((corner & 4 ? box.high : box.low).z));
        }
        buffer_append(out, STR("common/clusterportal 0 0 0 0.5 0.5 0 0 0\n"));
    }
    buffer_append(out, STR("}\n"));
}

void portal_advice_append_brushes(Buffer *out, const PortalAdvice *advice)
{
    buffer_append(out, STR("// Game: Quake 3\n// Format: Quake3 (legacy)\n// entity 0\n"
                           "{\n\"classname\" \"worldspawn\"\n"));
    for (size_t i = 0; i < advice->proposal_count; i++) {
        buffer_format(out, "// brush %zu\n", i);
        append_brush(out, advice->proposals[i].box);
    }
    buffer_append(out, STR("}\n"));
}
