// condition = value [ ( "==" | "!=" | "<" | "<=" | ">" | ">=" ) value ]
//           | "__has_include" "(" path ")"
#include "parser/preprocessor/condition.h"

#include "base/number.h"
#include "parser/preprocessor/lexical.h"

typedef struct {
    Expander *expander;
    Str written; // for messages
} Condition;

typedef enum { OPERAND_NUMBER, OPERAND_STRING, OPERAND_WORD } OperandKind;

typedef struct {
    OperandKind kind;
    double number; // 0 for a word
    Str text;
} Operand;

Str enclosed_path(Str text)
{
    text = skip_filler(text);
    if (text.length < 2 || (text.start[0] != '"' && text.start[0] != '<')) return (Str){0};
    const char *closer = memchr(text.start + 1, text.start[0] == '<' ? '>' : '"', text.length - 1);
    return closer ? str_between(text.start + 1, closer) : (Str){0};
}

// No macro of a missing header could make sense of these.
static bool has_c_operator(Str text)
{
    return str_contains(text, '&') || str_contains(text, '|') || str_find(text, STR("defined"));
}

static bool reject(const Condition *c)
{
    expander_guess_branch(c->expander, c->written);
    if (c->expander->setting.lacks_macros && !has_c_operator(c->written)) return false;
    Diagnostic *diag =
        diag_report(c->expander->diagnostics, RULE_PP_UNSUPPORTED_CONDITION, c->written,
                    "the game is not known to understand this condition");
    diag_label(diag, "taken as false");
    diag_help(diag,
              "#if takes one number, or two with a comparison; nest directives to combine them");
    return false;
}

// For an operand that is used as a number.
static void check_defined(const Condition *c, const Operand *operand)
{
    if (operand->kind != OPERAND_WORD) return;
    const Builtin builtin = builtin_named(operand->text);
    if (builtin == BUILTIN_OFF) return;
    expander_guess_branch(c->expander, c->written);
    if (c->expander->setting.lacks_macros && builtin == BUILTIN_NONE) return;
    Diagnostic *diag = diag_report(c->expander->diagnostics, RULE_PP_UNDEFINED_IN_CONDITION,
                                   c->written, "'%.*s' has no value here", STR_ARG(operand->text));
    diag_label(diag, "taken as 0");
    diag_help(diag, builtin == BUILTIN_NONE
                        ? "to ask whether a macro exists, use #ifdef"
                        : "only the running game knows it; give it a value with -D");
}

static bool read_operand(Str text, Operand *operand)
{
    text = str_trim(text);
    *operand = (Operand){.kind = OPERAND_NUMBER, .text = text};
    if (text.length == 0) return false;
    if (text.start[0] == '"') {
        operand->kind = OPERAND_STRING;
        return skip_string(text.start, str_end(text)) == str_end(text);
    }
    if (macro_name_in(text).length != text.length)
        return number_parse_double(text, &operand->number);
    operand->kind = OPERAND_WORD;
    return true;
}

// The run of comparison characters, outside strings, that follows the first operand.
static Str comparison_in(Str text)
{
    const char *end = str_end(text);
    const char *start = text.start;
    while (start < end && !strchr("=!<>", *start)) {
        start = *start == '"' ? skip_string(start, end) : start + 1;
    }
    const char *stop = start;
    while (stop < end && strchr("=!<>", *stop)) stop++;
    return str_between(start, stop);
}

static bool is_plain_word(const Operand *operand)
{
    return operand->kind == OPERAND_WORD && builtin_named(operand->text) == BUILTIN_NONE;
}

// Two words that no macro put there can only differ, so one was meant to be a macro.
static bool are_words_equal(const Condition *c, Operand left, Operand right)
{
    const bool is_equal = str_equal(left.text, right.text);
    const bool is_as_written =
        str_equal(str_leading_word(c->written), left.text) && str_find(c->written, right.text);
    if (is_as_written && !is_equal && !c->expander->setting.lacks_macros) {
        Diagnostic *diag = diag_report(c->expander->diagnostics, RULE_PP_UNDEFINED_IN_CONDITION,
                                       c->written, "neither '%.*s' nor '%.*s' is a macro here",
                                       STR_ARG(left.text), STR_ARG(right.text));
        diag_label(diag, "compared as text");
    }
    return is_equal;
}

