// A Quake 3 map: its counts, its clusters and its portals.
#include "output/inspect/inspect.h"

#include "compile/maps/map_twins.h"
#include "compile/maps/portals/clusters.h"
#include "output/json.h"
#include "output/prose.h"
#include "output/table.h"

// As `cause` is spelt in JSON, and then in the table.
static const char *const cause_names[][2] = {
    [PORTAL_VALID] = {NULL, ""},
    [PORTAL_NEEDS_AUTOMATIC] = {"automatic-portal", "only with the automatic portal at"},
    [PORTAL_HAS_NO_AREA] = {"no-area", "it has no area"},
    [PORTAL_HAS_NO_REACHABILITY] = {"no-floor", "no bot can stand in it"},
    [PORTAL_IS_UNUSED] = {"unused", "no route leads through it"},
    [PORTAL_IS_HATCH] = {"hatch", "a hatch"},
    [PORTAL_IS_ONE_SIDED] = {"one-sided", "entered from one side only"},
    [PORTAL_TOUCHES_PORTAL] = {"adjoining-portal", "right against the portal at"},
    [PORTAL_HAS_THIRD_CLUSTER] = {"third-cluster", "a third cluster"},
    [PORTAL_IS_BYPASSED_BY_REACHABILITY] = {"link", "from"},
    [PORTAL_IS_BYPASSED_BY_OPENING] = {"opening", "an opening at"},
    [PORTAL_IS_BYPASSED_BY_PORTAL] = {"dropped-portal", "the dropped portal at"},
    [PORTAL_IS_UNEXPLAINED] = {"unknown", "not between two clusters"}};

// In an .aas file, entry 0 of each table is a dummy.
static uint32_t without_dummy(uint32_t count)
{
    return count > 0 ? count - 1 : 0;
}

static const Level *counted_level(const MapModel *map)
{
    return map->files.source ? map->files.source : map->files.compiled;
}

static uint32_t exported_entities(const Level *level)
{
    uint32_t count = 0;
    for (size_t i = 0; i < level->entity_count; i++) count += !level->entities[i].is_omitted;
    return count;
}

// The brush as the editor numbers it, or NULL.
static const Brush *source_brush(const MapModel *map, const Body *body)
{
    if (map->judged != map->source) body = map->source ? body_twin(body, map->source) : NULL;
    return body ? body->brush : NULL;
}

// JSON

static cJSON *json_point(Vec3 point)
{
    cJSON *json = cJSON_CreateArray();
    for (int axis = 0; axis < 3; axis++)
        json_append(json, json_number(number_format_decimals(vec3_at(point, axis), 1)));
    return json;
}

static void append_portal(cJSON *list, const MapModel *map, const PortalVerdict *verdict)
{
    cJSON *json = json_append_object(list);
    const Brush *source = source_brush(map, verdict->body);
    json_set(json, "brush", json_count(verdict->body->brush->number));
    json_set(json, "works", cJSON_CreateBool(portal_works(verdict)));
    json_set(json, "centre", json_point(box_centre(verdict->body->hull.bounds)));
    if (map_is_predicted(map)) json_set(json, "uncertain", cJSON_CreateBool(!verdict->is_certain));
    if (map->aas_portals.count > 0)
        json_set(json, "works_in_aas",
                 cJSON_CreateBool(portal_works(verdict) == !map_contrary_verdict(map, verdict)));
    if (source) json_set(json, "source_entity", json_count(source->entity));
    if (source) json_set(json, "source_brush", json_count(source->number));
    if (verdict->cause != PORTAL_VALID)
        json_set(json, "cause", cJSON_CreateString(cause_names[verdict->cause][0]));
    if (verdict->reach)
        json_set(json, "link", cJSON_CreateString(travel_name(verdict->reach->type)));
    if (portal_cause_has_place(verdict)) json_set(json, "cause_at", json_point(verdict->at));
}

static cJSON *describe_map(const MapModel *map)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("map"));
    const Level *level = counted_level(map);
    const Aas *aas = map->areas;
    if (level) {
        json_set(json, "entities", json_count(exported_entities(level)));
        json_set(json, "brushes", json_count(level->brush_count));
        json_set(json, "patches", json_count(level->patch_count));
    }
    if (aas) {
        json_set(json, "predicted", cJSON_CreateBool(map_is_predicted(map)));
        json_set(json, "areas", json_count(without_dummy(aas->area_count)));
        json_set(json, "reachabilities", json_count(without_dummy(aas->reachability_count)));
        json_set(json, "portals", json_count(without_dummy(aas->portal_count)));
        json_set(json, "clusters", json_count(without_dummy(aas->cluster_count)));
        cJSON *sizes = json_set_array(json, "cluster_areas");
        for (size_t i = 1; i < aas->cluster_count; i++)
            json_append(sizes, json_count(aas->clusters[i].area_count));
    }
    cJSON *portals = map->judged && aas ? json_set_array(json, "clusterportals") : NULL;
    for (size_t i = 0; i < map->portals.count; i++)
        append_portal(portals, map, &map->portals.items[i]);
    return json;
}

// Text

static void point_cell(Table *table, Vec3 point)
{
    table_cells(table, "%lld %lld %lld", llround(point.x), llround(point.y), llround(point.z));
}

