//! A draw list as the textures and triangles that the loader gives to WebGL.

use image::RgbaImage;

use super::protocol::{Batch, Post, ToLoader};
use crate::view::canvas::atlas::{Atlas, Gpu, TRIANGLES};
use crate::view::canvas::{DrawList, Quad};

pub(super) struct Painter {
    atlas: Atlas<usize>,
    loader: Loader,
    /// What is on screen, to compare the next frame with.
    painted: Vec<Quad>,
}

/// It numbers the pages as they come.
struct Loader {
    post: Post,
    pages: usize,
}

impl Painter {
    pub fn new(post: Post) -> Self {
        Self { atlas: Atlas::default(), loader: Loader { post, pages: 0 }, painted: Vec::new() }
    }

    /// Sends nothing if the frame is the same as the last.
    pub fn paint(&mut self, list: &DrawList) {
        if self.painted == list.quads {
            return;
        }
        self.painted.clone_from(&list.quads);
        if self.atlas.is_empty() {
            self.loader.pages = 0;
            (self.loader.post)(&ToLoader::ForgetPages, &[]);
        }
        let (mut batches, mut bytes) = (Vec::new(), Vec::new());
        for batch in self.atlas.batches(&mut self.loader, list) {
            for vertex in batch.quads.iter().flat_map(|quad| TRIANGLES.map(|corner| quad[corner])) {
                let floats = vertex.position.into_iter().chain(vertex.uv).chain(vertex.tint);
                floats.for_each(|float| bytes.extend_from_slice(&float.to_le_bytes()));
            }
            let clip = [batch.clip.x, batch.clip.y, batch.clip.w, batch.clip.h];
            batches.push(Batch { page: batch.page, clip, vertices: batch.quads.len() * TRIANGLES.len() });
        }
        (self.loader.post)(&ToLoader::Paint { width: list.width, height: list.height, batches }, &bytes);
        self.atlas.tidy();
    }
}

impl Gpu for Loader {
    type Page = usize;

    fn new_page(&mut self, width: u32, height: u32) -> usize {
        (self.post)(&ToLoader::NewPage { width, height }, &[]);
        self.pages += 1;
        self.pages - 1
    }

    fn upload(&mut self, &page: &usize, (x, y): (u32, u32), pixels: &RgbaImage) {
        (self.post)(&ToLoader::Upload { page, x, y, width: pixels.width(), height: pixels.height() }, pixels);
    }
}
