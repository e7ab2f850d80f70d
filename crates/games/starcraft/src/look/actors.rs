//! Shows the images that the scripts have chosen.

use bevy_ecs::world::{EntityRef, World};
use muster_math::{Area, Pos};
use muster_mechanics::{Crowd, Owner};
use muster_sim::SimId;
use muster_view::animator::{Animator, Blend, Layer, Noise, Storey, Stray};
use muster_view::scene::Rgba;

use super::{films::Films, noises, remarks, stills::Sheets};
use crate::ids::{status, unit};
use crate::protoss::warp::{FLASH_FRAMES, TEXTURE_FRAMES};
use crate::sprite::{Image, PIXEL, Sprite, Sprites};
use crate::tables::{Tables, draw};
use crate::terran::nuke::WARNING_SOUND;
use crate::troops::Troops;

/// The blue in which a side sees its own hallucinations.
const ILLUSORY: Rgba = [40, 88, 255, 130];

pub struct Actors {
    pub tables: Tables,
    pub sheets: Sheets,
    pub films: Films,
}

/// Units walk at an elevation of 4, and fly at 12 or more.
fn storey(sprite: &Sprite) -> Storey {
    match sprite.elevation {
        ..4 => Storey::Floor,
        4 => Storey::Ground,
        5..12 => Storey::Aloft,
        12.. => Storey::Air,
    }
}

impl Actors {
    /// `body` is the blend of what has none of its own.
    fn layer(&self, image: &Image, body: Blend) -> Option<Layer> {
        let cloaked = matches!(body, Blend::Faint(_) | Blend::Ripple);
        let row = self.tables.image(image.kind).filter(|row| row.drawn_cloaked || !cloaked)?;
        let blend = match row.draw_function {
            _ if image.hidden => return None,
            draw::PLAIN => body,
            _ if body == Blend::Ripple => return None,
            draw::REMAPPED if (1..=self.films.fires.len()).contains(&row.remapping.into()) => {
                Blend::Glow(row.remapping - 1)
            }
            draw::SHADOW => Blend::Shadow(self.films.shadow),
            draw::SHOCK_WAVE => Blend::Ripple,
            draw::WARP_FLASH => {
                let (steps, age) = (&self.films.flash, image.warp.checked_sub(TEXTURE_FRAMES)?);
                Blend::Outline(
                    *steps.get(steps.len() * usize::from(age) / usize::from(FLASH_FRAMES))?,
                )
            }
            draw::BAR | draw::CIRCLE | draw::BOX => return None,
            draw::CLOAKING..=draw::DECLOAKING | draw::REMAPPED => Blend::Faint(self.films.cloak),
            _ if cloaked => body,
            _ => Blend::Plain,
        };
        let (sheet, (x, y)) = (self.sheets.images[usize::from(image.kind)]?, image.offset);
        Some(Layer { sheet, frame: image.frame(), mirrored: image.flipped, offset: [x, y], blend })
    }

    /// All that shows of a building while it has only just warped in.
    fn warping(&self, sprite: &Sprite) -> Option<Layer> {
        let age =
            sprite.images.iter().map(|it| it.warp).find(|age| (1..TEXTURE_FRAMES).contains(age))?;
        let &(sheet, frames) = self.sheets.warps.get(&sprite.kind)?;
        let frame = u32::from(age) * u32::from(frames) / u32::from(TEXTURE_FRAMES);
        Some(Layer { sheet, frame: frame as u16, ..Layer::default() })
    }

    fn dress(&self, world: &World, id: SimId, body: Blend, layers: &mut Vec<Layer>) {
        let Some(figure) = world.resource::<Sprites>().of(id) else { return };
        if let Some(layer) = self.warping(&figure.body) {
            return layers.push(layer);
        }
        for sprite in [&figure.body].into_iter().chain(&figure.turret) {
            let apart = sprite.at - figure.body.at;
            for mut layer in sprite.images.iter().filter_map(|image| self.layer(image, body)) {
                layer.offset[0] += (apart.x / PIXEL) as i16;
                layer.offset[1] += (apart.y / PIXEL) as i16;
                layers.push(layer);
            }
        }
    }

    fn scatter<'a>(
        &self,
        sprites: impl Iterator<Item = &'a Sprite>,
        near: Area,
        strays: &mut Vec<Stray>,
    ) {
        for sprite in sprites.filter(|it| near.contains(it.at.cell())) {
            let owner = Some(sprite.owner).filter(|&it| it != Owner::NEUTRAL).map(|it| it.0);
            let layers = sprite.images.iter().filter_map(|image| self.layer(image, Blend::Plain));
            let (at, step) = (sprite.at, Pos::default());
            // Shots and blasts in the air go over whoever flies there.
            let storey =
                Some(storey(sprite)).filter(|&it| it != Storey::Air).unwrap_or(Storey::Sky);
            strays.extend(layers.map(|layer| Stray { layer, at, step, storey, owner }));
        }
    }
}

/// Whether it is hidden in the ground or a wall, and not by a cloak.
fn is_buried(world: &World, id: SimId) -> bool {
    world.has(id, status::BURROWED) || world.has(id, status::CONCEALED)
}

impl Animator for Actors {
    fn unit(&self, world: &World, unit: EntityRef, layers: &mut Vec<Layer>) {
        let crowd = world.resource::<Crowd>();
        let Some(body) = unit.get::<SimId>().and_then(|&id| crowd.body(id)) else { return };
        let blend = match () {
            _ if body.cloaked && !is_buried(world, body.id) => Blend::Faint(self.films.cloak),
            _ if world.has(body.id, status::HALLUCINATION) => Blend::Marked(ILLUSORY),
            _ => Blend::Plain,
        };
        // Its picture is for the editor.
        if body.kind != unit::MAP_REVEALER {
            self.dress(world, body.id, blend, layers);
        }
        // With no layer at all, the stage would show the kind's still picture.
        if layers.is_empty() {
            layers.push(Layer { sheet: u16::MAX, ..Layer::default() });
        }
    }

    fn traces(&self, world: &World, unit: EntityRef, layers: &mut Vec<Layer>) {
        if let Some(&id) = unit.get::<SimId>().filter(|&&id| !is_buried(world, id)) {
            self.dress(world, id, Blend::Ripple, layers);
        }
    }

    fn storey(&self, world: &World, id: SimId) -> Option<Storey> {
        // A low building still stands over its own ring.
        let building = world.resource::<Crowd>().body(id)?.building;
        let storey = storey(&world.resource::<Sprites>().of(id)?.body);
        Some(if building { storey.max(Storey::Ground) } else { storey })
    }

    fn strays(&self, world: &World, near: Area, strays: &mut Vec<Stray>) {
        let sprites = world.resource::<Sprites>();
        // The doodads come first.
        self.scatter(sprites.loose().skip(sprites.doodads().len()), near, strays);
    }

    fn fixtures(&self, world: &World, near: Area, strays: &mut Vec<Stray>) {
        self.scatter(world.resource::<Sprites>().doodads().iter(), near, strays);
    }

    fn remarks(&self, world: &World, unit: SimId) -> Vec<(String, String)> {
        remarks::on(world, unit)
    }

    fn warns(&self, world: &World) -> bool {
        world.resource::<Sprites>().noises().iter().any(|it| it.sound == WARNING_SOUND)
    }

    fn noises(&self, world: &World) -> Vec<Noise> {
        noises::all(world)
    }
}
