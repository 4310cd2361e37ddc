// Listings. Each instruction is shown as the assignment that it performs.
#include "eval/codegen.h"

#include <math.h>

#include "base/number.h"

static void append_number(Buffer *out, const char *before, float value)
{
    buffer_format(out, "%s%s", before, number_format(value).text);
}

static void append_offset(Buffer *out, float offset)
{
    if (offset != 0) append_number(out, offset < 0 ? " - " : " + ", fabsf(offset));
}

static void append_multiplier(Buffer *out, float multiplier)
{
    if (multiplier != 1) append_number(out, " * ", multiplier);
}

static void append_clamp(Buffer *out, Str x, const float k[2])
{
    buffer_format(out, k[0] != 0 ? "clamp((%.*s" : "clamp(%.*s", STR_ARG(x));
    append_offset(out, -k[0]);
    append_number(out, k[0] != 0 ? ") / " : " / ", k[1]);
    buffer_push(out, ')');
}

// A line of `x`, or of its clamp if the instruction has the four constants of a ramp.
static void append_term(Buffer *out, Str x, const Instruction *instruction, bool is_operand)
{
    const bool is_ramp = opcode_info(instruction->opcode)->constants >= 4;
    const float *line = instruction->k + (is_ramp ? 2 : 0);
    const bool needs_brackets = is_operand && (line[0] != 1 || line[1] != 0);
    const bool is_complement = line[0] == -1 && line[1] != 0;

    if (needs_brackets) buffer_push(out, '(');
    if (is_complement) buffer_format(out, "%s - ", number_format(line[1]).text);
    if (is_ramp) {
        append_clamp(out, x, instruction->k);
    } else {
        buffer_append(out, x);
    }
    if (!is_complement) {
        append_multiplier(out, line[0]);
        append_offset(out, line[1]);
    }
    if (needs_brackets) buffer_push(out, ')');
}

static const char *const fixed_effects[OP_RETURN] = {
    [OP_ABS] = "acc = abs acc",     [OP_SQR] = "acc = acc * acc",
    [OP_SQRT] = "acc = sqrt acc",   [OP_PUSH] = "push acc",
    [OP_SWAP] = "swap acc, top",    [OP_ADD] = "acc = pop + acc",
    [OP_SUB] = "acc = pop - acc",   [OP_MUL] = "acc = pop * acc",
    [OP_DIV] = "acc = pop / acc",   [OP_MIN] = "acc = pop min acc",
    [OP_MAX] = "acc = pop max acc", [OP_POW] = "acc = pop pow acc",
    [OP_LESS] = "acc = pop < acc",  [OP_LESS_EQUAL] = "acc = pop <= acc",
};

static void append_assigned_value(Buffer *out, const Instruction *instruction, Str x)
{
    const float *k = instruction->k;
    switch (instruction->opcode) {
    case OP_CONSTANT: append_number(out, "", k[0]); break;
    case OP_RANDOM: buffer_format(out, "acc * draw %d", instruction->operand); break;
    case OP_LINE:
    case OP_RAMP: {
        const float multiplier = k[opcode_info(instruction->opcode)->constants - 1];
        append_term(out, x, instruction, multiplier != 1);
        append_multiplier(out, multiplier);
        break;
    }
    case OP_SCALE:
    case OP_SHAPE: append_term(out, x, instruction, false); break;
    case OP_ENVELOPE:
        append_clamp(out, x, k);
        buffer_append(out, STR(" * "));
        append_clamp(out, x, k + 2);
        break;
    default: {
        const bool adds = instruction->opcode == OP_ADD_LINE || instruction->opcode == OP_ADD_RAMP;
        buffer_append(out, adds ? STR("acc + ") : STR("acc * "));
        append_term(out, x, instruction, true);
    }
    }
}

void program_disassemble(Buffer *out, const Program *program, const Str *variables)
{
    for (const Instruction *at = program->code; at->opcode != OP_RETURN; at++) {
        const OpcodeInfo *info = opcode_info(at->opcode);
        buffer_format(out, "%-12s", info->mnemonic);
        if (fixed_effects[at->opcode]) {
            buffer_append(out, str_from(fixed_effects[at->opcode]));
        } else {
            const bool reads_variable = info->operand == OPERAND_VARIABLE;
            buffer_append(out, STR("acc = "));
            append_assigned_value(out, at, reads_variable ? variables[at->operand] : STR("acc"));
        }
        buffer_push(out, '\n');
    }
}
