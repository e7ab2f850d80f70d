//! The stage over a diorama: a [`Tableau`] of ground and models, under a flat overlay.

mod actor;
mod beams;
mod drape;
mod extras;
mod ground;
mod marionette;
mod passing;
mod plans;
mod portrait;
mod shots;
mod store;
mod tableau;
mod troupe;
mod units;
mod weather;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{Vec2, Vec3, Vec3Swizzles};
pub use marionette::{Livery, Marionette};
use muster_math::{Area, Cell};
use muster_mechanics::Battlefield;
use muster_seat::Outlook;
use muster_view::diorama::{Diorama, Eye, Level};
use muster_view::scene::{Lens, Scene};
pub use portrait::PORTRAIT_SIDE;
pub use store::{Dummy, Store};
pub use tableau::{Draw, Footing, Tableau};

use self::actor::Actor;
use self::passing::{Passing, Prompt};
use self::troupe::{Name, Troupe};
use crate::canvas::{Canvas, cell_at, faded};
use crate::figures::{self, Figure};
use crate::{badges, fog::Mist, guides, witness::Witness};

/// The cells to the side of one of the fog.
const GRAIN: i32 = 2;
/// How many cells outside the view something can stand and still reach into it.
const OVERHANG: i32 = 6;
/// In seconds. Particles would fly apart in a longer step.
const LONGEST_STEP: f32 = 0.25;

/// The pictures in three dimensions that go with a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tableaux {
    /// It lies under the scene's overlay.
    pub main: Option<Tableau>,
    pub portrait: Option<Tableau>,
}

pub struct Theatre {
    diorama: Arc<dyn Diorama>,
    store: Store,
    ground: ground::Ground,
    actors: BTreeMap<Name, Actor>,
    passing: Passing,
    noticed: BTreeSet<u64>,
    sitter: portrait::Sitter,
    mist: Mist,
    /// Of the last frame.
    millis: u32,
    near: Area,
}

fn cell_under(diorama: &dyn Diorama, at: Vec2) -> Cell {
    cell_at(diorama.optics().to_map(at))
}

fn coarse(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(GRAIN), cell.y.div_euclid(GRAIN))
}

impl Theatre {
    pub fn new(diorama: Arc<dyn Diorama>, map: Area) -> Theatre {
        let (ground, actors, passing, noticed, sitter, mist) = Default::default();
        let store = Store::new(diorama.clone());
        Theatre {
            diorama,
            store,
            ground,
            actors,
            passing,
            noticed,
            sitter,
            mist,
            millis: 0,
            near: map,
        }
    }

    /// Drops what one viewer has seen.
    pub fn forget(&mut self) {
        (self.actors, self.passing, self.noticed, self.mist) = Default::default();
    }

    pub fn follow(&mut self, witness: &Witness) {
        let prompt = Prompt { diorama: &*self.diorama, witness, store: &mut self.store };
        self.passing.follow(prompt, self.near);
    }

