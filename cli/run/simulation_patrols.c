// What a run came to, for each category and each patrol.
#include "cli/console.h"
#include "cli/run/simulation.h"
#include "output/table.h"
#include "runtime/patrols/patrol_record.h"

enum { MEAN_DECIMALS = 3, SHARE_DECIMALS = 4 };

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
};

typedef struct {
    double up;
    double down[PATROL_STATE_COUNT];
} Shares;

// Every patrol spends the first seconds being set up, so they are left out unless that is all.
static Shares shares_of(const muster_patrol_summary *patrol)
{
    const double *given = patrol->shares;
    Shares shares = {given[MUSTER_PATROL_UP] + given[MUSTER_PATROL_LEAVING], {0}};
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
    const char *text = arena_format(arena, "%s%%", number_format_decimals(100 * share, 0).text);
    return text ? text : "";
}

// The largest first.
static void reasons_cell(Table *table, const muster_patrol_summary *patrol, float chance,
                         Shares shares)
{
    Buffer text = {.memory = console_memory()};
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
    table_cell(table, "%s", text.count > 0 ? buffer_terminated(&text) : "-");
    buffer_free(&text);
}

static void print_patrols(const Play *play, Arena *arena)
{
    Table table = {arena, .alignment = "><<>><"};
    table_cells(&table, "index|patrol|category|up|spawns|not up because of");
    for (size_t i = 0; i < play->cast.patrols->patrol_count; i++) {
        const muster_patrol_summary *patrol = muster_world_patrol_summary(play->world, i);
        const Shares shares = shares_of(patrol);
        table_cell(&table, "%u", (unsigned)patrol->index);
        if (*patrol->name || !*patrol->object_class) {
            table_cell(&table, "%s", *patrol->name ? patrol->name : "-");
        } else {
            table_cell(&table, "at %s", patrol->object_class);
        }
        table_cell(&table, "%s", patrol->category);
        table_cell(&table, "%s", percent(arena, shares.up));
        table_cell(&table, "%llu", (unsigned long long)patrol->spawns);
        reasons_cell(&table, patrol, play->cast.patrols->patrols[i].chance, shares);
    }
    table_print(&table, stdout, 0);
}

// Those that no patrol is in are left out.
static void print_categories(const Play *play, Arena *arena)
{
    const PatrolSet *set = play->cast.patrols;
    uint32_t *entries = ARENA_ARRAY(arena, uint32_t, (size_t)set->category_count + 1);
    if (!entries) return;
    for (size_t i = 0; i < set->patrol_count; i++) {
        if (set->patrols[i].category != NO_CATEGORY) entries[set->patrols[i].category]++;
    }
    entries[set->global == NO_CATEGORY ? set->category_count : set->global] = set->patrol_count;

    Table table = {arena, .alignment = "<>>>>>"};
    table_cells(&table, "category|entries|mean up|peak|up at the end|cap at the end");
    for (size_t i = 0; muster_world_category(play->world, i); i++) {
        const muster_category *category = muster_world_category(play->world, i);
        if (entries[i] == 0 && category->peak == 0) continue;
        table_cell(&table, "%s", category->name);
        table_cell(&table, "%u", (unsigned)entries[i]);
        table_cell(&table, "%.1f", category->mean);
        table_cell(&table, "%u", (unsigned)category->peak);
        table_cell(&table, "%u", (unsigned)category->up);
        table_cell(&table, "%s",
                   category->cap == NO_LIMIT ? "none"
                                             : number_format_decimals(category->cap, 0).text);
    }
    table_print(&table, stdout, 0);
}

static void print_setting(const Play *play)
{
    const Scenario *scenario = play->scenario;
    Buffer players = {.memory = console_memory()};
    for (size_t i = 0; i < scenario->band_count; i++) {
        const PlayerBand *band = &scenario->bands[i];
        if (i > 0 && band->joins >= scenario->duration) break;
        buffer_format(&players, "%s%u", i > 0 ? ", " : "", (unsigned)band->count);
        if (i > 0) buffer_format(&players, " from %s s", seconds_text(band->joins).text);
    }
    print_line(stdout, "Patrols for %s s with seed %llu. Players online: %s.",
               seconds_text(scenario->duration).text, (unsigned long long)play->seed,
               buffer_terminated(&players));
    buffer_free(&players);
}

