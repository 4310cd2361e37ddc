// A headless Chromium with one tab, driven by the DevTools protocol over a pair of pipes.
"use strict";

const { spawn } = require("child_process");
const { once } = require("events");
const { pathToFileURL } = require("url");

const FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox", // it cannot start as root, nor in most containers; the pages are our own
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--hide-scrollbars",
];

class Browser {
    constructor(profile) {
        this.child = spawn(
            process.env.CHROMIUM || "chromium",
            [...FLAGS, `--user-data-dir=${profile}`],
            {
                stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
            },
        );
        this.ended = once(this.child, "close");
        this.calls = []; // by id, what takes the answer
        this.complaints = []; // about the page that is open
        let rest = "";
        this.child.stdio[4].setEncoding("utf8").on("data", (text) => {
            const messages = (rest + text).split("\0");
            rest = messages.pop();
            for (const message of messages) this.receive(JSON.parse(message));
        });
    }

    receive(message) {
        const { id, method, params } = message;
        if (id !== undefined) this.calls[id](message);
        if (method === "Page.loadEventFired") this.loaded();
        if (method === "Log.entryAdded") this.complaints.push(params.entry.text);
        if (method === "Runtime.exceptionThrown") this.complaints.push(exceptionText(params));
        if (method === "Runtime.consoleAPICalled") {
            this.complaints.push(
                `console.${params.type}: ${params.args.map(({ value }) => value).join(" ")}`,
            );
        }
        if (method === "Network.requestWillBeSent" && params.type !== "Document") {
            if (!params.request.url.startsWith("data:"))
                this.complaints.push(`it asks for ${params.request.url}`);
        }
    }

    async call(method, params = {}) {
        const answer = new Promise((resolve) => this.calls.push(resolve));
        const request = { id: this.calls.length - 1, method, params, sessionId: this.session };
        this.child.stdio[3].write(`${JSON.stringify(request)}\0`);
        const { result, error } = await Promise.race([answer, this.ended.then(() => ({}))]);
        if (!result)
            throw new Error(`${method}: ${error ? error.message : "the browser has ended"}`);
        return result;
    }

    async start() {
        const { targetId } = await this.call("Target.createTarget", { url: "about:blank" });
        this.session = (
            await this.call("Target.attachToTarget", { targetId, flatten: true })
        ).sessionId;
        for (const domain of ["Page", "Runtime", "Log", "Network"])
            await this.call(`${domain}.enable`);
    }

    async stop() {
        this.session = undefined;
        await this.call("Browser.close").catch(() => this.child.kill());
        await this.ended;
    }

    async open(path) {
        this.complaints = [];
        const loading = new Promise((resolve) => (this.loaded = resolve));
        const { errorText } = await this.call("Page.navigate", { url: pathToFileURL(path).href });
        if (errorText) throw new Error(`${path}: ${errorText}`);
        await loading;
        await this.settle();
    }

    // The value of an expression in the page, where $ finds an element.
    async read(code) {
        const expression = `(($) => ${code})((selector) => document.querySelector(selector))`;
        const answer = await this.call("Runtime.evaluate", {
            expression,
            returnByValue: true,
            awaitPromise: true,
        });
        if (answer.exceptionDetails) throw new Error(exceptionText(answer));
        return answer.result.value;
    }

    // The value of an expression for each element `it` that the selector finds.
    readAll(selector, code) {
        return this.read(`[...document.querySelectorAll("${selector}")].map((it) => ${code})`);
    }

    settle() {
        return this.read(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
        );
    }

    async setScreen(width, height, theme) {
        await this.call("Emulation.setDeviceMetricsOverride", {
            width,
            height,
            deviceScaleFactor: 1,
            mobile: false,
        });
        await this.call("Emulation.setEmulatedMedia", {
            features: [{ name: "prefers-color-scheme", value: theme }],
        });
        await this.settle();
    }

    async press(key, code) {
        for (const type of ["keyDown", "keyUp"])
            await this.call("Input.dispatchKeyEvent", { type, key, code });
    }

    // `share` is how far across the element the pointer is.
    async point(type, selector, share, buttons = 0) {
        const { left, top, width, height } = await this.read(
            `$("${selector}").getBoundingClientRect().toJSON()`,
        );
        const button = buttons || type === "mouseReleased" ? "left" : "none";
        const place = { x: left + share * width, y: top + height / 2 };
        await this.call("Input.dispatchMouseEvent", {
            type,
            ...place,
            button,
            buttons,
            clickCount: 1,
        });
    }

    async drag(selector, from, to) {
        await this.point("mousePressed", selector, from, 1);
        await this.point("mouseMoved", selector, to, 1);
        await this.point("mouseReleased", selector, to);
    }

    // A PNG of what is on the screen.
    async photograph() {
        return Buffer.from((await this.call("Page.captureScreenshot")).data, "base64");
    }
}

function exceptionText({ exceptionDetails: { exception, text } }) {
    return exception ? exception.description : text;
}

module.exports = { Browser };
