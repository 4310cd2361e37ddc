// A run's results for each category and each patrol.
#include "base/unicode.h"
#include "output/prose.h"
#include "output/runs/summary.h"
#include "output/table.h"
#include "runtime/patrols/patrol_record.h"

enum { SHARE_DECIMALS = 4 };

// Why a patrol is not up.
static const struct {
    const char *key; // in JSON; NULL for a state that a run never has
    const char *words;
} reasons[PATROL_STATE_COUNT] = {
    [MUSTER_PATROL_AT_OWN_CAP] = {"category_cap", "cap"},
    [MUSTER_PATROL_AT_GLOBAL_CAP] = {"global_cap", "Global cap"},
    [MUSTER_PATROL_NO_PLAYER_NEAR] = {"no_player_near", "no player near"},
    [MUSTER_PATROL_PLAYER_TOO_NEAR] = {"player_too_near", "a player too near"},
    [MUSTER_PATROL_WIPED_OUT] = {"wiped_out", "wiped out"},
    [MUSTER_PATROL_WAITING_TO_RESPAWN] = {"waiting_to_respawn", "waiting to respawn"},
    [MUSTER_PATROL_NEVER_RETURNS] = {"never_returns", "never returns"},
    [MUSTER_PATROL_STARTING] = {"starting", "not set up yet"},
    [MUSTER_PATROL_LOST_CHANCE] = {"chance", "Chance"},
    [MUSTER_PATROL_NO_OBJECT] = {"no_object", "no object"},
    [MUSTER_PATROL_OBJECT_TAKEN] = {"object_taken", "an earlier entry has the object"},
    [MUSTER_PATROL_INVALID] = {"invalid", "refused by the mod"},
    [MUSTER_PATROL_DISABLED] = {"disabled", "Enabled is 0"},
    [MUSTER_PATROL_IN_DANGER] = {"dangerous_area", "starts in a dangerous area"},
};

typedef struct {
    double up;
    double down[PATROL_STATE_COUNT];
} Shares;

// Every patrol spends the first seconds being set up, so they are left out unless that is all.
static Shares shares_of(const muster_patrol_summary *patrol)
{
    const double *given = patrol->shares;
    Shares shares = {.up = given[MUSTER_PATROL_UP] + given[MUSTER_PATROL_LEAVING]};
    double total = shares.up;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        if (reasons[i].key && i != MUSTER_PATROL_STARTING) shares.down[i] = given[i];
        total += shares.down[i];
    }
    if (total == 0) return (Shares){.down[MUSTER_PATROL_STARTING] = 1};
    shares.up /= total;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) shares.down[i] /= total;
    return shares;
}

// Text

// Only all of the time is 100%, and only none of it 0%.
static const char *percent(Arena *arena, double share)
{
    if (share > 0 && share < 0.005) return "<1%";
    if (share < 1 && share >= 0.995) return ">99%";
    return text_format(arena, "%s%%", number_format_decimals(100 * share, 0).text);
}

// The largest first.
static void reasons_cell(Table *table, const muster_patrol_summary *patrol, float chance,
                         Shares shares)
{
    Buffer text = {.memory = table->arena->memory};
    for (;;) {
        size_t largest = 0;
        for (size_t i = 1; i < PATROL_STATE_COUNT; i++) {
            if (shares.down[i] > shares.down[largest]) largest = i;
        }
        if (shares.down[largest] == 0) break;
        if (text.count > 0) buffer_append(&text, STR(", "));
        if (largest == MUSTER_PATROL_AT_OWN_CAP) buffer_format(&text, "%s ", patrol->category);
        buffer_append(&text, str_from(reasons[largest].words));
        if (largest == MUSTER_PATROL_LOST_CHANCE)
            buffer_format(&text, " of %s", number_format(chance).text);
        if (shares.down[largest] < 1)
            buffer_format(&text, " (%s)", percent(table->arena, shares.down[largest]));
        shares.down[largest] = 0;
    }
    table_cells(table, "%s", text.count > 0 ? buffer_terminated(&text) : "-");
    buffer_free(&text);
}

