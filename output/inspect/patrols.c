// Patrol settings, with their values after upgrades and inheritance.
#include "output/inspect/inspect.h"

#include "compile/dayz/patrol_values.h"
#include "output/json.h"
#include "output/table.h"

static cJSON *effective_values(const PatrolFile *file, const PatrolBlock *patrol)
{
    cJSON *json = cJSON_CreateObject();
    for (PatrolKeyId id = 0; id < PATROL_KEY_COUNT; id++) {
        const SchemaKey *key = &patrol_keys[id];
        if (!(key->level & IN_PATROL) || key->type > TYPE_STRING || key->until > 0) continue;
        const PatrolValue value = patrol_effective(file, patrol, id);
        cJSON *number = key->type == TYPE_STRING  ? json_text(value.text)
                        : key->type == TYPE_FLOAT ? json_number(number_format((float)value.number))
                                                  : cJSON_CreateNumber(value.number);
        json_set(json, key->name, number);
    }
    return json;
}

static cJSON *describe_patrols(const PatrolFile *file, const PatrolSet *set)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("patrols"));
    json_set(json, "version",
             file->top.members[KEY_VERSION] ? cJSON_CreateNumber(file->version)
                                            : cJSON_CreateNull());
    json_set(json, "patrols", json_count(set->patrol_count));
    json_set(json, "categories", json_count(set->category_count));
    cJSON *entries = json_set_array(json, "entries");
    for (size_t i = 0; i < set->patrol_count; i++) {
        cJSON *entry = json_append_object(entries);
        json_set(entry, "index", json_count(file->patrols[i].index));
        json_set(entry, "values", effective_values(file, &file->patrols[i]));
    }
    return json;
}

static void add_row(Table *table, const PatrolSet *set, const PatrolTable *patrol)
{
    const Str category =
        patrol->category == NO_CATEGORY ? STR("-") : set->categories[patrol->category].name;
    table_cells(table, "%u|%.*s|%.*s", patrol->index, STR_ARG(patrol->name), STR_ARG(category));
    table_cells(table, patrol->fewest_soldiers == patrol->most_soldiers ? "%u" : "%u-%u",
                (unsigned)patrol->fewest_soldiers, (unsigned)patrol->most_soldiers);
    table_cells(table, "%s|%s-%s", number_format_decimals((double)patrol->chance, 2).text,
                number_format_decimals((double)patrol->min_distance, 1).text,
                number_format_decimals((double)patrol->max_distance, 1).text);
    table_cells(table, patrol->respawn_time == NEVER_RETURNS ? "never" : "%d",
                (int)patrol->respawn_time);
    table_cells(table, "%s", patrol_keys[KEY_BEHAVIOUR].names->names[patrol->behaviour]);
    if (patrol->is_refused || patrol->object_class.length > 0) {
        const Str place = patrol->is_refused ? STR("refused") : patrol->object_class;
        table_cells(table, "%.*s", STR_ARG(place));
    } else {
        table_cells(table, "%.0f %.0f", (double)patrol->waypoints[0].x,
                    (double)patrol->waypoints[0].y);
    }
}

static void append_patrols(Buffer *out, Arena *arena, const PatrolFile *file, const PatrolSet *set)
{
    buffer_format(out, "Patrol settings%s version %d: %u patrol%s, %u %scategor%s.\n",
                  file->top.members[KEY_VERSION] ? "," : " without m_Version, read as",
                  (int)file->version, (unsigned)set->patrol_count, plural(set->patrol_count),
                  (unsigned)set->category_count, file->gets_built_in_categories ? "built-in " : "",
                  set->category_count == 1 ? "y" : "ies");
    if (set->patrol_count == 0) return;
    Table table = {.arena = arena, .alignment = "><<>>>><<"};
    table_cells(&table, "#|Name|Category|Soldiers|Chance|Trigger (m)|Respawn (s)|Behaviour|Start");
    for (size_t i = 0; i < set->patrol_count; i++) add_row(&table, set, &set->patrols[i]);
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

void inspect_patrols(Inspection to, const PatrolFile *file, const PatrolSet *set)
{
    if (to.as_json) {
        json_append_line(to.out, describe_patrols(file, set));
    } else {
        append_patrols(to.out, to.arena, file, set);
    }
}
