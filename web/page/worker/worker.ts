// A worker, which runs either commands or the language server.

import { LanguageServer, runCommand } from "../../engine/engine";
import { type Host, Stream } from "../../engine/host";
import { causeOf } from "../errors";
import { BrowserDisk, joined } from "./disk";
import type { Reply, Request } from "./protocol";

// As cli/progress.c draws it.
const CLEAR_LINE = "\r\x1b[K";
const PROGRESS_BAR = /^.* \[[= ]+\] (\d+) of (\d+)$/;

const reply: (message: Reply) => void = postMessage.bind(self);
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

let disk = new BrowserDisk();
let module: WebAssembly.Module;
let server: LanguageServer | undefined;

function hostWith(write: (stream: Stream, bytes: Uint8Array) => void): Host {
    return {
        disk,
        terminal: {
            write,
            read: () => 0,
            isTerminal: (stream) => stream === Stream.Errors,
            environment: (name) => (name === "NO_COLOR" ? "1" : undefined),
        },
    };
}

function remarksOf(errors: readonly Uint8Array[]): string {
    const parts = textOf(joined(errors)).split(CLEAR_LINE);
    const said = parts.filter((part) => !PROGRESS_BAR.test(part)).join("");
    return said.replace(/^muster: /gm, "").trim();
}

async function run(words: readonly string[]): Promise<void> {
    const output: Uint8Array[] = [];
    const errors: Uint8Array[] = [];
    const host = hostWith((stream, bytes) => {
        (stream === Stream.Output ? output : errors).push(bytes.slice());
        if (stream === Stream.Output) return;
        const latest = textOf(joined(errors.slice(-16)))
            .split(CLEAR_LINE)
            .pop();
        const bar = PROGRESS_BAR.exec(latest ?? "");
        if (bar) reply({ kind: "progress", done: Number(bar[1]), total: Number(bar[2]) });
    });
    disk.written.clear();
    disk.unreadable.clear();
    const result = {
        status: await runCommand(module, host, words),
        output: textOf(joined(output)),
        remarks: remarksOf(errors),
        written: disk.written,
        unreadable: disk.unreadable,
    };
    reply({ kind: "result", result });
}

/** Passes on the whole messages that `stream` starts with, and returns the rest. */
function passMessages(stream: Bytes): Bytes {
    for (;;) {
        const header = /^Content-Length: (\d+)\r\n\r\n/.exec(textOf(stream.subarray(0, 64)));
        if (!header) return stream;
        const end = header[0].length + Number(header[1]);
        if (stream.length < end) return stream;
        reply({ kind: "rpc", message: JSON.parse(textOf(stream.subarray(header[0].length, end))) });
        stream = stream.subarray(end);
    }
}

async function serve(words: readonly string[]): Promise<void> {
    const errors: Uint8Array[] = [];
    let pending = new Uint8Array();
    const host = hostWith((stream, bytes) => {
        if (stream === Stream.Output) pending = passMessages(joined([pending, bytes]));
        else errors.push(bytes.slice());
    });
    const onEnd = (): void => {
        reply({ kind: "failure", cause: remarksOf(errors) || "memory ran out" });
    };
    server = await LanguageServer.start(module, host, words, onEnd);
    if (!server) onEnd();
}

async function handle(request: Request): Promise<void> {
    switch (request.kind) {
        case "module":
            module = request.module;
            break;
        case "clear":
            disk = new BrowserDisk();
            break;
        case "files":
            for (const [path, file] of request.files) disk.add(path, file);
            break;
        case "edits":
            disk.edits = request.edits;
            break;
        case "run":
            await run(request.words);
            break;
        case "serve":
            await serve(request.words);
            break;
        case "rpc": {
            const body = new TextEncoder().encode(JSON.stringify(request.message));
            const header = new TextEncoder().encode(`Content-Length: ${body.length}\r\n\r\n`);
            server?.receive(joined([header, body]));
        }
    }
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<Request>) => {
    queue = queue
        .then(() => handle(data))
        .catch((error: unknown) => {
            const isMemory = error instanceof RangeError && !/stack/i.test(error.message);
            reply({ kind: "failure", cause: isMemory ? "memory ran out" : causeOf(error) });
        });
};
