// A range that needs other caps is replaced by copies of its own text, one for each cap, with only
// the numbers changed. Together the copies cover the player counts that it decided, and a gap
// beside them. So whatever it hid of later ranges stays hidden, and their order does not matter.
#include "analysis/advice/cap_edit.h"

#include <assert.h>

#include "compile/dayz/patrol_values.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Buffer text;        // what takes the place of `replaced`
    Str replaced;       // in the source's text; it grows at its end, and starts as NULL
    Str line_end, tab;  // as the file has them
    Str colon;          // with its spaces
    Str margin;         // of the member that is being written
    bool is_one_line;   // that member is
    const CapRow *rows; // of the plan
    size_t row_count;
} Editor;

// Keeps the source up to `old`, and drops that. What is appended next takes its place.
static void replace(Editor *e, Str old)
{
    if (e->replaced.start) buffer_append(&e->text, str_between(str_end(e->replaced), old.start));
    e->replaced = str_between(e->replaced.start ? e->replaced.start : old.start, str_end(old));
}

// Layout

static Str space_before(const Editor *e, const char *at)
{
    const char *start = at;
    while (start > e->source->text.start && is_space(start[-1])) start--;
    return str_between(start, at);
}

static const char *start_of(const JsonValue *member)
{
    return json_value_key_spelling(member).start;
}

// The indentation of the line that `at` is in.
static Str margin_at(const Editor *e, const char *at)
{
    const char *start = at;
    while (start > e->source->text.start && start[-1] != '\n') start--;
    return (Str){start, strspn(start, " \t")};
}

static void learn_layout(Editor *e, const JsonValue *root)
{
    const Str text = e->source->text;
    const char *line_feed = str_find(text, STR("\n"));
    e->line_end =
        line_feed && line_feed > text.start && line_feed[-1] == '\r' ? STR("\r\n") : STR("\n");
    const JsonValue *first = json_value_child(root, 0);
    const Str colon = str_between(str_end(json_value_key_spelling(first)), first->start);
    const bool is_plain = str_equal(str_trim(colon), STR(":")) && !str_contains(colon, '\n');
    e->colon = is_plain ? colon : STR(": ");
    e->tab = margin_at(e, start_of(json_value_child(root, json_value_count(root) - 1)));
}

// New text is laid out as this member is.
static void follow(Editor *e, const JsonValue *member)
{
    e->is_one_line = !str_contains(space_before(e, start_of(member)), '\n');
    e->margin = margin_at(e, start_of(member));
}

static void break_line(Editor *e, size_t depth)
{
    if (e->is_one_line) return;
    buffer_append(&e->text, e->line_end);
    buffer_append(&e->text, e->margin);
    for (size_t i = 0; i < depth; i++) buffer_append(&e->text, e->tab);
}

// Ranges

static int32_t number_in(const PlayerRange *range, PatrolKeyId key)
{
    if (key == KEY_MIN_PLAYERS) return range->min_players;
    return key == KEY_MAX_PLAYERS ? range->max_players : range->max_patrols;
}

typedef VEC(PlayerRange) Ranges;

// One range for each run of rows with the same cap. The last row of all goes on as far as its old
// range or gap did.
//
// A MaxPlayers of 0 has no end, so no range can hold for an empty server alone. That one is written
// to hold for 0 and 1 players, behind the one that decides for 1.
static Ranges ranges_of(const Editor *e, const CapRow *first, const CapRow *end)
{
    Ranges ranges = {0};
    for (const CapRow *row = first; row < end; row++) {
        const int32_t last = row + 1 == e->rows + e->row_count ? row->step.last : row->last;
        const PlayerRange range = {.min_players = row->first,
                                   .max_players = last == MOST_PLAYERS ? 0 : last + (last == 0),
                                   .max_patrols = row->new_cap};
        if (ranges.count > 0 && row[-1].new_cap == row->new_cap) {
            ranges.items[ranges.count - 1].max_players = range.max_players;
        } else {
            VEC_PUSH(e->arena->memory, &ranges, range);
        }
    }
    if (ranges.count > 1 && ranges.items[1].min_players == 1) {
        const PlayerRange while_empty = ranges.items[0];
        ranges.items[0] = ranges.items[1];
        ranges.items[1] = while_empty;
    }
    return ranges;
}

// Text where the file has nothing to copy

