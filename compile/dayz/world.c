// Nothing is reported here. An entry that lacks what the game needs is left out.
#include "compile/dayz/world.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/map.h"
#include "base/number.h"
#include "compile/dayz/patrol_values.h"

// An object that is always there, until those of its class are put together.
typedef struct {
    uint32_t patrol, order;
    ObjectSite site;
} Fixture;

typedef struct {
    Arena *arena;
    Memory *memory;
    const PatrolSet *set;
    Map classes; // each ObjectClassName, to the first patrol that has it
    VEC(WorldArea) areas;
    VEC(Fixture) fixtures;
    VEC(ObjectSite) sites;
    VEC(ObjectSupply) supplies;
} Compiler;

// False if no patrol belongs to that class.
static bool find_class(const Compiler *c, Str class, uint32_t *patrol)
{
    const PatrolTable *first = map_get(&c->classes, class);
    if (first) *patrol = (uint32_t)(first - c->set->patrols);
    return first != NULL;
}

// Objects that are always there

static void add_fixture(Compiler *c, uint32_t patrol, ObjectSite site)
{
    const Fixture fixture = {.patrol = patrol, .order = (uint32_t)c->fixtures.count, .site = site};
    VEC_PUSH(c->memory, &c->fixtures, fixture);
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_fixtures(const void *a, const void *b)
{
    const Fixture *left = a;
    const Fixture *right = b;
    const int order = compare_numbers(left->patrol, right->patrol);
    return order != 0 ? order : compare_numbers(left->order, right->order);
}

// Makes a supply of each class among the fixtures, and empties their list.
static void supply_fixtures(Compiler *c, ObjectSource source)
{
    Fixture *fixtures = c->fixtures.items;
    const size_t count = c->fixtures.count;
    if (count > 0) qsort(fixtures, count, sizeof *fixtures, compare_fixtures);
    for (size_t i = 0; i < count;) {
        ObjectSupply supply = {
            .patrol = fixtures[i].patrol, .source = source, .first_site = (uint32_t)c->sites.count};
        for (; i < count && fixtures[i].patrol == supply.patrol; i++)
            supply.site_count += VEC_PUSH(c->memory, &c->sites, fixtures[i].site);
        supply.count = supply.site_count;
        VEC_PUSH(c->memory, &c->supplies, supply);
    }
    c->fixtures.count = 0;
}

// For a class that only one file can bring onto the map. If that does not list it, there is none.
static void close_class(Compiler *c, const char *class, ObjectSource source)
{
    ObjectSupply none = {.source = source};
    if (!find_class(c, str_from(class), &none.patrol)) return;
    for (size_t i = 0; i < c->supplies.count; i++) {
        if (c->supplies.items[i].patrol == none.patrol) return;
    }
    VEC_PUSH(c->memory, &c->supplies, none);
}

// Areas

// NULL unless `json` is an object with that key.
static const JsonValue *member(const JsonValue *json, const char *key)
{
    if (!json || json_value_kind(json) != JSON_OBJECT) return NULL;
    for (size_t i = 0; i < json_value_count(json); i++) {
        const JsonValue *child = json_value_child(json, i);
        if (str_equal(json_value_key(child), str_from(key))) return child;
    }
    return NULL;
}

static size_t length_of(const JsonValue *json)
{
    return json && json_value_kind(json) == JSON_ARRAY ? json_value_count(json) : 0;
}

static bool read_position(const JsonValue *json, const char *key, Waypoint *at)
{
    const JsonValue *position = member(json, key);
    return position && patrol_read_position(position, at);
}

static void add_circle(Compiler *c, WorldAreaKind kind, const JsonValue *name,
                       const JsonValue *json, const char *centre_key)
{
    Waypoint centre;
    const float radius = patrol_amount(schema_value(member(json, "Radius")).number);
    if (radius == 0 || !read_position(json, centre_key, &centre)) return;
    const WorldArea area = {.name = patrol_table_name(c->arena, schema_value(name).text),
                            .kind = kind,
                            .radius = radius,
                            .points = arena_copy(c->arena, &centre, 1, sizeof centre),
                            .point_count = 1};
    if (area.points) VEC_PUSH(c->memory, &c->areas, area);
}

static void add_effect_areas(Compiler *c, const JsonValue *list)
{
    for (size_t i = 0; i < length_of(list); i++) {
        const JsonValue *area = json_value_child(list, i);
        const JsonValue *data = member(area, "Data");
        const Str type = schema_value(member(area, "Type")).text;
        const bool is_gas = str_starts_with_nocase(type, STR("ContaminatedArea"));
        if (is_gas || str_is(type, "GeyserArea") || str_is(type, "HotSpringArea") ||
            str_is(type, "VolcanicArea"))
            add_circle(c, is_gas ? WORLD_GAS : WORLD_HEAT, member(area, "AreaName"), data, "Pos");

        uint32_t patrol = 0;
        ObjectSite site = {0};
        if (find_class(c, type, &patrol) && read_position(data, "Pos", &site.at))
            add_fixture(c, patrol, site);
    }
    supply_fixtures(c, OBJECTS_OF_EFFECT_AREAS);
}

static void add_circles(Compiler *c, WorldAreaKind kind, const JsonValue *list,
                        const char *centre_key)
{
    for (size_t i = 0; i < length_of(list); i++) {
        const JsonValue *area = json_value_child(list, i);
        add_circle(c, kind, member(area, "Name"), area, centre_key);
    }
}

static void add_safe_polygon(Compiler *c, const JsonValue *list)
{
    Waypoint *corners = ARENA_ARRAY(c->arena, Waypoint, length_of(list));
    WorldArea area = {.name = STR(""), .kind = WORLD_SAFE_ZONE, .points = corners};
    for (size_t i = 0; corners && i < length_of(list); i++)
        area.point_count +=
            patrol_read_position(json_value_child(list, i), &corners[area.point_count]);
    if (area.point_count >= 3) VEC_PUSH(c->memory, &c->areas, area);
}

static void add_safe_zones(Compiler *c, const JsonValue *root)
{
    if (schema_value(member(root, "Enabled")).number == 0) return;
    add_circles(c, WORLD_SAFE_ZONE, member(root, "CircleZones"), "Center");
    add_circles(c, WORLD_SAFE_ZONE, member(root, "CylinderZones"), "Center");
    const JsonValue *polygons = member(root, "PolygonZones");
    for (size_t i = 0; i < length_of(polygons); i++)
        add_safe_polygon(c, member(json_value_child(polygons, i), "Positions"));
}

// Values in XML

static Str attribute_text(const XmlElement *element, const char *name)
{
    const XmlAttribute *attribute = xml_attribute(element, name);
    return attribute ? str_trim(attribute->value) : STR("");
}

// False unless the text is `count` numbers within the limit, with white space between them.
static bool parse_numbers(Str text, float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        while (length < text.length && !is_space(text.start[length])) length++;
        if (!number_parse_float((Str){text.start, length}, &numbers[i]) ||
            !(fabsf(numbers[i]) <= (float)LIMIT_MAGNITUDE))
            return false;
        text = str_trim(str_skip(text, length));
    }
    return text.length == 0;
}

