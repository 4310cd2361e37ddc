// Frames as text, which page/web/frames.js reads. Each says how it differs from the one before, so
// whatever stands still costs nothing.
//
//     frame  = microseconds { run } 0
//     run    = 4 * count + edit, and then for each mark that is changed or added:
//     change = east north pose
//     add    = kind owner change       from the origin
//
// A number is digits of base64url, lowest first, each with five bits and a sixth for "more follow".
// A signed number n is 2n, or -2n - 1 if it is negative.
#include "output/report/replay.h"

typedef enum { EDIT_KEEP, EDIT_DROP, EDIT_CHANGE, EDIT_ADD, EDIT_COUNT, EDIT_NONE } Edit;

// The marks of two frames that have not been compared yet.
typedef struct {
    const Marks *earlier_marks, *later_marks;
    size_t earlier, later;
} Comparing;

static void put_unsigned(Buffer *out, uint64_t value)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (; value >= 32; value /= 32) buffer_push(out, digits[32 + value % 32]);
    buffer_push(out, digits[value]);
}

static void put_signed(Buffer *out, int64_t value)
{
    put_unsigned(out, (uint64_t)(value < 0 ? -2 * value - 1 : 2 * value));
}

static Edit next_edit(Comparing at)
{
    if (at.later == at.later_marks->count) return EDIT_NONE;
    if (at.earlier == at.earlier_marks->count) return EDIT_ADD;
    const Mark *was = &at.earlier_marks->items[at.earlier];
    const Mark *is = &at.later_marks->items[at.later];
    const int order = mark_compare(was, is);
    if (order != 0) return order < 0 ? EDIT_DROP : EDIT_ADD;
    return was->x == is->x && was->y == is->y && was->pose == is->pose ? EDIT_KEEP : EDIT_CHANGE;
}

static Comparing after(Comparing at, Edit edit)
{
    at.earlier += edit != EDIT_ADD;
    at.later += edit != EDIT_DROP;
    return at;
}

static void put_mark(Buffer *out, Comparing at, Edit edit)
{
    const Mark *mark = &at.later_marks->items[at.later];
    const Mark before = edit == EDIT_CHANGE ? at.earlier_marks->items[at.earlier] : (Mark){0};
    if (edit == EDIT_ADD) {
        put_unsigned(out, mark->kind);
        put_unsigned(out, mark->owner);
    }
    put_signed(out, mark->x - before.x);
    put_signed(out, mark->y - before.y);
    put_unsigned(out, mark->pose);
}

static Comparing put_run(Buffer *out, Comparing at, Edit edit)
{
    size_t count = 0;
    for (Comparing ahead = at; next_edit(ahead) == edit; ahead = after(ahead, edit)) count++;
    put_unsigned(out, EDIT_COUNT * count + edit);
    for (; count > 0; count--, at = after(at, edit)) {
        if (edit == EDIT_CHANGE || edit == EDIT_ADD) put_mark(out, at, edit);
    }
    return at;
}

void frames_encode(Buffer *out, const Frame *frames, size_t count)
{
    const Marks none = {0};
    for (size_t i = 0; i < count; i++) {
        Comparing at = {i > 0 ? &frames[i - 1].marks : &none, &frames[i].marks, 0, 0};
        put_unsigned(out, (uint64_t)frames[i].time);
        while (next_edit(at) != EDIT_NONE) at = put_run(out, at, next_edit(at));
        put_unsigned(out, 0);
    }
}
