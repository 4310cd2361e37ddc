// What a run came to, for each group.
#include "cli/console.h"
#include "cli/run/simulation.h"
#include "output/table.h"

static const struct {
    const char *key, *words;
} states[] = {
    [MUSTER_GROUP_IDLE] = {"idle", "has no goal"},
    [MUSTER_GROUP_MOVING] = {"moving", "on its way"},
    [MUSTER_GROUP_ARRIVED] = {"arrived", "arrived"},
    [MUSTER_GROUP_UNREACHABLE] = {"unreachable", "its goal is unreachable"},
    [MUSTER_GROUP_LED] = {"wiped_out", "wiped out"}}; // a play leads only those, to stop them

void groups_print_summary(const Play *play, Arena *arena)
{
    static const Quantity shown[] = {GROUP_MEMBERS, GROUP_ARRIVAL, GROUP_DISTANCE, GROUP_LAG,
                                     GROUP_SLOT_CHANGES};
    Table table = {arena, .alignment = "<<>>>>><"};
    table_cells(&table,
                "group|formation|members|arrival|distance|mean lag|slot changes|at the end");
    for (uint32_t i = 0; i < play->scenario->group_count; i++) {
        const muster_group group = *muster_crowd_group(play->crowd, play->squads[i].group);
        table_cell(&table, "%s", play_subject_name(play, SUBJECT_GROUP, i));
        table_cell(&table, "%s", group.pattern);
        for (size_t j = 0; j < COUNT_OF(shown); j++)
            table_cell(&table, "%s",
                       measure_text(arena, shown[j], play_measure(play, (Measure){shown[j], i})));
        table_cell(&table, "%s", states[group.state].words);
    }
    putchar('\n');
    table_print(&table, stdout, 0);
}

void groups_describe(const Play *play, cJSON *json)
{
    cJSON *groups = json_set(json, "groups", cJSON_CreateArray());
    for (uint32_t i = 0; i < play->scenario->group_count; i++) {
        const muster_group group = *muster_crowd_group(play->crowd, play->squads[i].group);
        cJSON *item = json_append(groups, cJSON_CreateObject());
        json_set(item, "name", json_text(play->scenario->groups[i].name.text));
        json_set(item, "formation", json_text(str_from(group.pattern)));
        json_set(item, "state", cJSON_CreateString(states[group.state].key));
        for (Quantity quantity = GROUP_ARRIVAL; quantity <= GROUP_UNREACHABLE; quantity++)
            json_set(item, quantities[quantity].name,
                     measure_json(play_measure(play, (Measure){quantity, i})));
    }
}