static float number_or(Str text, float fallback)
{
    float number = 0;
    return parse_numbers(text, &number, 1) ? number : fallback;
}

static uint32_t count_or(Str text, uint32_t fallback)
{
    return (uint32_t)fminf(fmaxf(number_or(text, (float)fallback), 0), LIMIT_COUNT);
}

// The next element of the same parent and name, or NULL.
static const XmlElement *next_like(const XmlElement *element)
{
    const XmlElement *next = element->next;
    while (next && !str_equal_nocase(next->name, element->name)) next = next->next;
    return next;
}

// Buildings

static void add_buildings(Compiler *c, const XmlElement *root)
{
    for (const XmlElement *group = xml_child(root, "group"); group; group = next_like(group)) {
        uint32_t patrol = 0;
        float at[3];
        float turns[3]; // roll, pitch and yaw
        if (!find_class(c, attribute_text(group, "name"), &patrol) ||
            !parse_numbers(attribute_text(group, "pos"), at, 3))
            continue;
        const float heading = parse_numbers(attribute_text(group, "rpy"), turns, 3) ? turns[2] : 0;
        add_fixture(c, patrol, (ObjectSite){.at = {at[0], at[2], at[1]}, .heading = heading});
    }
    supply_fixtures(c, OBJECTS_OF_BUILDINGS);
}

// Events

typedef struct Spawns {
    const XmlElement *element;
    struct Spawns *next;
} Spawns;

// A later definition of a name replaces the values that it gives.
typedef struct {
    Str nominal, min, active, limit, position;
    const XmlElement *children;
    Spawns *spawns; // cfgeventspawns.xml may list an event several times
} Event;

