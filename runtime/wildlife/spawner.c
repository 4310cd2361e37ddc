#include "runtime/wildlife/spawner.h"

#include <float.h>
#include <math.h>

#include "base/limits.h"
#include "eval/vm.h"
#include "runtime/sections.h"

// Assumptions

muster_spawner_options muster_spawner_options_default(void)
{
    return (muster_spawner_options){
        .front_bias = 2.0 / 3.0, .circles_per_interval = 1, .rounding = MUSTER_ROUND_DOWN};
}

bool *spawner_switch(muster_spawner_options *options, size_t index)
{
    bool *const switches[SPAWNER_SWITCH_COUNT] = {
        &options->infinite_is_unlimited, &options->group_passes_world_limit,
        &options->group_stops_at_budget, &options->group_stops_at_shortfall,
        &options->blocked_species_drawn, &options->scatter_groups,
        &options->skip_misplaced,        &options->count_per_ring,
        &options->start_at_once,         &options->slant_distance};
    return switches[index];
}

bool spawner_options_are_valid(const muster_spawner_options *options)
{
    return options->front_bias >= 0 && options->front_bias <= 1 &&
           options->circles_per_interval >= 1 && options->circles_per_interval <= LIMIT_CIRCLES &&
           (unsigned)options->rounding <= MUSTER_ROUND_UP;
}

const char *load_spawner(muster_bundle *bundle, ByteReader *reader)
{
    muster_spawner_options *options = &bundle->spawner;
    const uint64_t bias = bytes_u64(reader);
    memcpy(&options->front_bias, &bias, sizeof bias);
    options->circles_per_interval = bytes_u8(reader);
    options->rounding = (muster_rounding)bytes_u8(reader);
    const unsigned switches = bytes_u16(reader);
    for (size_t i = 0; i < SPAWNER_SWITCH_COUNT; i++)
        *spawner_switch(options, i) = switches >> i & 1;
    const bool is_valid =
        spawner_options_are_valid(options) && switches >> SPAWNER_SWITCH_COUNT == 0;
    return is_valid ? NULL : "an assumption of the spawner is out of range";
}

// The population

// False if memory ran out.
static bool population_start(Population *population, Stage *stage, const AmbientTable *table)
{
    *population = (Population){stage, table,
                               .kinds = ARENA_ARRAY(&stage->arena, KindRecord, table->kind_count)};
    for (size_t i = 0; population->kinds && i < table->kind_count; i++) {
        population->kinds[i].summary.name = table->kinds[i].name.start;
    }
    return population->kinds != NULL;
}

static void population_end(Population *population)
{
    if (population->stage) VEC_FREE(&population->stage->memory, &population->animals);
}

KindRecord *population_record(Population *population, size_t kind)
{
    KindRecord *record = &population->kinds[kind];
    const double elapsed = (double)(population->stage->now - record->summed_until);
    record->count_over_time += (double)record->summary.alive * elapsed;
    record->cost_over_time += record->cost * elapsed;
    record->summed_until = population->stage->now;
    return record;
}

static bool announce(Population *population, muster_event_kind kind, const Animal *animal)
{
    const Str name = population->table->kinds[animal->species->kind].name;
    return stage_announce(population->stage, kind, animal->id, name, animal->at);
}

// Gives the animal its id and announces it.
static muster_status population_add(Population *population, Animal animal)
{
    Stage *stage = population->stage;
    if (population->animals.count == LIMIT_COUNT) return MUSTER_LIMIT_REACHED;
    animal.id = stage->last_id + 1;
    if (!VEC_RESERVE(&stage->memory, &population->animals, 1) ||
        !announce(population, MUSTER_EVENT_SPAWN, &animal)) {
        return MUSTER_OUT_OF_MEMORY;
    }
    stage->last_id = animal.id;
    population->animals.items[population->animals.count++] = animal;
    population->cost += (double)animal.species->cost;
    population->has_moved = true;
    animal.headcount->alive++;

    KindRecord *record = population_record(population, animal.species->kind);
    record->cost += (double)animal.species->cost;
    record->summary.spawns++;
    if (++record->summary.alive > record->summary.peak)
        record->summary.peak = record->summary.alive;
    return MUSTER_OK;
}

static void strike_off(Population *population, const Animal *animal)
{
    population->cost -= (double)animal->species->cost;
    animal->headcount->alive--;
    KindRecord *record = population_record(population, animal->species->kind);
    record->cost -= (double)animal->species->cost;
    record->summary.removals++;
    record->summary.alive--;
}

