// The language server's framing, life cycle and answers to malformed messages.
#include "tests/support/editor.h"

#include "output/uri.h"

EDITOR_SUITE(lsp_protocol);

#define INITIALIZE "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{}}"
#define SHUTDOWN "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"shutdown\"}"
#define EXIT "{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}"

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) count++;
    return count;
}

static const char *hover_at(const char *position)
{
    return message_of("{'jsonrpc':'2.0','id':'h','method':'textDocument/hover','params':{"
                      "'textDocument':{'uri':'%s'},'position':%s}}",
                      uri_of("a.cpp"), position);
}

static const char *sound_request(void)
{
    return framed(hover_at(message_of("{'line':0,'character':0}")));
}

// It gets one error, and the request after it its answer.
static void expect_error(const char *bytes, int code, const char *reason)
{
    const char *replies = editor_send_bytes(str_from(text_of("%s%s", bytes, sound_request())));
    cr_expect(count_of(replies, "\n") == 2 && strstr(replies, text_of("\"code\":%d", code)) &&
                  strstr(replies, reason) && strstr(replies, "\"id\":\"h\",\"result\":{"),
              "%.200s\ngives %s", bytes, replies);
}

Test(lsp_protocol, a_bad_header_gets_one_error_and_the_server_carries_on)
{
    editor_open_text("a.cpp", "x = 1;");
    expect_error("hello\r\n\r\n{}", -32700, "Name: value");
    expect_error("Content-Type: text\r\n\r\n{}", -32700, "no Content-Length");
    expect_error("Content-Length: -2\r\n\r\n{}", -32700, "whole number");
    expect_error("Content-Length: 2x\r\n\r\n{}", -32700, "whole number");
    expect_error("Content-Length:\r\n\r\n{}", -32700, "whole number");
    expect_error("Content-Length: 1073741825\r\n\r\n{}", -32700, "limit of 1 GiB");
    expect_error("Content-Length: 99999999999999999999999\r\n\r\n{}", -32700, "limit of 1 GiB");
    expect_error(repeated("x", 9000), -32700, "limit of 8 KiB");
    expect_error("Content-Length: 9\r\n\r\n" SHUTDOWN, -32700, "not JSON");
}

Test(lsp_protocol, the_largest_content_length_is_waited_for)
{
    expect_text(editor_send_bytes(STR("Content-Length: 1073741824\r\n\r\n{}")), "");
}

Test(lsp_protocol, a_bad_message_gets_one_error_and_the_server_carries_on)
{
    editor_open_text("a.cpp", "x = 1;");
    expect_error(framed(""), -32700, "not JSON");
    expect_error(framed("{\"id\":"), -32700, "\"id\":null");
    expect_error(framed("{} x"), -32700, "not JSON");
    expect_error(framed("\"\\u12\""), -32700, "not JSON");
    expect_error(framed(repeated("[", 100000)), -32700, "nested too deeply");
    expect_error(framed("[1]"), -32600, "must be an object");
    expect_error(framed(message_of("{'id':7,'method':'shutdown'}")), -32600, "\"id\":7");
    expect_error(framed(message_of("{'jsonrpc':'2.0','id':[],'method':'shutdown'}")), -32600,
                 "'id'");
    expect_error(framed(message_of("{'jsonrpc':'2.0','id':7,'method':3}")), -32600, "'method'");
    expect_error(framed(message_of("{'jsonrpc':'2.0','id':7,'method':'dance'}")), -32601,
                 "'dance'");
    expect_error(framed(INITIALIZE), -32600, "initialized already");
    expect_error(framed(message_of("{'jsonrpc':'2.0','id':7,'method':'textDocument/hover'}")),
                 -32602, "textDocument.uri");
}

