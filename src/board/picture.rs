//! The material that shows a painted picture: a tile of terrain, or the players' screen.

use bevy::{
    asset::uuid_handle,
    prelude::*,
    render::render_resource::{AsBindGroup, TextureFormat},
    shader::{Shader, ShaderRef},
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

/// The format of a picture whose bytes are sampled as they are.
pub const AS_PAINTED: TextureFormat = TextureFormat::Rgba8Unorm;

const SHADER: Handle<Shader> = uuid_handle!("7d0c1f0e-52a3-4f6b-9a1c-3e8b6d24c951");

pub(super) fn plugin(app: &mut App) {
    let shader = Shader::from_wesl(include_str!("../../assets/shaders/picture.wesl"), "picture.wesl");
    let world = app.world_mut();
    world.resource_mut::<Assets<Shader>>().insert(&SHADER, shader).expect("the handle is a fixed id");
    let square = world.resource_mut::<Assets<Mesh>>().add(Rectangle::from_length(1.0));
    app.insert_resource(UnitSquare(Mesh2d(square))).add_plugins(Material2dPlugin::<PictureMaterial>::default());
}

/// What a picture is drawn on. Its transform's scale is then its size.
#[derive(Resource)]
pub struct UnitSquare(pub Mesh2d);

/// Bevy's sprites take their pictures for linear light, and would wash ours out.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct PictureMaterial {
    /// In the format [`AS_PAINTED`].
    #[texture(0)]
    #[sampler(1)]
    pub image: Handle<Image>,
    /// The top left corner of what is shown, and then its size, as shares of the picture.
    #[uniform(2)]
    pub part: Vec4,
}

impl PictureMaterial {
    #[must_use]
    pub fn whole(image: Handle<Image>) -> Self {
        Self { image, part: Vec4::new(0.0, 0.0, 1.0, 1.0) }
    }
}

impl Material2d for PictureMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}