static bool compare(const Condition *c, Operand left, Str symbol, Operand right)
{
    const bool is_equality = str_is(symbol, "==") || str_is(symbol, "!=");
    const bool wants_equal = symbol.start[0] == '=';
    if (is_equality && is_plain_word(&left) && is_plain_word(&right))
        return are_words_equal(c, left, right) == wants_equal;
    if (left.kind == OPERAND_STRING || right.kind == OPERAND_STRING) {
        if (!is_equality || left.kind != right.kind) return reject(c);
        return str_equal(left.text, right.text) == wants_equal;
    }
    if (!is_equality && !str_is(symbol, "<") && !str_is(symbol, "<=") && !str_is(symbol, ">") &&
        !str_is(symbol, ">=")) {
        return reject(c);
    }
    check_defined(c, &left);
    check_defined(c, &right);
    if (is_equality) return (left.number == right.number) == wants_equal;
    if (left.number == right.number) return symbol.length == 2;
    return (left.number < right.number) == (symbol.start[0] == '<');
}

static bool evaluate(const Condition *c, Str text)
{
    const Str symbol = comparison_in(text);
    Operand left;
    Operand right;
    if (!read_operand(str_between(text.start, symbol.start), &left)) return reject(c);
    if (symbol.length > 0) {
        if (!read_operand(str_between(str_end(symbol), str_end(text)), &right)) return reject(c);
        return compare(c, left, symbol, right);
    }
    if (left.kind == OPERAND_STRING) return reject(c);
    check_defined(c, &left);
    return left.number != 0;
}

// `call` is what follows the word __has_include.
static bool has_include(const Condition *c, Str call)
{
    Expander *expander = c->expander;
    call = str_trim(call);
    const Str path = str_starts_with(call, STR("(")) ? enclosed_path(str_skip(call, 1)) : (Str){0};
    if (!path.start || !str_is(str_trim(str_between(str_end(path) + 1, str_end(call))), ")")) {
        return reject(c);
    }
    if (!str_starts_with(path, STR("\\"))) {
        Diagnostic *diag =
            diag_report(expander->diagnostics, RULE_PP_RELATIVE_HAS_INCLUDE, c->written,
                        "this path has no leading backslash, so the game never finds the file");
        diag_help(diag, "write the whole path, from the addon's prefix on");
        return false;
    }
    diag_report(expander->diagnostics, RULE_PP_FROZEN_CONDITION, c->written,
                "this asks about loaded addons, and binarising the config freezes the answer");
    const Includer *includer = expander->includer;
    const Included found =
        includer->find(includer->context, expander->setting.inclusion->source, path);
    if (found.status == INCLUDE_UNAVAILABLE) expander_guess_branch(expander, c->written);
    return found.status == INCLUDE_FOUND || found.status == INCLUDE_UNREADABLE;
}

bool condition_holds(Expander *expander, OutlinePart directive)
{
    const Condition c = {expander, str_trim(skip_filler(directive.text))};
    if (c.written.length == 0) {
        diag_report(expander->diagnostics, RULE_PP_MALFORMED_DIRECTIVE, directive.directive,
                    "'%.*s' needs a condition", STR_ARG(directive.directive));
        return false;
    }
    // The condition is expanded at the end of the output, and then taken away again.
    Origins *origins = expander->origins;
    const size_t start = expander->out.count;
    expander->origins = NULL;
    expander->is_in_condition = true;
    expander_expand(expander, directive.text);
    expander->is_in_condition = false;
    expander->origins = origins;

    const Str text = str_trim(str_skip(buffer_text(&expander->out), start));
    const Str word = str_leading_word(text);
    expander->out.count = start;
    if (expander->has_stopped) return false;
    return str_equal(word, STR("__has_include")) ? has_include(&c, str_skip(text, word.length))
                                                 : evaluate(&c, text);
}
