// Drives every feature of build/muster.html in Chromium, from disk.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { choose, drop, launch, openPage, press, settled, showTab } from "./driver.mjs";

const SETTINGS = "mpmissions/heath/expansion/settings/AIPatrolSettings.json";
const BROKEN = fs.readFileSync("examples/broken-patrols.json", "utf8");
const FIXED = BROKEN.replace('"Walk"', '"WALK"').replace('"Chance": 1.0', '"Chance": 1.0,');
const PATIENCE = 60_000; // milliseconds, for a busy machine
const HOSTILE = "<img src=x onerror=console.error(1)>";

const scratch = fs.mkdtempSync(join(tmpdir(), "muster-page-"));
let browser;
before(async () => (browser = await launch()));
after(async () => {
    await browser?.close();
    fs.rmSync(scratch, { recursive: true });
});

function pageTest(name, body, options) {
    test(name, async () => {
        const { page, faults } = await openPage(browser, options);
        page.setDefaultTimeout(PATIENCE);
        try {
            await body(page);
            assert.deepEqual(faults, []);
        } finally {
            await page.close();
        }
    });
}

/** A new folder of that name, with a copy of `example` and then `files`. */
function folder(name, files = {}, example = undefined) {
    const root = join(fs.mkdtempSync(join(scratch, "case-")), name);
    fs.mkdirSync(root);
    if (example) fs.cpSync(`examples/${example}`, root, { recursive: true });
    for (const [path, content] of Object.entries(files)) {
        fs.mkdirSync(dirname(join(root, path)), { recursive: true });
        fs.writeFileSync(join(root, path), content);
    }
    return root;
}

const brokenServer = (files) => folder("server", { [SETTINGS]: BROKEN, ...files }, "server");

function muster(cwd, ...words) {
    const command = [resolve("build/web/muster.js"), ...words];
    return spawnSync(process.execPath, command, { cwd, encoding: "utf8" }).stdout;
}

const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

async function dropped(page, ...paths) {
    await drop(page, ...paths);
    await settled(page);
}

async function example(page, title) {
    await press(page, title);
    await settled(page);
}

async function openInEditor(page, name) {
    await showTab(page, "Editor");
    await page.locator(".files button", { hasText: name }).click();
    await page.locator(`.cm-content[aria-label$="${name}"]`).click();
    await page.keyboard.press("Control+Home");
}

async function downloaded(
    page,
    action = () => press(page, /^Save/).then(() => press(page, "Download")),
) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return fs.readFileSync(await download.path());
}

async function fixAll(page) {
    await press(page, "Fix all");
    await press(page, "Make these changes");
    await see(page, "#messages", "Changed");
    await settled(page);
}

const reportOf = (page) => page.frameLocator("iframe[sandbox=allow-scripts]");

pageTest("a dropped folder gives the command's findings", async (page) => {
    const root = brokenServer({ "mod/config.cpp": "class A {\n  x = 1\n  y = 2;\n};\n" });
    await dropped(page, root);
    const shown = await page
        .locator(".finding")
        .evaluateAll((all) =>
            all.map((each) =>
                [
                    each.closest(".file").dataset.path,
                    each.dataset.line,
                    each.dataset.rule,
                    each.querySelector(".message").textContent,
                ].join(),
            ),
        );
    const expected = JSON.parse(muster(dirname(root), "check", "--format=json", "server"))
        .diagnostics.filter(({ severity }) => severity !== "note")
        .map(({ file, line, rule, message }) => [file, line, rule, message].join());
    assert.ok(expected.length > 3);
    assert.deepEqual(shown.sort(), expected.sort());

    await see(page, "mark", '"Walk"');
    await see(page, ".help", "write 'WALK'");
    await page.getByText("patrol/range-gap").click();
    await see(page, ".rule", "the category has no limit at all");
});

pageTest("users' text stays text", async (page) => {
    const name = `-${HOSTILE} #%é.json`;
    const patrols = FIXED.replaceAll('Patrol"', `${HOSTILE}"`)
        .replace("WALK", HOSTILE)
        .replace("Mill road", `</script>${HOSTILE}`);
    await dropped(page, join(folder("x", { [name]: patrols }), name));
    await see(page, "h1", name);
    await see(page, "mark", HOSTILE);
    await press(page, "Edit line");
    await see(page, "#live", HOSTILE);
    await showTab(page, "Patrols");
    await see(page, "th", HOSTILE);
    await press(page, /^Run/);
    await see(reportOf(page), "td, th", HOSTILE);
    assert.equal(await page.locator("img[src=x]").count(), 0);
});

