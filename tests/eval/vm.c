#include <math.h>

#include "eval/vm.h"
#include "tests/support/expressions.h"

SUITE(vm);

enum { ROWS = 64 + 7 }; // a whole block and a remainder

static float random_input(Random *random)
{
    static const float special[] = {0,  -0.0F, 1,        -1,        0.5F, 2,
                                    30, 0.1F,  INFINITY, -INFINITY, NAN,  1e-40F};
    return random_below(random, 3) == 0 ? special[random_below(random, COUNT_OF(special))]
                                        : (float)(random_unit(random) * 6 - 3);
}

static void check_against_tree(const Expr *expr, const char *text, Random *random)
{
    float inputs[3][ROWS];
    for (size_t i = 0; i < sizeof inputs / sizeof(float); i++)
        inputs[i / ROWS][i % ROWS] = random_input(random);
    const float *const columns[] = {inputs[0], inputs[1], inputs[2]};
    const Program program = program_of(expr);
    const uint64_t first_key = random_bits(random);
    float fastest[ROWS];
    float portable[ROWS];
    vm_run_columns(&program, &(VmRows){columns, ROWS, first_key, fastest});
    vm_run_columns_portably(&program, &(VmRows){columns, ROWS, first_key, portable});

    for (size_t row = 0; row < ROWS; row++) {
        const float variables[] = {inputs[0][row], inputs[1][row], inputs[2][row]};
        const float plain = evaluate_plainly(expr, expr_root(expr), variables, first_key + row);
        const float expected = isnan(plain) ? NAN : plain;
        const float scalar = vm_run(&program, variables, first_key + row);
        if (same_bits(scalar, expected) && same_bits(fastest[row], expected) &&
            same_bits(portable[row], expected))
            continue;
        cr_assert_fail("%s at %a, %a, %a: tree %a, scalar %a, columns %a, portable %a", text,
                       (double)variables[0], (double)variables[1], (double)variables[2],
                       (double)expected, (double)scalar, (double)fastest[row],
                       (double)portable[row]);
    }
}

Test(vm, every_entry_point_gives_the_bits_of_a_plain_tree_walk)
{
    Random random = {4};
    bool is_used[FORM_COUNT] = {false};
    for (int i = 0; i < 6000; i++) {
        const char *text = random_expression(&random, 1 + i % 6);
        const Expr *expr = parsed(text);
        if (!expr) continue;
        check_against_tree(expr, text, &random);
        for (const Instruction *at = program_of(expr).code; at->opcode != OP_RETURN; at++)
            is_used[at->form] = true;
    }
    for (Opcode opcode = 0; opcode < OP_RETURN; opcode++)
        cr_expect(is_used[opcode], "%s was not met", opcode_info(opcode)->mnemonic);
    for (int form = OP_RETURN + 1; form < FORM_COUNT; form++)
        cr_expect(is_used[form], "shortcut %d was not met", form - OP_RETURN);
}

Test(vm, long_columns_give_the_scalar_bits_at_any_alignment_and_in_place)
{
    enum { LONG = 4200, SHIFTS = 17 };
    const Program program = program_of(parsed("randomGen (4 * (1 - x)) * (1 - y)"));
    float *inputs = ARENA_ARRAY(test_arena(), float, LONG + SHIFTS);
    float *results = ARENA_ARRAY(test_arena(), float, LONG + SHIFTS);
    Random random = {9};
    for (size_t i = 0; i < LONG + SHIFTS; i++) inputs[i] = random_input(&random);
    for (size_t shift = 0; shift < SHIFTS; shift++) {
        memcpy(results, inputs, (LONG + SHIFTS) * sizeof *results);
        const float *const columns[] = {results + shift, inputs};
        vm_run_columns(&program, &(VmRows){columns, LONG, 5, results + shift});
        for (size_t i = 0; i < LONG + SHIFTS; i++) {
            const size_t row = i - shift;
            const float expected =
                row < LONG ? vm_run(&program, (float[]){inputs[i], inputs[row]}, 5 + row)
                           : inputs[i];
            if (!same_bits(results[i], expected)) cr_assert_fail("item %zu, shift %zu", i, shift);
        }
    }
}

Test(vm, a_stored_program_that_reads_the_accumulator_first_finds_zero_in_every_block)
{
    enum { BLOCKS = 3 * 64 };
    Buffer out = {.memory = test_arena()->memory};
    bytecode_put(&out, &(Instruction){.opcode = OP_MUL_LINE, .k = {-1, 3}});
    bytecode_put(&out, &(Instruction){.opcode = OP_SCALE, .k = {1, 2}});
    Program program;
    cr_assert(!bytecode_load(test_arena(), buffer_finish(&out, test_arena()), 1, &program));
    float values[BLOCKS] = {0};
    vm_run_columns(&program, &(VmRows){(const float *[]){values}, BLOCKS, 0, values});
    for (size_t i = 0; i < BLOCKS; i++) cr_assert(values[i] == 2);
}

Test(vm, random_draws_are_uniform_independent_and_below_their_operand)
{
    enum { DRAWS = 20000 };
    const Program one = program_of(parsed("randomGen 4"));
    const Program two = program_of(parsed("randomGen 1 < randomGen 1"));
    double sum = 0;
    double wins = 0;
    for (uint64_t key = 0; key < DRAWS; key++) {
        const float value = vm_run(&one, NULL, key);
        if (value < 0 || value >= 4) cr_assert_fail("drew %g", (double)value);
        sum += (double)value;
        wins += (double)vm_run(&two, NULL, key);
    }
    cr_expect(fabs(sum / DRAWS - 2) < 0.03 && fabs(wins / DRAWS - 0.5) < 0.015);
}

static const char *fault_of(const Instruction *code, size_t count, size_t bytes_dropped)
{
    Buffer out = {.memory = test_arena()->memory};
    for (size_t i = 0; i < count; i++) bytecode_put(&out, &code[i]);
    out.count -= bytes_dropped;
    Program program;
    const char *fault = bytecode_load(test_arena(), buffer_finish(&out, test_arena()), 1, &program);
    return fault ? fault : "sound";
}

Test(vm, the_verifier_refuses_what_the_vm_does_not_check)
{
    Instruction code[2 * (VM_STACK_DEPTH + 1)] = {{.opcode = OP_LINE}};
    expect_text(fault_of(code, 1, 0), "sound");
    expect_contains(fault_of(code, 1, 1), "cut short");
    expect_contains(fault_of(code, 0, 0), "empty");
    expect_contains(fault_of(&(Instruction){OP_LINE, .operand = 1}, 1, 0),
                    "variable that does not exist");
    expect_contains(fault_of(&(Instruction){.opcode = OP_SWAP}, 1, 0), "empty stack");
    expect_contains(fault_of(&(Instruction){.opcode = OP_PUSH}, 1, 0), "leaves values");
    for (size_t i = 0; i < COUNT_OF(code); i++)
        code[i].opcode = i <= VM_STACK_DEPTH ? OP_PUSH : OP_ADD;
    expect_text(fault_of(code + 1, COUNT_OF(code) - 2, 0), "sound");
    expect_contains(fault_of(code, COUNT_OF(code), 0), "overflows");

    Program program;
    expect_contains(bytecode_load(test_arena(), (Str){(const char[]){OP_RETURN}, 1}, 0, &program),
                    "unknown");
}
