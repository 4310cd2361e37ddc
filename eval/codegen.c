// Instruction selection. A fusion is made only where it rounds exactly as the tree would, down to
// the sign of zero: multiplying by 1 or -1 is exact, and so is adding negative zero.
#include "eval/codegen.h"

#include "eval/arithmetic.h"

// x * scale + offset
typedef struct {
    float scale, offset;
} Line;

// How one node will be computed.
typedef struct {
    Instruction alone; // OP_CONSTANT, OP_LINE or OP_RAMP if one instruction is enough
    bool is_alone;
    ExprIndex lead;     // otherwise: the operand that is computed first,
    ExprIndex consumer; // and the node that this one leads, once code is being emitted
    uint8_t stack_need;
} Plan;

typedef struct {
    const ExprNode *nodes;
    Plan *plans;
    Buffer out;
} Generator;

// Whether a node is its one non-constant operand put through a line. Sets `operand` if so.
static bool as_line(const ExprNode *nodes, const ExprNode *node, Line *line, ExprIndex *operand)
{
    const bool is_left_constant = nodes[node->left].is_constant;
    *operand = is_left_constant ? node->right : node->left;
    *line = (Line){-1, NO_OFFSET};
    if (node->kind == EXPR_NEGATE) return true;
    if (!is_left_constant && !nodes[node->right].is_constant) return false;

    const float k = nodes[is_left_constant ? node->left : node->right].value;
    switch (node->kind) {
    case EXPR_MULTIPLY: *line = (Line){k, NO_OFFSET}; return true;
    case EXPR_ADD: *line = (Line){1, k}; return true;
    case EXPR_SUBTRACT: *line = is_left_constant ? (Line){-1, k} : (Line){1, -k}; return true;
    default: return false;
    }
}

// Makes the line at `k` also do the work of `outer`, if that needs no extra rounding.
static bool merge_lines(float k[2], Line outer)
{
    if (!is_no_offset(k[1]) || (fabsf(k[0]) != 1 && fabsf(outer.scale) != 1)) return false;
    k[0] *= outer.scale;
    k[1] = outer.offset;
    return true;
}

// The position of an instruction's final multiplier, which only a leading term can have.
static size_t multiplier_index(const Instruction *term)
{
    return opcode_info(term->opcode)->constants - 1U;
}

static bool has_multiplier(const Instruction *term)
{
    return term->k[multiplier_index(term)] != 1;
}

static bool absorb_line(Instruction *term, Line outer)
{
    if (has_multiplier(term)) return false;
    if (term->opcode == OP_LINE && merge_lines(term->k, outer)) return true;
    if (term->opcode == OP_RAMP && term->k[2] == 1 && term->k[3] == 0 && outer.offset != 0) {
        // The ramp's own offset only settled the sign of a zero, and the new one hides that.
        term->k[2] = outer.scale;
        term->k[3] = outer.offset;
        return true;
    }
    if (!is_no_offset(outer.offset)) return false;
    term->k[multiplier_index(term)] = outer.scale;
    return true;
}

static Instruction ramp_instruction(Opcode opcode, const ExprNode *node, uint32_t variable)
{
    const float *b = node->bounds;
    return (Instruction){.opcode = (uint16_t)opcode,
                         .operand = (uint16_t)variable,
                         .k = {b[0], ramp_width(b[0], b[1]), b[3] - b[2], b[2], 1}};
}

static bool plan_alone(const Generator *g, const ExprNode *node, Instruction *alone)
{
    if (node->is_constant) {
        *alone = (Instruction){OP_CONSTANT, .k = {canonical(node->value)}};
        return true;
    }
    if (node->kind == EXPR_VARIABLE) {
        *alone = (Instruction){
            .opcode = OP_LINE, .operand = (uint16_t)node->index, .k = {1, NO_OFFSET, 1}};
        return true;
    }
    if (node->kind == EXPR_FACTOR || node->kind == EXPR_INTERPOLATE) {
        *alone = ramp_instruction(OP_RAMP, node, g->nodes[node->left].index);
        return g->nodes[node->left].kind == EXPR_VARIABLE;
    }
    Line line;
    ExprIndex operand = 0;
    if (!as_line(g->nodes, node, &line, &operand) || !g->plans[operand].is_alone) return false;
    *alone = g->plans[operand].alone;
    return absorb_line(alone, line);
}

// Whether `node` can take this operand inside its own instruction.
static bool fuses(const ExprNode *node, const Plan *operand)
{
    if (node->kind != EXPR_MULTIPLY && node->kind != EXPR_ADD) return false;
    return operand->is_alone && operand->alone.opcode != OP_CONSTANT &&
           !has_multiplier(&operand->alone);
}

static void plan_operands(const Generator *g, const ExprNode *node, Plan *plan)
{
    const Plan *left = &g->plans[node->left];
    const Plan *right = &g->plans[node->right];
    Line line;
    if (as_line(g->nodes, node, &line, &plan->lead)) {
        plan->stack_need = g->plans[plan->lead].stack_need;
    } else if (!expr_is_binary(node->kind) || fuses(node, right)) {
        *plan = (Plan){.lead = node->left, .stack_need = left->stack_need};
    } else if (fuses(node, left) || right->stack_need > left->stack_need) {
        *plan = (Plan){.lead = node->right, .stack_need = right->stack_need};
    } else {
        const bool is_tie = left->stack_need == right->stack_need;
        *plan = (Plan){.lead = node->left, .stack_need = (uint8_t)(left->stack_need + is_tie)};
    }
}

