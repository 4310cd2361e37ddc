#include "tests/runtime/nav_plans.h"

#include "compile/bundle/bundle_writer.h"

enum { CEILING = 256, STEP = 16 };

typedef struct {
    const char *text;
    int width, height;
    Aas *aas;
} Plan;

static char cell_at(const Plan *plan, int x, int y)
{
    if (x < 0 || y < 0 || x >= plan->width || y >= plan->height) return '#';
    return plan->text[y * (plan->width + 1) + x];
}

static Vec3 middle_of(const Plan *plan, int x, int y)
{
    const char cell = cell_at(plan, x, y);
    return (Vec3){(x + 0.5) * CELL, (y + 0.5) * CELL, is_digit(cell) ? (cell - '0') * STEP : 0};
}

static uint32_t area_of_square(const Plan *plan, int x, int y)
{
    return (uint32_t)(1 + y * plan->width + x);
}

static void link_to_neighbour(Plan *plan, Vec3 here, int x, int y)
{
    if (cell_at(plan, x, y) == '#') return;
    const Vec3 there = middle_of(plan, x, y);
    const Vec3 border = vec3_between(here, there, 0.5);
    AasReachability link = {{border.x, border.y, here.z},
                            {border.x, border.y, there.z},
                            area_of_square(plan, x, y),
                            TRAVEL_WALK,
                            .time = 1};
    if (fabs(there.z - here.z) > STEP) {
        link.type = there.z > here.z ? TRAVEL_ROCKET_JUMP : TRAVEL_LEDGE;
        link.time = there.z > here.z ? 500 : 70;
    }
    plan->aas->reachabilities[plan->aas->reachability_count++] = link;
}

static void add_area(Plan *plan, int x, int y)
{
    Aas *aas = plan->aas;
    const char cell = cell_at(plan, x, y);
    const Vec3 here = middle_of(plan, x, y);
    AasArea *area = &aas->areas[area_of_square(plan, x, y)];
    *area = (AasArea){{{x * CELL, y * CELL, here.z}, {(x + 1) * CELL, (y + 1) * CELL, CEILING}},
                      {here.x, here.y, here.z + 1},
                      .flags = AREA_IS_GROUNDED | (cell == '~' ? AREA_IS_LIQUID : 0),
                      .presence = PRESENCE_STANDING,
                      .first_reachability = aas->reachability_count};
    if (cell == '~') area->contents = AREA_WATER;
    if (cell == 'x') area->contents = AREA_DONOTENTER;
    if (cell == 'D') area->contents = AREA_MOVER | 1 << 24;
    if (cell == 'T') {
        const int at = (int)(strchr(plan->text, 't') - plan->text);
        const int to_x = at % (plan->width + 1);
        const int to_y = at / (plan->width + 1);
        area->contents = AREA_TELEPORTER;
        aas->reachabilities[aas->reachability_count++] =
            (AasReachability){here, middle_of(plan, to_x, to_y), area_of_square(plan, to_x, to_y),
                              TRAVEL_TELEPORT, .time = 50};
    } else if (cell != '#') {
        link_to_neighbour(plan, here, x + 1, y);
        link_to_neighbour(plan, here, x, y + 1);
        link_to_neighbour(plan, here, x - 1, y);
        link_to_neighbour(plan, here, x, y - 1);
    }
    area->reachability_count = aas->reachability_count - area->first_reachability;
}

static int32_t add_node(Aas *aas, int axis, double distance, int32_t front, int32_t back)
{
    aas->planes[aas->plane_count] = (Plane){vec3_on_axis(axis, 1), distance};
    aas->nodes[aas->node_count] = (AasNode){aas->plane_count++, {front, back}};
    return (int32_t)aas->node_count++;
}

static void add_tree(Plan *plan)
{
    Aas *aas = plan->aas;
    const int32_t root = add_node(aas, 2, CEILING, 0, 0);
    int32_t columns = 0;
    for (int x = 0; x < plan->width; x++) {
        int32_t cells = 0;
        for (int y = 0; y < plan->height; y++) {
            const int32_t above =
                cell_at(plan, x, y) == '#' ? 0 : -(int32_t)area_of_square(plan, x, y);
            const int32_t floor = add_node(aas, 2, middle_of(plan, x, y).z, above, 0);
            cells = add_node(aas, 1, y * CELL, floor, cells);
        }
        columns =
            add_node(aas, 0, x * CELL, add_node(aas, 1, plan->height * CELL, 0, cells), columns);
    }
    aas->nodes[root].children[1] = add_node(aas, 0, plan->width * CELL, 0, columns);
}

Aas *plan_areas(const char *text)
{
    Arena *arena = test_arena();
    Plan plan = {text, (int)strcspn(text, "\n"), .aas = ARENA_NEW(arena, Aas)};
    plan.height = (int)strlen(text) / (plan.width + 1);
    const size_t cells = (size_t)plan.width * (size_t)plan.height;
    *plan.aas = (Aas){.areas = ARENA_ARRAY(arena, AasArea, cells + 1),
                      .reachabilities = ARENA_ARRAY(arena, AasReachability, 4 * cells + 1),
                      .nodes = ARENA_ARRAY(arena, AasNode, 4 * cells + 3),
                      .planes = ARENA_ARRAY(arena, Plane, 4 * cells + 3),
                      .area_count = (uint32_t)cells + 1,
                      .reachability_count = 1,
                      .node_count = 1};
    for (int y = 0; y < plan.height; y++) {
        for (int x = 0; x < plan.width; x++) add_area(&plan, x, y);
    }
    add_tree(&plan);
    return plan.aas;
}

Str plan_bundle(const Aas *areas, const Level *level, bool has_landmarks)
{
    const MapModel map = {.files.name = STR("plan"),
                          .areas = areas,
                          .judged = level ? &(MapSpace){.level = level} : NULL};
    Buffer bytes = {.memory = test_arena()->memory};
    bundle_write(&bytes, &(BundleContents){.map = &map, .omits_landmarks = !has_landmarks});
    return buffer_finish(&bytes, test_arena());
}
