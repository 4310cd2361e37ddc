#include "parser/json/shape.h"

enum { TAB_WIDTH = 4 };

static int32_t width_of(Str indentation)
{
    int32_t width = 0;
    for (size_t i = 0; i < indentation.length && width < INT32_MAX - TAB_WIDTH; i++) {
        const char c = indentation.start[i];
        width += c == '\t' ? TAB_WIDTH - width % TAB_WIDTH : (c & 0xC0) != 0x80;
    }
    return width;
}

JsonMarks json_marks(Memory *memory, Str text)
{
    Arena scratch = {.memory = memory};
    JsonLexer lexer = {&scratch, &(JsonFaults){0}, text, .at = text.start};
    JsonMarks marks = {0};
    JsonMark mark = {.spelling = {text.start, 0}};
    do {
        JsonToken token;
        json_lex(&lexer, &token);
        const char *line = token.spelling.start;
        while (line > str_end(mark.spelling) && line[-1] != '\n') line--;
        mark.starts_line = line == text.start || line[-1] == '\n';
        if (mark.starts_line) mark.indent = width_of(str_between(line, token.spelling.start));
        mark.spelling = token.spelling;
        mark.kind = (uint8_t)token.kind;
    } while (VEC_PUSH(memory, &marks, mark) && mark.kind != JSON_TOKEN_END);
    arena_free(&scratch);
    return marks;
}

static void suspect(JsonWalk *walk, size_t index)
{
    if (walk->suspects) VEC_PUSH(walk->suspects->memory, &walk->suspects->indexes, index);
}

static void note_oddity(JsonWalk *walk, size_t index)
{
    walk->oddities++;
    suspect(walk, index);
}

// Children are of one kind, in line with each other, and further in than their parent.
static void add_child(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    JsonLevel *level = &walk->levels[walk->depth];
    if (level->child_kind != JSON_TOKEN_END && level->child_kind != mark->kind)
        note_oddity(walk, index);
    level->child_kind = mark->kind;
    if (!mark->starts_line || walk->depth == 0) return;

    const bool is_in_line = level->child_indent == JSON_NO_INDENT
                                ? mark->indent > level->indent
                                : mark->indent == level->child_indent;
    if (!is_in_line) note_oddity(walk, index);
    level->child_indent = mark->indent;
}

static bool step_key(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    JsonLevel *level = &walk->levels[walk->depth];
    const bool starts_fragment = walk->depth == 0 && level->child_kind == JSON_TOKEN_END;
    if (!level->is_object && !starts_fragment) return false;
    if (walk->awaits_value || starts_fragment) note_oddity(walk, index);
    level->is_object = true;
    add_child(walk, mark, index);
    walk->awaits_value = true;
    return true;
}

static bool step_value(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    const JsonLevel *level = &walk->levels[walk->depth];
    const bool opens = mark->kind != JSON_TOKEN_SCALAR;
    if (opens && walk->depth == LIMIT_JSON_NESTING) return false;
    if (walk->awaits_value) {
        walk->awaits_value = false;
    } else if (level->is_object) {
        // A scalar may be a key that has lost its colon, or the second item of an unopened array.
        if (opens) return false;
        suspect(walk, index - 1);
        note_oddity(walk, index);
        walk->awaits_value = true;
    } else {
        if (walk->depth == 0 && level->child_kind != JSON_TOKEN_END) return false;
        add_child(walk, mark, index);
    }
    if (!opens) return true;
    walk->levels[++walk->depth] =
        (JsonLevel){index, walk->suspects ? walk->suspects->indexes.count : 0, mark->indent,
                    JSON_NO_INDENT, .is_object = mark->kind == JSON_TOKEN_OPEN_OBJECT};
    return true;
}

static bool step_closer(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    const JsonLevel *level = &walk->levels[walk->depth];
    if (walk->depth == 0 || level->is_object != (mark->kind == JSON_TOKEN_CLOSE_OBJECT))
        return false;
    if (walk->awaits_value) note_oddity(walk, index);
    if (mark->indent != JSON_NO_INDENT && level->indent != JSON_NO_INDENT) {
        if (mark->indent != level->indent) {
            suspect(walk, level->opener);
            suspect(walk, level->opener + 1);
            note_oddity(walk, index);
        } else if (mark->starts_line && walk->suspects) {
            // Brackets in line with each other are a pair, however untidy the text between them.
            walk->suspects->indexes.count = level->suspects_before;
        }
    }
    walk->last_closed = level->opener;
    walk->awaits_value = false;
    walk->depth--;
    return true;
}

bool json_walk_step(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    if (mark->is_dropped) return true;
    if (mark->kind == JSON_TOKEN_END) return walk->depth == 0;
    if (mark->kind == JSON_TOKEN_KEY) return step_key(walk, mark, index);
    return (json_starts_value(mark->kind) ? step_value : step_closer)(walk, mark, index);
}
