#include "output/advice.h"

#include "output/prose.h"
#include "output/table.h"
#include "output/unified_diff.h"

enum { MOST_LOSSES_SHOWN = 15, MOST_NOTES = 8, SHARE_DECIMALS = 3 };

// What the advice rests on

typedef struct {
    const char *items[MOST_NOTES];
    size_t count;
} Notes;

static const char *overshoot_note(Arena *arena, Overshoot overshoot)
{
    const char *excess =
        text_format(arena, "it was exceeded by up to %llu soldier%s",
                    (unsigned long long)overshoot.most_over, plural(overshoot.most_over));
    const char *outcome =
        overshoot.most_over == 0 ? "it was never exceeded"
        : overshoot.outlasts_the_wait
            ? text_format(arena, "%s, and stayed so until the next change of players", excess)
            : text_format(arena, "%s, for up to %u s", excess, (unsigned)overshoot.most_seconds);
    return text_format(arena,
                       "The budget is certain only while the caps are steady: they follow the "
                       "players after 10 s, and patrols take up to 11 s more to leave. In %u "
                       "run%s through all rows and back, %s.",
                       (unsigned)overshoot.runs, plural(overshoot.runs), outcome);
}

static void note_if(Notes *notes, bool holds, const char *text)
{
    if (holds) notes->items[notes->count++] = text;
}

static Notes notes_of(Arena *arena, const CapAdvice *advice)
{
    Notes notes = {0};
    note_if(&notes, !advice->set->is_enabled, "Enabled is 0, so none of these patrols spawns.");
    note_if(&notes, advice->overshoot.runs > 0, overshoot_note(arena, advice->overshoot));
    note_if(&notes, advice->has_changing_cap,
            "Another category's cap changes with the players too. The mod can leave it over that "
            "cap until the next player joins or leaves, and the budget can be exceeded as long.");
    note_if(&notes, advice->assumes_objects,
            "The worst case assumes enough objects to fill the caps; --objects counts them.");
    note_if(&notes, true,
            "Quest AI and the AI of other mods are not counted. Quest patrols do take places "
            "under Global.");
    note_if(&notes, advice->writes_built_in_table,
            "The mod would give this old file its built-in categories, so the edit writes those "
            "out too.");
    return notes;
}

// Text

static const char *limit_text(Arena *arena, int32_t limit)
{
    return limit == NO_LIMIT ? "none" : text_format(arena, "%d", (int)limit);
}

static const char *most_text(Arena *arena, uint64_t most)
{
    return most == UNBOUNDED ? "any" : text_format(arena, "%llu", (unsigned long long)most);
}

static const char *change_text(Arena *arena, const char *old, const char *new)
{
    return strcmp(old, new) == 0 ? old : text_format(arena, "%s -> %s", old, new);
}

static void players_cell(Table *table, const CapRow *row)
{
    table_cells(table, row->first == row->last ? "%d" : "%d-%d", (int)row->first, (int)row->last);
}

static void append_rows(Buffer *out, Arena *arena, const CapAdvice *advice)
{
    Table table = {.arena = arena, .alignment = "<>>>>>>"};
    table_cells(&table, "Players|Budget|Global cap|Most soldiers|With one more|Peak in runs|Usual");
    for (size_t i = 0; i < advice->plan.count; i++) {
        const CapRow *row = &advice->plan.rows[i];
        const CapTrial *trial = &advice->trials[i];
        players_cell(&table, row);
        table_cells(
            &table, "%s|%s|%s|%s", limit_text(arena, row->budget),
            change_text(arena, limit_text(arena, row->old_cap), limit_text(arena, row->new_cap)),
            change_text(arena, most_text(arena, row->old_soldiers),
                        most_text(arena, row->new_soldiers)),
            most_text(arena, row->soldiers_with_one_more));
        if (trial->players == 0) {
            table_cells(&table, "-|-");
        } else {
            table_cells(&table, "%llu|%s", (unsigned long long)trial->peak_soldiers,
                        number_format_decimals(trial->usual_soldiers, 0).text);
        }
    }
    table_append(out, &table, 0);
    buffer_push(out, '\n');
    prose_wrapped(out,
                  text_format(arena,
                              "The most soldiers are the worst case, which 'muster limits' gives "
                              "for the %s. Each row that the server can reach had %u run%s, with "
                              "a player near every patrol.",
                              advice->has_edit ? "edited text" : "advised caps",
                              (unsigned)advice->runs, plural(advice->runs)),
                  0, 0);
}

