//! The shapes of trees and houses, in metres, each at three levels of detail.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, vec3};
use lite_geom::{Bvh, Mesh};

use super::splat::color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Model {
    House,
    Well,
    /// One tile of a bridge.
    Deck,
    Broadleaf,
    Conifer,
    /// A flat crown on a bare trunk, as of an acacia or a palm.
    Parasol,
    Cactus,
    Bush,
    Grass,
}

impl Model {
    pub(super) const ALL: [Self; 9] = [
        Self::House,
        Self::Well,
        Self::Deck,
        Self::Broadleaf,
        Self::Conifer,
        Self::Parasol,
        Self::Cactus,
        Self::Bush,
        Self::Grass,
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Near,
    Middle,
    Far,
}

/// The width and the depth of the house's walls.
pub(super) const HOUSE_SIZE: Vec2 = Vec2::new(6.0, 5.0);
/// The turn from one branch or blade to the next, which never repeats.
const GOLDEN_ANGLE: f32 = 2.4;

/// What a face is made of. The shader knows them by number. All but the first take the prop's tint.
#[derive(Clone, Copy)]
enum Paint {
    Plain(u32),
    Roof,
    Leaves,
    Blades,
}

const BARK: Paint = Paint::Plain(0x5C_48_38);
const TIMBER: Paint = Paint::Plain(0x54_3C_2A);
const PLANKS: Paint = Paint::Plain(0x94_74_50);
const PLASTER: Paint = Paint::Plain(0xE8_DE_C8);
const STONE: Paint = Paint::Plain(0x8C_86_7C);
const GLASS: Paint = Paint::Plain(0x2C_3A_48);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// An sRGB colour, or how much of the tint is not in shade, and then the number of the paint.
    paint: [f32; 4],
}

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
}

impl Shapes {
    /// Adds a model, and returns where its indices are.
    pub(super) fn add(&mut self, model: Model, detail: Detail) -> Range<u32> {
        let start = self.indices.len() as u32;
        match model {
            Model::House => self.house(detail),
            Model::Well => self.well(),
            Model::Deck => self.deck(),
            Model::Broadleaf => self.broadleaf(detail),
            Model::Conifer => self.conifer(detail),
            Model::Parasol => self.parasol(detail),
            Model::Cactus => self.cactus(),
            Model::Bush => self.clump(vec3(0.0, 0.4, 0.0), Vec2::new(1.0, 0.8), detail),
            Model::Grass => self.grass(),
        }
        start..self.indices.len() as u32
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, paint: Paint, light: f32) {
        let paint = match paint {
            Paint::Plain(hex) => color(hex).extend(0.0),
            Paint::Roof => Vec3::ONE.extend(1.0),
            Paint::Leaves => Vec3::splat(light).extend(2.0),
            Paint::Blades => Vec3::splat(light).extend(3.0),
        };
        self.vertices.push(Vertex { position: position.into(), normal: normal.into(), paint: paint.into() });
    }

