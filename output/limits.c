#include "output/answers.h"

#include "output/prose.h"
#include "output/table.h"

static int32_t most_online(const PatrolLoads *loads)
{
    return loads->slots > 0 ? loads->slots : ASSUMED_SLOTS;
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
    cJSON *limits = json_set_object(json, "limits");
    cJSON *categories = json_set_object(json, "categories");
    for (size_t i = 0; i < loads->set->category_count; i++) {
        const Str name = loads->set->categories[i].name;
        json_set_text_key(limits, name, cJSON_CreateNumber(loads->categories[i].cap));
        set_load(json_set_text_key(categories, name, cJSON_CreateObject()), &loads->categories[i]);
    }
    set_load(json_set_object(json, "total"), &loads->total);
}

static cJSON *describe_ranges(PatrolLoads *loads)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *ranges = json_set_array(json, "ranges");
    for (int64_t first = 0; first <= most_online(loads);) {
        const int32_t last = patrol_loads_at(loads, (int32_t)first);
        cJSON *range = json_append_object(ranges);
        json_set(range, "from", json_count((uint64_t)first));
        json_set(range, "to",
                 last == MOST_PLAYERS ? cJSON_CreateNull() : json_count((uint64_t)last));
        set_limits(range, loads);
        first = (int64_t)last + 1;
    }
    return json;
}

cJSON *limits_describe(PatrolLoads *loads, int32_t players)
{
    if (players == EVERY_PLAYER_COUNT) return describe_ranges(loads);
    patrol_loads_at(loads, players);
    cJSON *json = cJSON_CreateObject();
    set_limits(json, loads);
    return json;
}

// Text

static const char *cap_text(Arena *arena, int32_t cap)
{
    return cap == NO_LIMIT ? "none" : text_format(arena, "%d", cap);
}

static const char *most_text(Arena *arena, uint64_t most)
{
    return most == UNBOUNDED ? "any" : text_format(arena, "%llu", (unsigned long long)most);
}

static void add_most_cells(Table *table, Headcount most)
{
    table_cells(table, "%s|%s", most_text(table->arena, most.patrols),
                most_text(table->arena, most.soldiers));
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

static void add_range_row(Table *table, const PatrolLoads *loads, const uint32_t *shown,
                          size_t count, int32_t first, int32_t last)
{
    if (loads->slots > 0 && last > loads->slots) last = loads->slots;
    table_cells(table, first == last ? "%d" : (last == MOST_PLAYERS ? "%d+" : "%d-%d"), first,
                last);
    for (size_t i = 0; i < count; i++) {
        const PatrolLoad *load = &loads->categories[shown[i]];
        table_cells(table, loads->competing > 0 ? "%s (%s)" : "%s",
                    cap_text(loads->arena, load->cap),
                    most_text(loads->arena, load->most.soldiers));
    }
    if (loads->competing > 0) add_most_cells(table, loads->total.most);
}

static void append_ranges(Buffer *out, PatrolLoads *loads, uint32_t *shown)
{
    patrol_loads_at(loads, 0);
    const size_t count = list_shown(loads, shown);
    const bool has_patrols = loads->competing > 0;
    Buffer alignment = {.memory = loads->arena->memory};
    buffer_push(&alignment, '<');
    buffer_repeat(&alignment, '>', count + (has_patrols ? 2 : 0));
    Table table = {.arena = loads->arena,
                   .alignment = buffer_finish(&alignment, loads->arena).start};
    if (loads->arena->memory->exhausted) return;

    table_cells(&table, "Players");
    for (size_t i = 0; i < count; i++)
        table_cells(&table, "%.*s", STR_ARG(loads->set->categories[shown[i]].name));
    if (has_patrols) table_cells(&table, "Most patrols|Most soldiers");
    for (int64_t first = 0; first <= most_online(loads);) {
        const int32_t last = patrol_loads_at(loads, (int32_t)first);
        add_range_row(&table, loads, shown, count, (int32_t)first, last);
        first = (int64_t)last + 1;
    }
    if (has_patrols) {
        table_cells(&table, "Competing");
        for (size_t i = 0; i < count; i++)
            table_cells(&table, "%u", loads->categories[shown[i]].competing);
        table_cells(&table, "%u|%s", loads->competing, "");
    }
    table_append(out, &table, 0);
    if (has_patrols && count > 0)
        buffer_format(out, "\nEach cell is a cap on patrols and, in brackets, the most soldiers "
                           "that it can mean.\n");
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
    table_cells(table, "%.*s|%s|%u", STR_ARG(name), cap_text(table->arena, load->cap),
                load->competing);
    add_most_cells(table, load->most);
    table_cells(table, "%s", held_by(load, total));
}

static void append_categories(Buffer *out, PatrolLoads *loads, uint32_t *shown, int32_t players)
{
    const PatrolSet *set = loads->set;
    patrol_loads_at(loads, players);
    buffer_format(out, "With %d player%s online:\n\n", players, plural((size_t)players));
    Table table = {.arena = loads->arena, .alignment = "<>>>><"};
    table_cells(&table, "Category|Cap|Competing|Most patrols|Most soldiers|Held back by");
    const size_t count = list_shown(loads, shown);
    for (size_t i = set->global != NO_CATEGORY; i < count; i++)
        add_category_row(&table, set->categories[shown[i]].name, &loads->categories[shown[i]],
                         &loads->total);
    if (loads->uncapped.competing > 0)
        add_category_row(&table, STR("(no category)"), &loads->uncapped, &loads->total);
    add_category_row(&table, set->global == NO_CATEGORY ? STR("(all)") : STR("Global"),
                     &loads->total, &loads->total);
    table_append(out, &table, 0);
}

void limits_append(Buffer *out, PatrolLoads *loads, int32_t players)
{
    uint32_t *shown = ARENA_ARRAY(loads->arena, uint32_t, loads->set->category_count);
    if (!shown) return;
    if (players == EVERY_PLAYER_COUNT) {
        append_ranges(out, loads, shown);
    } else {
        append_categories(out, loads, shown, players);
    }
    if (loads->assumes_objects)
        buffer_append(
            out,
            STR("Each object can have a patrol, so this assumes enough to fill the caps; --objects "
                "counts them.\n"));
    if (patrol_loads_have_changing_cap(loads))
        buffer_format(out, "After a cap falls, the mod can leave a category over its cap until the "
                           "next player joins or leaves.\n");
    if (!loads->set->is_enabled)
        buffer_append(out, STR("Enabled is 0, so none of these patrols spawns.\n"));
}
