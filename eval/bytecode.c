#include "eval/bytecode.h"

#include "base/limits.h"
#include "eval/arithmetic.h"

static const OpcodeInfo opcodes[] = {
#define X(name, ...) [OP_##name] = {__VA_ARGS__},
    OPCODES(X)
#undef X
};

const OpcodeInfo *opcode_info(Opcode opcode)
{
    return &opcodes[opcode];
}

void bytecode_put(Buffer *out, const Instruction *instruction)
{
    const OpcodeInfo *info = opcode_info(instruction->opcode);
    bytes_put_u8(out, (uint8_t)instruction->opcode);
    if (info->operand == OPERAND_VARIABLE) bytes_put_u8(out, (uint8_t)instruction->operand);
    if (info->operand == OPERAND_DRAW) bytes_put_u16(out, instruction->operand);
    for (size_t i = 0; i < info->constants; i++) bytes_put_f32(out, instruction->k[i]);
}

// False for an unknown opcode.
static bool take_instruction(ByteReader *reader, Instruction *instruction)
{
    *instruction = (Instruction){.opcode = bytes_u8(reader)};
    if (instruction->opcode >= COUNT_OF(opcodes)) return false;

    const OpcodeInfo *info = opcode_info(instruction->opcode);
    if (info->operand == OPERAND_VARIABLE) instruction->operand = bytes_u8(reader);
    if (info->operand == OPERAND_DRAW) instruction->operand = bytes_u16(reader);
    for (size_t i = 0; i < info->constants; i++) instruction->k[i] = bytes_f32(reader);
    return true;
}

// There are no jumps, so one pass sees every state that the stack can be in.
static const char *verify(Str bytes, uint32_t variable_count, size_t *count)
{
    if (variable_count > LIMIT_EXPRESSION_VARIABLES) return "a program has too many variables";
    ByteReader reader = {.rest = bytes};
    int depth = 0;
    for (*count = 0; reader.rest.length > 0; ++*count) {
        Instruction instruction;
        if (!take_instruction(&reader, &instruction)) return "an opcode is unknown";
        if (reader.failed) return "an instruction is cut short";

        const OpcodeInfo *info = opcode_info(instruction.opcode);
        if (info->operand == OPERAND_VARIABLE && instruction.operand >= variable_count) {
            return "an instruction reads a variable that does not exist";
        }
        if (depth < info->pops) return "an instruction pops an empty stack";
        depth += info->pushes - info->pops;
        if (depth > VM_STACK_DEPTH) return "a program overflows the stack";
    }
    if (*count == 0) return "a program is empty";
    return depth == 0 ? NULL : "a program leaves values on the stack";
}

static uint32_t form_of(const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    const float *k = instruction->k;
    if (opcode == OP_LINE && is_no_offset(k[1]) && k[2] == 1) return SHORTCUT_SCALED;
    if (opcode == OP_LINE && k[0] == -1) return SHORTCUT_COMPLEMENT;
    if (opcode == OP_RAMP && k[2] == 1) return SHORTCUT_RISE;
    if (opcode == OP_RAMP && k[2] == -1) return SHORTCUT_FALL;
    if (opcode == OP_MUL_LINE && k[0] == 1 && is_no_offset(k[1])) return SHORTCUT_MUL_VARIABLE;
    if (opcode == OP_MUL_LINE && k[0] == -1) return SHORTCUT_MUL_COMPLEMENT;
    if (opcode == OP_MUL_RAMP && k[2] == 1) return SHORTCUT_MUL_RISE;
    if (opcode == OP_MUL_RAMP && k[2] == -1) return SHORTCUT_MUL_FALL;
    return opcode;
}

const char *bytecode_load(Arena *arena, Str bytes, uint32_t variable_count, Program *program)
{
    size_t count = 0;
    const char *fault = verify(bytes, variable_count, &count);
    if (fault) return fault;

    Instruction *code = ARENA_ARRAY(arena, Instruction, count + 1);
    if (!code) return "memory ran out";
    ByteReader reader = {.rest = bytes};
    for (size_t i = 0; i < count; i++) take_instruction(&reader, &code[i]);
    code[count].opcode = OP_RETURN;
    for (size_t i = 0; i <= count; i++) code[i].form = form_of(&code[i]);
    *program = (Program){code, variable_count};
    return NULL;
}
