// What other programs read and pass: GitHub's annotations, SARIF, and an editor's options.
#include <cjson/cJSON.h>

#include "tests/support/support.h"

SUITE(integrations);

#define FAULT "x[] = 1;\n"

// An archive whose one member is a config.cpp with a fault in its second line.
static void write_faulty_archive(void)
{
    static const char bytes[] = "config.cpp\0"
                                "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0a\0\0\0"
                                "\0"
                                "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                "\n" FAULT;
    write_bytes("a.pbo", (Str){bytes, sizeof bytes - 1});
}

Test(integrations, an_annotation_has_its_place_and_rule_in_the_message)
{
    write_file("50%/a.hpp", "\n" FAULT);
    const char *out = shell("muster check 50%/a.hpp --format github").out;
    expect_contains(out, ",file=50%25/a.hpp,line=2,col=");
    expect_contains(out, "::50%25/a.hpp:2:");
    expect_contains(out, " [config/expected-array]%0A");
}

Test(integrations, a_members_line_is_not_given_as_a_line_of_its_archive)
{
    write_faulty_archive();
    const char *annotations = shell("muster check a.pbo --format github").out;
    expect_contains(annotations, ",file=a.pbo::a.pbo(config.cpp):2:");
    expect_lacks(annotations, "line=");
    const char *sarif = shell("muster check a.pbo --format sarif").out;
    expect_contains(sarif, "\"text\":\"a.pbo(config.cpp):2:");
    expect_lacks(sarif, "startLine");
}

// The caller frees `*sarif`.
static const cJSON *sarif_run(const char *config, cJSON **sarif)
{
    write_file("a.hpp", config);
    *sarif = cJSON_Parse(shell("muster check a.hpp --format sarif").out);
    cr_assert(*sarif);
    return cJSON_GetObjectItem(*sarif, "runs")->child;
}

// Those of the errors, a line each.
static const char *fingerprints(const char *config)
{
    cJSON *sarif = NULL;
    const char *lines = "";
    const cJSON *results = cJSON_GetObjectItem(sarif_run(config, &sarif), "results");
    for (const cJSON *result = results->child; result; result = result->next) {
        if (strcmp(cJSON_GetObjectItem(result, "level")->valuestring, "error") != 0) continue;
        lines = text_of("%s%s\n", lines,
                        cJSON_GetObjectItem(result, "partialFingerprints")->child->valuestring);
    }
    cJSON_Delete(sarif);
    return lines;
}

Test(integrations, a_fingerprint_survives_a_move_and_tells_findings_apart)
{
    const char *first = fingerprints(FAULT);
    cr_assert(*first);
    expect_text(fingerprints("// new\r\ny = 2;\r\n\r\n    x[] = 1;\r\n"), first);
    expect_contains(fingerprints("z[] = 1;\n" FAULT), first);
    expect_lacks(fingerprints("z[] = 1;\n"), first);

    const char *twins = fingerprints("class A {\n" FAULT "};\nclass B {\n" FAULT "};\n");
    cr_assert(strlen(twins) == 2 * strlen(first));
    expect_contains(twins, first);
    expect_lacks(twins + strlen(first), first);
}

Test(integrations, sarif_has_help_for_each_rule_and_doubles_braces)
{
    write_file("muster.conf",
               "custom = ({ name = \"n\"; value = \"5\"; message = \"a {0} b}\"; });");
    cJSON *sarif = NULL;
    const cJSON *tool = cJSON_GetObjectItem(sarif_run("y = 5;\n" FAULT, &sarif), "tool");
    const cJSON *rules = cJSON_GetObjectItem(cJSON_GetObjectItem(tool, "driver"), "rules");
    cr_expect(cJSON_GetArraySize(rules) >= 2);
    for (const cJSON *rule = rules->child; rule; rule = rule->next) {
        const char *help =
            cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(rule, "help"), "text"));
        cr_assert(help && strstr(help, "muster explain "));
        cr_expect(shell(strstr(help, "muster explain ")).status == 0, "%s", help);
    }
    cJSON_Delete(sarif);
    const char *out = shell("muster check a.hpp --format sarif").out;
    expect_contains(out, "a {{0}} b}}");
    expect_lacks(out, "a {0}");
}

Test(integrations, the_server_takes_the_editors_process_id_in_both_spellings)
{
    const char *request = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\","
                          "\"params\":{\"capabilities\":{}}}";
    write_file("in", text_of("Content-Length: %zu\r\n\r\n%s", strlen(request), request));
    expect_contains(shell("muster lsp --stdio --clientProcessId=4321 < in").out, "capabilities");
    expect_contains(shell("muster lsp --clientProcessId 4321 < in").out, "capabilities");
}
