// condition = value [ ( "==" | "!=" | "<" | "<=" | ">" | ">=" ) value ] | "__has_include" "(" path
// ")"
#include "parser/preprocessor/condition.h"

#include "base/number.h"
#include "parser/preprocessor/builtin.h"
#include "parser/preprocessor/lexical.h"

typedef struct {
    Diagnostics *diagnostics;
    Str written; // for messages
} Condition;

typedef struct {
    bool is_number;
    double number;
    Str text;
} Operand;

Str enclosed_path(Str text)
{
    text = skip_filler(text);
    if (text.length < 2 || (text.start[0] != '"' && text.start[0] != '<')) return (Str){0};
    const char *closer = memchr(text.start + 1, text.start[0] == '<' ? '>' : '"', text.length - 1);
    return closer ? str_between(text.start + 1, closer) : (Str){0};
}

static bool reject(const Condition *c)
{
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PP_UNSUPPORTED_CONDITION, c->written,
                                   "the game is not known to understand this condition");
    diag_label(diag, "taken as false");
    diag_help(diag,
              "#if takes one number, or two with a comparison; nest directives to combine them");
    return false;
}

static void report_undefined(const Condition *c, Str name)
{
    const Builtin builtin = builtin_named(name);
    if (builtin == BUILTIN_OFF) return;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PP_UNDEFINED_IN_CONDITION, c->written,
                                   "'%.*s' has no value here", STR_ARG(name));
    diag_label(diag, "taken as 0");
    diag_help(diag, builtin == BUILTIN_RUNTIME
                        ? "only the running game knows it; give it a value with -D"
                        : "to ask whether a macro exists, use #ifdef");
}

static bool read_operand(Str text, Operand *operand)
{
    text = str_trim(text);
    *operand = (Operand){.text = text};
    operand->is_number = number_parse_double(text, &operand->number);
    if (operand->is_number) return true;
    if (text.length == 0) return false;
    if (text.start[0] == '"') return skip_string(text.start, str_end(text)) == str_end(text);
    operand->is_number = true; // a name counts as 0
    return macro_name_in(text).length == text.length;
}

static void check_defined(const Condition *c, const Operand *operand)
{
    if (is_word_start(operand->text.start[0])) report_undefined(c, operand->text);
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

static bool compare(const Condition *c, Operand left, Str symbol, Operand right)
{
    const bool is_equality = str_is(symbol, "==") || str_is(symbol, "!=");
    if (left.is_number != right.is_number || (!left.is_number && !is_equality)) return reject(c);
    if (!is_equality && !str_is(symbol, "<") && !str_is(symbol, "<=") && !str_is(symbol, ">") &&
        !str_is(symbol, ">=")) {
        return reject(c);
    }
    check_defined(c, &left);
    check_defined(c, &right);
    const bool is_equal =
        left.is_number ? left.number == right.number : str_equal(left.text, right.text);
    if (is_equality) return is_equal == (symbol.start[0] == '=');
    if (is_equal) return symbol.length == 2;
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
    if (!left.is_number) return reject(c);
    check_defined(c, &left);
    return left.number != 0;
}

// `call` is what follows the word __has_include.
static bool has_include(const Condition *c, const Expander *expander, Str call)
{
    call = str_trim(call);
    const Str path = str_starts_with(call, STR("(")) ? enclosed_path(str_skip(call, 1)) : (Str){0};
    if (!path.start || !str_is(str_trim(str_between(str_end(path) + 1, str_end(call))), ")")) {
        return reject(c);
    }
    if (path.length > 0 && path.start[0] == '\\') {
        diag_report(c->diagnostics, RULE_PP_FROZEN_CONDITION, c->written,
                    "this asks about loaded addons, and binarising the config freezes the answer");
    }
    const Includer *includer = expander->includer;
    const Included found =
        includer->find(includer->context, expander->setting.inclusion->source, path);
    return found.status == INCLUDE_FOUND || found.status == INCLUDE_UNREADABLE;
}

bool condition_holds(Expander *expander, OutlinePart directive)
{
    const Condition c = {expander->diagnostics, str_trim(skip_filler(directive.text))};
    if (c.written.length == 0) {
        diag_report(c.diagnostics, RULE_PP_MALFORMED_DIRECTIVE, directive.directive,
                    "'%.*s' needs a condition", STR_ARG(directive.directive));
        return false;
    }
    // The condition is expanded at the end of the output, and then taken away again.
    Origins *origins = expander->origins;
    const size_t start = expander->out.count;
    expander->origins = NULL;
    expander_expand(expander, directive.text);
    expander->origins = origins;

    const Str text = str_trim(str_skip(buffer_text(&expander->out), start));
    const Str word = str_leading_word(text);
    expander->out.count = start;
    if (expander->has_stopped) return false;
    return str_equal(word, STR("__has_include"))
               ? has_include(&c, expander, str_skip(text, word.length))
               : evaluate(&c, text);
}
