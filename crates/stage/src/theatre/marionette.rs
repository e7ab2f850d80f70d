//! A posed model with the models that it carries, and the draws that show them.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine2, Affine3A, Quat, UVec2, Vec3, Vec4};
use muster_puppet::{Blend, Paint, Pass, Puppet, Shape, Style};
use muster_view::diorama::Texture;

use super::store::{Dummy, Store};
use super::tableau::{Draw, Rank, Tableau};

/// The most models that one carries or has thrown. Those carry none themselves.
const MAX_GUESTS: usize = 32;

#[derive(Clone)]
pub struct Marionette {
    pub dummy: Arc<Dummy>,
    pub puppet: Puppet,
    pub placement: Affine3A,
    guests: BTreeMap<(usize, u32), Marionette>,
}

/// The colours of one copy of a model.
#[derive(Clone, Debug)]
pub struct Livery {
    pub team: Vec3,
    pub tint: Vec4,
    /// A replaceable texture's number, and what it stands for.
    pub skin: Option<(u32, Arc<Texture>)>,
}

impl Livery {
    pub fn of_team(team: Vec3) -> Livery {
        Livery { team, tint: Vec4::ONE, skin: None }
    }
}

impl Marionette {
    pub fn new(dummy: Arc<Dummy>, sequence: usize) -> Marionette {
        let puppet = Puppet::new(dummy.rig.clone(), sequence);
        Marionette { dummy, puppet, placement: Affine3A::IDENTITY, guests: BTreeMap::new() }
    }

    /// As [`Puppet::advance`].
    pub fn advance(&mut self, seconds: f32, placement: Affine3A, camera: Quat, store: &mut Store) {
        self.pose(seconds, placement, camera);
        let mut former = std::mem::take(&mut self.guests);
        for guest in self.puppet.guests().into_iter().take(MAX_GUESTS) {
            let arrive = || Some(Marionette::new(store.dummy(&guest.path)?, 0));
            if let Some(mut carried) = former.remove(&guest.id).or_else(arrive) {
                carried.pose(seconds, guest.placement, camera);
                self.guests.insert(guest.id, carried);
            }
        }
    }

    fn pose(&mut self, seconds: f32, placement: Affine3A, camera: Quat) {
        self.puppet.advance(seconds, placement, camera);
        self.placement = placement;
    }

    pub fn draw(&self, livery: &Livery, store: &Store, tableau: &mut Tableau) {
        let (rig, nearness) =
            (&self.dummy.rig, -tableau.eye.at.distance(self.placement.translation.into()) as i32);
        let mut first_joints = vec![None; rig.skins.len()];
        for (number, (pass, mesh)) in rig.passes.iter().zip(&self.dummy.meshes).enumerate() {
            let look = self.puppet.look(pass);
            if look.tint.w * livery.tint.w <= 0.0 {
                continue;
            }
            let (texture, tint, uv) = self.paint(look.paint, pass, livery, store);
            let (style, rank) = match pass.style.blend {
                Blend::Opaque | Blend::Cutout
                    if livery.tint.w >= 1.0 && pass.style.writes_depth =>
                {
                    (pass.style, Rank::Solid(self.dummy.number, number))
                }
                Blend::Opaque | Blend::Cutout if livery.tint.w < 1.0 => {
                    (Style { blend: Blend::Alpha, ..pass.style }, Rank::Sheer(nearness))
                }
                _ => (pass.style, Rank::Sheer(nearness)),
            };
            let draw = match (mesh, pass.shape) {
                (Some(mesh), Shape::Geoset { index, .. }) => {
                    let first_joint = *first_joints[index].get_or_insert_with(|| {
                        let first = tableau.joints.len() as u32;
                        tableau.joints.extend(self.puppet.joint_matrices(index));
                        first
                    });
                    Draw { first_joint, ..Draw::new(mesh, texture, style, rank) }
                }
                _ => Draw::loose(tableau.add_quads(&self.puppet.quads(pass)), texture, style, rank),
            };
            let (tint, uv) = (tint * look.tint * livery.tint, uv * look.uv);
            tableau.draws.push(Draw { tint, uv, ..draw });
        }
        self.guests.values().for_each(|guest| guest.draw(livery, store, tableau));
    }

    /// A texture that is absent or unreadable is grey: plain where the pass is solid, and a soft
    /// spot in each cell where it is not.
    fn paint<'a>(
        &'a self,
        paint: usize,
        pass: &Pass,
        livery: &'a Livery,
        store: &'a Store,
    ) -> (&'a Arc<Texture>, Vec4, Affine2) {
        const GREY: Vec4 = Vec4::new(0.6, 0.6, 0.6, 1.0);
        let rig = &self.dummy.rig;
        let replaceable = rig.model.textures.get(paint).map(|texture| texture.replaceable_id);
        let skin = livery.skin.as_ref().filter(|(number, _)| Some(*number) == replaceable);
        let file = skin.map(|(_, file)| file).or_else(|| self.dummy.textures.get(paint)?.as_ref());
        let per_cell = Affine2::from_scale(UVec2::from(pass.cells).as_vec2());
        match (rig.paints.get(paint), file) {
            (_, Some(file)) => (file, Vec4::ONE, Affine2::IDENTITY),
            (Some(Paint::TeamColour), _) => (&store.plain, livery.team.extend(1.0), per_cell),
            (Some(Paint::TeamGlow), _) => (&store.spot, livery.team.extend(1.0), per_cell),
            _ if pass.style.blend <= Blend::Alpha && pass.style.lit => {
                (&store.plain, GREY, per_cell)
            }
            _ => (&store.spot, GREY, per_cell),
        }
    }
}
