use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::view::picture::PictureError;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);

fn painted(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> RgbaImage {
    let mut canvas = Canvas::default();
    canvas.begin(width, height);
    draw(&mut canvas);
    canvas.list().paint()
}

fn whole(picture: &Picture, width: u32, height: u32) -> RgbaImage {
    painted(width, height, |canvas| canvas.picture(picture, canvas.bounds(), Look::PLAIN))
}

fn encoded(pixels: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::DynamicImage::from(pixels.clone()).into_rgb8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// No two pixels alike.
fn speckled(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8 * 7, y as u8 * 5, (x ^ y) as u8, 255]))
}

#[test]
fn a_tile_of_a_sheet_is_copied_exactly_in_every_flip() {
    let sheet = speckled(30, 30);
    let tile = Picture::from_pixels(sheet.clone()).part(Rect::new(3.0, 5.0, 7.0, 7.0));
    for bits in 0..8 {
        let flip = Flip { diagonal: bits & 1 != 0, horizontal: bits & 2 != 0, vertical: bits & 4 != 0 };
        let look = Look { flip, ..Look::PLAIN };
        let frame = painted(21, 21, |canvas| canvas.picture(&tile, canvas.bounds(), look));
        let expected = RgbaImage::from_fn(21, 21, |x, y| {
            let x = if flip.horizontal { 6 - x / 3 } else { x / 3 };
            let y = if flip.vertical { 6 - y / 3 } else { y / 3 };
            let (x, y) = if flip.diagonal { (y, x) } else { (x, y) };
            *sheet.get_pixel(3 + x, 5 + y)
        });
        assert!(frame == expected, "{flip:?}");
    }
}

#[test]
fn a_rounded_rectangle_has_no_seams() {
    let rect = Rect::new(2.0, 2.0, 37.0, 20.0);
    for radius in [0.0, 4.0, 10.0, 99.0] {
        let frame = painted(41, 24, |canvas| canvas.rounded(rect, radius, Colour::WHITE.faded(0.5)));
        for (x, y, pixel) in frame.enumerate_pixels() {
            let centre = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            let cover = (0.5 - rect.distance_rounded(centre, radius.min(10.0))).clamp(0.0, 1.0);
            assert!((f32::from(pixel[3]) - 127.5 * cover).abs() < 8.0, "{radius} at {x},{y}");
        }
    }
}

#[test]
fn a_clip_moves_with_what_it_clips() {
    let frame = painted(6, 1, |canvas| {
        canvas.shifted(Point::new(2.0, 0.0), |canvas| {
            let all = canvas.bounds();
            canvas.clipped(Rect::new(1.0, 0.0, 2.0, 1.0), |canvas| canvas.fill(all, Colour::WHITE));
        });
    });
    assert_eq!(frame.pixels().map(|pixel| pixel[3]).collect::<Vec<_>>(), [0, 0, 0, 255, 255, 0]);
}

#[test]
fn a_photograph_is_turned_upright_by_its_exif_tag() {
    let lying = RgbaImage::from_fn(32, 16, |x, _| if x < 16 { RED } else { BLUE });
    let mut jpeg = encoded(&lying, ImageFormat::Jpeg);
    let turn_clockwise = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    jpeg.splice(2..2, *turn_clockwise);

    let picture = Picture::decode(&jpeg).unwrap();
    assert_eq!(picture.size(), Point::new(16.0, 32.0));
    let frame = whole(&picture, 16, 32);
    assert!(frame.get_pixel(8, 4)[0] > 200 && frame.get_pixel(8, 28)[2] > 200);
}

#[test]
fn a_huge_photograph_is_scaled_down_in_proportion() {
    let wide = encoded(&RgbaImage::from_pixel(8192, 64, RED), ImageFormat::Png);
    assert_eq!(Picture::decode(&wide).unwrap().size(), Point::new(2048.0, 16.0));
}

#[test]
fn files_that_are_no_picture_say_why() {
    let error = |bytes: &[u8]| Picture::decode(bytes).unwrap_err();
    assert_eq!(error(b""), PictureError::NotAPicture);
    assert_eq!(error(b"Dear diary"), PictureError::NotAPicture);
    assert!(matches!(error(b"<svg><g>"), PictureError::Damaged(_)));
    let png = encoded(&speckled(20, 20), ImageFormat::Png);
    assert!(matches!(error(&png[..60]), PictureError::Damaged(_)));

    let mut boastful = encoded(&speckled(2, 2), ImageFormat::Bmp);
    boastful[18..26].copy_from_slice(&[30_000_u32.to_le_bytes(); 2].concat());
    assert_eq!(error(&boastful), PictureError::TooLarge);
}

#[test]
fn an_svg_cannot_read_another_file() {
    let svg = |body: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{body}</svg>"#);
    let opacity = |text: &str| whole(&Picture::decode(text.as_bytes()).unwrap(), 4, 4)[(2, 2)][3];
    let secret = svg(r#"<rect width="4" height="4"/>"#);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("secret.svg");
    std::fs::write(&path, &secret).unwrap();

    assert_eq!(opacity(&secret), 255);
    assert_eq!(opacity(&svg(&format!(r#"<image href="{}" width="4" height="4"/>"#, path.display()))), 0);
}
