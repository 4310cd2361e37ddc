// Installs the .vsix in code-server, and uses it through Chromium as a modder would.
//
// VSIX names the file, CODE_SERVER the folder of conda-forge's code-server, MUSTER a native build
// and CHROMIUM the browser. With SCREENSHOTS, the name of a folder, each test leaves a picture there.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "muster-extension-")));
const [workspace, data, temporary] = ["work", "data", "tmp"].map((name) => join(scratch, name));

const EDITOR_SETTINGS = {
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "extensions.autoCheckUpdates": false,
    "files.autoSave": "off",
    "json.schemaDownload.enable": false,
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
};

const FILES = {
    "harbour/addons/main/config.cpp": `#include "macros.hpp"

class CfgPatches {
    class harbour_main {
        units[] = {};
        weapons[] = {};
        requiredAddons[] = {};
    };
};

#include "boats.hpp"
`,
    "harbour/addons/main/macros.hpp": "#define KNOTS(n) __EVAL(n * 1.852)\n",
    "harbour/addons/main/boats.hpp": `class CfgVehicles {
    class Ship_F;
    class Ferry: Ship_F {
        scope = 2;
        maxSpeed = KNOTS(16);
    };
    class FastFerry: Ferry {
        maxSpeed = KNOTS(30)
    };
    class Tug: Shipp_F {};
};
`,
    "harbour/addons/extra/config.cpp": `class CfgPatches {class harbour_extra {units[] = {}; requiredAddons[] = {"harbour_main"};};};
class CfgVehicles {
    class Ferry;
    class NightFerry: Ferry {};
};
`,
    "harbour/addons/main/mine.hpp": "class CfgMine {};\n",
    "long.scenario": 'load = ["heath/config.cpp"];\nduration = "20000 h";\nstep = 1;\n',
    // A workspace must not be able to choose the program.
    ".vscode/settings.json": JSON.stringify({
        "muster.path": "/nowhere/muster",
        "files.associations": { "mine.hpp": "cpp" },
    }),
    // Neither has a line that only C++ could have, so their folder has to decide.
    "native/CMakeLists.txt": "project(native)\n",
    "native/src/config.cpp": '#include "options.hpp"\nOptions options{};\n',
    "native/src/options.hpp": "class Options {\n    float scale;\n};\n",
};

let server, browser, page;

function write(path, text) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
}

function writeSettings(settings) {
    write(join(data, "Machine/settings.json"), JSON.stringify(settings));
}

function makeWorkspace() {
    for (const [path, text] of Object.entries(FILES)) write(join(workspace, path), text);
    for (const name of ["heath", "wildlife.scenario"])
        fs.cpSync(join("examples", name), join(workspace, name), { recursive: true });
    fs.cpSync("examples/broken-patrols.json", join(workspace, "server/AIPatrolSettings.json"));
    write(join(workspace, "server/ExpansionMod/Loadouts/Scout.json"), '{"ClassName": ""}');
    write(join(workspace, "mission/description.ext"), '#include "\\x\\cba\\macros.hpp"\n');
}

