// muster limits
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/json.h"
#include "cli/needs.h"
#include "cli/output.h"
#include "cli/patrol_loads.h"
#include "cli/table.h"
#include "runtime/tables.h"

static const Option players_option = {"players", 0, "N", "show the caps with N players online"};

typedef struct {
    Arena *arena;
    PatrolLoads loads;
    int32_t slots; // or 0
} Limits;

static int32_t most_online(const Limits *l)
{
    return l->slots > 0 ? l->slots : ASSUMED_SLOTS;
}

// JSON

static void set_load(cJSON *json, const PatrolLoad *load)
{
    json_set(json, "competing", json_count(load->competing));
    json_set(json, "patrols", json_count(load->most_patrols));
    json_set(json, "soldiers", json_count(load->most_soldiers));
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
        table_cell(table, loads->competing > 0 ? "%s (%llu)" : "%s", cap_text(l->arena, load->cap),
                   (unsigned long long)load->most_soldiers);
    }
    if (loads->competing == 0) return;
    table_cell(table, "%u", loads->total.most_patrols);
    table_cell(table, "%llu", (unsigned long long)loads->total.most_soldiers);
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
    if (load->most_patrols == load->competing) return "";
    if (load == total)
        return load->cap == (int32_t)load->most_patrols ? "Global" : "the categories";
    return load->cap == (int32_t)load->most_patrols ? "its own cap" : "Global";
}

static void add_category_row(Table *table, Str name, const PatrolLoad *load,
                             const PatrolLoad *total)
{
    table_cell(table, "%.*s", STR_ARG(name));
    table_cell(table, "%s", cap_text(table->arena, load->cap));
    table_cell(table, "%u", load->competing);
    table_cell(table, "%u", load->most_patrols);
    table_cell(table, "%llu", (unsigned long long)load->most_soldiers);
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

static void print_footnotes(const PatrolSet *set)
{
    size_t object_patrols = 0;
    for (size_t i = 0; i < set->patrol_count; i++)
        object_patrols += set->patrols[i].object_class.length > 0 && set->patrols[i].chance > 0;
    if (object_patrols > 0) {
        printf("Object patrols (%zu) count once each; in the game, each object can have one.\n",
               object_patrols);
    }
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
        print_footnotes(l->loads.set);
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

    report_patrol_findings(project);
    Limits limits = {arguments->arena, .slots = project->slots};
    if (patrol_loads_start(&limits.loads, arguments->arena, set))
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
    (const Option *const[]){&players_option, &text_or_json_option, &config_option,
                            &stdin_name_option, NULL},
    run,
};
