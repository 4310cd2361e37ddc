// Checks that a report says all that it should, and that it can be read on a telephone.
"use strict";

const assert = require("assert").strict;
const { DATA } = require("./page.js");

const CAPTIONS = "figcaption, figcaption *, .key span, #news, #news *, #assumptions :is(dd, li)";

async function statesAssumptions(browser) {
    const { assumptions } = await browser.read(DATA);
    const shown = await browser.read('$("#assumptions").innerText');
    assert(assumptions.length > 0, "it has no assumptions");
    for (const words of assumptions.flatMap(({ text, values }) => [text, ...values]))
        assert(shown.includes(words), `it does not state that ${words}`);
}

async function showsWhatWasCompared(browser) {
    const { expectations = [] } = (await browser.read(DATA)).outcome;
    const shown = await browser.readAll("#expectations b", "parseFloat(it.textContent) || 0");
    const compared = expectations.map(({ value }) => value || 0);
    assert.deepEqual(shown.sort(), compared.sort(), "an expectation's value is rounded");
}

async function namesCapsInTables(browser) {
    const { patrols = [] } = (await browser.read(DATA)).run;
    const shown = await browser.read('$("#tables").textContent');
    for (const { category, down } of patrols) {
        if (down.category_cap >= 0.01)
            assert(shown.includes(`${category} cap`), `no table names the ${category} cap`);
    }
}

// The events of the whole second that has the most.
function busiestMoment(events) {
    const seconds = new Map();
    for (const event of events)
        seconds.set(Math.floor(event.t), [...(seconds.get(Math.floor(event.t)) || []), event]);
    return [...seconds.values()].sort((a, b) => b.length - a.length)[0];
}

function assertTells(text, events, where) {
    for (const { name, cap } of events) {
        assert(text.includes(name), `${where} leaves out ${name}`);
        if (cap) assert(text.includes(`by the ${cap} cap`), `${where} does not name the cap`);
    }
}

// Goes to the moment by a click on its mark, and returns its events.
async function visit(browser, events, duration) {
    const moment = busiestMoment(events);
    await browser.drag("#events", moment[0].t / duration, moment[0].t / duration);
    const last = Math.max(...moment.map(({ t }) => t));
    await browser.read(`($("#scrubber").valueAsNumber = ${last + 0.001},
        $("#scrubber").dispatchEvent(new Event("input")))`);
    return moment;
}

async function showsWholeMoments(browser) {
    const { events, run } = await browser.read(DATA);
    for (const some of [events, events.filter(({ cap }) => cap)]) {
        if (some.length === 0 || run.duration < 20) continue;
        const moment = await visit(browser, some, run.duration);
        assertTells(await browser.read('$("#news").innerText'), moment, "the caption");
        if (run.duration > 600) continue; // a pixel is longer than a moment
        await browser.point("mouseMoved", "#events", moment[0].t / run.duration);
        assertTells(await browser.read('$("#tip").innerText'), moment, "the events' tooltip");
    }
}

async function clipsNoCaption(browser) {
    const { events, run } = await browser.read(DATA);
    await browser.setScreen(360, 2400, "light");
    if (events.length > 0) await visit(browser, events, run.duration);
    const clipped = await browser.readAll(
        CAPTIONS,
        `(it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2 ||
          it.getBoundingClientRect().right > it.closest(".card").getBoundingClientRect().right) &&
         it.textContent`,
    );
    await browser.setScreen(1360, 1600, "light");
    assert(!clipped.some(Boolean), `a caption is clipped: ${clipped.find(Boolean)}`);
}

async function keepsFirstColumns(browser) {
    await browser.setScreen(360, 2400, "light");
    await browser.readAll(".scroller", "(it.scrollLeft = it.scrollWidth)");
    const cells = await browser.readAll(
        "tr > :first-child",
        `({ left: it.getBoundingClientRect().x - it.closest(".scroller").getBoundingClientRect().x,
            share: it.offsetWidth / it.closest(".scroller").clientWidth })`,
    );
    await browser.setScreen(1360, 1600, "light");
    for (const { left, share } of cells) {
        assert(Math.abs(left) < 1, "a table's first column scrolls away");
        assert(share < 0.5, "a table's first column hides the others");
    }
}

module.exports = [
    statesAssumptions,
    showsWhatWasCompared,
    namesCapsInTables,
    showsWholeMoments,
    clipsNoCaption,
    keepsFirstColumns,
];
