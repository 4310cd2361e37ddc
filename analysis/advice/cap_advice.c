#include "analysis/advice/cap_advice.h"

#include <assert.h>
#include <stdlib.h>

#include "analysis/advice/cap_edit.h"
#include "analysis/runs/run.h"

enum {
    MOST_RUNS = 100,
    MOST_OVERSHOOT_RUNS = 10,
    MOST_PLAYED_PATROLS = 500000, // in all runs together; a huge file gets fewer runs
};

#define HOLD (ADVICE_RUN_SECONDS * (int64_t)MICROSECONDS_PER_SECOND)
#define LEAST_CHANGE 0.005 // of a share of the time; less is lost in rounding to per cent

typedef struct {
    Arena *arena;
    Refusal *refusal;
    const Project *project;
    const CapQuestion *question;
    CapAdvice *advice;
    CapTrial *trials;
    muster_bundle *old_bundle, *new_bundle;
} Adviser;

static const char *describe_unmet(Arena *arena, CapPlan plan)
{
    for (const CapRow *row = plan.rows; row < plan.rows + plan.count; row++) {
        if (!cap_row_is_unmet(row)) continue;
        return arena_format(arena,
                            "no cap above 0 keeps a budget of %d from %d player%s on, because one "
                            "patrol can have %llu soldiers; raise the budget, make that patrol "
                            "smaller, or give a budget of 0 to have no patrols there",
                            (int)row->budget, (int)row->first, plural((uint64_t)row->first),
                            (unsigned long long)row->soldiers_with_one_more);
    }
    return NULL;
}

// The edit

// The project as it would be after the edit. NULL if memory ran out.
static Project *open_edited(const Adviser *a)
{
    ProjectRequest request = a->project->request;
    FileBuffer *buffers = ARENA_ARRAY(a->arena, FileBuffer, request.buffer_count + 1);
    if (!buffers) return NULL;
    // Of two buffers for one path, the first is taken.
    buffers[0] = (FileBuffer){.path = a->advice->edit.path, .bytes = a->advice->edit.after};
    for (size_t i = 0; i < request.buffer_count; i++) buffers[i + 1] = request.buffers[i];
    request.buffers = buffers;
    request.buffer_count++;
    request.report_progress = NULL;
    Project *edited = project_open(a->arena->memory, &request);
    a->arena->memory->exhausted |= !edited;
    return edited;
}

// Whether `limits` gives the plan's caps and soldiers for the set, at every count of players.
static bool follows_plan(const Adviser *a, const PatrolSet *set)
{
    PatrolLoads loads;
    if (!set || !patrol_loads_start(&loads, a->arena, set, a->question->objects, a->project->slots))
        return false;
    const CapPlan plan = a->advice->plan;
    for (const CapRow *row = plan.rows; row < plan.rows + plan.count; row++) {
        for (int64_t players = row->first; players <= row->last;) {
            players = (int64_t)patrol_loads_at(&loads, (int32_t)players) + 1;
            if (loads.total.cap != row->new_cap || loads.total.most.soldiers != row->new_soldiers)
                return false;
        }
    }
    return true;
}

static const PatrolFile *file_of(const Project *project)
{
    Unit *const *unit = project->units.items;
    while ((*unit)->type != UNIT_PATROLS || (*unit)->patrols.set != project->patrols) unit++;
    return (*unit)->patrols.file;
}

// Returns the edited project, or NULL if there is no edit.
static Project *draft_edit(const Adviser *a)
{
    CapAdvice *advice = a->advice;
    const Source *source = a->project->patrol_source;
    const PatrolFile *file = file_of(a->project);
    if (file->version < FIRST_READ_WHOLE) {
        advice->obstacle =
            arena_format(a->arena,
                         "the mod reads no caps from a file of version %d; start the server once "
                         "with a current Expansion, which upgrades the file, and ask again",
                         (int)file->version);
        return NULL;
    }
    if (source->member) {
        advice->obstacle = "the settings are inside an archive; unpack it, and ask again";
        return NULL;
    }
    advice->edit.before = source->bytes;
    advice->edit.after = cap_edit(a->arena, source, file, advice->set, advice->plan);
    Project *edited = a->arena->memory->exhausted ? NULL : open_edited(a);
    advice->has_edit = edited && follows_plan(a, edited->patrols);
    advice->writes_built_in_table = advice->has_edit && file->gets_built_in_categories;
    if (advice->has_edit) return edited;
    advice->obstacle = "the edited text does not give these caps; fix what 'muster check' finds in "
                       "LoadBalancingCategories, and ask again";
    project_free(edited);
    return NULL;
}

static muster_bundle *compile_set(const Adviser *a, const PatrolSet *set)
{
    const char *reason = NULL;
    if (a->arena->memory->exhausted) return NULL;
    muster_bundle *bundle =
        contents_compile(a->arena->memory, &(BundleContents){.patrols = set}, &reason);
    if (!bundle && !a->arena->memory->exhausted)
        refuse(a->refusal, REFUSAL_UNANSWERABLE, "the compiled tables cannot be loaded: %s",
               reason);
    return bundle;
}

