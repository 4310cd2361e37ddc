// Making elements. Text is only ever set as text, so no name can become markup.

/** @typedef {Node | string} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} children
 */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svgElement(tag, attributes) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
}

/**
 * An element of body.html.
 * @template {Element} Type
 * @param {string} id
 * @param {new () => Type} type
 */
function part(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no ${type.name} '${id}'`);
    return found;
}

/** @param {string} id */
function section(id) {
    return part(id, HTMLElement);
}

/**
 * @param {string} colour
 * @param {string} shape a class of .swatch
 */
function swatch(colour, shape = "") {
    const made = element("i", `swatch ${shape}`);
    made.style.color = colour;
    return made;
}

/** @param {number} share */
function cssPercent(share) {
    return `${(100 * share).toFixed(3)}%`;
}

/**
 * How far across an element the pointer is, from 0 to 1.
 * @param {MouseEvent} event
 * @param {Element} target
 */
function shareAcross(event, target) {
    const frame = target.getBoundingClientRect();
    return clamp((event.clientX - frame.left) / frame.width, 0, 1);
}

/**
 * Shows the page's one tooltip beside the pointer, or hides it if there is nothing to say.
 * @param {MouseEvent} event
 * @param {Content[]} lines
 */
function showTip(event, lines) {
    const tip = section("tip");
    const gap = 14;
    tip.replaceChildren(...lines);
    tip.hidden = lines.length === 0;
    const fitsRight = event.clientX + tip.offsetWidth + 2 * gap < innerWidth;
    const left = fitsRight ? event.clientX + gap : event.clientX - gap - tip.offsetWidth;
    const top = Math.min(event.clientY + gap, innerHeight - tip.offsetHeight - gap);
    tip.style.translate = `${Math.max(left, 0)}px ${Math.max(top, 0)}px`;
}

/**
 * Returns a function to call when what is under the pointer may have changed.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent) => Content[]} describe
 */
function offerTip(target, describe) {
    /** @type {PointerEvent | undefined} */
    let pointer;
    const refresh = () => {
        if (pointer) showTip(pointer, describe(pointer));
    };
    const track = (/** @type {PointerEvent} */ event) => {
        pointer = event;
        refresh();
    };
    target.addEventListener("pointermove", track);
    target.addEventListener("pointerup", track);
    target.addEventListener("pointerleave", (event) => {
        pointer = undefined;
        showTip(event, []);
    });
    return refresh;
}
