// AILocationSettings.json in an editor: all that it gets comes from its schema.
#include "lsp/rpc.h"
#include "tests/support/editor.h"

EDITOR_SUITE(lsp_locations);

#define LOCATIONS "AILocationSettings.json"

static const char *hover(const char *place)
{
    return string_at(editor_ask("hover", LOCATIONS, place), "contents.value");
}

Test(lsp_locations, keys_are_checked_explained_and_completed)
{
    editor_open_text(LOCATIONS, "{\"RoamingLocations\": [{\"Radius\": 1, \"Enabled\": 0, "
                                "\"Position\": [1, 2, 3]}],\n"
                                "\"NoGoAreas\": [{\"Radius\": -2, \"Position\": [1, 2, 3] }]}");
    expect_text(editor_shown(LOCATIONS), "1:25-1:27 schema/out-of-range\n");
    expect_text(hover("^Radius\": 1"), "`Radius`: Metres from its centre to its edge.");
    expect_text(hover("-^2"), "`Radius`: The radius of the cylinder, in metres.");

    editor_edit(LOCATIONS, "] }]", "], }]");
    const cJSON *offers = editor_ask("completion", LOCATIONS, "], ^}]");
    cr_assert(cJSON_GetArraySize(offers) == 2);
    expect_text(string_at(offers->child, "label"), "Name");
    expect_text(string_at(offers->child->next, "label"), "Height");
}
