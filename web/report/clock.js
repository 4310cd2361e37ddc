// The moment of the run that the page shows. The replay and every chart follow it.

class Clock {
    /**
     * @param {number} duration
     * @param {number} poster what to show at first; playing still starts from the beginning
     */
    constructor(duration, poster) {
        this.duration = duration;
        this.time = poster;
        this.speed = 1;
        this.isPlaying = false;
        this.showsPoster = true;
        this.request = 0;
        /** @type {(() => void)[]} */
        this.followers = [];
    }

    /** @param {() => void} follower is called now, and after each change */
    follow(follower) {
        this.followers.push(follower);
        follower();
    }

    get share() {
        return this.duration > 0 ? this.time / this.duration : 0;
    }

    /** @param {number} time */
    seek(time) {
        this.time = clamp(time, 0, this.duration);
        this.showsPoster = false;
        for (const follower of this.followers) follower();
    }

    toggle() {
        const startsOver = !this.isPlaying && (this.showsPoster || this.time >= this.duration);
        this.isPlaying = !this.isPlaying;
        cancelAnimationFrame(this.request);
        this.seek(startsOver ? 0 : this.time);
        if (this.isPlaying) this.request = requestAnimationFrame((now) => this.advance(now, now));
    }

    /**
     * @param {number} before in the browser's milliseconds
     * @param {number} now
     */
    advance(before, now) {
        const longestGap = 250; // a hidden tab gets no frames, and must not leap ahead afterwards
        const time = this.time + (Math.min(now - before, longestGap) / 1000) * this.speed;
        this.isPlaying = time < this.duration;
        this.seek(time);
        if (this.isPlaying) this.request = requestAnimationFrame((next) => this.advance(now, next));
    }
}
