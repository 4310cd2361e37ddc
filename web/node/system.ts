// Node's calls to the system, with the words and the patience that C's have.

import * as fs from "node:fs";

import { Exit } from "../engine/host";

export const IS_WINDOWS = process.platform === "win32";

/** As a POSIX shell shows SIGPIPE. */
const STATUS_BROKEN_PIPE = 141;

// The words of the native command, so that both say the same.
const REASONS: Readonly<Partial<Record<string, string>>> = {
    EACCES: "Permission denied",
    EBUSY: "another program has it open",
    EEXIST: "File exists",
    EFBIG: "File too large",
    EISDIR: "it is a folder",
    ELOOP: "Too many levels of symbolic links",
    ENAMETOOLONG: "File name too long",
    ENOENT: "No such file or directory",
    ENOSPC: "No space left on device",
    ENOTDIR: "Not a directory",
    EPERM: "Permission denied",
    EROFS: "Read-only file system",
};

export function codeOf(error: unknown): string {
    return (error as NodeJS.ErrnoException).code ?? "";
}

/** Runs `action`, and words any error as the engine wants it. */
export function worded<T>(action: () => T): T {
    try {
        return action();
    } catch (error) {
        const isGarbled =
            codeOf(error) === "ENOENT" && (error as NodeJS.ErrnoException).path?.includes("\uFFFD");
        const reason = isGarbled
            ? "its name is not UTF-8, which Node needs"
            : REASONS[codeOf(error)];
        throw reason === undefined ? error : new Error(reason);
    }
}

export function sleep(milliseconds: number): void {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Another program may have left a pipe non-blocking. */
function patiently(move: () => number): number {
    for (;;) {
        try {
            return move();
        } catch (error) {
            if (codeOf(error) !== "EAGAIN") throw error;
            sleep(1);
        }
    }
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
    try {
        for (let done = 0; done < bytes.length;)
            done += patiently(() => fs.writeSync(descriptor, bytes, done));
    } catch (error) {
        throw ["EPIPE", "EOF"].includes(codeOf(error)) ? new Exit(STATUS_BROKEN_PIPE) : error;
    }
}

/** Returns 0 at the end. */
export function readSome(descriptor: number, bytes: Uint8Array): number {
    const MOST_AT_ONCE = 1 << 30;
    try {
        return patiently(() =>
            fs.readSync(descriptor, bytes, 0, Math.min(bytes.length, MOST_AT_ONCE), null),
        );
    } catch (error) {
        if (codeOf(error) === "EOF") return 0; // of a pipe, on Windows
        throw error;
    }
}
