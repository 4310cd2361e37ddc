// Witnesses are first sought at round values, which read well in a message. Failing that, the
// domain is cut into boxes: one whose bounds miss the target is dropped, and the one whose middle
// comes nearest is cut again.
#include "eval/analysis.h"

#include <math.h>

#include "base/buffer.h"
#include "base/number.h"

enum {
    WORK_PER_EXPRESSION = 2000000, // nodes evaluated
    CUTS_PER_QUESTION = 400,
    NARROWING_STEPS = 24,
};

typedef struct {
    Analysis *analysis;
    ExprIndex node;
    Interval target;
    Witness *witness;
    size_t width;          // variables in a box
    VEC(Interval) boxes;   // `width` intervals each
    VEC(float) box_misses; // how far each box's middle is from the target
} Search;

bool analysis_start(Analysis *analysis, Memory *memory, const Expr *expr, const Interval *domain)
{
    Interval *node_bounds = memory_zeroed(memory, expr->node_count, sizeof(Interval));
    *analysis = (Analysis){memory, expr, domain, node_bounds, WORK_PER_EXPRESSION};
    return node_bounds != NULL;
}

void analysis_end(Analysis *analysis)
{
    memory_free(analysis->memory, analysis->node_bounds);
}

static Interval bounds_over(Analysis *analysis, ExprIndex root, const Interval *box)
{
    const ExprNode *nodes = analysis->expr->nodes;
    Interval *bounds = analysis->node_bounds;
    for (ExprIndex i = nodes[root].first; i <= root; i++) {
        const ExprNode *node = &nodes[i];
        if (node->is_constant) {
            bounds[i] = interval_point(node->value);
        } else if (node->kind == EXPR_VARIABLE) {
            bounds[i] = box[node->index];
        } else {
            bounds[i] = interval_apply(node, bounds[node->left], bounds[node->right]);
        }
        analysis->work_left -= analysis->work_left > 0;
    }
    return bounds[root];
}

Interval analysis_bounds(Analysis *analysis, ExprIndex node)
{
    return bounds_over(analysis, node, analysis->domain);
}

static Interval bounds_at(Analysis *analysis, ExprIndex node, const Witness *witness)
{
    Interval box[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < analysis->expr->variable_count; i++) {
        box[i] = interval_of(witness->values[i], witness->values[i]);
    }
    return bounds_over(analysis, node, box);
}

// How far the witness is from giving a value in the target: 0 if it does.
static float miss(const Search *s)
{
    const Interval value = bounds_at(s->analysis, s->node, s->witness);
    if (value.may_be_nan) return INFINITY;
    if (value.low < s->target.low) return s->target.low - value.low;
    return value.high > s->target.high ? value.high - s->target.high : 0;
}

static bool misses_target(const Search *s, const Interval *box)
{
    const Interval bounds = bounds_over(s->analysis, s->node, box);
    return bounds.high < s->target.low || bounds.low > s->target.high;
}

static float middle(Interval range)
{
    return (float)(((double)range.low + (double)range.high) / 2);
}

// Moves one variable of the witness to an end of its range, if that is no worse.
static float try_ends(const Search *s, size_t variable, float best)
{
    const Interval range = s->analysis->domain[variable];
    const float ends[] = {range.high, range.low};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const float held = s->witness->values[variable];
        s->witness->values[variable] = ends[i];
        const float tried = miss(s);
        if (tried <= best) {
            best = tried;
        } else {
            s->witness->values[variable] = held;
        }
    }
    return best;
}

static bool climb_to_corner(const Search *s, bool from_middle)
{
    const Interval *domain = s->analysis->domain;
    for (size_t i = 0; i < s->width; i++) {
        s->witness->values[i] = from_middle ? middle(domain[i]) : domain[i].low;
    }
    float best = miss(s);
    for (size_t i = 0; i < s->width && s->analysis->work_left > 0; i++) {
        if (s->witness->is_used[i]) best = try_ends(s, i, best);
    }
    return best == 0;
}

// Keeps a box that may hold a witness. True if its middle is one.
static bool consider_box(Search *s, const Interval *box)
{
    if (misses_target(s, box)) return false;
    for (size_t i = 0; i < s->width; i++) s->witness->values[i] = middle(box[i]);
    const float distance = miss(s);

    Memory *memory = s->analysis->memory;
    if (VEC_RESERVE(memory, &s->boxes, s->width) && VEC_PUSH(memory, &s->box_misses, distance)) {
        memcpy(s->boxes.items + s->boxes.count, box, s->width * sizeof *box);
        s->boxes.count += s->width;
    }
    return distance == 0;
}

static void take_nearest_box(Search *s, Interval *box)
{
    float *misses = s->box_misses.items;
    size_t nearest = 0;
    for (size_t i = 1; i < s->box_misses.count; i++) {
        if (misses[i] <= misses[nearest]) nearest = i;
    }
    Interval *slot = s->boxes.items + nearest * s->width;
    memcpy(box, slot, s->width * sizeof *box);
    s->boxes.count -= s->width;
    memmove(slot, s->boxes.items + s->boxes.count, s->width * sizeof *box);
    misses[nearest] = misses[--s->box_misses.count];
}

