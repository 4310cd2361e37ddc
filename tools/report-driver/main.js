// Uses each report that is named as a reader would, and fails if one does not respond, writes to
// the console or asks for another file. With SCREENSHOTS=FOLDER it also leaves pictures there.
"use strict";

const assert = require("assert").strict;
const fs = require("fs");
const os = require("os");
const path = require("path");
const { Browser } = require("./browser.js");
const { DATA, PICTURE, SHARE, VIEW } = require("./page.js");

const PATIENCE = 300000; // milliseconds, for all the reports
const SCREENS = [
    ["light", 1360, 1600],
    ["dark", 1360, 1600],
    ["light", 360, 3600],
    ["dark", 360, 3600],
];

function assertNear(actual, expected, what) {
    assert(Math.abs(actual - expected) < 0.02, `${what} is at ${actual}, not ${expected}`);
}

async function fitsEachScreen(browser, report) {
    const name = path.basename(report, ".html");
    for (const [theme, width, height] of SCREENS) {
        await browser.setScreen(width, height, theme);
        assert(
            await browser.read("document.documentElement.scrollWidth <= innerWidth"),
            `it is wider than ${width}`,
        );
        const folder = process.env.SCREENSHOTS;
        if (folder)
            fs.writeFileSync(
                path.join(folder, `${name}-${theme}-${width}.png`),
                await browser.photograph(),
            );
    }
    await browser.setScreen(1360, 1600, "light");
}

async function showsNamesAsText(browser) {
    const { title, run, outcome } = await browser.read(DATA);
    const text = await browser.read('$("main").textContent');
    const rows = [...(run.species || []), ...(run.patrols || []), ...(run.groups || [])];
    assert.equal(await browser.read('$("h1").textContent'), title);
    for (const { name } of rows) assert(text.includes(name), `the name ${name} is missing`);
    for (const expected of outcome.expectations || [])
        assert(text.includes(expected.text), `no ${expected.text}`);
    assert.equal(
        await browser.read("document.scripts.length"),
        2,
        "it has other scripts than its own",
    );
    assert(!/\b(NaN|undefined)\b/.test(text), "a value is missing");
}

async function scrubs(browser) {
    const pictures = new Set();
    for (const share of [0, 0.3, 0.7, 1]) {
        await browser.drag("#scrubber", 0.5, share);
        assertNear(await browser.read(SHARE), share, "the scrubber");
        const cursors = await browser.read(
            '[...document.querySelectorAll(".cursor")].map(({ style }) => style.left)',
        );
        for (const left of cursors) assertNear(parseFloat(left) / 100, share, "a chart's cursor");
        pictures.add(await browser.read(PICTURE));
    }
    assert(pictures.size > 1, "scrubbing does not change the picture");
}

async function plays(browser) {
    await browser.press("Home");
    assert.equal(await browser.read(SHARE), 0, "Home does not go to the start");
    await browser.press(" ");
    for (let frames = 0; (await browser.read(SHARE)) === 0; frames++) {
        assert(frames < 100, "it does not play");
        await browser.settle();
    }
    await browser.drag("#play", 0.5, 0.5);
    const paused = await browser.read(SHARE);
    await browser.settle();
    assert.equal(await browser.read(SHARE), paused, "it does not pause");
    for (const key of ["n", "p", ">", "<", "ArrowRight", "ArrowLeft", "f", "End"])
        await browser.press(key);
    assert.equal(await browser.read(SHARE), 1, "End does not go to the end");
}

async function zoomsAndPans(browser) {
    const moves = {
        zooming: () => browser.press("-"),
        dragging: () => browser.drag("#marks", 0.4, 0.6),
        "panning by key": () => browser.press("w"),
        fitting: () => browser.drag("#fit", 0.5, 0.5),
    };
    for (const [name, move] of Object.entries(moves)) {
        const before = await browser.read(VIEW);
        await move();
        assert.notEqual(await browser.read(VIEW), before, `${name} does not change the view`);
    }
}

async function givesValues(browser) {
    await browser.point("mouseMoved", "#marks", 0.5);
    await browser.point("mouseMoved", "#events", 0.5);
    await browser.point("mouseMoved", ".plot", 0.5);
    assert(
        await browser.read('!$("#tip").hidden && /[0-9]/.test($("#tip b").textContent)'),
        "a chart has no values",
    );
}

// REPORT.camera, if there is one, says where the camera ends up. It takes all the frames to tell.
async function decodesFrames(browser, report) {
    if (!fs.existsSync(`${report}.camera`)) return;
    for (const key of ["End", "0", "f"]) await browser.press(key);
    await browser.point("mouseMoved", "#marks", 0.5);
    const tip = await browser.read('$("#tip").innerText');
    assert.equal(`${tip}\n`, `The camera\n${fs.readFileSync(`${report}.camera`)}`);
}

const STEPS = [
    fitsEachScreen,
    showsNamesAsText,
    scrubs,
    plays,
    zoomsAndPans,
    givesValues,
    decodesFrames,
    ...require("./reading.js"),
    ...require("./handling.js"),
];

async function check(browser, report) {
    await browser.open(report);
    for (const step of STEPS) {
        if (browser.complaints.length > 0) break;
        await step(browser, report).catch(({ message }) => browser.complaints.push(message));
    }
    for (const complaint of browser.complaints) console.error(`${report}: ${complaint}`);
    if (browser.complaints.length > 0) process.exitCode = 1;
}

async function main(reports) {
    const profile = fs.mkdtempSync(path.join(os.tmpdir(), "muster-browser-"));
    const browser = new Browser(profile);
    const watchdog = setTimeout(() => {
        console.error("The browser does not answer.");
        browser.child.kill();
        process.exit(1);
    }, PATIENCE);
    try {
        await browser.start();
        for (const report of reports) await check(browser, report);
    } finally {
        await browser.stop();
        clearTimeout(watchdog);
        fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    }
}

main(process.argv.slice(2));
