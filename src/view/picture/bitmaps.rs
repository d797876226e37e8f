//! The bitmaps that drawing an SVG takes: those that it embeds, and the tiles of its patterns.

use std::iter::successors;

use filtra_types::Primitive;
use resvg::usvg::{Fill, Group, Image, Node, Paint, Path, Stroke, Transform, Tree};

use super::PictureError;

/// A pattern's tile is drawn whole. It may have so many times the area of the drawing.
pub(super) const LARGEST_TILE: f32 = 32.0;

/// Each embedded one, as often as it is drawn. A vast tile is an error.
pub(super) fn of(tree: &Tree) -> Result<Vec<&Image>, PictureError> {
    let mut walk = Walk { largest_tile: LARGEST_TILE * tree.size().width() * tree.size().height(), images: Vec::new() };
    walk.group(tree.root(), Transform::identity()).map(|()| walk.images)
}

/// It goes through a drawing with the transforms that resvg uses.
struct Walk<'a> {
    largest_tile: f32,
    images: Vec<&'a Image>,
}

impl<'a> Walk<'a> {
    fn group(&mut self, group: &'a Group, around: Transform) -> Result<(), PictureError> {
        let transform = around.pre_concat(group.transform());
        for mask in successors(group.mask(), |mask| mask.mask()) {
            self.group(mask.root(), transform)?;
        }
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            if let Primitive::Image(root) = &step.primitive {
                self.group(root, scale_of(transform))?;
            }
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, transform)?,
                Node::Path(path) => self.path(path, transform)?,
                Node::Image(image) => self.images.push(image),
                _ => {}
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &'a Path, transform: Transform) -> Result<(), PictureError> {
        for paint in path.fill().map(Fill::paint).into_iter().chain(path.stroke().map(Stroke::paint)) {
            let Paint::Pattern(pattern) = paint else { continue };
            let scale = scale_of(transform.pre_concat(pattern.transform()));
            if pattern.rect().width() * scale.sx * pattern.rect().height() * scale.sy > self.largest_tile {
                return Err(PictureError::LargePattern);
            }
            self.group(pattern.root(), scale)?;
        }
        Ok(())
    }
}

fn scale_of(transform: Transform) -> Transform {
    let (x, y) = transform.get_scale();
    Transform::from_scale(x, y)
}
