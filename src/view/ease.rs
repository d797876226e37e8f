//! Easing curves. Each takes progress, clamps it to 0..=1, and runs from 0 to 1.

/// How far `now` is through a span that begins at `start` and lasts `length`.
pub(crate) fn progress(now: f32, start: f32, length: f32) -> f32 {
    ((now - start) / length).clamp(0.0, 1.0)
}

/// Starts fast and slows to a stop.
pub(crate) fn out(t: f32) -> f32 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}

/// Starts and ends gently.
pub(crate) fn in_out(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Overshoots by a tenth and comes back.
pub(crate) fn overshoot(t: f32) -> f32 {
    const PULL: f32 = 1.70158;
    let left = t.clamp(0.0, 1.0) - 1.0;
    1.0 + (PULL + 1.0) * left.powi(3) + PULL * left.powi(2)
}
