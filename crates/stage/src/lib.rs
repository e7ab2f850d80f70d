//! Turns a match into what one person sees and hears.
//!
//! The [`Stage`] reads the simulation and never writes to it. It asks only about the cells in view,
//! and only through the viewer's [`Vision`](muster_mechanics::Vision), so units that are off screen
//! cost nothing and hidden ones leave no trace in the [`Scene`].

mod atlas;
mod badges;
mod canvas;
mod effects;
mod figures;
mod fires;
mod fog;
mod guides;
mod land;
mod layers;
mod missiles;
mod pose;
mod sound;
mod states;
#[cfg(test)]
mod tests;
mod theatre;
mod wardrobe;
mod witness;

use std::{borrow::Cow, sync::Arc};

pub use atlas::{Atlas, Slot};
use bevy_ecs::world::World;
use muster_formats::grp::Grp;
use muster_math::Area;
use muster_mechanics::{Battlefield, Owner, Rules};
use muster_seat::Outlook;
use muster_sim::Tick;
use muster_view::look::{Look, Scenery, Tiling};
use muster_view::scene::{Gallery, Scene};
pub use sound::Soundtrack;
pub use theatre::{
    Draw, Dummy, Footing, Livery, Marionette, PORTRAIT_SIDE, Store, Tableau, Tableaux,
};

use crate::{canvas::Canvas, effects::Effects, fog::Mist, land::Land, theatre::Theatre};
use crate::{
    wardrobe::{LAND_PALETTE, Wardrobe},
    witness::Witness,
};

/// The viewer's preferences.
#[derive(Clone, Copy, Debug)]
pub struct Taste {
    pub shadows: bool,
    pub particles: bool,
    /// Paints units by their side and not by their player.
    pub side_colours: bool,
}

impl Default for Taste {
    fn default() -> Taste {
        Taste { shadows: true, particles: true, side_colours: false }
    }
}

pub struct Stage {
    pub taste: Taste,
    wardrobe: Wardrobe,
    land: Land,
    mist: Mist,
    effects: Effects,
    /// Over a diorama, it takes the place of the three above.
    theatre: Option<Theatre>,
    /// Those of the last scene.
    pub tableaux: Tableaux,
    /// The last tick that was observed, and for whom.
    observed: (Tick, Owner),
    /// How far the picture has got through that tick, from 0 to 1.
    through: f32,
    view: Area,
}

impl Stage {
    pub fn new(look: Arc<Look>, world: &World) -> Result<Stage, String> {
        let map = &world.resource::<Battlefield>().0;
        let land = Land::new(look.scenery.clone(), map.ground.map(|&ground| ground.into()));
        let theatre = look.scenery.diorama().map(|it| Theatre::new(it.clone(), map.ground.area()));
        let wardrobe = Wardrobe::new(look)?;
        for def in
            world.resource::<Rules>().units.iter().filter(|def| wardrobe.dress(&def.id).is_none())
        {
            log::warn!("there is no sheet for {:?}, so it will not be drawn", def.id);
        }
        Ok(Stage {
            taste: Taste::default(),
            wardrobe,
            land,
            mist: Mist::default(),
            effects: Effects::default(),
            theatre,
            tableaux: Tableaux::default(),
            observed: (*world.resource(), Owner::NEUTRAL),
            through: 1.0,
            view: map.ground.area(),
        })
    }

    pub fn gallery(&self) -> &Gallery {
        &self.wardrobe.gallery
    }

    pub fn look(&self) -> &Arc<Look> {
        &self.wardrobe.look
    }

    /// Decodes every sheet of the gallery into one picture.
    pub fn atlas(&self, largest_side: u16) -> Result<Atlas, String> {
        let (look, Gallery { sheets, palettes }) = (self.look(), self.gallery());
        let decode = |(place, name): (u16, &String)| match look.sheet(name) {
            // An animator has hundreds of sheets that a match may never show.
            Err(cause) if look.animator.is_some() && place != wardrobe::TILES => {
                log::warn!("{cause}");
                Ok(Cow::Owned(Grp { width: 1, height: 1, frames: Vec::new() }))
            }
            decoded => decoded,
        };
        let sheets: Vec<_> = (0..).zip(sheets).map(decode).collect::<Result<_, _>>()?;
        let sheets: Vec<_> = sheets.iter().map(|sheet| &**sheet).collect();
        let zero = atlas::substitute_for_zero(&palettes[usize::from(LAND_PALETTE)], &look.art);
        Atlas::pack(&sheets, zero, largest_side)
            .ok_or("the game's sprites do not fit in one texture".into())
    }

    /// Takes note of the last tick's events. Call it after every tick; calling it twice is harmless.
    pub fn observe(&mut self, world: &World, viewer: Owner) {
        let tick = *world.resource::<Tick>();
        let (last_tick, last_viewer) = std::mem::replace(&mut self.observed, (tick, viewer));
        // What was seen by another, or later on in a replay, is not this viewer's to know.
        if ![last_viewer, Owner::NEUTRAL].contains(&viewer) || tick < last_tick {
            (self.effects, self.mist) = Default::default();
            self.theatre.iter_mut().for_each(Theatre::forget);
        }
        if tick != last_tick {
            self.through = 0.0;
            let witness = Witness::new(world, &self.wardrobe, viewer, self.taste, 0.0);
            match &mut self.theatre {
                Some(theatre) => theatre.follow(&witness),
                None => self.effects.follow(&witness, self.view),
            }
        }
    }

    /// `through` is how much of the time to the next tick has passed, from 0 to 1, and `seconds`
    /// the real time since the last scene.
    pub fn scene(&mut self, world: &World, outlook: &Outlook, through: f32, seconds: f32) -> Scene {
        self.observe(world, outlook.viewer);
        // While no tick comes, the picture comes to rest and does not run the last one again.
        self.through = through.clamp(self.through, 1.0);
        let witness = Witness::new(world, &self.wardrobe, outlook.viewer, self.taste, self.through);
        if let Some((theatre, eye)) = self.theatre.as_mut().zip(outlook.eye) {
            let scene;
            (scene, self.tableaux) = theatre.stage(&witness, outlook, eye, seconds);
            return scene;
        }
        let mut canvas = Canvas::new(outlook.lens, witness.millis);
        self.view = canvas.view;

        canvas.scene.fog =
            self.mist.drift(canvas.view.grown(3), seconds, |cell| witness.light(cell)).clone();
        self.land.paint(&mut canvas, |cell| witness.plot(cell), |cell| self.mist.charts(cell));
        let figures = figures::in_view(&witness, canvas.view);
        figures.iter().for_each(|figure| figure.paint(&witness, &mut canvas));
        self.effects.paint(&witness, &mut canvas);
        missiles::paint(&witness, &mut canvas);
        layers::paint_strays(&witness, &mut canvas);
        layers::paint_traces(&witness, &mut canvas);
        if let Scenery::Tiled(Tiling { fog: Some(frames), .. }) = &self.wardrobe.look.scenery {
            fog::lay_tiles(frames, &mut canvas, |cell| witness.light(cell));
        }
        badges::paint(&witness, &figures, outlook, &mut canvas);
        guides::paint(&witness, outlook, &mut canvas);
        canvas.finish(self.taste.shadows)
    }
}
