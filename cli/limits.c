// muster limits
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/needs.h"
#include "cli/output.h"
#include "cli/patrol_loads.h"
#include "cli/run/flat_run.h"
#include "output/json.h"
#include "output/table.h"
#include "runtime/tables.h"

static const Option players_option = {"players", 0, "N", "show the caps with N players online"};
static const Option known_objects_option = {
    "objects", 0, "N|CLASS=N",
    "how many objects the map has of each ObjectClassName, or of one (default: enough to fill the "
    "caps); may repeat"};

typedef struct {
    Arena *arena;
    PatrolLoads loads;
    int32_t slots;            // or 0
    size_t uncounted_classes; // of object, of which there are taken to be enough
} Limits;

static int32_t most_online(const Limits *l)
{
    return l->slots > 0 ? l->slots : ASSUMED_SLOTS;
}

// JSON

// -1 for no limit, as with a cap.
static cJSON *json_most(uint64_t most)
{
    return most == UNBOUNDED ? cJSON_CreateNumber(NO_LIMIT) : json_count(most);
}

static void set_load(cJSON *json, const PatrolLoad *load)
{
    json_set(json, "competing", json_count(load->competing));
    json_set(json, "patrols", json_most(load->most.patrols));
    json_set(json, "soldiers", json_most(load->most.soldiers));
}

static void set_limits(cJSON *json, const PatrolLoads *loads)
{
    cJSON *limits = json_set(json, "limits", cJSON_CreateObject());
    cJSON *categories = json_set(json, "categories", cJSON_CreateObject());
    for (size_t i = 0; i < loads->set->category_count; i++) {
        const Str name = loads->set->categories[i].name;
        json_set_text_key(limits, name, cJSON_CreateNumber(loads->categories[i].cap));
        set_load(json_set_text_key(categories, name, cJSON_CreateObject()), &loads->categories[i]);
    }
    set_load(json_set(json, "total", cJSON_CreateObject()), &loads->total);
}

static void print_json_ranges(Limits *l)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *ranges = json_set(json, "ranges", cJSON_CreateArray());
    for (int64_t first = 0; first <= most_online(l);) {
        const int32_t last = patrol_loads_at(&l->loads, (int32_t)first);
        cJSON *range = json_append(ranges, cJSON_CreateObject());
        json_set(range, "from", json_count((uint64_t)first));
        json_set(range, "to",
                 last == MOST_PLAYERS ? cJSON_CreateNull() : json_count((uint64_t)last));
        set_limits(range, &l->loads);
        first = (int64_t)last + 1;
    }
    json_print_line(stdout, json);
}

// Text

static const char *cap_text(Arena *arena, int32_t cap)
{
    const char *text = cap == NO_LIMIT ? "none" : arena_format(arena, "%d", cap);
    return text ? text : "";
}

static const char *most_text(Arena *arena, uint64_t most)
{
    const char *text =
        most == UNBOUNDED ? "any" : arena_format(arena, "%llu", (unsigned long long)most);
    return text ? text : "";
}

static void add_most_cells(Table *table, Headcount most)
{
    table_cell(table, "%s", most_text(table->arena, most.patrols));
    table_cell(table, "%s", most_text(table->arena, most.soldiers));
}

// Global first. Where there are patrols, a category without any would only widen the table.
static size_t list_shown(const PatrolLoads *loads, uint32_t *shown)
{
    const PatrolSet *set = loads->set;
    size_t count = 0;
    if (set->global != NO_CATEGORY) shown[count++] = set->global;
    for (uint32_t i = 0; i < set->category_count; i++) {
        if (i != set->global && (loads->categories[i].competing > 0 || loads->competing == 0))
            shown[count++] = i;
    }
    return count;
}

static void add_range_row(Table *table, const Limits *l, const uint32_t *shown, size_t count,
                          int32_t first, int32_t last)
{
    const PatrolLoads *loads = &l->loads;
    if (l->slots > 0 && last > l->slots) last = l->slots;
    table_cell(table, first == last ? "%d" : (last == MOST_PLAYERS ? "%d+" : "%d-%d"), first, last);
    for (size_t i = 0; i < count; i++) {
        const PatrolLoad *load = &loads->categories[shown[i]];
        table_cell(table, loads->competing > 0 ? "%s (%s)" : "%s", cap_text(l->arena, load->cap),
                   most_text(l->arena, load->most.soldiers));
    }
    if (loads->competing > 0) add_most_cells(table, loads->total.most);
}

static void print_ranges(Limits *l, uint32_t *shown)
{
    const PatrolLoads *loads = &l->loads;
    patrol_loads_at(&l->loads, 0);
    const size_t count = list_shown(loads, shown);
    const bool has_patrols = loads->competing > 0;
    Buffer alignment = {.memory = l->arena->memory};
    buffer_push(&alignment, '<');
    buffer_repeat(&alignment, '>', count + (has_patrols ? 2 : 0));
    Table table = {l->arena, .alignment = buffer_finish(&alignment, l->arena).start};
    if (l->arena->memory->exhausted) return;

    table_cells(&table, "Players");
    for (size_t i = 0; i < count; i++)
        table_cell(&table, "%.*s", STR_ARG(loads->set->categories[shown[i]].name));
    if (has_patrols) table_cells(&table, "Most patrols|Most soldiers");
    for (int64_t first = 0; first <= most_online(l);) {
        const int32_t last = patrol_loads_at(&l->loads, (int32_t)first);
        add_range_row(&table, l, shown, count, (int32_t)first, last);
        first = (int64_t)last + 1;
    }
    if (has_patrols) {
        table_cells(&table, "Competing");
        for (size_t i = 0; i < count; i++)
            table_cell(&table, "%u", loads->categories[shown[i]].competing);
        table_cell(&table, "%u", loads->competing);
        table_cell(&table, "%s", "");
    }
    table_print(&table, stdout, 0);
    if (has_patrols && count > 0)
        puts("\nEach cell is a cap on patrols and, in brackets, the most soldiers that it can "
             "mean.");
}

