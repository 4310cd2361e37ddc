#include "output/formation.h"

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

static void add_distance(Table *table, double distance)
{
    table_cell(table, "%s", number_format_decimals(distance, SHOWN_DECIMALS).text);
}

static void add_slot(Table *table, const FormationSlots *slots, size_t slot)
{
    table_cell(table, "%zu", slot);
    add_distance(table, slots->offsets[slot].x);
    add_distance(table, slots->offsets[slot].y);
}

static void append_slots(Buffer *out, Arena *arena, const FormationSlots *slots)
{
    Table table = {.arena = arena, .alignment = ">>>"};
    table_cells(&table, "Slot|Right|Behind");
    for (size_t i = 0; i < slots->count; i++) add_slot(&table, slots, i);
    table_append(out, &table, 0);
}

static void append_members(Buffer *out, Arena *arena, const FormationSlots *slots)
{
    Table table = {.arena = arena, .alignment = ">>>>>"};
    table_cells(&table, "Member|Slot|Right|Behind|Distance");
    for (size_t i = 0; i < slots->count; i++) {
        table_cell(&table, "%zu", i + 1);
        add_slot(&table, slots, slots->assignment[i]);
        add_distance(&table, vec2_distance(slots->members[i], formation_target(slots, i)));
    }
    table_append(out, &table, 0);
    buffer_format(out, "\nThey go %s in all.\n",
                  number_format_decimals(slots->total_distance, SHOWN_DECIMALS).text);
}

void formation_append_text(Buffer *out, Arena *arena, const FormationSlots *slots)
{
    (slots->members ? append_members : append_slots)(out, arena, slots);
}