    /// The cells that the window may show any of, however low the ground is at its corners.
    fn view(&self, eye: &Eye) -> Area {
        let diorama = &*self.diorama;
        let ground = |pixel| eye.trace(pixel, |at| diorama.height(at, Level::Ground));
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * eye.window);
        let floor = corners.map(|it| ground(it).z).into_iter().fold(ground(eye.middle).z, f32::min);
        let hits =
            corners.map(|pixel| eye.trace(pixel, |_| floor - 2.0 * diorama.optics().cell).xy());
        let hits = hits.into_iter().chain(corners.map(|pixel| ground(pixel).xy()));
        let [low, high] =
            hits.fold([Vec2::MAX, Vec2::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        Area {
            min: cell_under(diorama, low.with_y(high.y)),
            max: cell_under(diorama, high.with_y(low.y)),
        }
    }

    /// `seconds` is the real time since the last frame.
    pub fn stage(
        &mut self,
        witness: &Witness,
        outlook: &Outlook,
        eye: Eye,
        seconds: f32,
    ) -> (Scene, Tableaux) {
        let (view, diorama) = (self.view(&eye), &*self.diorama);
        let map = witness.world.resource::<Battlefield>().0.ground.area();
        self.near = view.grown(OVERHANG);
        let misty = Area { min: coarse(self.near.min), max: coarse(self.near.max) }.grown(1);
        let truth = |cell: Cell| witness.light(Cell::new(cell.x * GRAIN, cell.y * GRAIN));
        let light = diorama.light(witness.world);
        let mut tableau = Tableau {
            light,
            fog: self.mist.drift(misty, seconds, truth).clone(),
            fog_cell: GRAIN as f32 * diorama.optics().cell,
            unexplored: diorama.optics().unexplored,
            ..Tableau::new(eye, Vec3::ZERO)
        };
        self.ground.paint(diorama, witness, view.grown(1).clipped(map), &mut tableau);

        let passed =
            witness.millis.saturating_sub(std::mem::replace(&mut self.millis, witness.millis));
        let mut troupe = Troupe {
            diorama,
            store: &mut self.store,
            tableau,
            drapes: Default::default(),
            seconds: (passed as f32 / 1000.0).min(LONGEST_STEP),
            shadows: witness.taste.shadows,
            waiting: std::mem::take(&mut self.actors),
            playing: BTreeMap::new(),
        };
        // Bars thicken with the window.
        let lens = Lens { origin: [0.0; 2], zoom: eye.window.y / 640.0, size: eye.window.into() };
        let mut window = Canvas::new(lens, witness.millis);
        let attention = badges::Attention::new(witness, outlook);
        for figure in figures::in_view(witness, self.near) {
            if let Some(crown) = units::play(&mut troupe, witness, &figure) {
                badge(&mut troupe, witness, &attention, (&figure, crown), &mut window);
            }
        }
        extras::play(&mut troupe, witness, self.near, &self.mist, &mut self.noticed);
        for beam in diorama.beams(witness.world, witness.viewer) {
            beams::play(&mut troupe, witness, &beam, 1.0);
        }
        for weather in diorama.weather(witness.world).iter().filter(|_| witness.taste.particles) {
            weather::play(&mut troupe, witness, weather, self.near);
        }
        shots::play(&mut troupe, witness, self.near);
        self.passing.play(&mut troupe, witness, self.near);

        // What helps in giving orders is drawn flat, and then laid on the ground.
        let mut flat = Canvas::new(Lens::default(), witness.millis);
        guides::paint_orders(witness, outlook, &mut flat);
        plans::play(&mut troupe, witness, outlook, &mut flat);
        flat.scene.overlay.iter().for_each(|mark| troupe.drapes.mark(diorama, mark));
        if let Some(corners) = outlook.drag_box {
            let pixels = corners.map(|point| eye.project(diorama.lift(point.into(), Level::Top)).0);
            guides::drag_box(witness, pixels.map(|it| it / lens.zoom), &mut window);
        }

        let Troupe { mut tableau, drapes, playing, .. } = troupe;
        drapes.finish(&self.store, &mut tableau);
        self.actors = playing;
        let portrait = self.portrait(witness, outlook, seconds);
        (window.scene, Tableaux { main: Some(tableau.finish()), portrait })
    }

    fn portrait(&mut self, witness: &Witness, outlook: &Outlook, seconds: f32) -> Option<Tableau> {
        let figure = Figure::find(witness, outlook.subject?)?;
        let mut turn = self.diorama.turn(witness.world, figure.kind.0, figure.live);
        turn.guise.model = turn.face;
        let (team, seconds) =
            (witness.team_of(figure.owner, turn.colour), seconds.min(LONGEST_STEP));
        self.sitter.portray(&turn.guise, figure.def.is_building(), team, seconds, &mut self.store)
    }
}

/// Its ring on the ground, and its bars in the window.
fn badge(
    troupe: &mut Troupe,
    witness: &Witness,
    attention: &badges::Attention,
    (figure, crown): (&Figure, Vec3),
    window: &mut Canvas,
) {
    let (diorama, stature) = (troupe.diorama, troupe.diorama.stature(figure.kind.0));
    if let Some((width, opacity)) = attention.ring(figure) {
        let colour = faded(witness.colour_of(witness.side_of(figure.owner)), opacity);
        let width = width * (diorama.optics().cell * 0.06 + stature.radius * 0.015);
        let circle = (crown.xy(), stature.radius);
        troupe.drapes.ring(diorama, stature.level.beneath(), circle, width, colour);
    }
    let window_zoom = window.scene.lens.zoom;
    let place = || {
        let ((at, scale), zoom) = (troupe.tableau.eye.project(crown), window_zoom);
        let width = (stature.radius * 1.5 * scale / zoom).clamp(24.0, 120.0);
        badges::Place { at: at / zoom, width, above: true }
    };
    badges::bars(witness, figure, attention.attends(figure), place, window);
}