    /// A flat face whose corners run anticlockwise.
    fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let first = self.vertices.len() as u32;
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        corners.iter().for_each(|&corner| self.vertex(corner, normal, paint, 1.0));
        self.indices.extend((2..corners.len() as u32).flat_map(|n| [first, first + n - 1, first + n]));
    }

    /// A box without a bottom.
    fn block(&mut self, middle: Vec3, half_size: Vec3, paint: Paint) {
        for out in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z] {
            let across = vec3(out.y, out.z, out.x);
            let along = out.cross(across);
            let corners = [-across - along, across - along, across + along, along - across];
            self.face(&corners.map(|corner| middle + (out + corner) * half_size), paint);
        }
    }

    /// Turns an outline of radii and heights, from the bottom up, about the vertical through `foot`.
    fn lathe(&mut self, foot: Vec3, outline: &[[f32; 2]], sides: u32, paint: Paint) {
        let last = outline.len() - 1;
        for (ring, &[radius, height]) in outline.iter().enumerate() {
            let tangent = Vec2::from(outline[(ring + 1).min(last)]) - Vec2::from(outline[ring.saturating_sub(1)]);
            let first = self.vertices.len() as u32;
            for side in 0..sides {
                // Each ring is turned by half a side, which rounds the outline.
                let out = Vec2::from_angle(-TAU * (side as f32 + 0.5 * ring as f32) / sides as f32 + foot.y);
                let normal = vec3(out.x * tangent.y, -tangent.x, out.y * tangent.y).normalize();
                let light = 0.62 + 0.45 * ring as f32 / last as f32;
                self.vertex(foot + vec3(out.x * radius, height, out.y * radius), normal, paint, light);
                if ring > 0 {
                    let [here, next] = [side, (side + 1) % sides].map(|side| first + side);
                    // A ring without a radius is a point, and has no edge to make a triangle with.
                    self.indices.extend(
                        (outline[ring - 1][0] > 0.0).then_some([here - sides, next - sides, here]).iter().flatten(),
                    );
                    self.indices.extend((radius > 0.0).then_some([next - sides, next, here]).iter().flatten());
                }
            }
        }
    }

    /// A ball of leaves with a radius across and another up.
    fn clump(&mut self, middle: Vec3, radii: Vec2, detail: Detail) {
        let (outline, sides): (&[[f32; 2]], _) = match detail {
            Detail::Near => (&[[0.0, -0.9], [0.8, -0.55], [1.0, 0.1], [0.68, 0.72], [0.0, 1.0]], 6),
            Detail::Middle => (&[[0.0, -0.9], [1.0, -0.35], [0.8, 0.55], [0.0, 1.0]], 5),
            Detail::Far => (&[[1.1, -0.8], [0.95, 0.45], [0.0, 1.0]], 4),
        };
        let outline: Vec<_> = outline.iter().map(|&point| (Vec2::from(point) * radii).into()).collect();
        self.lathe(middle, &outline, sides, Paint::Leaves);
    }

    /// It begins under the ground, for slopes.
    fn trunk(&mut self, radius: f32, height: f32, detail: Detail) {
        match detail {
            Detail::Near => {
                self.lathe(Vec3::ZERO, &[[1.6 * radius, -1.0], [radius, 0.6], [0.6 * radius, height]], 6, BARK);
            }
            Detail::Middle => self.lathe(Vec3::ZERO, &[[1.6 * radius, -2.0], [0.0, 1.5 * height]], 3, BARK),
            Detail::Far => {}
        }
    }

    fn broadleaf(&mut self, detail: Detail) {
        self.trunk(0.26, 4.5, detail);
        if detail != Detail::Near {
            let height = if detail == Detail::Far { 4.0 } else { 5.2 };
            return self.clump(Vec3::Y * height, Vec2::new(2.9, 3.0), detail);
        }
        self.clump(Vec3::Y * 6.4, Vec2::splat(2.0), detail);
        for n in 0..7 {
            let out = Vec2::from_angle(GOLDEN_ANGLE * n as f32) * (1.9 - 0.08 * n as f32);
            self.clump(vec3(out.x, 3.8 + 0.38 * n as f32, out.y), Vec2::new(1.6, 1.35), detail);
        }
    }

    fn conifer(&mut self, detail: Detail) {
        self.trunk(0.2, 3.0, detail);
        let (tiers, sides, bottom) = match detail {
            Detail::Near => (6, 8, 1.8),
            Detail::Middle => (3, 5, 1.4),
            Detail::Far => (1, 5, 0.0),
        };
        let rise = (10.5 - bottom) / (tiers as f32 + 0.7);
        for tier in 0..tiers {
            let radius = 2.4 * (1.0 - tier as f32 / (tiers as f32 + 1.0));
            let outline = [[0.0, 0.3], [radius, 0.0], [0.0, 1.9 * rise]];
            // Only a near one is seen from below.
            let outline = &outline[usize::from(detail != Detail::Near)..];
            self.lathe(Vec3::Y * (bottom + tier as f32 * rise), outline, sides, Paint::Leaves);
        }
    }

    fn parasol(&mut self, detail: Detail) {
        self.trunk(0.2, 5.6, detail);
        if detail != Detail::Near {
            return self.clump(Vec3::Y * 5.6, Vec2::new(3.2, 1.1), detail);
        }
        for n in 0..5 {
            let out = Vec2::from_angle(GOLDEN_ANGLE * n as f32) * (0.9 * (n as f32).sqrt());
            self.clump(vec3(out.x, 6.0 - 0.2 * n as f32, out.y), Vec2::new(2.0, 0.75), detail);
        }
    }

    fn cactus(&mut self) {
        for (foot, radius, height) in
            [(vec3(0.0, -0.5, 0.0), 0.3, 3.6), (vec3(0.42, 1.0, 0.0), 0.2, 1.4), (vec3(-0.42, 1.5, 0.0), 0.2, 1.1)]
        {
            let outline = [[0.0, 0.0], [radius, radius], [radius, height - radius], [0.0, height]];
            self.lathe(foot, &outline, 5, Paint::Plain(0x58_7C_48));
        }
    }

    fn grass(&mut self) {
        for n in 0..7 {
            let out = Vec2::from_angle(GOLDEN_ANGLE * n as f32);
            let out = vec3(out.x, 0.0, out.y);
            let root = out * 0.14 * (n as f32).sqrt();
            let across = out.cross(Vec3::Y) * 0.022;
            let first = self.vertices.len() as u32;
            // Blades are lit as the ground is, so that they fade into it.
            self.vertex(root - across, Vec3::Y, Paint::Blades, 0.85);
            self.vertex(root + across, Vec3::Y, Paint::Blades, 0.85);
            self.vertex(root + out * 0.1 + Vec3::Y * (0.36 - 0.025 * n as f32), Vec3::Y, Paint::Blades, 1.25);
            self.indices.extend([0, 1, 2, 0, 2, 1].map(|corner| first + corner));
        }
    }

    /// A roof whose ridge runs along x, over eaves that reach to plus and minus `eaves`.
    fn roof(&mut self, eaves: Vec3, ridge: f32) {
        for side in [1.0, -1.0] {
            let corners = [eaves.with_x(-eaves.x), eaves, vec3(eaves.x, ridge, 0.0), vec3(-eaves.x, ridge, 0.0)];
            let mut corners = corners.map(|corner| corner * vec3(side, 1.0, side));
            self.face(&corners, Paint::Roof);
            corners.reverse();
            self.face(&corners, TIMBER);
        }
    }

    fn house(&mut self, detail: Detail) {
        const WALL: f32 = 2.9;
        const RIDGE: f32 = 5.1;
        let half = HOUSE_SIZE / 2.0;
        self.block(Vec3::ZERO, vec3(half.x, WALL, half.y), PLASTER);
        self.roof(vec3(half.x + 0.4, WALL - 0.3, half.y + 0.45), RIDGE + 0.1);
        for side in [1.0, -1.0] {
            let gable = [vec3(half.x, WALL, half.y), vec3(half.x, WALL, -half.y), vec3(half.x, RIDGE, 0.0)];
            self.face(&gable.map(|corner| corner * vec3(side, 1.0, side)), PLASTER);
        }
        if detail == Detail::Far {
            return;
        }
        self.block(vec3(1.6, 4.7, -0.7), vec3(0.32, 1.0, 0.32), STONE);
        self.block(vec3(0.0, 1.05, half.y), vec3(0.5, 1.05, 0.1), TIMBER);
        self.block(Vec3::NEG_Y, vec3(half.x + 0.06, 1.5, half.y + 0.06), STONE);
        self.block(Vec3::Y * (WALL - 0.15), vec3(half.x + 0.04, 0.09, half.y + 0.04), TIMBER);
        for side in [1.0, -1.0] {
            // Each of these runs through the house, and shows on two walls.
            self.block(vec3(1.75 * side, 1.6, 0.0), vec3(0.5, 0.52, half.y + 0.03), TIMBER);
            self.block(vec3(1.75 * side, 1.6, 0.0), vec3(0.38, 0.4, half.y + 0.06), GLASS);
            self.block(vec3(0.0, 1.6, 1.1 * side), vec3(half.x + 0.03, 0.52, 0.48), TIMBER);
            self.block(vec3(0.0, 1.6, 1.1 * side), vec3(half.x + 0.06, 0.4, 0.36), GLASS);
            for end in [1.0, -1.0] {
                self.block(vec3(half.x * side, 1.4, half.y * end), vec3(0.1, 1.4, 0.1), TIMBER);
            }
        }
    }

    fn well(&mut self) {
        self.lathe(Vec3::ZERO, &[[0.8, -1.0], [0.8, 0.8], [0.6, 0.8], [0.0, 0.2]], 8, STONE);
        self.roof(vec3(0.95, 1.9, 0.7), 2.4);
        for side in [1.0, -1.0] {
            self.block(vec3(0.7 * side, 1.5, 0.0), vec3(0.06, 0.8, 0.06), TIMBER);
        }
    }

    fn deck(&mut self) {
        self.block(Vec3::Y * 0.3, vec3(0.5, 0.1, 0.5), PLANKS);
    }

    fn tree(&self) -> Result<Arc<Bvh>> {
        let positions: Vec<_> = self.vertices.iter().map(|vertex| vertex.position).collect();
        Ok(Arc::new(Bvh::new(&Mesh::indexed(&positions, &self.indices)?)))
    }
}

/// What a walker bumps into. Every instance in the scene shares one of these trees.
pub(super) struct Solids {
    house: Arc<Bvh>,
    well: Arc<Bvh>,
    deck: Arc<Bvh>,
    trunk: Arc<Bvh>,
}

impl Solids {
    pub(super) fn new() -> Result<Self> {
        let tree = |add: fn(&mut Shapes)| {
            let mut shapes = Shapes::default();
            add(&mut shapes);
            shapes.tree()
        };
        Ok(Self {
            house: tree(|shapes| shapes.house(Detail::Far))?,
            well: tree(Shapes::well)?,
            deck: tree(Shapes::deck)?,
            trunk: tree(|shapes| shapes.trunk(0.3, 3.0, Detail::Near))?,
        })
    }

    pub(super) const fn of(&self, model: Model) -> Option<&Arc<Bvh>> {
        match model {
            Model::House => Some(&self.house),
            Model::Well => Some(&self.well),
            Model::Deck => Some(&self.deck),
            Model::Broadleaf | Model::Conifer | Model::Parasol | Model::Cactus => Some(&self.trunk),
            Model::Bush | Model::Grass => None,
        }
    }
}
