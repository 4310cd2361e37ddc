// Carries wildlife over to the tables of another bundle.
//
// Rings and species are known by their names. An animal stays with the ring that made it, or else
// goes to the first ring that has its species. Animals never die by themselves, so a limit that has
// been lowered removes the youngest; one that has not removes none, even if a group overshot it.
#include "runtime/wildlife/spawner.h"

// What the animals of one species of an old ring become.
typedef struct {
    const Candidate *candidate;
    float max_radius;
} Heir;

typedef struct {
    Spawner *spawner;
    const Spawner *old;
    Arena *scratch;
    Map heirs;   // from the address of an old SpeciesTable
    Map records; // from the name of a new kind
    bool is_budget_tighter;
} Takeover;

static Str kind_name(const Spawner *spawner, const SpeciesTable *species)
{
    return spawner->population.table->kinds[species->kind].name;
}

static Map name_map(const Takeover *takeover)
{
    return (Map){.memory = takeover->scratch->memory, .ignores_case = true};
}

// Rings

// Adds the species of a new ring that are not in the map yet.
static void list_heirs(const Takeover *takeover, const Ring *ring, Map *by_name)
{
    Heir *heirs = ARENA_ARRAY(takeover->scratch, Heir, ring->table->species_count);
    for (size_t i = 0; heirs && i < ring->table->species_count; i++) {
        const Str name = kind_name(takeover->spawner, ring->candidates[i].table);
        heirs[i] = (Heir){.candidate = &ring->candidates[i], .max_radius = ring->table->max_radius};
        if (!map_get(by_name, name)) map_put(by_name, name, &heirs[i]);
    }
}

static Ring *find_ring(const Spawner *spawner, Str name)
{
    for (size_t i = 0; i < spawner->population.table->ring_count; i++) {
        if (str_equal_nocase(spawner->rings[i].table->name, name)) return &spawner->rings[i];
    }
    return NULL;
}

static void take_ring(Takeover *takeover, const Ring *old, const Map *of_any_ring)
{
    Map of_this_ring = name_map(takeover);
    Ring *ring = find_ring(takeover->spawner, old->table->name);
    if (ring) {
        const int64_t latest = takeover->spawner->stage->now + ring->table->interval;
        ring->due = old->due < latest ? old->due : latest;
        ring->random = old->random;
        list_heirs(takeover, ring, &of_this_ring);
    }
    for (size_t i = 0; i < old->table->species_count; i++) {
        const Candidate *candidate = &old->candidates[i];
        const Str name = kind_name(takeover->old, candidate->table);
        Heir *heir = map_get(&of_this_ring, name);
        if (!heir) heir = map_get(of_any_ring, name);
        if (!heir) continue;
        map_put(&takeover->heirs, map_pointer_key(&candidate->table), heir);
        takeover->is_budget_tighter |= heir->candidate->table->cost > candidate->table->cost;
    }
    map_free(&of_this_ring);
}

static void take_rings(Takeover *takeover)
{
    Map of_any_ring = name_map(takeover);
    for (size_t i = 0; i < takeover->spawner->population.table->ring_count; i++)
        list_heirs(takeover, &takeover->spawner->rings[i], &of_any_ring);
    for (size_t i = 0; i < takeover->old->population.table->ring_count; i++)
        take_ring(takeover, &takeover->old->rings[i], &of_any_ring);
    map_free(&of_any_ring);
}

// Animals

// The records still count every old animal, at its old cost.
static void take_records(Takeover *takeover)
{
    Population *population = &takeover->spawner->population;
    const Population *old = &takeover->old->population;
    for (size_t i = 0; i < population->table->kind_count; i++)
        map_put(&takeover->records, population->table->kinds[i].name, &population->kinds[i]);
    for (size_t i = 0; i < old->table->kind_count; i++) {
        KindRecord *record = map_get(&takeover->records, old->table->kinds[i].name);
        if (!record) continue;
        const char *name = record->summary.name;
        *record = old->kinds[i];
        record->summary.name = name;
    }
    population->cost = old->cost;
}

// `spent` is the cost of the older animals that stay.
static bool has_room(const Takeover *takeover, const Animal *animal, const Heir *heir, double spent)
{
    const uint32_t limit = heir->candidate->table->max_world_count;
    if (limit < animal->species->max_world_count && heir->candidate->headcount->alive >= limit)
        return false;
    return !takeover->is_budget_tighter ||
           spent < (double)takeover->spawner->population.table->max_cost;
}

static void keep(Population *population, Animal animal, const Heir *heir)
{
    const SpeciesTable *species = heir->candidate->table;
    const double change = (double)species->cost - (double)animal.species->cost;
    population->cost += change;
    if (change != 0) population_record(population, species->kind)->cost += change;
    animal.species = species;
    animal.headcount = heir->candidate->headcount;
    animal.headcount->alive++;
    animal.max_radius = heir->max_radius;
    VEC_PUSH(&population->stage->memory, &population->animals, animal);
}

static void dismiss(const Takeover *takeover, const Animal *animal)
{
    Population *population = &takeover->spawner->population;
    const Str name = kind_name(takeover->old, animal->species);
    stage_announce(population->stage, MUSTER_EVENT_REMOVE, animal->id, name, animal->at);
    population->cost -= (double)animal->species->cost;
    const KindRecord *known = map_get(&takeover->records, name);
    if (!known) return;
    KindRecord *record = population_record(population, (size_t)(known - population->kinds));
    record->cost -= (double)animal->species->cost;
    record->summary.removals++;
    record->summary.alive--;
}

static void take_animals(const Takeover *takeover)
{
    Population *population = &takeover->spawner->population;
    const Population *old = &takeover->old->population;
    double spent = 0;
    for (size_t i = 0; i < old->animals.count; i++) {
        const Animal *animal = &old->animals.items[i];
        const Heir *heir = map_get(&takeover->heirs, map_pointer_key(&animal->species));
        if (heir && has_room(takeover, animal, heir, spent)) {
            keep(population, *animal, heir);
            spent += (double)heir->candidate->table->cost;
        } else {
            dismiss(takeover, animal);
        }
    }
    population->has_moved = true; // a radius may have shrunk
}

bool spawner_take_over(Spawner *spawner, const Spawner *old, Arena *scratch)
{
    Takeover takeover = {.spawner = spawner,
                         .old = old,
                         .scratch = scratch,
                         .heirs = {.memory = scratch->memory},
                         .records = {.memory = scratch->memory, .ignores_case = true},
                         .is_budget_tighter =
                             spawner->population.table->max_cost < old->population.table->max_cost};
    take_rings(&takeover);
    take_records(&takeover);
    take_animals(&takeover);
    map_free(&takeover.heirs);
    map_free(&takeover.records);
    return !scratch->memory->exhausted;
}