typedef struct {
    Arena scratch;
    Map by_name;
    VEC(Event *) all;
} Events;

static void take_value(const XmlElement *definition, const char *name, Str *value)
{
    const XmlElement *element = xml_child(definition, name);
    if (element) *value = element->text;
}

static void define_event(Events *events, const XmlElement *definition)
{
    const Str name = attribute_text(definition, "name");
    Event *event = map_get(&events->by_name, name);
    if (!event) {
        const Str none = STR("");
        const Event blank = {
            .nominal = none, .min = none, .active = none, .limit = none, .position = STR("fixed")};
        event = arena_copy(&events->scratch, &blank, 1, sizeof blank);
        if (!event) return;
        map_put(&events->by_name, name, event);
        VEC_PUSH(events->scratch.memory, &events->all, event);
    }
    take_value(definition, "nominal", &event->nominal);
    take_value(definition, "min", &event->min);
    take_value(definition, "active", &event->active);
    take_value(definition, "limit", &event->limit);
    take_value(definition, "position", &event->position);
    const XmlElement *children = xml_child(definition, "children");
    if (xml_child(children, "child")) event->children = children;
}

static void join_spawns(Events *events, const XmlElement *root)
{
    for (const XmlElement *element = xml_child(root, "event"); element;
         element = next_like(element)) {
        Event *event = map_get(&events->by_name, attribute_text(element, "name"));
        Spawns *spawns = event ? ARENA_NEW(&events->scratch, Spawns) : NULL;
        if (!spawns) continue;
        *spawns = (Spawns){.element = element, .next = event->spawns};
        event->spawns = spawns;
    }
}

static void add_event_sites(Compiler *c, const Event *event)
{
    for (const Spawns *spawns = event->spawns; spawns; spawns = spawns->next) {
        for (const XmlElement *pos = xml_child(spawns->element, "pos"); pos; pos = next_like(pos)) {
            ObjectSite site = {.at.z = number_or(attribute_text(pos, "y"), 0),
                               .heading = fmaxf(number_or(attribute_text(pos, "a"), 0), 0)};
            if (parse_numbers(attribute_text(pos, "x"), &site.at.x, 1) &&
                parse_numbers(attribute_text(pos, "z"), &site.at.y, 1))
                VEC_PUSH(c->memory, &c->sites, site);
        }
    }
}

static uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// How many the game keeps on the map. The stock event for gas shells has a nominal of 0.
static uint32_t event_total(const Event *event)
{
    if (count_or(event->active, 0) == 0) return 0;
    const uint32_t nominal = count_or(event->nominal, 0);
    return nominal == 0 && str_is(event->limit, "parent") ? count_or(event->min, 0) : nominal;
}

static uint32_t child_most(const Event *event, const XmlElement *child)
{
    const bool is_limited = str_is(event->limit, "child") || str_is(event->limit, "mixed");
    return is_limited ? count_or(attribute_text(child, "max"), LIMIT_COUNT) : LIMIT_COUNT;
}

// The children get equal shares of the total, as far as each may have that many. What is left goes
// to the first that have room. `supply` has all but its patrol and its count.
static void share_out(Compiler *c, const Event *event, uint32_t total, ObjectSupply supply)
{
    const XmlElement *first = xml_child(event->children, "child");
    uint32_t child_count = 0;
    for (const XmlElement *child = first; child; child = next_like(child)) child_count++;
    const uint32_t share = child_count > 0 ? total / child_count : 0;
    for (const XmlElement *child = first; child; child = next_like(child))
        total -= lesser(share, child_most(event, child));
    for (const XmlElement *child = first; child; child = next_like(child)) {
        const uint32_t most = child_most(event, child);
        supply.count = lesser(share + total, most);
        total -= supply.count - lesser(share, most);
        if (find_class(c, attribute_text(child, "type"), &supply.patrol))
            VEC_PUSH(c->memory, &c->supplies, supply);
    }
}

static void supply_event(Compiler *c, const Event *event, bool knows_spawns)
{
    const size_t earlier_supplies = c->supplies.count;
    ObjectSupply supply = {.source = OBJECTS_OF_EVENTS, .first_site = (uint32_t)c->sites.count};
    uint32_t total = event_total(event);
    if (total > 0 && knows_spawns && str_is(event->position, "fixed")) {
        add_event_sites(c, event);
        supply.site_count = (uint32_t)c->sites.count - supply.first_site;
        total = lesser(total, supply.site_count);
    }
    share_out(c, event, total, supply);
    if (c->supplies.count == earlier_supplies) c->sites.count = supply.first_site;
}

