// The real disk and terminal, through Node.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { devNull } from "node:os";
import { isatty } from "node:tty";

import {
    type Disk,
    type Entry,
    type Host,
    Kind,
    type Output,
    type Status,
    Stream,
    type Terminal,
} from "../engine/host";
import { directOutput, ReplacedFile } from "./outputs";
import { IS_WINDOWS, readSome, worded, writeAll } from "./system";

const BYTES_PER_READ = 1 << 30;

function unlessFailing<T>(action: () => T): T | undefined {
    try {
        return action();
    } catch {
        return undefined;
    }
}

/** Node would make a real file of that name, which Explorer cannot delete. */
function isNul(path: string): boolean {
    return IS_WINDOWS && /(^|[\\/])nul:?$/i.test(path);
}

function kindOf(about: fs.BigIntStats | fs.Dirent): Kind {
    if (about.isFile()) return Kind.File;
    return about.isDirectory() ? Kind.Folder : Kind.Other;
}

// Some RAM disks fail the first.
function realPath(path: string): string | undefined {
    const real =
        unlessFailing(() => fs.realpathSync.native(path)) ??
        unlessFailing(() => fs.realpathSync(path));
    return IS_WINDOWS ? real?.replaceAll("\\", "/") : real;
}

function status(path: string): Status | undefined {
    if (isNul(path)) return { kind: Kind.Other, size: 0, identity: [0n, 0n] };
    const about = unlessFailing(() => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));
    if (!about) return undefined;
    // Some network and cloud drives number no files. There, the path has to tell them apart.
    const isNumbered = about.ino !== 0n && BigInt.asIntN(64, about.ino) !== -1n;
    const number = isNumbered
        ? about.ino
        : createHash("sha1")
              .update(realPath(path) ?? path)
              .digest()
              .readBigUInt64LE();
    return { kind: kindOf(about), size: Number(about.size), identity: [about.dev, number] };
}

function read(path: string, bytes: Uint8Array, offset = 0): number {
    const file = fs.openSync(path, "r");
    try {
        let done = 0;
        for (let got = 1; got > 0 && done < bytes.length; done += got) {
            const wanted = Math.min(bytes.length - done, BYTES_PER_READ);
            got = fs.readSync(file, bytes, done, wanted, offset + done);
        }
        return done;
    } finally {
        fs.closeSync(file);
    }
}

function list(path: string): Entry[] {
    return fs.readdirSync(path, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        kind: entry.isSymbolicLink()
            ? (status(`${path}/${entry.name}`)?.kind ?? Kind.Missing)
            : kindOf(entry),
    }));
}

function leadsTo(path: string, stream: Stream): boolean {
    const named = status(path)?.identity;
    const opened = unlessFailing(() => fs.fstatSync(stream, { bigint: true }));
    return (
        !!named &&
        !!opened &&
        opened.ino !== 0n &&
        named[0] === opened.dev &&
        named[1] === opened.ino
    );
}

function openOutput(path: string, keepsLinks: boolean): Output {
    if (isNul(path)) return directOutput(fs.openSync(devNull, "w"), true);
    // Opening it again by its name would empty a file that the shell is appending to.
    const stream = [Stream.Output, Stream.Errors].find((each) => leadsTo(path, each));
    if (stream !== undefined) return directOutput(stream, false);
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) return directOutput(fs.openSync(path, "w"), true);
    // On Windows a rename would lose the permissions of a user's file, which Node cannot copy.
    return new ReplacedFile(path, old, keepsLinks && !!old && (old.nlink > 1 || IS_WINDOWS));
}

const disk: Disk = {
    hasWindowsPaths: IS_WINDOWS,
    status,
    realPath,
    leadsTo,
    read: (path, bytes, offset) => worded(() => read(path, bytes, offset)),
    list: (path) => worded(() => list(path)),
    makeFolder: (path) => {
        worded(() => {
            fs.mkdirSync(path);
        });
    },
    openOutput: (path, keepsLinks) => worded(() => openOutput(path, keepsLinks)),
};

const terminal: Terminal = {
    read: (bytes) => readSome(Stream.Input, bytes),
    write: (stream, bytes) => {
        // Only Node's own stream turns UTF-8 and colours into what a Windows console takes.
        if (IS_WINDOWS && isatty(stream)) {
            (stream === Stream.Output ? process.stdout : process.stderr).write(Buffer.from(bytes));
        } else {
            worded(() => {
                writeAll(stream, bytes);
            });
        }
    },
    isTerminal: (stream) => isatty(stream),
    environment: (name) => process.env[name],
};

export const nodeHost: Host = { disk, terminal };