static bool is_stray(const Animal *animal, const muster_camera *camera, double height)
{
    const double east = animal->at.x - camera->x;
    const double north = animal->at.y - camera->y;
    const double radius = (double)animal->max_radius;
    return east * east + north * north + height * height > radius * radius;
}

// Removes and announces the animals that are too far from the camera.
static void population_remove_strays(Population *population, bool counts_altitude)
{
    if (!population->has_moved) return;
    population->has_moved = false;

    const muster_camera *camera = &population->stage->camera;
    const double height = counts_altitude ? camera->altitude : 0;
    size_t kept = 0; // those before the first stray, which is mostly all, stay where they are
    while (kept < population->animals.count &&
           !is_stray(&population->animals.items[kept], camera, height)) {
        kept++;
    }
    for (size_t i = kept; i < population->animals.count; i++) {
        const Animal *animal = &population->animals.items[i];
        const bool must_go = is_stray(animal, camera, height);
        if (must_go && announce(population, MUSTER_EVENT_REMOVE, animal)) {
            strike_off(population, animal);
        } else {
            population->has_moved |= must_go; // memory ran out, so try again next step
            population->animals.items[kept++] = *animal;
        }
    }
    population->animals.count = kept;
}

Animal *population_find(const Population *population, uint64_t id)
{
    return find_by_id(population->animals.items, population->animals.count, sizeof(Animal), id);
}

void population_remove(Population *population, Animal *animal)
{
    strike_off(population, animal);
    const Animal *last = &population->animals.items[--population->animals.count];
    memmove(animal, animal + 1, (size_t)(last - animal) * sizeof *animal);
}

const muster_species_summary *population_summary(Population *population, size_t kind)
{
    KindRecord *record = population_record(population, kind);
    const double duration = population->stage->now > 0 ? (double)population->stage->now : 1;
    record->summary.mean = record->count_over_time / duration;
    record->summary.mean_cost = record->cost_over_time / duration;
    return &record->summary;
}

// Spawning

// A weighted draw among the shortfalls of all testing circles, made as they are found.
typedef struct {
    double total;
    Candidate *winner; // NULL while nothing is short
    Point centre;
    uint32_t shortfall;
} Draw;

static bool start_candidate(Spawner *spawner, Candidate *candidate, Headcount *by_kind)
{
    Stage *stage = spawner->stage;
    const muster_expression *expression = candidate->table->max_circle_count;
    uint32_t *indexes = ARENA_ARRAY(&stage->arena, uint32_t, expression->program.variable_count);
    for (size_t i = 0; indexes && i < expression->program.variable_count; i++) {
        indexes[i] = stage_variable_index(stage, expression->variables[i]);
    }
    candidate->variable_indexes = indexes;
    candidate->headcount = spawner->options.count_per_ring ? ARENA_NEW(&stage->arena, Headcount)
                                                           : &by_kind[candidate->table->kind];
    return indexes && candidate->headcount;
}

static bool start_ring(Spawner *spawner, Ring *ring, const RingTable *table, Headcount *by_kind)
{
    Stage *stage = spawner->stage;
    *ring = (Ring){table, ARENA_ARRAY(&stage->arena, Candidate, table->species_count),
                   random_stream(stage->host.seed, table->name),
                   stage->now + (spawner->options.start_at_once ? 0 : table->interval)};
    if (!ring->candidates) return false;
    for (size_t i = 0; i < table->species_count; i++) {
        ring->candidates[i].table = &table->species[i];
        if (!start_candidate(spawner, &ring->candidates[i], by_kind)) return false;
    }
    return true;
}

bool spawner_start(Spawner *spawner, Stage *stage, const AmbientTable *table,
                   const muster_spawner_options *options)
{
    *spawner =
        (Spawner){stage, *options, .rings = ARENA_ARRAY(&stage->arena, Ring, table->ring_count)};
    Headcount *by_kind = ARENA_ARRAY(&stage->arena, Headcount, table->kind_count);
    if (!population_start(&spawner->population, stage, table) || !spawner->rings || !by_kind)
        return false;
    for (size_t i = 0; i < table->ring_count; i++) {
        if (!start_ring(spawner, &spawner->rings[i], &table->rings[i], by_kind)) return false;
    }
    return true;
}

void spawner_end(Spawner *spawner)
{
    population_end(&spawner->population);
}

float spawner_least_for_one(const muster_spawner_options *options)
{
    if (options->rounding == MUSTER_ROUND_UP) return FLT_TRUE_MIN;
    return options->rounding == MUSTER_ROUND_NEAREST ? 0.5F : 1.0F;
}