pageTest("a server's PBOs and saves are not read, and one past memory says so", async (page) => {
    const saves = Array.from({ length: 300 }, (_, i) => [
        `mpmissions/heath/storage_1/${i}.bin`,
        "x",
    ]);
    const root = folder(
        "server (1)",
        { "@mod/addons/big.PBO": "", ...Object.fromEntries(saves) },
        "server",
    );
    fs.truncateSync(join(root, "@mod/addons/big.PBO"), 5 * 2 ** 30);
    await dropped(page, root);
    await see(page, "#verdict", "No problems in the part that was checked");
    await see(page, "#not-checked", "1 PBO");

    const [worker] = page.workers();
    await worker.evaluate(() => {
        const { slice } = File.prototype;
        self.names = [];
        File.prototype.slice = function (...range) {
            self.names.push(this.name);
            return slice.apply(this, range);
        };
    });
    await page.locator("#verdict").evaluate((old) => old.remove());
    await press(page, "Check again");
    await settled(page);
    const names = await worker.evaluate(() => self.names);
    assert.ok(names.includes("AIPatrolSettings.json"));
    assert.deepEqual(
        names.filter((name) => /\.(pbo|bin)$/i.test(name)),
        [],
    );

    await press(page, "Check the PBOs too");
    await see(page, "#not-checked", /big\.PBO.*memory/);
    assert.doesNotMatch(await page.textContent("#verdict"), /No problems/);
    await press(page, "Leave the PBOs out");
    await see(page, "#verdict", "No problems in the part");
});

pageTest("bad input is named, and the page stays usable", async (page) => {
    const cases = [
        [folder("empty"), "The folder is empty"],
        [folder("photos", { "a.jpg": "x", "b.txt": "x" }), "None of the 2 files"],
        [join(folder("x", { "a.paa": "x" }), "a.paa"), "does not read this kind of file"],
        [resolve("examples/heath/ambient.hpp"), "It is a header, and was checked alone"],
        [folder("loose", { "a.cpp": "x = 1\ny = 2;" }), "Check 1 possible config"],
    ];
    for (const [path, text] of cases) {
        await press(page, "About");
        await page.getByRole("dialog").waitFor();
        await page.keyboard.press("Escape");
        if (await page.isVisible("#close")) await press(page, "Close");
        await dropped(page, path);
        await see(page, "#not-checked", text);
        assert.notEqual(await page.textContent("#verdict"), "No problems found");
    }
    await press(page, "Check 1 possible config");
    await see(page, ".finding", "';'");
});

pageTest("a picked file that changed on disk is named, and can be picked again", async (page) => {
    const root = brokenServer();
    await choose(page, "Choose a folder", root);
    await see(page, "#verdict", "2 errors");
    fs.writeFileSync(join(root, SETTINGS), FIXED);
    fs.utimesSync(join(root, SETTINGS), 1, 1);
    await press(page, "Check again");
    await press(page, "Nothing changed on disk");
    await see(page, "#not-checked", /AIPatrolSettings.json.*changed on disk/);
    await press(page, "Check again");
    await choose(page, "Choose the folder", root);
    await see(page, "#verdict", /^1 warning$/);
});

pageTest("a dropped folder is read again", async (page) => {
    const root = brokenServer();
    await dropped(page, root);
    fs.writeFileSync(join(root, SETTINGS), FIXED);
    await press(page, "Check again");
    await see(page, "#verdict", /^1 warning$/);
});

pageTest("shaders and a base can be added", async (page) => {
    const map = fs
        .readFileSync("examples/halls.map", "utf8")
        .replace(/common\/caulk|\w+\/\w+/, "pool/water");
    const root = folder("x", {
        "a.map": map,
        "pool.shader": "textures/pool/water\n{\nsurfaceparm stone\n}\n",
    });
    await choose(page, "Choose files", join(root, "a.map"));
    await choose(page, "Add shader files", join(root, "pool.shader"));
    await see(page, "h1", "and 1 more");
    await settled(page);
    assert.equal(await page.locator("#not-checked").count(), 0);

    await press(page, "Close");
    await example(page, "A terrain");
    await showTab(page, "Problems");
    const game =
        "class CfgPatches { class A3_Map_Stratis { requiredAddons[] = {}; }; };\nclass CfgWorlds { class CAWorld {}; };";
    await choose(page, "Add the game or a mod", folder("game", { "config.cpp": game }));
    await see(page, "h1", "and 1 more");
    await settled(page);
    await see(page, "#verdict", "No problems");
    assert.doesNotMatch(await page.locator("#not-checked").innerText(), /requirement/);
});

