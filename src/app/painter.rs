//! Paints a draw list with ggez.

use ggez::GameResult;
use ggez::graphics::{
    self, BlendMode, Color, DrawParam, GraphicsContext, Image, ImageFormat, Mesh, MeshData, ScreenImage, Vertex,
};

use image::RgbaImage;

use super::editor::Overlay;
use crate::view::canvas::DrawList;
use crate::view::canvas::atlas::{Atlas, Batch, Gpu, Slot, TRIANGLES};

pub(super) struct Painter {
    atlas: Atlas<Image>,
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

        for batch @ Batch { page, clip, .. } in &self.atlas.batches(gfx, list) {
            // While the window is shrinking, a clip can lie wholly outside it.
            if canvas.set_scissor_rect(graphics::Rect::new(clip.x, clip.y, clip.w, clip.h)).is_ok() {
                canvas.draw_textured_mesh(mesh(gfx, batch), self.atlas.page(*page).clone(), DrawParam::new());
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

fn mesh(gfx: &GraphicsContext, batch: &Batch) -> Mesh {
    let corners = batch.quads.as_flattened().iter();
    let vertices: Vec<_> = corners.map(|it| Vertex { position: it.position, uv: it.uv, color: it.tint }).collect();
    let triangles = |quad: usize| TRIANGLES.map(|corner| (4 * quad + corner) as u32);
    let indices: Vec<u32> = (0..batch.quads.len()).flat_map(triangles).collect();
    Mesh::from_data(gfx, MeshData { vertices: &vertices, indices: &indices })
}

impl Gpu for GraphicsContext {
    type Page = Image;

    fn new_page(&mut self, width: u32, height: u32) -> Image {
        Image::from_pixels(self, &RgbaImage::new(width, height), ImageFormat::Rgba8Unorm, width, height)
    }

    fn upload(&mut self, page: &Image, (x, y): (u32, u32), pixels: &RgbaImage) {
        let staged = Image::from_pixels(self, pixels, ImageFormat::Rgba8Unorm, pixels.width(), pixels.height());
        let (from, mut to) = (staged.wgpu().texture(), page.wgpu().texture().as_image_copy());
        (to.origin.x, to.origin.y) = (x, y);
        if let Some(commands) = self.commands() {
            commands.copy_texture_to_texture(from.as_image_copy(), to, from.size());
        }
    }
}
