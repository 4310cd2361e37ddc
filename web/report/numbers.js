// Numbers and times as text, and round steps for axes.

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
    return Math.min(Math.max(value, least), most);
}

/**
 * The index of the last item that is due by `time`, or -1.
 * @param {readonly {t: number}[]} items in order of time
 * @param {number} time
 */
function lastDue(items, time) {
    let low = 0;
    let high = items.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (items[middle].t <= time) low = middle + 1;
        else high = middle;
    }
    return low - 1;
}

const NUMBER_FORMATS = [0, 1, 2].map(
    (decimals) => new Intl.NumberFormat("en", { maximumFractionDigits: decimals }),
);

/** @param {number} value */
function numberText(value) {
    const size = Math.abs(value);
    return NUMBER_FORMATS[Number(size < 1000) + Number(size < 10)].format(value);
}

/**
 * Only all is 100%, and only nothing 0%.
 * @param {number} share
 */
function percentText(share) {
    if (share > 0 && share < 0.005) return "<1%";
    return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

/**
 * A time in a run, as 2:05 or 1:02:05; in a short run as 0:02.5.
 * @param {number} time
 * @param {number} duration
 */
function clockText(time, duration) {
    const tenths = Math.floor(time * 10 + 1e-6);
    const seconds = Math.floor(tenths / 10);
    const padded = (/** @type {number} */ value) => String(value % 60).padStart(2, "0");
    const minutes = Math.floor(seconds / 60);
    const start = duration > 3600 ? `${Math.floor(minutes / 60)}:${padded(minutes)}` : minutes;
    return `${start}:${padded(seconds)}${duration < 20 ? `.${tenths % 10}` : ""}`;
}

/** @param {number} seconds */
function durationText(seconds) {
    if (seconds >= 7200 && seconds % 360 === 0) return `${numberText(seconds / 3600)} h`;
    if (seconds >= 120 && seconds % 30 === 0) return `${numberText(seconds / 60)} min`;
    return `${numberText(seconds)} s`;
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is no smaller than `least`, which is above 0.
 * @param {number} least
 */
function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((factor) => factor * power >= least) || 10);
}

/**
 * Up to five round times from 0 on.
 * @param {number} duration
 */
function timeTicks(duration) {
    const steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600];
    const least = duration / (duration > 3600 ? 4 : 5.5);
    const step = steps.find((seconds) => seconds >= least) || 43200 * roundStep(least / 43200);
    return Array.from({ length: Math.floor(duration / step) + 1 }, (_, i) => i * step);
}
