// A smoke test of build/muster.html in Firefox, through WebDriver BiDi.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { PAGE_URL, program } from "./driver.mjs";

test("Firefox checks, edits and runs a picked file", async (context) => {
    const executablePath = program("FIREFOX", "firefox-esr", "firefox");
    const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath,
        timeout: 120_000,
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
        "request",
        (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    const click = (selector) => page.locator(selector).click();

    await page.goto(PAGE_URL);
    // Firefox would show its own chooser.
    await page.$eval("#files-input", (input) => (input.click = () => {}));
    await click("#pick-files");
    await (await page.$("#files-input")).uploadFile(resolve("examples/broken-patrols.json"));
    await page.waitForSelector("[aria-busy=false] mark");
    assert.equal(
        await page.$eval("#verdict", (each) => each.textContent),
        "2 errors and 1 warning",
    );

    await click(".finding .heading button");
    await click("#live [data-rule='json/comma'] > button");
    await page.waitForSelector("#live [data-rule='json/comma']", { hidden: true });

    await click("[aria-controls=panel-Patrols]");
    await click("#panel-Patrols form button");
    const report = await (await page.waitForSelector("iframe")).contentFrame();
    await report.waitForSelector("#tables table");
    assert.deepEqual(faults, []);
});