Test(lsp_protocol, a_position_must_be_in_the_document_but_may_be_past_the_end_of_its_line)
{
    editor_open_text("a.cpp", "x = 1;");
    static const char *const wrong[] = {
        "{\"line\":-1,\"character\":0}",   "{\"line\":0.5,\"character\":0}",
        "{\"line\":0,\"character\":1e99}", "{\"line\":\"0\",\"character\":0}",
        "{\"line\":1,\"character\":0}",    "null"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        expect_error(framed(hover_at(wrong[i])), -32602, "'position'");
    expect_contains(editor_send(hover_at(message_of("{'line':0,'character':2147483647}"))),
                    "\"result\"");
}

Test(lsp_protocol, a_bad_notification_is_logged_and_changes_nothing)
{
    editor_open_text("a.cpp", "x = 1;");
    const char *replies = editor_send(message_of(
        "{'jsonrpc':'2.0','method':'textDocument/didChange','params':{'textDocument':{'uri':"
        "'%s','version':9},'contentChanges':[{'text':'y = 2;'},{'text':3}]}}",
        uri_of("a.cpp")));
    expect_contains(replies, "window/logMessage");
    expect_lacks(replies, "\"id\"");
    expect_contains(editor_send_bytes(str_from(sound_request())), "x = 1;");
    expect_text(editor_send(message_of("{'jsonrpc':'2.0','method':'$/cancelRequest'}")), "");
    expect_text(editor_send(message_of("{'jsonrpc':'2.0','id':1,'result':null}")), "");
}

Test(lsp_protocol, messages_may_come_in_any_pieces)
{
    const char *bytes = text_of("content-length:%zu\nContent-Type: x\r\n\r\n" INITIALIZE "\r\n%s",
                                strlen(INITIALIZE), framed(SHUTDOWN));
    const char *replies = "";
    for (const char *c = bytes; *c != '\0'; c++)
        replies = text_of("%s%s", replies, editor_send_bytes((Str){c, 1}));
    cr_expect(count_of(replies, "\"result\"") == 2 && !strstr(replies, "error"), "%s", replies);
}

Test(lsp_protocol, requests_are_refused_before_initialize_and_after_shutdown)
{
    expect_contains(editor_send(SHUTDOWN), "-32002");
    expect_contains(editor_send(INITIALIZE), "\"name\":\"muster\"");
    expect_text(editor_send(SHUTDOWN), "{\"jsonrpc\":\"2.0\",\"id\":2,\"result\":null}\n");
    expect_contains(editor_send(SHUTDOWN), "-32600");
}

static int status_after(const char *messages)
{
    write_file("in", messages);
    return shell("muster lsp --stdio < in").status;
}

Test(lsp_protocol, the_exit_status_says_whether_shutdown_came_first)
{
    const char *start = framed(INITIALIZE);
    cr_expect(status_after(text_of("%s%s%s", start, framed(SHUTDOWN), framed(EXIT))) == 0);
    cr_expect(status_after(text_of("%s%s%s", start, framed(EXIT), framed(SHUTDOWN))) == 1);
    cr_expect(status_after(framed(EXIT)) == 1);
    cr_expect(status_after(start) == 1);
    cr_expect(shell("muster lsp < in > /dev/full").status == 2);
    cr_expect(shell("muster lsp --select nonsense").status == 2);
}

Test(lsp_protocol, the_command_checks_once_for_all_the_edits_that_are_waiting)
{
    const char *uri = uri_of("a.cpp");
    const char *messages =
        text_of("%s%s", framed(INITIALIZE),
                framed(message_of(
                    "{'jsonrpc':'2.0','method':'textDocument/didOpen','params':{'textDocument':{"
                    "'uri':'%s','version':0,'text':''}}}",
                    uri)));
    for (int version = 1; version <= 20; version++) {
        const char *edit = message_of(
            "{'jsonrpc':'2.0','method':'textDocument/didChange','params':{'textDocument':{"
            "'uri':'%s','version':%d},'contentChanges':[{'text':'class A: NAME {};'}]}}",
            uri, version);
        messages = text_of("%s%s", messages, framed(edit));
    }
    write_file("in", messages);
    // The input stays open until the diagnostics have come.
    shell(": > out; (cat in; until grep -q publishDiagnostics out; do sleep 0.05; done) | "
          "muster lsp -D NAME=Missing >> out");
    const char *out = read_file("out").start;
    cr_expect(count_of(out, "publishDiagnostics") == 1, "%s", out);
    expect_contains(out, "\"version\":20");
    expect_contains(out, "'Missing'");
}

Test(lsp_protocol, it_asks_to_hear_of_changes_on_disk_if_the_editor_can_tell)
{
    editor_send(
        message_of("{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'capabilities':{"
                   "'workspace':{'didChangeWatchedFiles':{'dynamicRegistration':true}}}}}"));
    const char *request = editor_send(message_of("{'jsonrpc':'2.0','method':'initialized'}"));
    expect_contains(request, "client/registerCapability");
    expect_contains(request, ",*.hpp,");
    expect_contains(request, ",*.sqf,"); // a config may name one
}

static const char *open_raw(const char *uri, const char *escaped_text)
{
    editor_initialize();
    const char *replies = editor_send(message_of(
        "{'jsonrpc':'2.0','method':'textDocument/didOpen','params':{'textDocument':{'uri':"
        "'%s','version':1,'text':'%s'}}}",
        uri, escaped_text));
    return text_of("%s%s", replies, editor_wait());
}

Test(lsp_protocol, nuls_half_surrogates_and_stray_bytes_in_text_are_kept_or_counted)
{
    expect_contains(open_raw(uri_of("a.cpp"), "x = 1;\\u0000y = 2;"), "input/not-text");
    open_raw(uri_of("b.cpp"), "/*\\ud800 \\ud83d\\ude00 \xE9\xC0 \\\\u0000*/ class A: B {};");
    expect_text(editor_shown("b.cpp"), "0:28-0:29 config/unknown-base\n");
    expect_contains(open_raw(uri_of("c.cpp"), "#include <caf\xE9.h>"), "config/not-utf-8");
}

Test(lsp_protocol, uris_are_decoded_and_come_back_as_the_editor_spelt_them)
{
    write_files("//// m\xC3\xB6 d/config.cpp\n#include \"a#b.hpp\"\n"
                "//// m\xC3\xB6 d/a#b.hpp\nclass A: B {};");
    editor_open_text("m%c3%b6%20d/config.cpp", "#include \"a#b.hpp\"\nclass C: D {};");
    expect_contains(editor_shown("m%c3%b6%20d/config.cpp"), "1:9-1:10 config/unknown-base\n");
    expect_contains(editor_shown("m%C3%B6%20d/a%23b.hpp"), "0:9-0:10 config/unknown-base\n");
    expect_contains(open_raw("file:///C%3A/mod/a.cpp", "class A: B {};"),
                    "\"uri\":\"file:///C%3A/mod/a.cpp\",\"version\":1,\"diagnostics\":[{");
    expect_contains(open_raw("untitled:1", "class A: B {};"), "not a local file");
}

Test(lsp_protocol, only_well_formed_local_uris_are_paths)
{
    static const char *const cases[][2] = {{"file:///a/./b/../c%20d", "/a/c d"},
                                           {"FILE://localhost/a", "/a"},
                                           {"file:/a", "/a"},
                                           {"file:///C:/a", "C:/a"},
                                           {"file:///c%3a%5Ca", "C:/a"},
                                           {"file://server/a", "none"},
                                           {"file:///a%", "none"},
                                           {"file:///a%2", "none"},
                                           {"file:///a%00", "none"},
                                           {"", "none"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = uri_to_path(test_arena(), str_from(cases[i][0]));
        expect_text(path ? path : "none", cases[i][1]);
    }
    Buffer uri = {.memory = test_arena()->memory};
    uri_append(&uri, "c:/a b");
    expect_text(buffer_finish(&uri, test_arena()).start, "file:///c:/a%20b");
}

Test(lsp_protocol, a_plain_editor_gets_plain_text_and_a_flat_outline)
{
    editor_send(INITIALIZE);
    editor_send(
        message_of("{'jsonrpc':'2.0','method':'textDocument/didOpen','params':{"
                   "'textDocument':{'uri':'%s','version':1,'text':'x = 1; class A {y = 2;};'}}}",
                   uri_of("a.cpp")));
    expect_contains(editor_send_bytes(str_from(sound_request())), "\"kind\":\"plaintext\"");
    const char *outline =
        editor_send(message_of("{'jsonrpc':'2.0','id':1,'method':'textDocument/documentSymbol',"
                               "'params':{'textDocument':{'uri':'%s'}}}",
                               uri_of("a.cpp")));
    cr_expect(count_of(outline, "\"location\"") == 3 && !strstr(outline, "children"), "%s",
              outline);
}
