// Between a file's bytes and the editor's lines, without changing what the user did not touch.

export interface Layout {
    readonly encoding: "utf-8" | "utf-16le" | "utf-16be";
    readonly hasMark: boolean;
    /** What ends each line but the last. */
    readonly ends: readonly string[];
}

export interface Decoded extends Layout {
    readonly lines: readonly string[];
    /** Why the lines would not give the same bytes again. */
    readonly obstacle?: string;
}

const MARK = "\uFEFF";
const LINE_END = /\r\n|\r|\n/g;

export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
    return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

function encodingOf([first, second]: Uint8Array): Layout["encoding"] {
    if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
    if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
    return "utf-8";
}

export function encode(lines: Iterable<string>, { encoding, hasMark, ends }: Layout): Bytes {
    const text =
        (hasMark ? MARK : "") + Array.from(lines, (line, i) => line + (ends[i] ?? "")).join("");
    if (encoding === "utf-8") return new TextEncoder().encode(text);
    const units = new DataView(new ArrayBuffer(2 * text.length));
    for (let i = 0; i < text.length; i++)
        units.setUint16(2 * i, text.charCodeAt(i), encoding === "utf-16le");
    return new Uint8Array(units.buffer);
}

export function decode(bytes: Bytes): Decoded {
    const encoding = encodingOf(bytes);
    const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
    const hasMark = whole.startsWith(MARK);
    const text = hasMark ? whole.slice(1) : whole;
    const decoded = {
        encoding,
        hasMark,
        lines: text.split(LINE_END),
        ends: text.match(LINE_END) ?? [],
    };
    if (text.includes("\0")) return { ...decoded, obstacle: "it is not a text file" };
    if (!text.includes("\uFFFD") || areEqual(encode(decoded.lines, decoded), bytes)) return decoded;
    const obstacle = `some of its bytes are not ${encoding.toUpperCase()}, and saving would change them. Save it as UTF-8 in another editor first`;
    return { ...decoded, obstacle };
}