static void write_key(Editor *e, Str name)
{
    buffer_format(&e->text, "\"%.*s\"", STR_ARG(name));
    buffer_append(&e->text, e->colon);
}

static void write_ranges(Editor *e, const PlayerRange *ranges, size_t count, size_t depth)
{
    buffer_push(&e->text, '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0) buffer_push(&e->text, ',');
        break_line(e, depth + 1);
        buffer_push(&e->text, '{');
        for (PatrolKeyId key = 0; key < RANGE_KEY_COUNT; key++) {
            if (key > 0) buffer_push(&e->text, ',');
            break_line(e, depth + 2);
            write_key(e, str_from(patrol_keys[key].name));
            buffer_format(&e->text, "%d", (int)number_in(&ranges[i], key));
        }
        break_line(e, depth + 1);
        buffer_push(&e->text, '}');
    }
    break_line(e, depth);
    buffer_push(&e->text, ']');
}

static void write_global(Editor *e, size_t depth)
{
    Ranges ranges = ranges_of(e, e->rows, e->rows + e->row_count);
    write_ranges(e, ranges.items, ranges.count, depth);
    VEC_FREE(e->arena->memory, &ranges);
}

// The set has other categories only if they are the built-in ones. The mod no longer installs those
// once the file has a table, so they are written out.
static void write_table(Editor *e, const PatrolSet *set)
{
    buffer_push(&e->text, '{');
    break_line(e, 1);
    write_key(e, STR("Global"));
    write_global(e, 1);
    for (size_t i = 0; i < set->category_count; i++) {
        if (i == set->global) continue;
        buffer_push(&e->text, ',');
        break_line(e, 1);
        write_key(e, set->categories[i].name);
        write_ranges(e, set->categories[i].ranges, set->categories[i].range_count, 1);
    }
    break_line(e, 0);
    buffer_push(&e->text, '}');
}

static void begin_member_before(Editor *e, const JsonValue *next, Str name)
{
    follow(e, next);
    replace(e, (Str){start_of(next), 0});
    write_key(e, name);
}

static void separate_from(Editor *e, const JsonValue *next)
{
    buffer_push(&e->text, ',');
    buffer_append(&e->text, space_before(e, start_of(next)));
}

// The mod writes the table before the patrols.
static const JsonValue *member_after_table(const JsonValue *root)
{
    for (size_t i = 0; i < json_value_count(root); i++) {
        const JsonValue *member = json_value_child(root, i);
        const PatrolKeyId key = patrol_key_named(json_value_key(member), IN_FILE);
        if (key != PATROL_KEY_COUNT && is_patrol_list(key)) return member;
    }
    return json_value_child(root, 0);
}

// Copies of a range

static bool says(const PatrolBlock *block, PatrolKeyId key, int32_t number)
{
    const int32_t written = (int32_t)patrol_written(block, key).number;
    if (key == KEY_MAX_PATROLS) return written == number || (written < 0 && number < 0);
    return written == number || (written <= 0 && number <= 0);
}

static void copy_range(Editor *e, const PatrolBlock *block, const PlayerRange *range)
{
    const Str spelling = json_value_spelling(block->json);
    const size_t count = json_value_count(block->json);
    const char *copied = spelling.start + 1;
    buffer_push(&e->text, '{');
    bool has_member = false;
    for (PatrolKeyId key = 0; key < RANGE_KEY_COUNT; key++) {
        if (block->members[key] || (key != KEY_MAX_PATROLS && number_in(range, key) == 0)) continue;
        if (has_member) buffer_push(&e->text, ',');
        if (count > 0)
            buffer_append(&e->text, space_before(e, start_of(json_value_child(block->json, 0))));
        write_key(e, str_from(patrol_keys[key].name));
        buffer_format(&e->text, "%d", (int)number_in(range, key));
        has_member = true;
    }
    if (has_member && count > 0) buffer_push(&e->text, ',');

    // A repeated key is changed too, since it is not known which one the game takes. A key
    // without a value has no place for one.
    for (size_t i = 0; i < count; i++) {
        const JsonValue *member = json_value_child(block->json, i);
        const size_t key = schema_find_key(&range_object, json_value_key(member), NO_KEY);
        if (key == NO_KEY || member->length == 0 ||
            says(block, (PatrolKeyId)key, number_in(range, (PatrolKeyId)key)))
            continue;
        buffer_append(&e->text, str_between(copied, member->start));
        buffer_format(&e->text, "%d", (int)number_in(range, (PatrolKeyId)key));
        copied = str_end(json_value_spelling(member));
    }
    buffer_append(&e->text, str_between(copied, str_end(spelling)));
}

