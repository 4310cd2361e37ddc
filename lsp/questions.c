// Reads the params of requests about a document. One that is not open has no answers.
#include "lsp/methods.h"

#include "lsp/messages.h"

typedef cJSON *Answer(const Question *question);

static const char *start_question(const Call *call, Question *question)
{
    *question =
        (Question){call->arena, &call->server->workspace, .abilities = call->server->abilities};
    return call_document(call, &question->document);
}

static const char *ask_at_position(Call *call, Answer *answer)
{
    Question question;
    Point point;
    const char *fault = start_question(call, &question);
    if (fault) return fault;
    if (!point_read(member_at(call->params, "position"), &point))
        return "'position' must have a 'line' and a 'character', whole and not negative";
    if (!question.document) return NULL;

    const Str text = buffer_text(&question.document->text);
    const char *at = point_find(text, point);
    if (!at) return "'position' is below the last line of the document";
    question.offset = (size_t)(at - text.start);
    call->result = answer(&question);
    return NULL;
}

const char *on_completion(Call *call)
{
    return ask_at_position(call, answer_completion);
}

const char *on_definition(Call *call)
{
    return ask_at_position(call, answer_definition);
}

const char *on_hover(Call *call)
{
    return ask_at_position(call, answer_hover);
}

const char *on_actions(Call *call)
{
    Question question;
    const char *fault = start_question(call, &question);
    if (fault) return fault;
    if (!range_read(member_at(call->params, "range"), &question.range))
        return "'range' must run forwards, from one position to another";
    const bool wants_fixes = cJSON_GetArraySize(member_at(call->params, "context.only")) == 0 ||
                             lists_at(call->params, "context.only", "quickfix");
    if (question.document && wants_fixes) call->result = answer_actions(&question);
    return NULL;
}

const char *on_outline(Call *call)
{
    Question question;
    const char *fault = start_question(call, &question);
    if (question.document) call->result = answer_outline(&question);
    return fault;
}