static Str category_of(const CapAdvice *advice, const PatrolTable *patrol)
{
    return patrol->category == NO_CATEGORY ? STR("Global")
                                           : advice->set->categories[patrol->category].name;
}

static void add_loss_row(Table *table, const CapAdvice *advice, const TimeLoss *loss)
{
    const PatrolTable *patrol = loss->patrol;
    table_cells(table, "%u", (unsigned)patrol->index);
    if (patrol->name.length > 0) {
        table_cells(table, "%.*s", STR_ARG(patrol->name));
    } else {
        table_cells(table, patrol->object_class.length > 0 ? "at %.*s" : "-%.*s",
                    STR_ARG(patrol->object_class));
    }
    table_cells(table, "%.*s|%u", STR_ARG(category_of(advice, patrol)),
                (unsigned)patrol->most_soldiers);
    players_cell(table, loss->row);
    table_cells(table, "%s%% -> %s%%", number_format_decimals(100 * loss->old_share, 0).text,
                number_format_decimals(100 * loss->new_share, 0).text);
}

static void append_losses(Buffer *out, Arena *arena, const CapAdvice *advice)
{
    const size_t count = advice->loss_count;
    if (count == 0) {
        buffer_append(out, STR("No patrol loses time"));
    } else {
        buffer_format(out, "%zu patrol%s time", count, count == 1 ? " loses" : "s lose");
    }
    if (advice->gain_count > 0)
        buffer_format(out, ", and %zu gain%s", advice->gain_count,
                      advice->gain_count == 1 ? "s" : "");
    buffer_append(out, count > 0 ? STR(". Each is shown where it loses most:\n\n") : STR(".\n"));
    if (count == 0) return;

    Table table = {.arena = arena, .alignment = "><<><>"};
    table_cells(&table, "Index|Patrol|Category|Most soldiers|Players|Time up");
    for (size_t i = 0; i < count && i < MOST_LOSSES_SHOWN; i++)
        add_loss_row(&table, advice, &advice->losses[i]);
    table_append(out, &table, 0);
    if (count > MOST_LOSSES_SHOWN)
        buffer_format(out, "and %zu more, which --format json lists.\n", count - MOST_LOSSES_SHOWN);
}

void cap_advice_append(Buffer *out, Arena *arena, const CapAdvice *advice, bool is_for_terminal)
{
    append_rows(out, arena, advice);
    buffer_push(out, '\n');
    if (cap_plan_changes_caps(advice->plan)) {
        append_losses(out, arena, advice);
    } else {
        buffer_append(out, STR("The caps keep the budget and need no change.\n"));
    }
    buffer_push(out, '\n');
    const Notes notes = notes_of(arena, advice);
    for (size_t i = 0; i < notes.count; i++) {
        buffer_append(out, STR("- "));
        prose_wrapped(out, notes.items[i], 2, 2);
    }
    if (!advice->has_edit) return;
    buffer_push(out, '\n');
    unified_diff_append(out, &advice->edit, is_for_terminal);
}

// JSON

// -1 for no limit, as with a cap.
static cJSON *json_most(uint64_t most)
{
    return most == UNBOUNDED ? cJSON_CreateNumber(NO_LIMIT) : json_count(most);
}

static cJSON *json_or_null(const char *text)
{
    return text ? json_text(str_from(text)) : cJSON_CreateNull();
}

static void set_change(cJSON *json, const char *key, cJSON *old, cJSON *new)
{
    cJSON *change = json_set_object(json, key);
    json_set(change, "old", old);
    json_set(change, "new", new);
}