// `owners` has the range that is to decide each row. An earlier range may cut this one's rows into
// several runs.
static void rewrite_range(Editor *e, const PatrolBlock *block, const PlayerRange *range,
                          const PlayerRange *const *owners)
{
    bool changes = false;
    for (size_t i = 0; i < e->row_count; i++)
        changes |= owners[i] == range && e->rows[i].new_cap != e->rows[i].old_cap;
    if (!changes) return;

    replace(e, json_value_spelling(block->json));
    size_t copies = 0;
    for (size_t first = 0, end = 0; first < e->row_count; first = end) {
        while (end < e->row_count && owners[end] == owners[first]) end++;
        if (owners[first] != range) continue;
        Ranges ranges = ranges_of(e, &e->rows[first], &e->rows[end]);
        for (size_t i = 0; i < ranges.count; i++) {
            if (copies++ > 0) separate_from(e, block->json);
            copy_range(e, block, &ranges.items[i]);
        }
        VEC_FREE(e->arena->memory, &ranges);
    }
}

// The range that decides the lowest player count of the plan, or NULL if none decides any.
static const PlayerRange *first_owner(const Editor *e)
{
    for (size_t i = 0; i < e->row_count; i++) {
        if (e->rows[i].step.range) return e->rows[i].step.range;
    }
    return NULL;
}

// A gap goes to the range below it, or else to the one above.
static void rewrite_global(Editor *e, const PatrolCategory *written, const CategoryTable *table)
{
    const PlayerRange **owners = ARENA_ARRAY(e->arena, const PlayerRange *, e->row_count);
    if (!owners) return;
    const PlayerRange *owner = first_owner(e);
    for (size_t i = 0; i < e->row_count; i++) {
        if (e->rows[i].step.range) owner = e->rows[i].step.range;
        owners[i] = owner;
    }
    for (size_t i = 0; i < table->range_count; i++)
        rewrite_range(e, &written->ranges[i], &table->ranges[i], owners);
}

static void edit(Editor *e, const PatrolFile *file, const PatrolSet *set)
{
    const JsonValue *table = file->top.members[KEY_CATEGORIES];
    if (!table) {
        const JsonValue *next = member_after_table(file->document.root);
        begin_member_before(e, next, str_from(patrol_keys[KEY_CATEGORIES].name));
        write_table(e, set);
        separate_from(e, next);
    } else if (file->category_count == 0) {
        follow(e, table);
        replace(e, json_value_spelling(table));
        write_table(e, set);
    } else if (set->global == NO_CATEGORY) {
        begin_member_before(e, json_value_child(table, 0), STR("Global"));
        write_global(e, 0);
        separate_from(e, json_value_child(table, 0));
    } else if (!first_owner(e)) {
        follow(e, file->categories[set->global].json);
        replace(e, json_value_spelling(file->categories[set->global].json));
        write_global(e, 0);
    } else {
        rewrite_global(e, &file->categories[set->global], &set->categories[set->global]);
    }
}

Str cap_edit(Arena *arena, const Source *source, const PatrolFile *file, const PatrolSet *set,
             CapPlan plan)
{
    assert(file->version >= FIRST_READ_WHOLE && json_value_count(file->document.root) > 0);
    Editor e = {.arena = arena,
                .source = source,
                .text.memory = arena->memory,
                .rows = plan.rows,
                .row_count = plan.count};
    learn_layout(&e, file->document.root);
    edit(&e, file, set);
    if (!e.replaced.start) return source->bytes;

    const size_t start =
        source->mark_bytes +
        source_saved_length(source, str_between(source->text.start, e.replaced.start));
    Buffer bytes = {.memory = arena->memory};
    buffer_append(&bytes, (Str){source->bytes.start, start});
    source_append_encoded(&bytes, source, buffer_text(&e.text));
    buffer_append(&bytes, str_skip(source->bytes, start + source_saved_length(source, e.replaced)));
    buffer_free(&e.text);
    return buffer_finish(&bytes, arena);
}
