// Checks that the replay's keys and gestures do not get in each other's way.
"use strict";

const assert = require("assert").strict;
const fs = require("fs");
const { FOLLOWED, SHARE, VIEW } = require("./page.js");

async function takesKeysAfterLists(browser) {
    for (const list of ["#follow", "#speed"]) {
        await browser.press("Home");
        await browser.read(`$("${list}").focus()`);
        const chosen = await browser.read(`$("${list}").value`);
        await browser.press("End");
        assert.equal(await browser.read(SHARE), 1, `keys do nothing after ${list}`);
        for (const label of ["Pause", "Play"]) {
            await browser.press(" ");
            assert.equal(await browser.read('$("#play").ariaLabel'), label, "Space does nothing");
        }
        assert.equal(await browser.read(`$("${list}").value`), chosen, `a key changes ${list}`);
        await browser.read(`$("${list}").blur()`);
    }
}

async function takesAnyLetterOfAKey(browser) {
    for (const key of ["W", "ц"]) {
        const before = await browser.read(VIEW);
        await browser.press(key, "KeyW");
        assert.notEqual(await browser.read(VIEW), before, `${key} does not pan`);
    }
}

async function followsThroughAClick(browser) {
    for (const key of ["0", "f"]) await browser.press(key);
    const followed = await browser.read(FOLLOWED);
    await browser.drag("#marks", 0.5, 0.503);
    assert.equal(await browser.read(FOLLOWED), followed, "a click ends following");
    await browser.drag("#marks", 0.5, 0.6);
    assert.equal(await browser.read(FOLLOWED), "", "a drag does not end following");
}

// A report with a REPORT.camera has a camera that starts at 0, 0 and moves.
async function keepsTooltipCurrent(browser, report) {
    if (!fs.existsSync(`${report}.camera`)) return;
    for (const key of ["End", "0", "f"]) await browser.press(key);
    await browser.point("mouseMoved", "#marks", 0.5);
    await browser.press("Home");
    const tip = await browser.read('$("#tip").innerText');
    assert.equal(tip, "The camera\nx 0, y 0", "the tooltip does not follow the time");
}

module.exports = [
    takesKeysAfterLists,
    takesAnyLetterOfAKey,
    followsThroughAClick,
    keepsTooltipCurrent,
];