/** Returns its address. */
async function startCodeServer() {
    const root = resolve(process.env.CODE_SERVER);
    const node = join(root, "bin/node");
    const words = [
        join(root, "share/code-server/out/node/entry.js"),
        `--user-data-dir=${data}`,
        `--extensions-dir=${join(scratch, "extensions")}`,
    ];
    fs.mkdirSync(temporary);
    const env = {
        PATH: process.env.PATH,
        HOME: scratch,
        TMPDIR: temporary,
        EXTENSIONS_GALLERY: "{}",
    };
    execFileSync(node, [...words, "--install-extension", resolve(process.env.VSIX)], { env });

    const unwanted = [
        "telemetry",
        "update-check",
        "workspace-trust",
        "getting-started-override",
        "proxy",
    ];
    words.push(
        "--bind-addr=127.0.0.1:0",
        "--auth=none",
        ...unwanted.map((name) => `--disable-${name}`),
    );
    // In a group of its own, so that its children can be ended with it.
    server = spawn(node, words, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    let output = "";
    server.stdout.on("data", (bytes) => (output += bytes));
    return until(() => /http:\/\/127\.0\.0\.1:\d+\//.exec(output)[0]);
}

/** Tries until it no longer throws. */
async function until(attempt) {
    for (const start = Date.now(); ; await sleep(100)) {
        try {
            return await attempt();
        } catch (error) {
            if (Date.now() - start > PATIENCE_MS) throw error;
        }
    }
}

async function texts(selector) {
    return (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
}

async function see(selector, pattern) {
    await until(async () => assert.match((await texts(selector)).join("\n"), pattern));
}

/** Types into Quick Open, and takes the first entry once it is the expected one. */
async function pick(typed, expected) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-widget input").fill(typed);
    await see(".quick-input-list .monaco-list-row.focused", expected);
    await page.keyboard.press("Enter");
}

async function command(title) {
    await pick(`>${title}`, new RegExp(title));
}

async function open(path, position = "1:1") {
    const name = path.split("/").at(-1);
    await pick(`${path}:${position}`, new RegExp(name));
    await page.locator(`.editor-instance .monaco-editor.focused[data-uri$="${path}"]`).waitFor();
}

const LANGUAGE = '[id="status.editor.mode"]';
const PROBLEMS = ".markers-panel .monaco-list-row";
const TOASTS = ".notifications-toasts";
const TEXT = ".editor-instance .view-lines";

async function expectProblems(pattern, count) {
    await until(async () => {
        const rows = await texts(PROBLEMS);
        assert.equal(rows.filter((row) => pattern.test(row)).length, count, rows.join("\n"));
    });
}

before(async () => {
    makeWorkspace();
    write(join(data, "User/settings.json"), JSON.stringify(EDITOR_SETTINGS));
    writeSettings({});
    const address = await startCodeServer();
    const name = process.env.CHROMIUM ?? "chromium";
    browser = await chromium.launch({
        executablePath: execFileSync("sh", ["-c", 'command -v "$0"', name], {
            encoding: "utf8",
        }).trim(),
        args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${address}?folder=${encodeURIComponent(workspace)}`);
    await see(".explorer-folders-view", /harbour/);
});

async function screenshot(name) {
    const folder = process.env.SCREENSHOTS;
    if (folder)
        await page?.screenshot({
            path: join(folder, `${name.replace(/\W+/g, "-")}.png`),
            animations: "disabled",
        });
}

afterEach(async (context) => {
    await screenshot(context.name);
    await page?.keyboard.press("Escape");
});

after(async () => {
    await browser?.close();
    if (server?.exitCode === null) {
        process.kill(-server.pid, "SIGKILL");
        await once(server, "exit");
    }
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

test("symbols are found before any file is open", async () => {
    await until(async () => {
        await page.keyboard.press("Escape");
        await page.keyboard.press("F1");
        await page.locator(".quick-input-widget input").fill("#nightferry");
        await page
            .locator(".quick-input-list", { hasText: "CfgVehicles" })
            .waitFor({ timeout: 2000 });
    });
});

test("a mod's header gets the language and its findings", async () => {
    await open("main/boats.hpp");
    await see(LANGUAGE, /Class config/);
    await page.locator(".squiggly-error").first().waitFor();
    await command("Focus on Problems View");
    await expectProblems(/config\/unknown-base/, 1);
    await expectProblems(/config\/missing-semicolon/, 1);
});

test("a hover shows a macro's expansion", async () => {
    await open("main/boats.hpp", "5:22");
    await command("Show or Focus Hover");
    await see(".monaco-hover", /16 \* 1\.852/);
});

test("references reach into another addon", async () => {
    await open("main/boats.hpp", "3:13");
    await page.keyboard.press("Shift+F12");
    await see(".peekview-title", /References \(4\)/);
    await see(".ref-tree", /config\.cpp/);
});

test("a quick fix and Fix All correct the text", async () => {
    await open("main/boats.hpp", "10:18");
    await page.keyboard.press("Control+.");
    await see(".action-widget .focused", /Change 'Shipp_F' to 'Ship_F'/);
    await page.keyboard.press("Enter");
    await see(TEXT, /Tug: Ship_F/);
    await command("muster: Fix All in This File");
    await see(TEXT, /KNOTS\(30\);/);
    await expectProblems(/config\//, 0);
    await page.keyboard.press("Control+s");
    await until(() =>
        assert.match(
            fs.readFileSync(join(workspace, "harbour/addons/main/boats.hpp"), "utf8"),
            /\(30\);/,
        ),
    );
});

test("a C++ project and the user's own associations are left alone", async () => {
    const paths = ["src/config.cpp", "src/options.hpp", "main/mine.hpp"];
    for (const path of paths) await open(path);
    // Once a later file has been judged, these have been too.
    await open("extra/config.cpp");
    await see(LANGUAGE, /Class config/);
    for (const path of paths) {
        await open(path);
        await see(LANGUAGE, /C\+\+/);
    }
    await expectProblems(/muster/, 0);
});

test("checking the workspace lists each finding once, and says what it left out", async () => {
    await command("muster: Check Workspace");
    await see(TOASTS, /muster checked \d+ files.*Not checked: .*the setting muster\.include/);
    await expectProblems(/json\/comma/, 1);
    await expectProblems(/config\/syntax/, 0);
    await screenshot("workspace");
    await open("server/AIPatrolSettings.json");
    await see(LANGUAGE, /Expansion AI settings/);
    await page.keyboard.type("\n");
    await expectProblems(/json\/comma.*Ln 33/, 1);
    await expectProblems(/Ln 3[23]/, 1);
});

function temporaries() {
    return fs.readdirSync(temporary).filter((name) => name.startsWith("muster"));
}

test("a run can be cancelled, and leaves no file behind", async () => {
    await command("Notifications: Clear All Notifications");
    await command("muster: Run Scenario");
    await see(".quick-input-list .focused", /long\.scenario/);
    await page.keyboard.press("Enter");
    await until(() => assert.equal(temporaries().length, 1));
    await page.locator(TOASTS).getByRole("button", { name: "Cancel" }).click();
    await until(() => assert.deepEqual(temporaries(), []));
    assert.equal(await page.locator("iframe.webview").count(), 0);
    assert.doesNotMatch((await texts(TOASTS)).join(), /Cannot run/);
});

test("a scenario's report is shown", async () => {
    await open("wildlife.scenario");
    await command("muster: Run Scenario");
    const report = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await report.locator("#expectations li").first().waitFor();
    assert.deepEqual(temporaries(), []);
});

test("a loadout is known by its folder", async () => {
    await open("Loadouts/Scout.json");
    await see(LANGUAGE, /Expansion AI settings/);
});

test("a wrong setting is explained, and a native muster can take over", async () => {
    writeSettings({ "muster.path": join(scratch, "absent") });
    await see(TOASTS, /Cannot start .*absent: there is no such file/);
    writeSettings({ "muster.arguments": ["--nonsense"] });
    await see(TOASTS, /cannot start with these settings: .*--nonsense/);
    writeSettings({
        "muster.path": resolve(process.env.MUSTER),
        "muster.arguments": ["--ignore", "patrol"],
    });
    await expectProblems(/json\/comma.*Ln 33/, 1);
    await expectProblems(/patrol\/unknown-name/, 0);
});