static void add_events(Compiler *c, const WorldFiles *files)
{
    Events events = {.scratch.memory = c->memory,
                     .by_name = {.memory = c->memory, .ignores_case = true}};
    for (size_t i = 0; i < files->events.count; i++) {
        for (const XmlElement *event = xml_child(files->events.items[i], "event"); event;
             event = next_like(event))
            define_event(&events, event);
    }
    join_spawns(&events, files->event_spawns);
    for (size_t i = 0; i < events.all.count; i++)
        supply_event(c, events.all.items[i], files->event_spawns != NULL);
    VEC_FREE(c->memory, &events.all);
    map_free(&events.by_name);
    arena_free(&events.scratch);
}

// The whole

static int compare_supplies(const void *a, const void *b)
{
    const ObjectSupply *left = a;
    const ObjectSupply *right = b;
    int order = compare_numbers(left->patrol, right->patrol);
    if (order == 0) order = compare_numbers(left->source, right->source);
    if (order == 0) order = compare_numbers(left->first_site, right->first_site);
    if (order == 0) order = compare_numbers(left->site_count, right->site_count);
    return order != 0 ? order : compare_numbers(left->count, right->count);
}

// Empty if memory ran out.
static ServerWorld finish(Compiler *c)
{
    if (c->supplies.count > 0)
        qsort(c->supplies.items, c->supplies.count, sizeof(ObjectSupply), compare_supplies);
    const ServerWorld world = {
        .areas = arena_copy(c->arena, c->areas.items, c->areas.count, sizeof(WorldArea)),
        .area_count = (uint32_t)c->areas.count,
        .sites = arena_copy(c->arena, c->sites.items, c->sites.count, sizeof(ObjectSite)),
        .site_count = (uint32_t)c->sites.count,
        .supplies =
            arena_copy(c->arena, c->supplies.items, c->supplies.count, sizeof(ObjectSupply)),
        .supply_count = (uint32_t)c->supplies.count};
    VEC_FREE(c->memory, &c->areas);
    VEC_FREE(c->memory, &c->fixtures);
    VEC_FREE(c->memory, &c->sites);
    VEC_FREE(c->memory, &c->supplies);
    map_free(&c->classes);
    return c->memory->exhausted ? (ServerWorld){0} : world;
}

bool server_world_compile(Arena *arena, PatrolSet *set, const WorldFiles *files)
{
    static const char *const only_of_events[] = {"Wreck_UH1Y", "Wreck_Mi8_Crashed",
                                                 "ContaminatedArea_Dynamic"};
    Compiler c = {.arena = arena,
                  .memory = arena->memory,
                  .set = set,
                  .classes = {.memory = arena->memory, .ignores_case = true}};
    for (size_t i = set->patrol_count; i-- > 0;) {
        const PatrolTable *patrol = &set->patrols[i];
        if (patrol->object_class.length > 0)
            map_put(&c.classes, patrol->object_class, (void *)patrol);
    }
    add_effect_areas(&c, member(files->effect_areas, "Areas"));
    add_circles(&c, WORLD_NO_GO, member(files->locations, "NoGoAreas"), "Position");
    add_safe_zones(&c, files->safe_zones);
    add_buildings(&c, files->buildings);
    add_events(&c, files);
    if (files->effect_areas) close_class(&c, "ContaminatedArea_Static", OBJECTS_OF_EFFECT_AREAS);
    for (size_t i = 0; files->has_all_events && i < COUNT_OF(only_of_events); i++)
        close_class(&c, only_of_events[i], OBJECTS_OF_EVENTS);

    const bool is_within_limit = c.areas.count <= LIMIT_WORLD_AREAS;
    if (!is_within_limit) c.areas.count = 0;
    set->world = finish(&c);
    return is_within_limit;
}

double mission_map_size(Str mission)
{
    static const struct {
        const char *ending;
        double metres;
    } maps[] = {
        {".chernarusplus", 15360}, {".enoch", 12800}, {".sakhal", 15360}, {".namalsk", 12800}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        if (str_ends_with_nocase(mission, str_from(maps[i].ending))) return maps[i].metres;
    }
    return 0;
}
