use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use lite_automata::Watcher;

use crate::Sand;

/// Keeps an image equal to the grid, a pixel to a cell and without light: for a minimap, or a material of your own.
///
/// Only what has changed is coloured, but Bevy then uploads the whole image. [`Sand::area`] says where it lies.
#[derive(Component, Debug)]
pub struct SandImage {
    image: Handle<Image>,
    /// This one finds out whether anything has changed, as merely borrowing the image would upload it.
    lookout: Watcher,
    painter: Watcher,
}

impl SandImage {
    /// Adds an image to `images`. It gets its size and its colours at the end of the frame.
    pub fn new(images: &mut Assets<Image>) -> Self {
        let (size, format) = (Extent3d::default(), TextureFormat::Rgba8UnormSrgb);
        let mut image = Image::new_fill(size, TextureDimension::D2, &[0; 4], format, RenderAssetUsages::default());
        image.sampler = ImageSampler::nearest();
        Self { image: images.add(image), lookout: Watcher::new(), painter: Watcher::new() }
    }

    /// The image, for a sprite, a node or a material.
    #[must_use]
    pub fn handle(&self) -> Handle<Image> {
        self.image.clone()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, paint.run_if(resource_exists::<Sand>).before(AssetEventSystems));
}

fn paint(sand: Res<Sand>, mut pictures: Query<&mut SandImage>, mut images: ResMut<Assets<Image>>) -> Result {
    for mut picture in &mut pictures {
        if picture.lookout.changes(&sand.world).count() == 0 {
            continue;
        }
        let Some(mut image) = images.get_mut(&picture.image) else { continue };
        let [width, height] = sand.world.size();
        if image.size() != uvec2(width, height) {
            image.resize(Extent3d { width, height, depth_or_array_layers: 1 });
        }
        let (pixels, _) = image.data.as_deref_mut().unwrap_or_default().as_chunks_mut();
        picture.painter.render(&sand.world, pixels).map_err(BevyError::error)?;
    }
    Ok(())
}
