// The language server's memory: it does not grow with edits, and may run out at any point.
#include "tests/support/editor.h"

#include "lsp/server.h"
#include "output/json.h"
#include "tests/support/budget.h"

SUITE(lsp_memory);

static Budget budget;
static Memory memory;

static const char *call(const char *id, const char *method, const char *path, const char *fields,
                        const char *params)
{
    return framed(message_of("{'jsonrpc':'2.0',%s'method':'textDocument/%s','params':{"
                             "'textDocument':{'uri':'%s','version':1%s}%s}}",
                             id, method, uri_of(path), fields, params));
}

static const char *opening(const char *path, const char *escaped_text)
{
    write_file("muster.conf", "");
    write_file(path, "");
    return call("", "didOpen", path, message_of(",'text':'%s'", escaped_text), "");
}

// Replaces a character of the second line with itself.
static const char *retyping(const char *path, int column, char character)
{
    return call("", "didChange", path, "",
                message_of(",'contentChanges':[{'range':{'start':{'line':1,'character':%d},"
                           "'end':{'line':1,'character':%d}},'text':'%c'}]",
                           column, column + 1, character));
}

// About a place on the second line.
static const char *asking(const char *method, const char *path, int column)
{
    const char *at = message_of("{'line':1,'character':%d}", column);
    return call("\"id\":1,", method, path, "",
                message_of(",'position':%s,'range':{'start':%s,'end':%s}", at, at, at));
}

typedef struct {
    const char *start, *round;
} Session;

static Session config_session(void)
{
    write_file("config.cpp",
               "class CfgPatches {class a { units[] = {}; };};\n#include \"b.hpp\"\n");
    return (Session){
        opening("b.hpp", "#define M(x) x\\nclass A {v = 1;}; class B: a {v = M(2);};"
                         "class CfgEnvSounds {class W {volume = sea;};};"),
        text_of(
            "%s%s%s%s%s%s%s%s%s%s%s%s", retyping("b.hpp", 27, 'a'), asking("hover", "b.hpp", 27),
            asking("hover", "b.hpp", 30), asking("hover", "b.hpp", 34),
            asking("hover", "b.hpp", 79), asking("definition", "b.hpp", 27),
            asking("codeAction", "b.hpp", 27), asking("completion", "b.hpp", 79),
            asking("documentSymbol", "b.hpp", 0), asking("references", "b.hpp", 27),
            asking("references", "b.hpp", 35),
            framed(message_of(
                "{'jsonrpc':'2.0','id':1,'method':'workspace/symbol','params':{'query':''}}")))};
}

static Session patrol_session(void)
{
    const char *path = "mpmissions/a/expansion/settings/AIPatrolSettings.json";
    return (Session){opening(path, "{\\\"Patrols\\\":\\n[{\\\"Loadout\\\":\\\"a\\\"}]}"),
                     text_of("%s%s%s%s%s", retyping(path, 13, 'a'), asking("hover", path, 13),
                             asking("completion", path, 13), asking("documentSymbol", path, 0),
                             call("", "didSave", path, "", ""))};
}

// Returns how many bytes the server sent.
static size_t exchange(LspServer *server, const char *messages)
{
    Buffer out = {.memory = &memory};
    lsp_receive(server, str_from(messages), &out);
    while (lsp_pending_work(server) != LSP_NO_WORK) lsp_work(server, &out);
    const size_t count = out.count;
    buffer_free(&out);
    return count;
}

// NULL if memory ran out.
static LspServer *start_on_budget(Session session, size_t failing_call)
{
    budget = (Budget){.failing_call = failing_call};
    memory = (Memory){.reallocate = fail_once, .user = &budget};
    json_start(&memory);
    LspServer *server = lsp_new(&memory, &(ProjectRequest){.most_threads = 1});
    if (!server) return NULL;
    exchange(server, framed(message_of(
                         "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'rootUri':'%s'}}",
                         uri_of("."))));
    exchange(server, session.start);
    return server;
}

Test(lsp_memory, as_many_blocks_are_held_after_many_edits_as_after_a_few)
{
    const Session sessions[] = {config_session(), patrol_session()};
    for (size_t i = 0; i < COUNT_OF(sessions); i++) {
        LspServer *server = start_on_budget(sessions[i], SIZE_MAX);
        cr_assert(exchange(server, sessions[i].round) > 1000);
        const long blocks = budget.live_blocks;
        for (int round = 0; round < 50; round++) exchange(server, sessions[i].round);
        cr_expect(budget.live_blocks == blocks, "%ld, then %ld", blocks, budget.live_blocks);
        lsp_free(server);
        cr_expect(budget.live_blocks == 0);
    }
}

static void fail_each_allocation(Session session)
{
    for (size_t failing_call = 1;; failing_call++) {
        LspServer *server = start_on_budget(session, failing_call);
        if (server) exchange(server, session.round);
        lsp_free(server);
        cr_assert(budget.live_blocks == 0, "call %zu leaks", failing_call);
        if (budget.calls < failing_call) break;
        cr_assert(memory.exhausted, "call %zu fails unnoticed", failing_call);
    }
}

Test(lsp_memory, any_allocation_may_fail_in_a_config)
{
    fail_each_allocation(config_session());
}

Test(lsp_memory, any_allocation_may_fail_in_patrol_settings)
{
    fail_each_allocation(patrol_session());
}