// The runs play the edited text if there is one, and otherwise the plan.
static bool compile_both(Adviser *a)
{
    const CapAdvice *advice = a->advice;
    Project *edited = cap_plan_changes_caps(advice->plan) ? draft_edit(a) : NULL;
    a->new_bundle = compile_set(a, edited ? edited->patrols
                                          : cap_plan_apply(a->arena, advice->set, advice->plan));
    project_free(edited);
    a->old_bundle = a->new_bundle ? compile_set(a, advice->set) : NULL;
    return a->old_bundle != NULL;
}

// Runs

// The flat run, which holds each of the counts for ADVICE_RUN_SECONDS.
static bool prepare(const Adviser *a, Simulation *simulation, const muster_bundle *bundle,
                    const PlayerCount *counts, size_t count)
{
    *simulation = (Simulation){.scenario = scenario_default(),
                               .cast = {.bundle = bundle,
                                        .patrols = bundle->patrols,
                                        .spawner = muster_spawner_options_default()},
                               .runs = 1};
    simulation->scenario.duration = HOLD * (int64_t)count;
    simulation->scenario.step = HOLD;
    simulation_set_objects(simulation, a->question->played_objects);
    return simulation_set_players(simulation, a->arena, counts, count);
}

// Sets each patrol's mean share of the time in `shares`, and the soldiers in `trial`.
static bool play_row(const Adviser *a, const muster_bundle *bundle, CapTrial *trial, double *shares)
{
    Simulation simulation;
    const uint32_t runs = a->advice->runs;
    const uint32_t count = bundle->patrols->patrol_count;
    memset(shares, 0, count * sizeof *shares);
    bool is_played =
        prepare(a, &simulation, bundle, &(PlayerCount){.online = (uint32_t)trial->players}, 1);
    for (uint32_t seed = 1; is_played && seed <= runs; seed++) {
        Run run;
        simulation.scenario.seed = seed;
        is_played = run_start(&run, &simulation, a->refusal) && run_play_first(&run, NULL, NULL);
        for (uint32_t i = 0; is_played && i < count; i++) {
            const Measure up = {.quantity = PATROL_UP, .index = i};
            shares[i] += play_measure(&run.first, up) / 100 / runs;
        }
        const uint64_t peak = is_played ? play_global(&run.first)->peak_soldiers : 0;
        if (peak > trial->peak_soldiers) trial->peak_soldiers = peak;
        trial->usual_soldiers += (double)peak / runs;
        run_end(&run);
    }
    return is_played;
}

static double lost_share(const TimeLoss *loss)
{
    return loss->old_share - loss->new_share;
}

static int compare_losses(const void *a, const void *b)
{
    const TimeLoss *left = a;
    const TimeLoss *right = b;
    if (lost_share(left) != lost_share(right)) return lost_share(left) > lost_share(right) ? -1 : 1;
    return (left->patrol > right->patrol) - (left->patrol < right->patrol);
}

// The old and the new settings get the same seeds, and so differ by their caps and not by luck.
static bool play_rows(const Adviser *a)
{
    CapAdvice *advice = a->advice;
    const size_t count = advice->set->patrol_count;
    double *old_shares = ARENA_ARRAY(a->arena, double, count);
    double *new_shares = ARENA_ARRAY(a->arena, double, count);
    bool *gains = ARENA_ARRAY(a->arena, bool, count);
    TimeLoss *losses = ARENA_ARRAY(a->arena, TimeLoss, count);
    if (!old_shares || !new_shares || !gains || !losses) return false;

    for (size_t i = 0; i < advice->plan.count; i++) {
        const CapRow *row = &advice->plan.rows[i];
        CapTrial old_trial = a->trials[i];
        if (old_trial.players == 0) continue;
        if (!play_row(a, a->new_bundle, &a->trials[i], new_shares)) return false;
        if (row->new_cap == row->old_cap) continue;
        if (!play_row(a, a->old_bundle, &old_trial, old_shares)) return false;
        for (size_t j = 0; j < count; j++) {
            const TimeLoss loss = {.patrol = &advice->set->patrols[j],
                                   .row = row,
                                   .old_share = old_shares[j],
                                   .new_share = new_shares[j]};
            gains[j] |= lost_share(&loss) <= -LEAST_CHANGE;
            if (lost_share(&loss) > lost_share(&losses[j])) losses[j] = loss;
        }
    }
    for (size_t i = 0; i < count; i++) {
        advice->gain_count += gains[i];
        if (lost_share(&losses[i]) >= LEAST_CHANGE) losses[advice->loss_count++] = losses[i];
    }
    qsort(losses, advice->loss_count, sizeof *losses, compare_losses);
    advice->losses = losses;
    return true;
}

typedef struct {
    Overshoot *overshoot;
    const int32_t *budgets; // for each count of players that is held
} Watch;