static void append_patrols(Buffer *out, const Play *play, Arena *arena)
{
    Table table = {.arena = arena, .alignment = "><<>><"};
    table_cells(&table, "index|patrol|category|up|spawns|not up because of");
    for (size_t i = 0; i < play->cast.patrols->patrol_count; i++) {
        const muster_patrol_summary *patrol = muster_world_patrol_summary(play->world, i);
        const Shares shares = shares_of(patrol);
        table_cells(&table, "%u", (unsigned)patrol->index);
        if (*patrol->name || !*patrol->object_class) {
            table_cells(&table, "%s", *patrol->name ? patrol->name : "-");
        } else {
            table_cells(&table, "at %s", patrol->object_class);
        }
        table_cells(&table, "%s|%s|%llu", patrol->category, percent(arena, shares.up),
                    (unsigned long long)patrol->spawns);
        reasons_cell(&table, patrol, play->cast.patrols->patrols[i].chance, shares);
    }
    table_append(out, &table, 0);
}

// Those that no patrol is in are left out.
static void append_categories(Buffer *out, const Play *play, Arena *arena)
{
    const PatrolSet *set = play->cast.patrols;
    uint32_t *entries = ARENA_ARRAY(arena, uint32_t, (size_t)set->category_count + 1);
    if (!entries) return;
    for (size_t i = 0; i < set->patrol_count; i++) {
        if (set->patrols[i].category != NO_CATEGORY) entries[set->patrols[i].category]++;
    }
    entries[set->global == NO_CATEGORY ? set->category_count : set->global] = set->patrol_count;

    Table table = {.arena = arena, .alignment = "<>>>>>>>"};
    table_cells(
        &table,
        "category|entries|mean up|peak|up at the end|cap at the end|mean soldiers|peak soldiers");
    for (size_t i = 0; muster_world_category(play->world, i); i++) {
        const muster_category *category = muster_world_category(play->world, i);
        if (entries[i] == 0 && category->peak == 0) continue;
        table_cells(&table, "%s|%u|%.1f|%u|%u|%s", category->name, (unsigned)entries[i],
                    category->mean, (unsigned)category->peak, (unsigned)category->up,
                    category->cap == NO_LIMIT ? "none"
                                              : number_format_decimals(category->cap, 0).text);
        table_cells(&table, "%.1f|%llu", category->mean_soldiers,
                    (unsigned long long)category->peak_soldiers);
    }
    table_append(out, &table, 0);
}

static void append_flat_run(Buffer *out, const Scenario *scenario)
{
    buffer_format(out, "Patrols for %s s with seed %llu. Players online: %u",
                  seconds_text(scenario->duration).text, (unsigned long long)scenario->seed,
                  (unsigned)scenario->bands[0].count);
    for (size_t i = 1; i < scenario->band_count; i++) {
        const PlayerBand *band = &scenario->bands[i];
        if (band->joins >= scenario->duration) break;
        buffer_format(out, ", %u from %s s", (unsigned)band->count, seconds_text(band->joins).text);
    }
    buffer_append(out, STR(".\n"));
}

// What says how many there are.
static const char *source_of(const ScenarioObject *object)
{
    static const char *const files[OBJECT_SOURCE_COUNT] = {
        [OBJECTS_OF_EVENTS] = "events.xml",
        [OBJECTS_OF_BUILDINGS] = "mapgrouppos.xml",
        [OBJECTS_OF_EFFECT_AREAS] = "cfgeffectarea.json"};
    for (size_t i = 0; i < object->supply_count; i++) {
        if (object->supplies[i].count > 0 || i + 1 == object->supply_count)
            return files[object->supplies[i].source];
    }
    return "--objects";
}

static void append_objects(Buffer *out, const Scenario *scenario)
{
    size_t alike = 0;
    while (alike < scenario->object_count && scenario->objects[alike].supply_count == 0 &&
           scenario->objects[alike].count == scenario->objects[0].count)
        alike++;
    if (alike > 1 && alike == scenario->object_count) {
        buffer_format(out, "  - the map has %u of each of the %zu classes of object (--objects)\n",
                      (unsigned)scenario->objects[0].count, alike);
        return;
    }
    for (size_t i = 0; i < scenario->object_count; i++) {
        buffer_format(out, "  - the map has %u of ", (unsigned)scenario->objects[i].count);
        unicode_append_printable(out, scenario->objects[i].class_name.text);
        buffer_format(out, " (%s)\n", source_of(&scenario->objects[i]));
    }
}