pageTest("Fix all shows its changes, and several files come as a zip", async (page) => {
    await dropped(page, brokenServer({ "mod/config.cpp": "class A {\r\n  x = 1\n  y = 2;\r\n};" }));
    await press(page, "Fix all");
    await see(page, ".diff ins", '"WALK"');
    await press(page, "Cancel");
    assert.ok(await page.isHidden("#save"));
    await fixAll(page);
    const files = Object.entries(unzipSync(await downloaded(page)));
    assert.deepEqual(
        Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes).toString()])),
        {
            [`server/${SETTINGS}`]: FIXED,
            "server/mod/config.cpp": "class A {\r\n  x = 1;\n  y = 2;\r\n};",
        },
    );
});

pageTest("the editor finds, fixes, explains and completes", async (page) => {
    await example(page, "A server with mistakes");
    await press(page, "Edit line 28");
    await see(page, ".cm-activeLine .token-key", "Speed");
    await page.locator("#live [data-rule='json/comma'] > button").click();
    await page.locator("#live [data-rule='json/comma']").waitFor({ state: "detached" });
    await page.locator("#live [data-rule='patrol/unknown-name'] > button").waitFor();
    await page.keyboard.press("Control+.");
    await page.locator("#live [data-rule='patrol/unknown-name']").waitFor({ state: "detached" });
    assert.equal((await downloaded(page)).toString(), FIXED);

    await page.locator(".token-key", { hasText: '"Behaviour"' }).hover();
    await see(page, ".hover", "ALTERNATE");
    await page.getByText('"East"').dblclick();
    await page.keyboard.type("We");
    await see(page, "#live", "'We'");
    await page.getByRole("option", { name: "West" }).click();
    await see(page, ".cm-activeLine", '"Faction": "West",');
});

pageTest("a header is checked through its config", async (page) => {
    await example(page, "A terrain");
    await openInEditor(page, "ambient.hpp");
    await page.keyboard.insertText("worldName = 1;\n");
    await see(page, "#live [data-rule]", "worldName");
    await page.keyboard.press("Control+z");
    await see(page, "#live", "Nothing is marked");
    assert.ok(await page.isHidden("#save"));
});

pageTest("untouched bytes are saved as they were", async (page) => {
    const text = '\uFEFFa = 1;\r\nb = "é😀";\nc = 3;\rd = 4;\r\n';
    const edited = text.replace("a = 1;", "a = 1;\r\nz = 0;");
    const encoders = {
        "utf8.cpp": (each) => Buffer.from(each),
        "little.cpp": (each) => Buffer.from(each, "utf16le"),
        "big.cpp": (each) => Buffer.from(each, "utf16le").swap16(),
    };
    const files = Object.entries(encoders).map(([name, encode]) => [name, encode(text)]);
    files.push(["latin.cpp", Buffer.from('a = "é";', "latin1")]);
    const root = folder("x", Object.fromEntries(files));
    await dropped(page, ...files.map(([name]) => join(root, name)));
    for (const name of Object.keys(encoders)) {
        await openInEditor(page, name);
        await page.keyboard.press("End");
        await page.keyboard.insertText("\nz = 0;");
    }
    await openInEditor(page, "latin.cpp");
    await see(page, ".document .notice", "not UTF-8");
    await page.keyboard.type("x");

    const saved = unzipSync(await downloaded(page));
    assert.deepEqual(Object.keys(saved), Object.keys(encoders));
    for (const [name, encode] of Object.entries(encoders))
        assert.deepEqual(Buffer.from(saved[name]), encode(edited));
});

// A browser's own prompt cannot be answered from here, so this stands in for its handles.
async function supplyHandles(page, root, disk) {
    await page.exposeFunction("readFile", (path) => [...fs.readFileSync(path)]);
    await page.exposeFunction("writeFile", (path, bytes) => {
        if (disk.isFull) throw new Error("the disk is full");
        fs.writeFileSync(path, Buffer.from(bytes));
    });
    await page.evaluate((top) => {
        const handle = (path, kind) => ({
            kind,
            name: path.split("/").pop(),
            getDirectoryHandle: async (name) => handle(`${path}/${name}`, "directory"),
            getFileHandle: async (name) => handle(`${path}/${name}`, "file"),
            getFile: async () => new Blob([new Uint8Array(await window.readFile(path))]),
            createWritable: async () => {
                const parts = [];
                return {
                    write: async (bytes) => parts.push(...bytes),
                    close: () => window.writeFile(path, parts),
                    abort: async () => {},
                };
            },
        });
        window.showDirectoryPicker = async () => handle(top, "directory");
    }, root);
}