static bool watch_budget(void *context, const Play *play)
{
    const Watch *watch = context;
    Overshoot *overshoot = watch->overshoot;
    const int64_t hold = play->now > 0 ? (play->now - 1) / HOLD : 0;
    const int32_t budget = watch->budgets[hold];
    const uint64_t soldiers = play_global(play)->soldiers;
    if (budget == NO_LIMIT || soldiers <= (uint64_t)budget) return true;

    // The excess ends before the next look, a second later.
    const uint32_t seconds = (uint32_t)((play->now - hold * HOLD) / MICROSECONDS_PER_SECOND) + 1;
    if (seconds > overshoot->most_seconds) overshoot->most_seconds = seconds;
    if (soldiers - (uint64_t)budget > overshoot->most_over)
        overshoot->most_over = soldiers - (uint64_t)budget;
    overshoot->outlasts_the_wait |= seconds > ADVICE_RUN_SECONDS;
    return true;
}

static bool play_changes(const Adviser *a, size_t played_rows)
{
    CapAdvice *advice = a->advice;
    if (played_rows < 2) return true;
    const size_t count = 2 * played_rows - 1;
    PlayerCount *counts = ARENA_ARRAY(a->arena, PlayerCount, count);
    int32_t *budgets = ARENA_ARRAY(a->arena, int32_t, count);
    if (!counts || !budgets) return false;
    for (size_t i = 0, up = 0; i < advice->plan.count; i++) {
        if (a->trials[i].players == 0) continue;
        const size_t down = count - 1 - up;
        counts[up].online = counts[down].online = (uint32_t)a->trials[i].players;
        budgets[up++] = budgets[down] = advice->plan.rows[i].budget;
    }
    for (size_t i = 0; i < count; i++) counts[i].time = HOLD * (int64_t)i;

    Simulation simulation;
    Watch watch = {.overshoot = &advice->overshoot, .budgets = budgets};
    bool is_played = prepare(a, &simulation, a->new_bundle, counts, count);
    simulation.scenario.step = MICROSECONDS_PER_SECOND;
    advice->overshoot.runs =
        advice->runs < MOST_OVERSHOOT_RUNS ? advice->runs : MOST_OVERSHOOT_RUNS;
    for (uint32_t seed = 1; is_played && seed <= advice->overshoot.runs; seed++) {
        Run run;
        simulation.scenario.seed = seed;
        is_played =
            run_start(&run, &simulation, a->refusal) && run_play_first(&run, watch_budget, &watch);
        run_end(&run);
    }
    return is_played;
}

// How many patrols a run has shows once it has started, with its objects.
static bool choose_runs(const Adviser *a, size_t played_rows)
{
    assert(played_rows > 0);
    Simulation simulation;
    if (!prepare(a, &simulation, a->new_bundle, &(PlayerCount){.online = 1}, 1)) return false;
    Run run;
    const bool has_started = run_start(&run, &simulation, a->refusal);
    const uint64_t patrols =
        (uint64_t)a->advice->set->patrol_count + (has_started ? play_roster_size(&run.first) : 0);
    run_end(&run);
    const uint64_t affordable = 1 + MOST_PLAYED_PATROLS / (patrols * played_rows);
    a->advice->runs = affordable < MOST_RUNS ? (uint32_t)affordable : MOST_RUNS;
    return has_started;
}

// Each row that the server can reach is played with its fewest players, but with at least one.
static bool play_all(Adviser *a)
{
    CapAdvice *advice = a->advice;
    advice->trials = a->trials = ARENA_ARRAY(a->arena, CapTrial, advice->plan.count);
    if (!a->trials) return false;
    const int32_t slots = a->project->slots > 0 ? a->project->slots : MOST_PLAYERS;
    size_t played_rows = 0;
    for (size_t i = 0; i < advice->plan.count; i++) {
        const CapRow *row = &advice->plan.rows[i];
        if (row->last == 0 || row->first > slots) continue;
        a->trials[i].players = row->first > 0 ? row->first : 1;
        played_rows++;
    }
    return choose_runs(a, played_rows) && play_rows(a) && play_changes(a, played_rows);
}

bool cap_advice_make(CapAdvice *advice, const Project *project, const CapQuestion *question,
                     Refusal *refusal)
{
    assert(project->patrols);
    Arena *arena = refusal->arena;
    PatrolLoads loads;
    if (!patrol_loads_start(&loads, arena, project->patrols, question->objects, project->slots))
        return false;
    if (loads.competing == 0)
        return refuse(refusal, REFUSAL_UNANSWERABLE,
                      "no patrol in these settings can spawn, so there are no soldiers to count");
    patrol_loads_at(&loads, 0);
    *advice = (CapAdvice){.set = project->patrols,
                          .edit.path = project->patrol_source->path,
                          .assumes_objects = loads.assumes_objects,
                          .has_changing_cap = patrol_loads_have_changing_cap(&loads)};
    if (!cap_plan_make(&advice->plan, arena, advice->set, question->objects, project->slots,
                       question->budget))
        return false;
    advice->unmet = describe_unmet(arena, advice->plan);

    Adviser a = {.arena = arena,
                 .refusal = refusal,
                 .project = project,
                 .question = question,
                 .advice = advice};
    const bool is_made = compile_both(&a) && play_all(&a);
    muster_bundle_free(a.old_bundle);
    muster_bundle_free(a.new_bundle);
    return is_made && !arena->memory->exhausted;
}