static void append_assumptions(Buffer *out, const Scenario *scenario)
{
    buffer_append(out, STR("This assumes, with the rest of docs/balancer.md, that\n"));
    buffer_format(
        out,
        "  - while anyone is online, every patrol has a player in range, and none is killed\n");
    append_objects(out, scenario);
    buffer_format(out, "  - %u quest patrol%s up, as far as the caps allow (--quest-patrols)\n",
                  (unsigned)scenario->quest_patrols,
                  scenario->quest_patrols == 1 ? " is" : "s are");
    buffer_append(
        out,
        STR("Who passes its Chance, and who gets a free place, is luck: --seed draws again.\n"));
}

void patrols_append(Buffer *out, const Run *run)
{
    const Play *play = &run->first;
    if (!run->simulation->path) append_flat_run(out, play->scenario);
    if (play->cast.patrols->patrol_count == 0) {
        buffer_append(out, STR("The settings have no patrols.\n"));
        return;
    }
    buffer_push(out, '\n');
    append_patrols(out, play, run->arena);
    buffer_push(out, '\n');
    append_categories(out, play, run->arena);
    if (play->scenario->quest_patrols > 0)
        buffer_append(out, STR("The soldiers of quest patrols are not counted.\n"));
    if (run->simulation->path) return;
    buffer_push(out, '\n');
    append_assumptions(out, play->scenario);
}

// JSON

static cJSON *json_share(double share)
{
    return json_number(number_format_decimals(share, SHARE_DECIMALS));
}

static cJSON *describe_patrol(const muster_patrol_summary *patrol)
{
    const Shares shares = shares_of(patrol);
    cJSON *json = cJSON_CreateObject();
    json_set(json, "index", json_count(patrol->index));
    json_set(json, "name", json_text(str_from(patrol->name)));
    json_set(json, "category", json_text(str_from(patrol->category)));
    json_set(json, "object_class", json_text(str_from(patrol->object_class)));
    json_set(json, "spawns", json_count(patrol->spawns));
    json_set(json, "leaves", json_count(patrol->leaves));
    json_set(json, "wipe_outs", json_count(patrol->wipe_outs));
    json_set(json, "up", json_share(shares.up));
    cJSON *down = json_set_object(json, "down");
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        if (shares.down[i] > 0) json_set(down, reasons[i].key, json_share(shares.down[i]));
    }
    return json;
}

static cJSON *describe_server(const Scenario *scenario)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *changes = json_set_array(json, "players");
    for (size_t i = 0; i < scenario->band_count; i++) {
        cJSON *change = json_append_object(changes);
        json_set(change, "t", json_number(seconds_text(scenario->bands[i].joins)));
        json_set(change, "count", json_count(scenario->bands[i].count));
    }
    cJSON *objects = json_set_array(json, "objects");
    for (size_t i = 0; i < scenario->object_count; i++) {
        cJSON *stock = json_append_object(objects);
        json_set(stock, "class", json_text(scenario->objects[i].class_name.text));
        json_set(stock, "count", json_count(scenario->objects[i].count));
        if (scenario->objects[i].supply_count > 0)
            json_set(stock, "source", cJSON_CreateString(source_of(&scenario->objects[i])));
    }
    json_set(json, "quest_patrols", json_count(scenario->quest_patrols));
    return json;
}

void patrols_describe(const Run *run, cJSON *json)
{
    const Play *play = &run->first;
    if (!run->simulation->path) json_set(json, "assumed", describe_server(play->scenario));
    cJSON *categories = json_set_array(json, "categories");
    for (size_t i = 0; muster_world_category(play->world, i); i++) {
        const muster_category *category = muster_world_category(play->world, i);
        cJSON *item = json_append_object(categories);
        json_set(item, "name", json_text(str_from(category->name)));
        json_set(item, "mean", json_measure(category->mean));
        json_set(item, "peak", json_count(category->peak));
        json_set(item, "up", json_count(category->up));
        json_set(item, "cap", json_number(number_format_decimals(category->cap, 0)));
        json_set(item, "mean_soldiers", json_measure(category->mean_soldiers));
        json_set(item, "peak_soldiers", json_count(category->peak_soldiers));
    }
    cJSON *patrols = json_set_array(json, "patrols");
    for (size_t i = 0; i < play->cast.patrols->patrol_count; i++)
        json_append(patrols, describe_patrol(muster_world_patrol_summary(play->world, i)));
}
