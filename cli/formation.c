// muster formation
#include "cli/console.h"
#include "cli/formation_slots.h"
#include "cli/output.h"
#include "output/json.h"
#include "output/table.h"

enum { JSON_DIGITS = 12, SHOWN_DECIMALS = 3 };

static cJSON *json_distance(double distance)
{
    return json_number(number_format_rounded(distance, JSON_DIGITS));
}

static void print_json(const FormationSlots *slots)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *offsets = json_set(json, "slots", cJSON_CreateArray());
    for (size_t i = 0; i < slots->count; i++) {
        cJSON *offset = json_append(offsets, cJSON_CreateArray());
        json_append(offset, json_distance(slots->offsets[i].x));
        json_append(offset, json_distance(slots->offsets[i].y));
    }
    if (slots->members) {
        cJSON *assignment = json_set(json, "assignment", cJSON_CreateArray());
        for (size_t i = 0; i < slots->count; i++)
            json_append(assignment, json_count(slots->assignment[i]));
        json_set(json, "distance", json_distance(slots->total_distance));
    }
    json_print_line(stdout, json);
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

static void print_slots(Arena *arena, const FormationSlots *slots)
{
    Table table = {arena, .alignment = ">>>"};
    table_cells(&table, "Slot|Right|Behind");
    for (size_t i = 0; i < slots->count; i++) add_slot(&table, slots, i);
    table_print(&table, stdout, 0);
}

static void print_members(Arena *arena, const FormationSlots *slots)
{
    Table table = {arena, .alignment = ">>>>>"};
    table_cells(&table, "Member|Slot|Right|Behind|Distance");
    for (size_t i = 0; i < slots->count; i++) {
        table_cell(&table, "%zu", i + 1);
        add_slot(&table, slots, slots->assignment[i]);
        add_distance(&table, vec2_distance(slots->members[i], formation_target(slots, i)));
    }
    table_print(&table, stdout, 0);
    printf("\nThey go %s in all.\n",
           number_format_decimals(slots->total_distance, SHOWN_DECIMALS).text);
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    const StringList words = all_operands(arguments);
    FormationSlots slots;
    const ExitStatus status = formation_slots_find(
        arguments, words.items[0], (StringList){words.items + 1, words.count - 1}, NULL, &slots);
    if (status != STATUS_FINE) return status;
    if (as_json) {
        print_json(&slots);
    } else if (slots.members) {
        print_members(arguments->arena, &slots);
    } else {
        print_slots(arguments->arena, &slots);
    }
    return STATUS_FINE;
}

const Command formation_command = {
    "formation",
    "PATTERN [NAME=VALUE...] [PATH...]",
    1,
    SIZE_MAX,
    "list a formation's slots, or give them to members",
    "Gives each slot's offset from the anchor, to the right and behind. PATTERN is line, wedge, "
    "circle or flock; a shape of DayZ Expansion, such as Expansion/Vee; or a side and shape of the "
    "cfgFormations in the configs or bundle given, such as West/Wedge. The parameters are spacing "
    "(2), depth, radius, scale and reference_count.",
    "muster formation wedge --count 5 spacing=3 depth=1.5\n"
    "muster formation Expansion/StarDot --count 9 scale=2\n"
    "muster formation West/Arrow examples/formations.hpp\n"
    "muster formation line --members '0,0;5,1;-3,2' --anchor 1,0",
    (const Option *const[]){SLOT_OPTIONS, &text_or_json_option, MERGING_OPTIONS, NULL},
    run,
};
