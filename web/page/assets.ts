// What build.mjs packs into the page.

import { byId } from "./dom";

export function asset(name: "wasm" | "worker" | "examples" | "licences"): Response {
    const text = atob(byId(`asset-${name}`).textContent);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip")));
}