uint32_t spawner_whole_count(const muster_spawner_options *options, float value)
{
    if (!(value >= spawner_least_for_one(options))) return 0;
    if (isinf(value) && !options->infinite_is_unlimited) return 0;
    if (value >= LIMIT_COUNT) return LIMIT_COUNT;
    if (options->rounding == MUSTER_ROUND_UP) return (uint32_t)ceilf(value);
    return (uint32_t)(options->rounding == MUSTER_ROUND_NEAREST ? roundf(value) : value);
}

// Geometry. Points are drawn by rejection, which needs no sine or cosine.

static Point in_unit_disc(Random *random)
{
    for (;;) {
        const double x = 2 * random_unit(random) - 1;
        const double y = 2 * random_unit(random) - 1;
        if (x * x + y * y <= 1 && (x != 0 || y != 0)) return (Point){x, y};
    }
}

static Point in_circle(Random *random, Point centre, float radius)
{
    const Point unit = in_unit_disc(random);
    return (Point){centre.x + unit.x * (double)radius, centre.y + unit.y * (double)radius};
}

static Point on_rim(const Spawner *spawner, Ring *ring)
{
    const muster_camera *camera = &spawner->stage->camera;
    const bool is_to_be_ahead = random_unit(&ring->random) < spawner->options.front_bias;
    const Point way = in_unit_disc(&ring->random);
    const bool is_ahead = way.x * camera->facing_x + way.y * camera->facing_y > 0;
    const double reach = (double)ring->table->spawn_radius / sqrt(way.x * way.x + way.y * way.y);
    const double signed_reach = is_ahead == is_to_be_ahead ? reach : -reach;
    return (Point){camera->x + way.x * signed_reach, camera->y + way.y * signed_reach};
}

// What holds a species back

static bool is_over_budget(const Spawner *spawner)
{
    return spawner->population.cost >= (double)spawner->population.table->max_cost;
}

static bool is_outside_altitude(const Spawner *spawner, const Candidate *candidate)
{
    // Compared as floats, so that a camera at 1.8 is not above a minAlt of 1.8.
    const float altitude = (float)spawner->stage->camera.altitude;
    return altitude <= candidate->table->min_altitude || altitude >= candidate->table->max_altitude;
}

static bool is_at_world_limit(const Candidate *candidate)
{
    return candidate->headcount->alive >= candidate->table->max_world_count;
}

static bool is_blocked(const Spawner *spawner, const Candidate *candidate)
{
    return is_outside_altitude(spawner, candidate) || is_at_world_limit(candidate);
}

static muster_species_summary *summary_of(const Spawner *spawner, const Candidate *candidate)
{
    return &spawner->population.kinds[candidate->table->kind].summary;
}

static uint64_t *turn_counter(const Spawner *spawner, const Candidate *candidate, const Draw *draw)
{
    muster_species_summary *summary = summary_of(spawner, candidate);
    if (is_over_budget(spawner)) return &summary->turns_over_budget;
    if (is_outside_altitude(spawner, candidate)) return &summary->turns_outside_altitude;
    if (is_at_world_limit(candidate)) return &summary->turns_at_world_limit;
    if (!candidate->is_wanted) return &summary->turns_unwanted;
    if (!candidate->is_short) return &summary->turns_circle_full;
    return candidate == draw->winner ? &summary->turns_drawn : &summary->turns_outdrawn;
}

// Testing circles

static void count_in_circle(const Spawner *spawner, const Ring *ring, Point centre)
{
    for (size_t i = 0; i < ring->table->species_count; i++)
        ring->candidates[i].headcount->in_circle = 0;
    const double radius = (double)ring->table->circle_radius;
    for (size_t i = 0; i < spawner->population.animals.count; i++) {
        const Animal *animal = &spawner->population.animals.items[i];
        const double east = animal->at.x - centre.x;
        const double north = animal->at.y - centre.y;
        if (east * east + north * north <= radius * radius) animal->headcount->in_circle++;
    }
}

static uint32_t wanted_count(const Spawner *spawner, const Candidate *candidate, uint64_t key)
{
    const Program *program = &candidate->table->max_circle_count->program;
    float variables[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < program->variable_count; i++) {
        variables[i] = spawner->stage->environment[candidate->variable_indexes[i]];
    }
    return spawner_whole_count(&spawner->options, vm_run(program, variables, key));
}

