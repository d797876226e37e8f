//! The painter that needs no display.

use image::RgbaImage;

use super::{DrawList, Place, Quad};
use crate::view::Point;

impl DrawList {
    /// The frame as pixels with straight alpha, transparent where nothing was drawn.
    pub fn paint(&self) -> RgbaImage {
        let mut frame = RgbaImage::new(self.width, self.height);
        for quad in &self.quads {
            paint_quad(&mut frame, quad);
        }
        for pixel in frame.pixels_mut().filter(|pixel| pixel.0[3] < u8::MAX) {
            let alpha = u32::from(pixel.0[3]).max(1);
            for part in &mut pixel.0[..3] {
                *part = ((u32::from(*part) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        frame
    }
}

/// Paints the pixels whose centres lie in the quad, as a graphics card does.
fn paint_quad(frame: &mut RgbaImage, quad: &Quad) {
    let Place { origin, across, down } = quad.place;
    let area = across.x * down.y - across.y * down.x;
    let upright = across.x * across.y == 0.0 && down.x * down.y == 0.0;
    let bounds = quad.place.bounds().snapped().intersection(quad.clip);
    let (left, right) = (bounds.x as usize, bounds.right() as usize);
    if bounds.is_empty() || area == 0.0 {
        return;
    }
    // How far across and down the quad one pixel to the right takes us.
    let stride = Point::new(down.y, -across.y) * (1.0 / area);
    let width = frame.width() as usize;
    let (pixels, _) = frame.as_chunks_mut::<4>();
    for y in bounds.y as usize..bounds.bottom() as usize {
        let offset = Point::new(bounds.x + 0.5, y as f32 + 0.5) - origin;
        let first = Point::new(
            (offset.x * down.y - offset.y * down.x) / area,
            (offset.y * across.x - offset.x * across.y) / area,
        );
        for (step, pixel) in pixels[y * width..][left..right].iter_mut().enumerate() {
            let Point { x: u, y: v } = first + stride * step as f32;
            if upright || ((0.0..1.0).contains(&u) && (0.0..1.0).contains(&v)) {
                let source = quad.source;
                let at = Point::new(source.x + u * source.w, source.y + v * source.h);
                let texel = sample(&quad.texture.pixels, at);
                if texel != [0.0; 4] {
                    blend(pixel, texel, lerp(quad.tints[0], quad.tints[1], v));
                }
            }
        }
    }
}

/// Bilinear, in steps of 1/256 of a pixel so that rounding errors never blur a straight copy.
fn sample(texture: &RgbaImage, at: Point) -> [f32; 4] {
    let (width, height) = (texture.width() as usize, texture.height() as usize);
    let (texels, _) = texture.as_chunks::<4>();
    let split = |position: f32, size: usize| {
        let fixed = (((position - 0.5) * 256.0 + 0.5) as usize).min((size - 1) * 256);
        (fixed / 256, (fixed % 256) as f32 / 256.0)
    };
    let ((x, right), (y, below)) = (split(at.x, width), split(at.y, height));
    let texel = |index: usize| {
        let [r, g, b, a] = texels[index];
        [f32::from(r), f32::from(g), f32::from(b), f32::from(a)]
    };
    let row = |index| match right {
        0.0 => texel(index),
        _ => lerp(texel(index), texel(index + 1), right),
    };
    let index = y * width + x;
    match below {
        0.0 => row(index),
        _ => lerp(row(index), row(index + width), below),
    }
}

fn lerp(from: [f32; 4], to: [f32; 4], t: f32) -> [f32; 4] {
    let part = |i: usize| from[i] + (to[i] - from[i]) * t;
    [part(0), part(1), part(2), part(3)]
}

fn blend(pixel: &mut [u8; 4], texel: [f32; 4], tint: [f32; 4]) {
    let through = 1.0 - texel[3] * tint[3] / 255.0;
    let part = |i: usize| (texel[i] * tint[i] + f32::from(pixel[i]) * through + 0.5) as u8;
    *pixel = [part(0), part(1), part(2), part(3)];
}