pageTest("saving in place: a failure keeps the file and the edits", async (page) => {
    const root = brokenServer();
    const path = join(root, SETTINGS);
    const disk = { isFull: true };
    await supplyHandles(page, root, disk);
    await choose(page, "Choose a folder", root);
    await fixAll(page);
    const saveExpecting = async (message, content) => {
        await page.keyboard.press("Control+s");
        await press(page, "Save in place");
        await see(page, "#messages", message);
        assert.equal(fs.readFileSync(path, "utf8"), content);
    };
    await saveExpecting("the disk is full", BROKEN);
    disk.isFull = false;
    fs.writeFileSync(path, "someone else's");
    await saveExpecting("changed on disk", "someone else's");
    fs.writeFileSync(path, BROKEN);
    await saveExpecting("Saved 1 file", FIXED);
    assert.ok(await page.isHidden("#save"));
    await showTab(page, "Patrols");
    await see(page, ".tiles", "patrols at most");
});

pageTest("it asks before edits are lost", async (page) => {
    await example(page, "A server with mistakes");
    await fixAll(page);
    await drop(page, resolve("examples/halls.map"));
    await press(page, "Open them instead");
    await press(page, "Go back");
    await press(page, "Close");
    await press(page, "Go back");
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    assert.equal((await asked).type(), "beforeunload");
    await (await asked).dismiss();
    await press(page, "Close");
    await press(page, "Lose my edits");
    await see(page, "h2", "Drop a folder");
});

pageTest("a server's limits follow the slider, and it runs", async (page) => {
    await example(page, "A healthy server");
    await page.getByLabel("Players online").fill("35");
    const { total } = JSON.parse(
        muster(".", "limits", "examples/server", "--players=35", "--format=json"),
    );
    assert.deepEqual(await page.locator(".tiles b").allTextContents(), [
        `${total.patrols}`,
        `${total.soldiers}`,
        "31+",
    ]);
    await press(page, /^Run/);
    await see(reportOf(page), "#tables", "Mill road");
    await reportOf(page).getByRole("link", { name: "assumptions" }).click();
    await reportOf(page).locator(":target").waitFor();
});

pageTest(
    "a server's caps are advised and edited, its map drawn and its logs read",
    async (page) => {
        await example(page, "A healthy server");
        await showTab(page, "Logs");
        await see(page, "th", "Poachers");
        const { spawns } = JSON.parse(muster(".", "logs", "examples/server", "--format=json"));
        assert.equal(await page.locator(".tiles:visible b").last().textContent(), `${spawns}`);

        await showTab(page, "Server map");
        await page.locator(".plot img").waitFor();

        await showTab(page, "Caps");
        await page.getByLabel("Soldiers at most").fill("10");
        await press(page, "Work out the caps");
        await see(page, "td", "6 → 2");
        await press(page, "Make this edit");
        await see(page, "#save", "Save 1 file");
        await settled(page);
        await page.getByLabel("Soldiers at most").fill("10");
        await press(page, "Work out the caps");
        await see(page, ".notice", "right already");
    },
);

pageTest("cancelling a long run keeps the edits", async (page) => {
    await example(page, "A server with mistakes");
    await fixAll(page);
    await showTab(page, "Patrols");
    await page.getByLabel("Minutes").fill("80000");
    await press(page, /^Run/);
    await see(page, "#progress", "Running");
    await press(page, "Cancel");
    await see(page, ".notice", "You cancelled it");
    await showTab(page, "Problems");
    await page.locator("#verdict").evaluate((old) => old.remove());
    await press(page, "Check again");
    await see(page, "#verdict", /^1 warning$/);
});

pageTest("a terrain's expressions follow the sliders, and it runs", async (page) => {
    await example(page, "A terrain");
    await see(page, "[data-species=Rabbit_F] .value", /^5$/);
    await page.getByLabel("houses").fill("0.5");
    await see(page, "[data-species=Rabbit_F] .value", /^2.5$/);
    await page.getByLabel("Minutes").fill("2");
    await press(page, /^Run/);
    await see(reportOf(page), "#tables", "Rabbit_F");
    await page.getByLabel("Ground").selectOption("heath/heath.asc");
    await press(page, /^Run/);
    await reportOf(page).locator("#ground image").first().waitFor({ state: "attached" });

    await press(page, "Close");
    await dropped(page, resolve("examples/heath/ambient.hpp"));
    await showTab(page, "Wildlife");
    await page.getByLabel("Minutes").fill("2");
    await press(page, /^Run/);
    await see(reportOf(page), "#tables", "Rabbit_F");
});

