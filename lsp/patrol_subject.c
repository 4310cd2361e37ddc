#include "lsp/patrol_subject.h"

static bool is_on(const Cursor *cursor, Str text)
{
    return str_encloses(text, (Str){cursor->at, 0});
}

static const PatrolBlock *block_among(const Cursor *cursor, const PatrolBlock *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (blocks[i].members && is_on(cursor, json_value_spelling(blocks[i].json)))
            return &blocks[i];
    }
    return NULL;
}

static const PatrolBlock *block_at(const Cursor *cursor, const PatrolFile *file)
{
    const PatrolBlock *block = block_among(cursor, file->patrols, file->patrol_count);
    for (size_t i = 0; !block && i < file->category_count; i++)
        block = block_among(cursor, file->categories[i].ranges, file->categories[i].range_count);
    return block ? block : block_among(cursor, &file->top, 1);
}

PatrolSubject patrol_subject_at(const Cursor *cursor)
{
    const PatrolFile *file = cursor->unit->patrol_file;
    PatrolSubject subject = {file ? block_at(cursor, file) : NULL, .key = PATROL_KEY_COUNT};
    for (size_t i = 0; subject.block && i < json_value_count(subject.block->json); i++) {
        const JsonValue *member = json_value_child(subject.block->json, i);
        const bool is_scalar = json_value_kind(member) < JSON_ARRAY;
        if (is_on(cursor, json_value_key_spelling(member)) ||
            (is_scalar && is_on(cursor, json_value_spelling(member)))) {
            subject.member = member;
            subject.key = patrol_key_named(json_value_key(member), subject.block->level);
        }
    }
    return subject;
}
