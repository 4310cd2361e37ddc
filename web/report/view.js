// Which part of the world is on the screen, and the gestures that change that.

const MOST_PIXELS_PER_GRAIN = 4;
const CLICK_SLACK = 8; // pixels that a hand may slip before its click is a drag

class View {
    /**
     * @param {HTMLElement} frame
     * @param {number} grain
     */
    constructor(frame, grain) {
        this.frame = frame;
        this.width = Math.max(frame.clientWidth, 1);
        this.height = Math.max(frame.clientHeight, 1);
        /** @type {Point} */
        this.centre = { x: 0, y: 0 };
        this.scale = 1; // pixels to a unit
        this.leastScale = 0;
        this.mostScale = MOST_PIXELS_PER_GRAIN / grain;
    }

    // Keeps as much of the world in sight as before.
    measure() {
        const before = Math.min(this.width, this.height);
        this.width = Math.max(this.frame.clientWidth, 1);
        this.height = Math.max(this.frame.clientHeight, 1);
        this.scale *= Math.min(this.width, this.height) / before;
    }

    /** @param {Point} place */
    toScreen({ x, y }) {
        return {
            x: this.width / 2 + (x - this.centre.x) * this.scale,
            y: this.height / 2 - (y - this.centre.y) * this.scale,
        };
    }

    /** @param {Point} pixel */
    toWorld({ x, y }) {
        return {
            x: this.centre.x + (x - this.width / 2) / this.scale,
            y: this.centre.y - (y - this.height / 2) / this.scale,
        };
    }

    // The parts of the frame that lie under its controls.
    covered() {
        const { left, top } = this.frame.getBoundingClientRect();
        return [...this.frame.querySelectorAll("select, .zoom, .ruler")]
            .map((control) => control.getBoundingClientRect())
            .map(({ x, y, width, height }) => new DOMRect(x - left, y - top, width, height));
    }

    /** @param {MouseEvent} event */
    pixelOf(event) {
        const { left, top } = this.frame.getBoundingClientRect();
        return { x: event.clientX - left, y: event.clientY - top };
    }

    /**
     * @param {Box} box
     * @param {number} share of the frame that it is to fill
     */
    fit({ west, east, south, north }, share) {
        const fitting = Math.min(this.width / (east - west), this.height / (north - south));
        this.centre = { x: (west + east) / 2, y: (south + north) / 2 };
        this.scale = Math.min(share * fitting, this.mostScale / 4);
    }

    /** @param {Point} pixels how far the world is dragged */
    pan({ x, y }) {
        this.centre = this.toWorld({ x: this.width / 2 - x, y: this.height / 2 - y });
    }

    /**
     * @param {number} factor
     * @param {Point} pixel stays where it is
     */
    zoom(factor, pixel = this.toScreen(this.centre)) {
        const place = this.toWorld(pixel);
        this.scale = clamp(this.scale * factor, this.leastScale, this.mostScale);
        const moved = this.toScreen(place);
        this.pan({ x: pixel.x - moved.x, y: pixel.y - moved.y });
    }
}

/**
 * Dragging pans, and pinching zooms. So does the wheel, but only with Ctrl or once the target has
 * been clicked, so that it does not catch someone who is scrolling down the page.
 * @param {HTMLElement} target
 * @param {View} view
 * @param {(isPan: boolean) => void} changed
 */
function listenForGestures(target, view, changed) {
    /** @type {Map<number, Point>} */
    const pressed = new Map();
    let isDragging = false;
    target.addEventListener("pointerdown", (event) => {
        isDragging = false;
        target.setPointerCapture(event.pointerId);
        pressed.set(event.pointerId, view.pixelOf(event));
    });
    target.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
    target.addEventListener("pointermove", (event) => {
        const from = pressed.get(event.pointerId);
        const to = view.pixelOf(event);
        if (!from || distanceBetween(from, to) === 0) return;
        const other = [...pressed.values()].find((pixel) => pixel !== from);
        if (!other && !isDragging && distanceBetween(from, to) < CLICK_SLACK) return;
        isDragging = !other;
        pressed.set(event.pointerId, to);
        if (other)
            view.zoom(distanceBetween(other, to) / (distanceBetween(other, from) || 1), other);
        else view.pan({ x: to.x - from.x, y: to.y - from.y });
        changed(!other);
    });
    const turn = (/** @type {WheelEvent} */ event) => {
        if (!event.ctrlKey && document.activeElement !== target) return;
        event.preventDefault();
        view.zoom(2 ** clamp(-event.deltaY / 200, -1, 1), view.pixelOf(event));
        changed(false);
    };
    target.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distanceBetween(a, b) {
    return Math.hypot(a.x - b.x, a.y - b.y);
}