static void emit(Generator *g, Instruction instruction)
{
    bytecode_put(&g->out, &instruction);
}

static void emit_plain(Generator *g, Opcode opcode)
{
    emit(g, (Instruction){.opcode = (uint16_t)opcode});
}

static const struct {
    Opcode opcode;
    bool is_reversed; // a > b is b < a
} plain_forms[] = {
    [EXPR_ABS] = {.opcode = OP_ABS},
    [EXPR_SQR] = {.opcode = OP_SQR},
    [EXPR_SQRT] = {.opcode = OP_SQRT},
    [EXPR_POW] = {.opcode = OP_POW},
    [EXPR_MULTIPLY] = {.opcode = OP_MUL},
    [EXPR_DIVIDE] = {.opcode = OP_DIV},
    [EXPR_ADD] = {.opcode = OP_ADD},
    [EXPR_SUBTRACT] = {.opcode = OP_SUB},
    [EXPR_MIN] = {.opcode = OP_MIN},
    [EXPR_MAX] = {.opcode = OP_MAX},
    [EXPR_LESS] = {.opcode = OP_LESS},
    [EXPR_GREATER] = {.opcode = OP_LESS, .is_reversed = true},
    [EXPR_LESS_OR_EQUAL] = {.opcode = OP_LESS_EQUAL},
    [EXPR_GREATER_OR_EQUAL] = {.opcode = OP_LESS_EQUAL, .is_reversed = true},
};

static Instruction unary_instruction(const ExprNode *node)
{
    const float *b = node->bounds;
    switch (node->kind) {
    case EXPR_RANDOM: return (Instruction){OP_RANDOM, .operand = (uint16_t)node->index};
    case EXPR_FACTOR:
    case EXPR_INTERPOLATE: return ramp_instruction(OP_SHAPE, node, 0);
    case EXPR_ENVELOPE:
        return (Instruction){OP_ENVELOPE,
                             .k = {b[0], ramp_width(b[0], b[1]), b[3], ramp_width(b[3], b[2])}};
    default: return (Instruction){.opcode = (uint16_t)plain_forms[node->kind].opcode};
    }
}

static Instruction fused_instruction(const ExprNode *node, Instruction term)
{
    if (node->kind == EXPR_MULTIPLY) {
        term.opcode = term.opcode == OP_LINE ? OP_MUL_LINE : OP_MUL_RAMP;
    } else {
        term.opcode = term.opcode == OP_LINE ? OP_ADD_LINE : OP_ADD_RAMP;
    }
    return term;
}

static void emit_tree(Generator *g, ExprIndex root);

static void emit_binary(Generator *g, const ExprNode *node, ExprIndex lead)
{
    const ExprIndex other = lead == node->left ? node->right : node->left;
    if (fuses(node, &g->plans[other])) {
        emit(g, fused_instruction(node, g->plans[other].alone));
        return;
    }
    emit_plain(g, OP_PUSH);
    emit_tree(g, other);
    const bool commutes = node->kind == EXPR_MULTIPLY || node->kind == EXPR_ADD;
    if (!commutes && (lead == node->right) != plain_forms[node->kind].is_reversed) {
        emit_plain(g, OP_SWAP);
    }
    emit_plain(g, plain_forms[node->kind].opcode);
}

// Emits the rest of a node whose leading operand is in the accumulator.
static void emit_step(Generator *g, ExprIndex index)
{
    const ExprNode *node = &g->nodes[index];
    Line line;
    ExprIndex operand = 0;
    if (as_line(g->nodes, node, &line, &operand)) {
        emit(g, (Instruction){OP_SCALE, .k = {line.scale, line.offset}});
    } else if (expr_is_binary(node->kind)) {
        emit_binary(g, node, g->plans[index].lead);
    } else {
        emit(g, unary_instruction(node));
    }
}

// Loops along leading operands and recurses only past a push, so at most VM_STACK_DEPTH deep.
static void emit_tree(Generator *g, ExprIndex root)
{
    ExprIndex index = root;
    for (; !g->plans[index].is_alone; index = g->plans[index].lead) {
        g->plans[g->plans[index].lead].consumer = index;
    }
    emit(g, g->plans[index].alone);
    while (index != root) {
        index = g->plans[index].consumer;
        emit_step(g, index);
    }
}

Str expr_generate(Arena *arena, const Expr *expr)
{
    Generator g = {expr->nodes, memory_zeroed(arena->memory, expr->node_count, sizeof(Plan)),
                   .out.memory = arena->memory};
    if (!g.plans) return STR("");

    for (ExprIndex i = 0; i < expr->node_count; i++) {
        g.plans[i].is_alone = plan_alone(&g, &g.nodes[i], &g.plans[i].alone);
        if (!g.plans[i].is_alone) plan_operands(&g, &g.nodes[i], &g.plans[i]);
    }
    emit_tree(&g, expr_root(expr));
    memory_free(arena->memory, g.plans);
    return buffer_finish(&g.out, arena);
}

bool expr_compile(Arena *arena, const Expr *expr, Program *program)
{
    return !bytecode_load(arena, expr_generate(arena, expr), expr->variable_count, program);
}
