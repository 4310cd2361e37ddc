// muster's disk: the browser's File objects, which are read only when asked for, under the user's
// edits and a command's own outputs.

import { type Disk, type Entry, Kind, type Output, type Status } from "../../engine/host";
import { causeOf } from "../errors";
import { absolute, folderOf, INPUTS, nameOf, OUTPUTS, plain } from "../paths";

const MISSING = "No such file or directory";
const BYTES_PER_READ = 32 << 20;

export function joined(parts: readonly Uint8Array[]): Bytes {
    const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
        whole.set(part, at);
        at += part.length;
    }
    return whole;
}

function readFile(file: File, bytes: Uint8Array, offset: number): number {
    const reader = new FileReaderSync();
    // A file that has gone seems empty, until the whole of it is asked for.
    if (file.size === 0) reader.readAsArrayBuffer(file);
    const length = Math.max(0, Math.min(bytes.length, file.size - offset));
    for (let at = 0; at < length; at += BYTES_PER_READ) {
        const part = file.slice(offset + at, offset + Math.min(at + BYTES_PER_READ, length));
        bytes.set(new Uint8Array(reader.readAsArrayBuffer(part)), at);
    }
    return length;
}

export class BrowserDisk implements Disk {
    readonly hasWindowsPaths = false;
    edits = new Map<string, Bytes>();
    readonly written = new Map<string, Bytes>();
    readonly unreadable = new Map<string, string>();
    private readonly files = new Map<string, File>();
    private readonly folders = new Map<string, Map<string, Kind>>([["/", new Map()]]);
    private readonly numbers = new Map<string, bigint>();

    constructor() {
        this.makeFolder(INPUTS);
        this.makeFolder(OUTPUTS);
    }

    add(path: string, file: File): void {
        this.files.set(absolute(path), file);
        this.enter(absolute(path), Kind.File);
    }

    private enter(whole: string, kind: Kind): void {
        const folder = folderOf(whole) || "/";
        this.makeFolder(folder);
        this.folders.get(folder)?.set(nameOf(whole), kind);
    }

    private content(path: string): Bytes | File | undefined {
        const whole = absolute(path);
        return this.written.get(whole) ?? this.edits.get(plain(whole)) ?? this.files.get(whole);
    }

    status(path: string): Status | undefined {
        const whole = absolute(path);
        const content = this.content(whole);
        if (!content && !this.folders.has(whole)) return undefined;
        const number = this.numbers.get(whole) ?? BigInt(this.numbers.size + 1);
        this.numbers.set(whole, number);
        const size = content instanceof File ? content.size : (content?.length ?? 0);
        return { kind: content ? Kind.File : Kind.Folder, size, identity: [1n, number] };
    }

    read(path: string, bytes: Uint8Array, offset = 0): number {
        const content = this.content(path);
        if (!content) throw new Error(MISSING);
        if (!(content instanceof File)) {
            const part = content.subarray(offset, offset + bytes.length);
            bytes.set(part);
            return part.length;
        }
        try {
            return readFile(content, bytes, offset);
        } catch (error) {
            this.unreadable.set(plain(path), causeOf(error));
            throw new Error(causeOf(error), { cause: error });
        }
    }

    list(path: string): Entry[] {
        const entries = this.folders.get(absolute(path));
        if (!entries) throw new Error(MISSING);
        return Array.from(entries, ([name, kind]) => ({ name, kind }));
    }

    realPath(path: string): string | undefined {
        return this.content(path) || this.folders.has(absolute(path)) ? absolute(path) : undefined;
    }

    makeFolder(path: string): void {
        const whole = absolute(path);
        if (this.folders.has(whole)) return;
        this.folders.set(whole, new Map());
        this.enter(whole, Kind.Folder);
    }

    openOutput(path: string): Output {
        const parts: Uint8Array[] = [];
        return {
            write: (bytes) => void parts.push(bytes.slice()),
            commit: () => void this.written.set(absolute(path), joined(parts)),
            discard: () => void parts.splice(0),
        };
    }

    leadsTo(): boolean {
        return false;
    }
}