static void print_objects(const Scenario *scenario)
{
    size_t alike = 0;
    while (alike < scenario->object_count &&
           scenario->objects[alike].count == scenario->objects[0].count)
        alike++;
    if (alike > 1 && alike == scenario->object_count) {
        printf("  - the map has %u of each of the %zu classes of object (--objects)\n",
               (unsigned)scenario->objects[0].count, alike);
        return;
    }
    for (size_t i = 0; i < scenario->object_count; i++) {
        print_line(stdout, "  - the map has %u of %s (--objects)",
                   (unsigned)scenario->objects[i].count,
                   scenario->objects[i].class_name.text.start);
    }
}

static void print_assumptions(const Scenario *scenario)
{
    puts("This assumes, with the rest of docs/balancer.md, that");
    puts("  - while anyone is online, every patrol has a player in range, and none is killed");
    print_objects(scenario);
    printf("  - %u quest patrol%s up, as far as the caps allow (--quest-patrols)\n",
           (unsigned)scenario->quest_patrols, scenario->quest_patrols == 1 ? " is" : "s are");
    puts("Who passes its Chance, and who gets a free place, is luck: --seed draws again.");
}

void patrols_print_summary(const Simulation *simulation, const Play *play, Arena *arena)
{
    if (!simulation->path) print_setting(play);
    if (play->cast.patrols->patrol_count == 0) {
        puts("The settings have no patrols.");
        return;
    }
    putchar('\n');
    print_patrols(play, arena);
    putchar('\n');
    print_categories(play, arena);
    if (simulation->path) return;
    putchar('\n');
    print_assumptions(play->scenario);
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
    cJSON *down = json_set(json, "down", cJSON_CreateObject());
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        if (shares.down[i] > 0) json_set(down, reasons[i].key, json_share(shares.down[i]));
    }
    return json;
}

static cJSON *describe_category(const muster_category *category)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(str_from(category->name)));
    json_set(json, "mean", json_number(number_format_decimals(category->mean, MEAN_DECIMALS)));
    json_set(json, "peak", json_count(category->peak));
    json_set(json, "up", json_count(category->up));
    json_set(json, "cap", json_number(number_format_decimals(category->cap, 0)));
    return json;
}

static cJSON *describe_server(const Scenario *scenario)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *changes = json_set(json, "players", cJSON_CreateArray());
    for (size_t i = 0; i < scenario->band_count; i++) {
        cJSON *change = json_append(changes, cJSON_CreateObject());
        json_set(change, "t", json_number(seconds_text(scenario->bands[i].joins)));
        json_set(change, "count", json_count(scenario->bands[i].count));
    }
    cJSON *objects = json_set(json, "objects", cJSON_CreateArray());
    for (size_t i = 0; i < scenario->object_count; i++) {
        cJSON *stock = json_append(objects, cJSON_CreateObject());
        json_set(stock, "class", json_text(scenario->objects[i].class_name.text));
        json_set(stock, "count", json_count(scenario->objects[i].count));
    }
    json_set(json, "quest_patrols", json_count(scenario->quest_patrols));
    return json;
}

void patrols_describe(const Simulation *simulation, const Play *play, cJSON *json)
{
    if (!simulation->path) json_set(json, "assumed", describe_server(play->scenario));
    cJSON *categories = json_set(json, "categories", cJSON_CreateArray());
    for (size_t i = 0; muster_world_category(play->world, i); i++)
        json_append(categories, describe_category(muster_world_category(play->world, i)));
    cJSON *patrols = json_set(json, "patrols", cJSON_CreateArray());
    for (size_t i = 0; i < play->cast.patrols->patrol_count; i++)
        json_append(patrols, describe_patrol(muster_world_patrol_summary(play->world, i)));
}
