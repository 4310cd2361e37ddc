// Rules about Simple Expressions, wherever they stand.
#include "validate/families.h"

#define COUNT(expression) "maxCircleCount = \"" expression "\";"

const Rule expression_rules[] = {
    {RULE_EXPR_SYNTAX, "expr/syntax", SEVERITY_ERROR, "an operator or an operand is missing",
     "The game logs a script error, and the whole expression fails.", EXAMPLE_SPECIES,
     COUNT("4 (1 - sea)"), COUNT("4 * (1 - sea)")},

    {RULE_EXPR_UNBALANCED_BRACKET, "expr/unbalanced-bracket", SEVERITY_ERROR,
     "brackets do not pair up",
     "The whole expression fails. If every opening parenthesis of a block is gone, a tool has "
     "stripped them; copy the block again from its source.",
     EXAMPLE_SPECIES, COUNT("4 * 1 - night) * 1 - sea)"), COUNT("4 * (1 - night) * (1 - sea)")},

    {RULE_EXPR_SURPLUS_BRACKET, "expr/surplus-bracket", SEVERITY_WARNING,
     "the expression ends with a ')' too many",
     "The game tolerates one, and its own data has some. But if a '(' was lost, the meaning has "
     "changed.",
     EXAMPLE_SPECIES, COUNT("4 * (1 - sea))"), COUNT("4 * (1 - sea)")},

    {RULE_EXPR_UNSUPPORTED_OPERATOR, "expr/unsupported-operator", SEVERITY_ERROR,
     "an operator of the script language is used",
     "Expressions have no ==, !=, and, or, not or if. Script maths such as ^, %, sin and floor "
     "works on constants only.",
     EXAMPLE_SPECIES, COUNT("4 * (sea == 0)"), COUNT("4 * (sea < 0.1)")},

    {RULE_EXPR_BAD_RANGE, "expr/bad-range", SEVERITY_ERROR,
     "the list after factor, interpolate or envelope is wrong",
     "factor takes two constants, and the other two take four. Arithmetic binds tighter than they "
     "do, so an operator after the list is applied to the list.",
     EXAMPLE_SPECIES, COUNT("meadow factor [0.2, 0.6] * 4"),
     COUNT("(meadow factor [0.2, 0.6]) * 4")},

    {RULE_EXPR_UNKNOWN_VARIABLE, "expr/unknown-variable", SEVERITY_ERROR,
     "a name is not a variable in this place",
     "The name is not read as 0: the whole expression fails. Each place has its own list, and "
     "some differ by one letter, such as meadow and meadows.",
     EXAMPLE_SPECIES, COUNT("4 * meadows"), COUNT("4 * meadow")},

    {RULE_EXPR_UNDOCUMENTED_VARIABLE, "expr/undocumented-variable", SEVERITY_WARNING,
     "a name is not known to be a variable in this place",
     "It may work, but nothing shows that it does. If it does not, the whole expression fails.",
     EXAMPLE_SPECIES, COUNT("4 * meadow * (1 - fog)"), COUNT("4 * meadow * (1 - rain)")},

    {RULE_EXPR_DIVISION_BY_ZERO, "expr/division-by-zero", SEVERITY_ERROR,
     "a constant is divided by 0",
     "The game works out constants as it reads the expression, and logs a script error.",
     EXAMPLE_SPECIES, COUNT("meadow * (8 / 0)"), COUNT("meadow * (8 / 2)")},

    {RULE_EXPR_DIVISOR_CAN_BE_ZERO, "expr/divisor-can-be-zero", SEVERITY_WARNING,
     "a divisor is 0 for some values of the variables",
     "The result is then infinite or not a number, and the game says nothing. The message gives "
     "values for which it happens.",
     EXAMPLE_SPECIES, COUNT("meadow / houses"), COUNT("meadow / (houses + 0.25)")},

    {RULE_EXPR_NEGATIVE_ROOT, "expr/negative-root", SEVERITY_WARNING,
     "sqrt is given a negative number for some values of the variables",
     "The result is then not a number, and the game says nothing.", EXAMPLE_SPECIES,
     COUNT("4 * sqrt (meadow - rain)"), COUNT("4 * sqrt ((meadow - rain) max 0)")},

    {RULE_EXPR_EMPTY_RANGE, "expr/empty-range", SEVERITY_WARNING, "both ends of a range are equal",
     "The range then falls like a step, and at the bound it divides 0 by 0. Values are 32-bit "
     "floats, so 89.9999999 equals 90.",
     EXAMPLE_SPECIES, COUNT("4 * (meadow factor [0.5, 0.5])"),
     COUNT("4 * (meadow factor [0.5, 0.51])")},

    {RULE_EXPR_ENVELOPE_ORDER, "expr/envelope-order", SEVERITY_WARNING,
     "the bounds of an envelope do not rise",
     "x envelope [a, b, c, d] rises from a to b and falls from c to d. For any order but "
     "a < b <= c < d, accounts of the game differ; muster multiplies the two ramps.",
     EXAMPLE_SPECIES, COUNT("9 * (meadow envelope [0, 0.6, 0.4, 1])"),
     COUNT("9 * (meadow envelope [0, 0.4, 0.6, 1])")},

    {RULE_EXPR_CONSTANT_OPERANDS, "expr/constant-operands", SEVERITY_WARNING,
     "pow, a range or a comparison has only constants to work on",
     "The game is reported to have these operators only for operands with a variable in them. "
     "muster works out the value.",
     EXAMPLE_SPECIES, COUNT("meadow * 2 pow 3"), COUNT("meadow * 8")},

    {RULE_EXPR_RANGE_SWALLOWS_PRODUCT, "expr/range-swallows-product", SEVERITY_WARNING,
     "a multiplier in front of a range ends up inside it",
     "Multiplication binds tighter than factor, interpolate and envelope. So 4 * x factor [a, b] "
     "puts 4 * x through the range, and is never above 1.",
     EXAMPLE_SPECIES, COUNT("4 * meadow factor [0.2, 0.6]"),
     COUNT("4 * (meadow factor [0.2, 0.6])")},

    {0},
};
