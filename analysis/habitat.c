// For each row of pixels, the terrain's variables are sampled into columns, and the column VM runs
// the species' maxCircleCount over them, once for each ring that has the species. A pixel keeps the
// largest whole count. The counts are then sorted into classes of equal width.
#include "analysis/habitat.h"

#include <assert.h>

#include "base/limits.h"
#include "base/os/workers.h"
#include "base/suggest.h"
#include "eval/vm.h"
#include "runtime/wildlife/spawner.h"

typedef struct {
    const Raster *raster;
    const HabitatQuery *query;
    uint32_t *counts; // by pixel
} Survey;

// One ring's expression, and where its variables come from.
typedef struct {
    const Program *program;
    const float **columns;
} Demand;

typedef struct {
    float *sampled; // a column for each muster_variable
    float *results;
    VEC(Demand) demands;
} Row;

// NULL if memory ran out.
static const float *column_for(const Survey *survey, const Row *row, Str name, Arena *arena)
{
    const size_t width = survey->raster->width;
    const Binding *fixed = bindings_find(survey->query->fixed, name);
    for (size_t i = 0; !fixed && i < STANDARD_VARIABLE_COUNT; i++) {
        if (str_is(name, standard_variable_names[i])) return row->sampled + i * width;
    }
    float *column = ARENA_ARRAY(arena, float, width);
    for (size_t i = 0; column && fixed && i < width; i++) column[i] = (float)fixed->from;
    return column;
}

static void add_demand(const Survey *survey, Row *row, const muster_expression *expression,
                       Arena *arena)
{
    const Program *program = &expression->program;
    const float **columns = ARENA_ARRAY(arena, const float *, program->variable_count);
    for (size_t i = 0; columns && i < program->variable_count; i++)
        columns[i] = column_for(survey, row, expression->variables[i], arena);
    VEC_PUSH(arena->memory, &row->demands, (Demand){.program = program, .columns = columns});
}

// False if memory ran out.
static bool prepare_row(const Survey *survey, Row *row, Arena *arena)
{
    const size_t width = survey->raster->width;
    const AmbientTable *world = survey->query->world;
    row->sampled = arena_zeroed(arena, STANDARD_VARIABLE_COUNT * width, sizeof(float));
    row->results = ARENA_ARRAY(arena, float, width);
    for (size_t i = 0; row->sampled && i < world->ring_count; i++) {
        for (size_t j = 0; j < world->rings[i].species_count; j++) {
            const SpeciesTable *species = &world->rings[i].species[j];
            if (species->kind == survey->query->kind)
                add_demand(survey, row, species->max_circle_count, arena);
        }
    }
    return !arena->memory->exhausted;
}

static void survey_row(const Survey *survey, const Row *row, size_t number)
{
    const Raster *raster = survey->raster;
    const size_t width = raster->width;
    float variables[STANDARD_VARIABLE_COUNT] = {0};
    for (size_t i = 0; i < width; i++) {
        terrain_sample(raster->terrain, survey->query->hills, raster_x(raster, i),
                       raster_y(raster, number), variables);
        for (size_t j = 0; j < STANDARD_VARIABLE_COUNT; j++)
            row->sampled[j * width + i] = variables[j];
    }
    uint32_t *counts = survey->counts + number * width;
    for (size_t i = 0; i < row->demands.count; i++) {
        const Demand *demand = &row->demands.items[i];
        vm_run_columns(demand->program, &(VmRows){.columns = demand->columns,
                                                  .count = width,
                                                  .first_key = number * width,
                                                  .results = row->results});
        for (size_t j = 0; j < width; j++) {
            const uint32_t count = spawner_whole_count(&survey->query->spawner, row->results[j]);
            if (count > counts[j]) counts[j] = count;
        }
    }
}

static void survey_band(void *context, size_t band, Arena *arena)
{
    const Survey *survey = context;
    Row row = {0};
    const bool is_ready = prepare_row(survey, &row, arena);
    for (size_t i = band * BAND_ROWS;
         is_ready && i < (band + 1) * BAND_ROWS && i < survey->raster->height; i++) {
        survey_row(survey, &row, i);
    }
    VEC_FREE(arena->memory, &row.demands);
    arena_free(arena);
}

static void classify(const uint32_t *counts, size_t pixels, HabitatMap *map)
{
    map->least = LIMIT_COUNT;
    for (size_t i = 0; i < pixels; i++) {
        if (counts[i] > map->most) map->most = counts[i];
        if (counts[i] > 0 && counts[i] < map->least) map->least = counts[i];
    }
    if (map->most > 0) {
        map->counts_per_class = (map->most - map->least) / MOST_HABITAT_CLASSES + 1;
        map->class_count = (map->most - map->least) / map->counts_per_class + 1;
    }
    for (size_t i = 0; i < pixels; i++) {
        if (counts[i] > 0)
            map->classes[i] = (uint8_t)((counts[i] - map->least) / map->counts_per_class + 1);
        map->pixels[map->classes[i]]++;
    }
}

static bool is_mostly_at_sea(const Raster *raster, const HabitatMap *map)
{
    enum { SAMPLED_EVERY = 4 };
    long lead = 0;
    for (size_t row = 0; row < raster->height; row += SAMPLED_EVERY) {
        for (size_t column = 0; column < raster->width; column += SAMPLED_EVERY) {
            if (map->classes[row * raster->width + column] == 0) continue;
            const double altitude =
                terrain_altitude(raster->terrain, raster_x(raster, column), raster_y(raster, row));
            lead += altitude < 0 ? 1 : -1;
        }
    }
    return lead > 0;
}

bool habitat_choose_species(HabitatQuery *query, const char *name, Refusal *refusal)
{
    const AmbientTable *world = query->world;
    Suggestion suggestion = {.typed = str_from(name)};
    for (query->kind = 0; query->kind < world->kind_count; query->kind++) {
        if (str_equal_nocase(suggestion.typed, world->kinds[query->kind].name)) return true;
        suggest_consider(&suggestion, world->kinds[query->kind].name);
    }
    return refuse(refusal, REFUSAL_MALFORMED, "the world '%s' has no species '%.*s'%s",
                  world->name.start, STR_ARG(suggestion.typed),
                  did_you_mean(refusal->arena, "", suggestion.best));
}

bool habitat_map(Arena *arena, const Raster *raster, const HabitatQuery *query, HabitatMap *map)
{
    assert(query->kind < query->world->kind_count);
    const size_t pixels = (size_t)raster->width * raster->height;
    Arena scratch = {.memory = arena->memory};
    Survey survey = {
        .raster = raster, .query = query, .counts = ARENA_ARRAY(&scratch, uint32_t, pixels)};
    *map = (HabitatMap){.query = query, .classes = ARENA_ARRAY(arena, uint8_t, pixels)};
    const bool is_done =
        survey.counts && map->classes &&
        workers_run(&(Workers){0}, &scratch, raster_bands(raster), survey_band, &survey);
    if (is_done) {
        classify(survey.counts, pixels, map);
        map->is_mostly_at_sea = is_mostly_at_sea(raster, map);
    }
    arena_free(&scratch);
    return is_done;
}
