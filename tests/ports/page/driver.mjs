// Drives build/muster.html in Chromium, for the tests, the picture and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PAGE = resolve("build/muster.html");
export const PAGE_URL = pathToFileURL(PAGE).href;

/** The first of `names` on PATH, unless the environment's `variable` names a program. */
export function program(variable, ...names) {
    const folders = process.env.PATH.split(delimiter);
    const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
    const found = process.env[variable] ?? candidates.find(existsSync);
    if (!found) throw new Error(`${names[0]} is not on PATH; install it, or set ${variable}`);
    return found;
}

export function launch() {
    return chromium.launch({ executablePath: program("CHROMIUM", "chromium", "chromium-browser") });
}

/** `faults` collects console errors and requests. */
export async function openPage(browser, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    page.on("console", (message) => {
        if (message.type() === "error") faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(error.stack));
    page.context().on("request", (request) => {
        if (request.url() !== PAGE_URL && !/^(blob|data):/.test(request.url()))
            faults.push(request.url());
    });
    await page.goto(PAGE_URL);
    return { page, faults };
}

export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const showTab = (page, name) => page.getByRole("tab", { name }).click();

export async function settled(page) {
    await page.locator("#session > [aria-busy=false] #verdict").waitFor({ state: "attached" });
}

/** Presses a button that opens a file chooser, and answers that. */
export async function choose(page, name, paths) {
    const chooser = page.waitForEvent("filechooser");
    await press(page, name);
    await (await chooser).setFiles(paths);
}

/** A drop as from the desktop, and not an event made by a script. */
export async function drop(page, ...files) {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 150, y: 300, data });
}
