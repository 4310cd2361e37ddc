// The page's size, and the time from a keystroke to its findings in files of 100 KB.
// Usage: make page && node bench/ports/keystroke.mjs

/* global document, MutationObserver, performance, requestAnimationFrame, window */

import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stdout } from "node:process";

import { drop, launch, openPage, PAGE, settled, showTab } from "../../tests/ports/page/driver.mjs";

const BYTES = 100_000;
const KEYSTROKES = 40;
const MILLISECONDS_BETWEEN = 120;

function patrols() {
    const path = "examples/server/mpmissions/heath/expansion/settings/AIPatrolSettings.json";
    const settings = JSON.parse(readFileSync(path, "utf8"));
    const text = () => JSON.stringify(settings, null, 4);
    for (let i = 0; text().length < BYTES; i++)
        settings.Patrols.push({ ...settings.Patrols[0], Name: `Patrol ${i}` });
    return text();
}

function config() {
    let text =
        "class CfgPatches { class bench { units[] = {}; weapons[] = {}; requiredAddons[] = {}; }; };\nclass CfgVehicles {\n    class car0 {};\n";
    for (let i = 1; text.length < BYTES; i++)
        text += `    class car${i}: car${i >> 1} {\n        maxSpeed = ${i};\n        displayName = "Car ${i}";\n    };\n`;
    return `${text}};\n`;
}

// In the page: from the next key's event to the frame that shows a changed list of findings.
function timeNextKey() {
    const list = document.getElementById("live");
    const before = list.textContent;
    let start;
    window.addEventListener("keydown", (event) => (start = event.timeStamp), {
        once: true,
        capture: true,
    });
    window.timing = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (start === undefined || list.textContent === before) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - start));
        });
        observer.observe(list, { childList: true });
    });
}

async function measure(browser, path) {
    const { page } = await openPage(browser);
    await drop(page, path);
    await settled(page);
    await showTab(page, "Editor");
    await page.locator("#live", { hasNotText: "Checking" }).waitFor();
    await page.locator(".cm-content").press("Control+End");
    const times = [];
    for (let i = 0; i < KEYSTROKES; i++) {
        await page.waitForTimeout(MILLISECONDS_BETWEEN);
        await page.evaluate(timeNextKey);
        await page.keyboard.press(i % 2 === 0 ? "}" : "Backspace");
        times.push(await page.evaluate(() => window.timing));
    }
    await page.close();
    return times.sort((a, b) => a - b);
}

const folder = mkdtempSync(join(tmpdir(), "muster-keystroke-"));
const browser = await launch();
try {
    stdout.write(`muster.html: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB\n`);
    for (const [name, text] of Object.entries({
        "AIPatrolSettings.json": patrols(),
        "config.cpp": config(),
    })) {
        writeFileSync(join(folder, name), text);
        const times = await measure(browser, join(folder, name));
        const [median, worst] = [times[times.length >> 1], times.at(-1)].map(Math.round);
        stdout.write(
            `keystroke to findings, 100 KB ${name}: median ${median} ms, worst ${worst} ms\n`,
        );
    }
} finally {
    await browser.close();
    rmSync(folder, { recursive: true });
}