// The variable that has been narrowed least, or `width` if the box is a point.
static size_t widest_variable(const Search *s, const Interval *box)
{
    size_t widest = s->width;
    double widest_share = 0;
    for (size_t i = 0; i < s->width; i++) {
        const Interval whole = s->analysis->domain[i];
        if (!s->witness->is_used[i] || box[i].low == box[i].high) continue;
        const double share =
            ((double)box[i].high - (double)box[i].low) / ((double)whole.high - (double)whole.low);
        if (share > widest_share) {
            widest = i;
            widest_share = share;
        }
    }
    return widest;
}

static Verdict cut_boxes(Search *s)
{
    if (consider_box(s, s->analysis->domain)) return VERDICT_CAN;
    bool is_settled = true;
    for (int cuts = 0; s->box_misses.count > 0; cuts++) {
        if (cuts == CUTS_PER_QUESTION || s->analysis->work_left == 0) return VERDICT_UNKNOWN;
        Interval box[LIMIT_EXPRESSION_VARIABLES];
        take_nearest_box(s, box);
        const size_t i = widest_variable(s, box);
        if (i == s->width) {
            is_settled = false; // it depends on randomGen, or on an infinity
            continue;
        }
        const Interval whole = box[i];
        const float cut = middle(whole) < whole.high ? middle(whole) : whole.low;
        box[i] = interval_of(whole.low, cut);
        if (consider_box(s, box)) return VERDICT_CAN;
        box[i] = interval_of(nextafterf(cut, whole.high), whole.high);
        if (consider_box(s, box)) return VERDICT_CAN;
    }
    return is_settled && !s->analysis->memory->exhausted ? VERDICT_NEVER : VERDICT_UNKNOWN;
}

Verdict analysis_reach(Analysis *analysis, ExprIndex node, Interval target, Witness *witness)
{
    if (analysis->work_left == 0) return VERDICT_UNKNOWN;
    const ExprNode *nodes = analysis->expr->nodes;
    *witness = (Witness){0};
    Search s = {analysis, node, target, witness, .width = analysis->expr->variable_count};
    if (misses_target(&s, analysis->domain)) return VERDICT_NEVER;

    for (ExprIndex i = nodes[node].first; i <= node; i++) {
        if (nodes[i].kind == EXPR_VARIABLE) witness->is_used[nodes[i].index] = true;
    }
    if (climb_to_corner(&s, false) || climb_to_corner(&s, true)) return VERDICT_CAN;
    if (s.width == 0) return VERDICT_UNKNOWN;

    const Verdict verdict = cut_boxes(&s);
    VEC_FREE(analysis->memory, &s.boxes);
    VEC_FREE(analysis->memory, &s.box_misses);
    return verdict;
}

// Asks whether anything reaches `level` or beyond, and narrows the extreme by the answer.
static Verdict probe_level(Analysis *analysis, ExprIndex node, bool is_highest, float level,
                           Extreme *extreme)
{
    const Interval beyond =
        is_highest ? interval_of(level, INFINITY) : interval_of(-INFINITY, level);
    Witness witness;
    const Verdict verdict = analysis_reach(analysis, node, beyond, &witness);
    if (verdict == VERDICT_NEVER) {
        extreme->bound = nextafterf(level, is_highest ? -INFINITY : INFINITY);
    } else if (verdict == VERDICT_CAN) {
        const Interval value = bounds_at(analysis, node, &witness);
        extreme->reached = is_highest ? value.low : value.high;
        extreme->witness = witness;
    }
    return verdict;
}

Extreme analysis_extreme(Analysis *analysis, ExprIndex node, bool is_highest)
{
    const Interval bounds = analysis_bounds(analysis, node);
    Extreme extreme = {.bound = is_highest ? bounds.high : bounds.low, .reached = NAN};
    if (probe_level(analysis, node, is_highest, extreme.bound, &extreme) == VERDICT_CAN) {
        return extreme;
    }
    probe_level(analysis, node, is_highest, is_highest ? -INFINITY : INFINITY, &extreme);

    float doubtful = extreme.reached; // nothing is known between this and the bound
    for (int step = 0; step < NARROWING_STEPS && isfinite(doubtful + extreme.bound); step++) {
        const float level = middle(interval_of(doubtful, extreme.bound));
        if (level == doubtful) break;
        const Verdict verdict = probe_level(analysis, node, is_highest, level, &extreme);
        if (verdict != VERDICT_NEVER) doubtful = verdict == VERDICT_CAN ? extreme.reached : level;
    }
    return extreme;
}

const char *witness_describe(Arena *arena, const Expr *expr, const Witness *witness)
{
    size_t left = 0;
    for (size_t i = 0; i < expr->variable_count; i++) left += witness->is_used[i];

    Buffer text = {.memory = arena->memory};
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (!witness->is_used[i]) continue;
        left--;
        buffer_format(&text, "%.*s = %s%s", STR_ARG(expr->variables[i]),
                      number_format(witness->values[i]).text,
                      left > 1 ? ", " : (left == 1 ? " and " : ""));
    }
    return buffer_finish(&text, arena).start;
}
