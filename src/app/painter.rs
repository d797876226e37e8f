//! Paints a draw list with ggez.

use ggez::GameResult;
use ggez::graphics::{
    self, BlendMode, Color, DrawParam, GraphicsContext, Image, ImageFormat, Mesh, MeshData, ScreenImage, Vertex,
};

use super::atlas::{Atlas, Slot};
use super::editor::Overlay;
use crate::view::canvas::{DrawList, Place, Quad};

pub(super) struct Painter {
    atlas: Atlas,
    /// Not an sRGB target, so the card blends the stored values just as the software painter does.
    target: ScreenImage,
    /// The same bytes marked as sRGB, for a window that would otherwise encode them twice.
    encoded: Option<Image>,
}

impl Painter {
    pub fn new(gfx: &GraphicsContext) -> Self {
        let target = ScreenImage::new_raw(gfx, ImageFormat::Rgba8Unorm, 1.0, 1.0, 1);
        Self { atlas: Atlas::default(), target, encoded: None }
    }

    pub fn paint(&mut self, gfx: &mut GraphicsContext, list: &DrawList, overlay: &Overlay) -> GameResult {
        gfx.begin_frame()?;
        let target = self.target.image(gfx);
        let mut canvas = graphics::Canvas::from_image(gfx, target.clone(), Color::BLACK);
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);

        let placed: Vec<_> = list.quads.iter().map(|quad| (quad, self.atlas.slot(gfx, &quad.texture))).collect();
        for batch in placed.chunk_by(|a, b| a.1.page == b.1.page && a.0.clip == b.0.clip) {
            let (&Quad { clip, .. }, Slot { page, .. }) = batch[0];
            // While the window is shrinking, a clip can lie wholly outside it.
            if canvas.set_scissor_rect(graphics::Rect::new(clip.x, clip.y, clip.w, clip.h)).is_ok() {
                let page = self.atlas.page(page);
                canvas.draw_textured_mesh(mesh(gfx, batch, page), page.clone(), DrawParam::new());
            }
        }
        self.paint_overlay(gfx, &mut canvas, overlay);
        canvas.finish(gfx)?;
        self.present(gfx, &target)?;
        self.atlas.tidy();
        gfx.end_frame()
    }

    fn paint_overlay(&mut self, gfx: &mut GraphicsContext, canvas: &mut graphics::Canvas, overlay: &Overlay) {
        let Some(glyphs) = &overlay.glyphs else { return };
        let (Slot { page, origin }, size) = (self.atlas.slot(gfx, glyphs), glyphs.bounds());
        let page = self.atlas.page(page);
        let (width, height) = (page.width() as f32, page.height() as f32);
        let vertex = |&egui::epaint::Vertex { pos, uv, color }: &_| Vertex {
            position: [pos.x, pos.y],
            uv: [(origin.x + uv.x * size.w) / width, (origin.y + uv.y * size.h) / height],
            color: color.to_normalized_gamma_f32(),
        };
        for (clip, mesh) in &overlay.meshes {
            if canvas.set_scissor_rect(graphics::Rect::new(clip.x, clip.y, clip.w, clip.h)).is_ok() {
                let vertices: Vec<_> = mesh.vertices.iter().map(vertex).collect();
                let mesh = Mesh::from_data(gfx, MeshData { vertices: &vertices, indices: &mesh.indices });
                canvas.draw_textured_mesh(mesh, page.clone(), DrawParam::new());
            }
        }
    }

    fn present(&mut self, gfx: &mut GraphicsContext, frame: &Image) -> GameResult {
        if !gfx.surface_format().is_srgb() {
            return gfx.present(frame);
        }
        let (width, height) = (frame.width(), frame.height());
        self.encoded.take_if(|image| (image.width(), image.height()) != (width, height));
        let encoded = self.encoded.get_or_insert_with(|| {
            let blank = vec![0; 4 * width as usize * height as usize];
            Image::from_pixels(gfx, &blank, ImageFormat::Rgba8UnormSrgb, width, height)
        });
        let (from, to) = (frame.wgpu().texture(), encoded.wgpu().texture());
        if let Some(commands) = gfx.commands() {
            commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        gfx.present(encoded)
    }
}

fn mesh(gfx: &GraphicsContext, batch: &[(&Quad, Slot)], page: &Image) -> Mesh {
    let (width, height) = (page.width() as f32, page.height() as f32);
    let mut vertices = Vec::with_capacity(4 * batch.len());
    let mut indices = Vec::with_capacity(6 * batch.len());
    for (quad, slot) in batch {
        let first = vertices.len() as u32;
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        let texels = Place::from(quad.source.moved(slot.origin)).corners();
        for (corner, (at, texel)) in quad.place.corners().into_iter().zip(texels).enumerate() {
            vertices.push(Vertex {
                position: [at.x, at.y],
                uv: [texel.x / width, texel.y / height],
                color: quad.tints[corner / 2],
            });
        }
    }
    Mesh::from_data(gfx, MeshData { vertices: &vertices, indices: &indices })
}