static void set_players(cJSON *json, const CapRow *row)
{
    json_set(json, "from", cJSON_CreateNumber(row->first));
    json_set(json, "to", cJSON_CreateNumber(row->last));
}

static void describe_row(cJSON *json, const CapRow *row, const CapTrial *trial)
{
    set_players(json, row);
    json_set(json, "budget", cJSON_CreateNumber(row->budget));
    set_change(json, "cap", cJSON_CreateNumber(row->old_cap), cJSON_CreateNumber(row->new_cap));
    set_change(json, "soldiers", json_most(row->old_soldiers), json_most(row->new_soldiers));
    json_set(json, "soldiers_with_one_more", json_most(row->soldiers_with_one_more));
    json_set(json, "is_unmet", cJSON_CreateBool(cap_row_is_unmet(row)));
    if (trial->players == 0) {
        json_set(json, "played", cJSON_CreateNull());
        return;
    }
    cJSON *played = json_set_object(json, "played");
    json_set(played, "players", cJSON_CreateNumber(trial->players));
    json_set(played, "peak_soldiers", json_count(trial->peak_soldiers));
    json_set(played, "usual_soldiers",
             json_number(number_format_decimals(trial->usual_soldiers, 1)));
}

static void describe_loss(cJSON *json, const CapAdvice *advice, const TimeLoss *loss)
{
    json_set(json, "index", json_count(loss->patrol->index));
    json_set(json, "name", json_text(loss->patrol->name));
    json_set(json, "object_class", json_text(loss->patrol->object_class));
    json_set(json, "category", json_text(category_of(advice, loss->patrol)));
    json_set(json, "soldiers", json_count(loss->patrol->most_soldiers));
    set_players(json, loss->row);
    set_change(json, "up", json_number(number_format_decimals(loss->old_share, SHARE_DECIMALS)),
               json_number(number_format_decimals(loss->new_share, SHARE_DECIMALS)));
}

static cJSON *describe_overshoot(Overshoot overshoot)
{
    if (overshoot.runs == 0) return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    json_set(json, "runs", json_count(overshoot.runs));
    json_set(json, "soldiers", json_count(overshoot.most_over));
    json_set(json, "seconds",
             overshoot.outlasts_the_wait ? cJSON_CreateNull() : json_count(overshoot.most_seconds));
    return json;
}

static cJSON *describe_diff(Arena *arena, const CapAdvice *advice)
{
    if (!advice->has_edit) return cJSON_CreateNull();
    Buffer diff = {.memory = arena->memory};
    unified_diff_append(&diff, &advice->edit, false);
    cJSON *json = json_text(buffer_text(&diff));
    buffer_free(&diff);
    return json;
}

cJSON *cap_advice_describe(Arena *arena, const CapAdvice *advice, bool is_applied)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "file", json_text(str_from(advice->edit.path)));
    cJSON *ranges = json_set_array(json, "ranges");
    for (size_t i = 0; i < advice->plan.count; i++)
        describe_row(json_append_object(ranges), &advice->plan.rows[i], &advice->trials[i]);
    json_set(json, "runs", json_count(advice->runs));
    cJSON *losses = json_set_array(json, "losing");
    for (size_t i = 0; i < advice->loss_count; i++)
        describe_loss(json_append_object(losses), advice, &advice->losses[i]);
    json_set(json, "gaining", json_count(advice->gain_count));
    json_set(json, "overshoot", describe_overshoot(advice->overshoot));
    cJSON *list = json_set_array(json, "notes");
    const Notes notes = notes_of(arena, advice);
    for (size_t i = 0; i < notes.count; i++) json_append(list, cJSON_CreateString(notes.items[i]));
    json_set(json, "unmet", json_or_null(advice->unmet));
    json_set(json, "obstacle", json_or_null(advice->obstacle));
    json_set(json, "diff", describe_diff(arena, advice));
    json_set(json, "applied", cJSON_CreateBool(is_applied));
    return json;
}