static void append_clusters(Buffer *out, Arena *arena, const Aas *aas)
{
    const Box *bounds = cluster_bounds(arena, aas);
    if (!bounds || aas->cluster_count < 2) return;
    Table table = {.arena = arena, .alignment = ">>>><<"};
    table_cells(&table, "Cluster|Areas|With links|Portals|From|To");
    for (uint32_t i = 1; i < aas->cluster_count; i++) {
        const AasCluster *cluster = &aas->clusters[i];
        table_cells(&table, "%u|%u|%u|%u", (unsigned)i, (unsigned)cluster->area_count,
                    (unsigned)cluster->reachable_area_count, (unsigned)cluster->portal_count);
        point_cell(&table, box_is_empty(bounds[i]) ? (Vec3){0} : bounds[i].low);
        point_cell(&table, box_is_empty(bounds[i]) ? (Vec3){0} : bounds[i].high);
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

static void add_portal_row(Table *table, const MapModel *map, const PortalVerdict *verdict)
{
    const unsigned number = verdict->body->brush->number;
    const Brush *source = source_brush(map, verdict->body);
    if (source) {
        table_cells(table, "entity %u, brush %u", (unsigned)source->entity,
                    (unsigned)source->number);
    } else {
        table_cells(table, ".bsp brush %u", number);
    }
    point_cell(table, box_centre(verdict->body->hull.bounds));
    table_cells(table, "%s%s%s", portal_works(verdict) ? "works" : "dropped",
                map_is_predicted(map) && !verdict->is_certain ? " (uncertain)" : "",
                map_contrary_verdict(map, verdict) ? ", unlike in the .aas" : "");

    Buffer text = {.memory = table->arena->memory};
    for (size_t i = 0; i < verdict->cluster_count; i++)
        buffer_format(&text, "%s%u", i > 0 ? ", " : "", (unsigned)verdict->clusters[i]);
    table_cells(table, "%s", buffer_terminated(&text));
    text.count = 0;
    if (verdict->reach) buffer_format(&text, "a %s ", travel_name(verdict->reach->type));
    buffer_append(&text, str_from(cause_names[verdict->cause][1]));
    if (portal_cause_has_place(verdict))
        buffer_format(&text, " %lld %lld %lld", llround(verdict->at.x), llround(verdict->at.y),
                      llround(verdict->at.z));
    table_cells(table, "%s", buffer_terminated(&text));
    buffer_free(&text);
}

static void append_origin(Buffer *out, const MapModel *map)
{
    buffer_format(out, "This is a prediction, from areas that muster built from the %s.\n",
                  map->judged == map->source ? ".map" : ".bsp");
    size_t differing = 0;
    for (size_t i = 0; i < map->portals.count; i++)
        differing += map_contrary_verdict(map, &map->portals.items[i]) != NULL;
    if (map->aas_portals.count > 0)
        buffer_format(out, "The .aas agrees on %zu of %zu clusterportal%s.\n",
                      map->portals.count - differing, map->portals.count,
                      plural(map->portals.count));
}

static void append_areas(Buffer *out, Arena *arena, const MapModel *map)
{
    const Aas *aas = map->areas;
    size_t automatic = 0;
    for (size_t i = 1; i < aas->portal_count; i++)
        automatic += area_is_doorway_portal(&aas->areas[aas->portals[i].area]);
    const char *added =
        aas->is_by_muster
            ? text_format(arena, "muster added %zu in doorways and %zu to divide clusters",
                          automatic, dividing_portal_count(aas))
            : text_format(arena, "%zu added by bspc", automatic);
    buffer_format(
        out, "%u areas, %u links, %u cluster%s, %u portal%s (%s).\n",
        (unsigned)without_dummy(aas->area_count), (unsigned)without_dummy(aas->reachability_count),
        (unsigned)without_dummy(aas->cluster_count), plural(without_dummy(aas->cluster_count)),
        (unsigned)without_dummy(aas->portal_count), plural(without_dummy(aas->portal_count)),
        added);
    if (map_is_predicted(map)) append_origin(out, map);
    append_clusters(out, arena, aas);
    if (map->portals.count == 0) return;
    Table table = {.arena = arena, .alignment = "<<<<<"};
    table_cells(&table, "Clusterportal|At|Verdict|Clusters|Cause");
    for (size_t i = 0; i < map->portals.count; i++)
        add_portal_row(&table, map, &map->portals.items[i]);
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

static void append_map(Buffer *out, Arena *arena, const MapModel *map)
{
    const Level *level = counted_level(map);
    if (level) {
        buffer_format(out, "%u entities, %u brushes, %u patches.\n",
                      (unsigned)exported_entities(level), (unsigned)level->brush_count,
                      (unsigned)level->patch_count);
    }
    if (map->areas) {
        append_areas(out, arena, map);
    } else {
        buffer_format(out, "The map %s, so it has no areas.\n", areas_fault(map->own.outcome));
    }
}

void inspect_map(Inspection to, const MapModel *map)
{
    if (to.as_json) {
        json_append_line(to.out, describe_map(map));
    } else {
        append_map(to.out, to.arena, map);
    }
}
