// Writes the picture of docs/page.md. Usage: node tests/ports/page/picture.mjs OUT.png

import { launch, openPage, press, settled } from "./driver.mjs";

const browser = await launch();
const { page } = await openPage(browser, { viewport: { width: 1000, height: 720 } });
await press(page, "A server with mistakes");
await settled(page);
await page.locator("mark").first().waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: process.argv[2], fullPage: true });
await browser.close();
