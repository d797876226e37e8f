//! The celebration round a win. Each frame is worked out from its age alone.

use std::f32::consts::TAU;

use rand::Rng as _;
use rand_pcg::Pcg32;

use crate::view::{Canvas, Look, Point, Rect, Shape, ease, theme};

/// By this age every piece has gone.
pub(super) const SECONDS: f32 = 4.0;
const PIECES_PER_STAR: usize = 60;
/// How quickly the air slows a piece, as a rate per second.
const DRAG: f32 = 2.2;

/// Paper fired from the two bottom corners, a volley for each star.
pub(super) fn volleys(canvas: &mut Canvas, age: f32, stars: usize) {
    let (frame, unit) = (canvas.bounds(), canvas.unit());
    let mut generator = Pcg32::new(1, 1);
    let mut between = |least: f32, most: f32| least + (most - least) * generator.next_u32() as f32 / u32::MAX as f32;
    for piece in 0..stars * PIECES_PER_STAR {
        let flown = age - (piece / PIECES_PER_STAR) as f32 * 0.4 - between(0.0, 0.15);
        let (reach, rise, sink) = (between(0.03, 0.55), between(0.6, 1.35), between(0.2, 0.34));
        let (spin, flutter) = (between(-5.0, 5.0), between(5.0, 11.0));
        if flown < 0.0 {
            continue;
        }
        let thrown = 1.0 - (-DRAG * flown).exp();
        let across = reach * thrown + 0.012 * (flutter * flown / 2.0).sin();
        let x = if piece % 2 == 0 { across } else { 1.0 - across };
        let centre = Point::new(x * frame.w, (1.0 - rise * thrown + sink * flown) * frame.h);
        let look = Look::tinted(canvas.colours.pack(piece / 2))
            .rotated(spin * flown)
            .faded(1.0 - ease::progress(age, SECONDS - 0.9, 0.9));
        let look = Look { scale: Point::new(1.0, (flutter * flown).cos()), ..look };
        canvas.shape(Shape::Chip, Rect::around(centre, 14.0 * unit, 10.0 * unit), look);
    }
}

/// Sparks flying from a star that landed in `rect` `age` seconds ago.
pub(super) fn sparks(canvas: &mut Canvas, rect: Rect, age: f32) {
    const COUNT: u8 = 10;
    let t = age / 0.7;
    if !(0.0..1.0).contains(&t) {
        return;
    }
    let light = Look::tinted(theme::GOLD.lighter(0.4)).additive();
    canvas.shape(Shape::Glow, rect.inset(-rect.w * 0.7), light.faded(1.0 - t));
    for spark in 0..COUNT {
        let reach = rect.w * (0.4 + ease::out(t) * if spark % 2 == 0 { 0.75 } else { 0.5 });
        let centre = rect.centre() + Point::towards(TAU * f32::from(spark) / f32::from(COUNT)) * reach;
        let size = rect.w * 0.36;
        canvas.shape(Shape::Spark, Rect::around(centre, size, size), light.scaled(1.0 - t));
    }
}