pageTest("a map's plot is the command's", async (page) => {
    await example(page, "A Quake 3 map");
    await page.waitForFunction(() => document.querySelector(".plot img")?.naturalWidth > 0);
    await page.getByLabel("Portal's brush").fill("13");
    await press(page, "Draw");
    muster("examples", "plot", "halls.map", "--portal=13", "-o", join(scratch, "plot.svg"));
    const picture = await downloaded(page, () => press(page, "Download this picture"));
    assert.equal(picture.toString(), fs.readFileSync(join(scratch, "plot.svg"), "utf8"));
});

pageTest("a dropped .bsp gets the command's .aas, and a bad one the reason", async (page) => {
    const bsp = fs.readFileSync("tests/data/maps/compiled/teleporter_across.bsp");
    const root = folder("maps", { "arena.bsp": bsp, "other.bsp": bsp.subarray(0, 500) });
    await dropped(page, join(root, "arena.bsp"), join(root, "other.bsp"));
    await showTab(page, "Bot file");
    const file = await downloaded(page, () => press(page, "Download arena.aas"));
    muster(root, "aas", "arena.bsp");
    assert.deepEqual(file, fs.readFileSync(join(root, "arena.aas")));
    await see(page, "table", "map/portal-dropped");

    await page.getByRole("combobox", { name: "Show" }).selectOption("other.bsp");
    await see(page, ".notice.bad", "No .aas was written for 'other.bsp'");
    await see(page, "table", "input/damaged");
    assert.equal(await page.getByRole("button", { name: /^Download .*aas/ }).count(), 0);
});

pageTest("the .aas files of a .pk3 come in one archive", async (page) => {
    const bsp = fs.readFileSync("examples/doorway.bsp");
    const root = folder("game", { "p.pk3": zipSync({ "maps/a.bsp": bsp, "maps/b.bsp": bsp }) });
    await dropped(page, join(root, "p.pk3"));
    await showTab(page, "Bot file");
    const files = unzipSync(await downloaded(page, () => press(page, "Download all 2 files")));
    muster(root, "aas", "p.pk3");
    assert.deepEqual(Object.keys(files), ["maps/a.aas", "maps/b.aas"]);
    assert.ok(fs.readFileSync(join(root, "maps/b.aas")).equals(files["maps/b.aas"]));
});

pageTest("a scenario is played, and many runs move the progress bar", async (page) => {
    await example(page, "A scenario");
    await see(reportOf(page), "#expectations .good", "Seagull");
    await page.getByLabel("How many runs").fill("1000");
    await press(page, /^Run/);
    await page.locator("progress[value]").waitFor();
});

pageTest("About has the licences, and the policy allows no connection", async (page) => {
    await press(page, "About");
    for (const name of ["libconfig", "@codemirror/view", "fflate"])
        await see(page, ".licences", name);
    const policy = await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content");
    assert.match(policy, /^default-src 'none'; script-src( 'sha256-\S+')+ 'wasm-unsafe-eval';/);
    assert.doesNotMatch(policy, /connect-src|https?:|\*/);
});

pageTest(
    "the keyboard reaches each tab, and each fits a phone",
    async (page) => {
        await page.getByRole("button", { name: "A server with mistakes" }).press("Enter");
        await settled(page);
        await page.getByRole("tab", { name: "Problems" }).focus();
        for (const content of [
            ".cm-content",
            ".tiles",
            "text=Which caps",
            "text=Where are the patrols",
            "text=Patrols that spawned",
            "mark",
        ]) {
            await page.keyboard.press("ArrowRight");
            await see(page, content);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
        }
    },
    { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

pageTest(
    "a file with the name of an open one replaces it and its edits, if the user agrees",
    async (page) => {
        const named = (text) => join(folder("mod", { "a.rvmat": text }), "a.rvmat");
        await dropped(page, named("first = 1;\n"));
        await openInEditor(page, "a.rvmat");
        await page.keyboard.type("edited = 1;");
        await drop(page, named("second = 2;\n"));
        await press(page, "Add them");
        await press(page, "Replace it");
        await settled(page);
        await openInEditor(page, "a.rvmat");
        await see(page, ".cm-content", "second");
        assert.doesNotMatch(await page.locator(".cm-content").innerText(), /edited/);
    },
);