static void test_circle(const Spawner *spawner, Ring *ring, Draw *draw)
{
    const Point centre = on_rim(spawner, ring);
    const uint64_t first_key = random_bits(&ring->random);
    bool is_surveyed = false;
    for (size_t i = 0; i < ring->table->species_count; i++) {
        Candidate *candidate = &ring->candidates[i];
        if (is_blocked(spawner, candidate) && !spawner->options.blocked_species_drawn) continue;
        if (!is_surveyed) {
            stage_sample(spawner->stage, centre);
            count_in_circle(spawner, ring, centre);
            is_surveyed = true;
        }
        const uint32_t wanted = wanted_count(spawner, candidate, first_key + i);
        candidate->is_wanted |= wanted > 0;
        if (wanted <= candidate->headcount->in_circle) continue;

        const uint32_t shortfall = wanted - candidate->headcount->in_circle;
        candidate->is_short = true;
        draw->total += shortfall;
        if (random_unit(&ring->random) * draw->total < shortfall) {
            *draw = (Draw){draw->total, candidate, centre, shortfall};
        }
    }
}

// Spawning

static bool is_misplaced(const Spawner *spawner, const KindTable *kind, Point at)
{
    if (kind->habitat == HABITAT_ANY) return false;
    stage_sample(spawner->stage, at);
    const bool is_water = spawner->stage->environment[MUSTER_WATER_DEPTH] > 0;
    return is_water != (kind->habitat == HABITAT_WATER);
}

static muster_status spawn_animal(Spawner *spawner, const Ring *ring, const Candidate *candidate,
                                  Point at)
{
    const KindTable *kind = &spawner->population.table->kinds[candidate->table->kind];
    const muster_world_options *host = &spawner->stage->host;
    if (is_misplaced(spawner, kind, at)) {
        summary_of(spawner, candidate)->misplaced++;
        if (spawner->options.skip_misplaced) return MUSTER_OK;
    }
    if (host->may_spawn && !host->may_spawn(host->user, kind->name.start, at.x, at.y)) {
        summary_of(spawner, candidate)->refused++;
        return MUSTER_OK;
    }
    return population_add(&spawner->population, (Animal){.at = at,
                                                         .species = candidate->table,
                                                         .headcount = candidate->headcount,
                                                         .max_radius = ring->table->max_radius});
}

static bool is_group_cut_short(const Spawner *spawner, const Draw *draw, uint32_t placed)
{
    const muster_spawner_options *options = &spawner->options;
    return (!options->group_passes_world_limit && is_at_world_limit(draw->winner)) ||
           (options->group_stops_at_budget && is_over_budget(spawner)) ||
           (options->group_stops_at_shortfall && placed == draw->shortfall);
}

static muster_status spawn_group(Spawner *spawner, Ring *ring, const Draw *draw)
{
    const SpeciesTable *species = draw->winner->table;
    const float circle_radius = ring->table->circle_radius;
    const bool scatters = spawner->options.scatter_groups;
    const Point centre =
        scatters ? draw->centre : in_circle(&ring->random, draw->centre, circle_radius);

    muster_status status = MUSTER_OK;
    for (uint32_t placed = 0; placed < species->spawn_count && status == MUSTER_OK; placed++) {
        if (is_group_cut_short(spawner, draw, placed)) break;
        const Point at =
            in_circle(&ring->random, centre, scatters ? circle_radius : species->group_radius);
        status = spawn_animal(spawner, ring, draw->winner, at);
    }
    return status;
}

static muster_status run_ring(Spawner *spawner, Ring *ring)
{
    Draw draw = {0};
    for (size_t i = 0; i < spawner->options.circles_per_interval && !is_over_budget(spawner); i++) {
        test_circle(spawner, ring, &draw);
    }
    for (size_t i = 0; i < ring->table->species_count; i++) {
        Candidate *candidate = &ring->candidates[i];
        ++*turn_counter(spawner, candidate, &draw);
        candidate->is_wanted = candidate->is_short = false;
    }
    if (!draw.winner || is_blocked(spawner, draw.winner)) return MUSTER_OK;
    return spawn_group(spawner, ring, &draw);
}

// The ring that has waited longest, and the first in the file among equals. NULL if none is due.
static Ring *next_due_ring(const Spawner *spawner)
{
    Ring *next = NULL;
    for (size_t i = 0; i < spawner->population.table->ring_count; i++) {
        Ring *ring = &spawner->rings[i];
        if (ring->due <= spawner->stage->now && (!next || ring->due < next->due)) next = ring;
    }
    return next;
}

muster_status spawner_step(Spawner *spawner)
{
    population_remove_strays(&spawner->population, spawner->options.slant_distance);
    muster_status status = MUSTER_OK;
    for (Ring *ring = next_due_ring(spawner); ring; ring = next_due_ring(spawner)) {
        ring->due += ring->table->interval;
        if (status == MUSTER_OK) status = run_ring(spawner, ring);
    }
    return status;
}
