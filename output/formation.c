#include "output/answers.h"

#include "output/table.h"

enum { JSON_DIGITS = 12, SHOWN_DECIMALS = 3 };

static cJSON *json_distance(double distance)
{
    return json_number(number_format_rounded(distance, JSON_DIGITS));
}

cJSON *formation_json(const FormationSlots *slots)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *offsets = json_set_array(json, "slots");
    for (size_t i = 0; i < slots->count; i++) {
        cJSON *offset = json_append(offsets, cJSON_CreateArray());
        json_append(offset, json_distance(slots->offsets[i].x));
        json_append(offset, json_distance(slots->offsets[i].y));
    }
    if (slots->members) {
        cJSON *assignment = json_set_array(json, "assignment");
        for (size_t i = 0; i < slots->count; i++)
            json_append(assignment, json_count(slots->assignment[i]));
        json_set(json, "distance", json_distance(slots->total_distance));
    }
    return json;
}

static NumberText shown(double distance)
{
    return number_format_decimals(distance, SHOWN_DECIMALS);
}

void formation_append_text(Buffer *out, Arena *arena, const FormationSlots *slots)
{
    const Vec2 *members = slots->members;
    Table table = {.arena = arena, .alignment = members ? ">>>>>" : ">>>"};
    table_cells(&table, members ? "Member|Slot|Right|Behind|Distance" : "Slot|Right|Behind");
    for (size_t i = 0; i < slots->count; i++) {
        const size_t slot = members ? slots->assignment[i] : i;
        if (members) table_cells(&table, "%zu", i + 1);
        table_cells(&table, "%zu|%s|%s", slot, shown(slots->offsets[slot].x).text,
                    shown(slots->offsets[slot].y).text);
        if (members)
            table_cells(&table, "%s",
                        shown(vec2_distance(members[i], formation_target(slots, i))).text);
    }
    table_append(out, &table, 0);
    if (members) buffer_format(out, "\nThey go %s in all.\n", shown(slots->total_distance).text);
}