static const char *held_by(const PatrolLoad *load, const PatrolLoad *total)
{
    if (load->most.patrols == load->wanted) return "";
    const bool is_at_cap = load->cap != NO_LIMIT && (uint64_t)load->cap == load->most.patrols;
    if (load == total) return is_at_cap ? "Global" : "the categories";
    return is_at_cap ? "its own cap" : "Global";
}

static void add_category_row(Table *table, Str name, const PatrolLoad *load,
                             const PatrolLoad *total)
{
    table_cell(table, "%.*s", STR_ARG(name));
    table_cell(table, "%s", cap_text(table->arena, load->cap));
    table_cell(table, "%u", load->competing);
    add_most_cells(table, load->most);
    table_cell(table, "%s", held_by(load, total));
}

static void print_categories(const Limits *l, uint32_t *shown, int32_t players)
{
    const PatrolLoads *loads = &l->loads;
    const PatrolSet *set = loads->set;
    printf("With %d player%s online:\n\n", players, plural((size_t)players));
    Table table = {l->arena, .alignment = "<>>>><"};
    table_cells(&table, "Category|Cap|Competing|Most patrols|Most soldiers|Held back by");
    const size_t count = list_shown(loads, shown);
    for (size_t i = set->global != NO_CATEGORY; i < count; i++)
        add_category_row(&table, set->categories[shown[i]].name, &loads->categories[shown[i]],
                         &loads->total);
    if (loads->uncapped.competing > 0)
        add_category_row(&table, STR("(no category)"), &loads->uncapped, &loads->total);
    add_category_row(&table, set->global == NO_CATEGORY ? STR("(all)") : STR("Global"),
                     &loads->total, &loads->total);
    table_print(&table, stdout, 0);
}

// Whether a category other than Global, and with patrols in it, has more than one cap.
static bool has_changing_category(const PatrolLoads *loads)
{
    for (size_t i = 0; i < loads->set->category_count; i++) {
        if (i == loads->set->global || loads->categories[i].competing == 0) continue;
        const LimitSteps *steps = &loads->steps[i];
        for (size_t j = 1; j < steps->count && steps->steps[j].first <= ASSUMED_SLOTS; j++) {
            if (step_limit(&steps->steps[j]) != step_limit(steps->steps)) return true;
        }
    }
    return false;
}

static void print_footnotes(const Limits *l)
{
    const PatrolSet *set = l->loads.set;
    if (l->uncounted_classes > 0)
        puts("Each object can have a patrol, so this assumes enough to fill the caps; --objects "
             "counts them.");
    if (has_changing_category(&l->loads))
        puts("After a cap falls, the mod can leave a category over its cap until the next player "
             "joins or leaves.");
    if (!set->is_enabled) puts("Enabled is 0, so none of these patrols spawns.");
}

// `players` is negative for all counts.
static void print_limits(Limits *l, int32_t players, bool as_json)
{
    uint32_t *shown = ARENA_ARRAY(l->arena, uint32_t, l->loads.set->category_count);
    if (players >= 0) patrol_loads_at(&l->loads, players);
    if (as_json && players < 0) {
        print_json_ranges(l);
    } else if (as_json) {
        cJSON *json = cJSON_CreateObject();
        set_limits(json, &l->loads);
        json_print_line(stdout, json);
    } else if (shown) {
        if (players < 0) print_ranges(l, shown);
        if (players >= 0) print_categories(l, shown, players);
        print_footnotes(l);
    }
}

static ExitStatus show(const Arguments *arguments, const Project *project, int32_t players,
                       bool as_json)
{
    if (project->patrol_file_count > 1) return complain_of_several_patrol_files(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    const muster_bundle *bundle = named_bundle(project);
    const PatrolSet *set = bundle ? bundle->patrols : project->patrols;
    if (!set) return usage_error(arguments, "there are no patrol settings in the input");

    Scenario map = {0};
    if (!flat_run_read_objects(arguments, &known_objects_option, set, ENOUGH_OBJECTS, &map))
        return STATUS_CANNOT_WORK;
    report_patrol_findings(project);
    Limits limits = {.arena = arguments->arena, .slots = project->slots};
    for (size_t i = 0; i < map.object_count; i++)
        limits.uncounted_classes += map.objects[i].count == ENOUGH_OBJECTS;
    if (patrol_loads_start(&limits.loads, arguments->arena, set, map.objects, map.object_count))
        print_limits(&limits, players, as_json);
    return STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    int32_t players = -1;
    if (!wants_json(arguments, &as_json) ||
        !argument_integer(arguments, &players_option, 0, MOST_PLAYERS, &players))
        return STATUS_CANNOT_WORK;
    Project *project = open_inputs(
        arguments, (ProjectRequest){all_operands(arguments), .overrides.lowest = SEVERITY_WARNING,
                                    .stage = STAGE_CHECK, .seeks_only_patrols = true});
    const ExitStatus status =
        project ? show(arguments, project, players, as_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command limits_command = {
    "limits",
    "PATH",
    1,
    1,
    "show the caps on patrols at each player count",
    "Reads DayZ Expansion's patrol settings, from a file, a server's folder or a bundle. For each "
    "range of players it shows the caps, how many patrols compete for them, and how many soldiers "
    "that can mean.",
    "muster limits examples/server\n"
    "muster limits examples/server --players 35",
    (const Option *const[]){&players_option, &known_objects_option, &text_or_json_option,
                            &config_option, &stdin_name_option, NULL},
    run,
};
