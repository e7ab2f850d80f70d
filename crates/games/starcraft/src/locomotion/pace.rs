//! How fast a unit goes in this frame: by its script's stride or by `flingy.dat`, and its upgrades.

use muster_math::{Angle, Pos};
use muster_mechanics::{
    Stats,
    rules::{Kind, Realm, UnitDef},
};

use super::{Drive, Engine, FINE};
use crate::{
    ids::unit,
    sprite::{Sprite, Studio, animation},
    tables::Tables,
};

/// A flying building goes a pixel a frame.
const LIFTED_SPEED: i32 = 256;
/// Upgraded, a scout goes 6 2/3 pixels a frame, which is less than the usual gain.
const FAST_SCOUT: i32 = 1707;
/// A lurker is born upgraded, and goes 6 pixels a frame.
const FAST_LURKER: i32 = 6 * 256;

pub(super) struct Way {
    pub to: Pos,
    /// How far off it is to come to a halt, if it is.
    pub stop: Option<i32>,
}

pub(super) struct Pace<'a> {
    pub tables: &'a Tables,
    pub kind: Kind,
    pub def: &'a UnitDef,
    pub stats: &'a Stats,
}

impl Pace<'_> {
    /// Turns a unit to its way, and gives the step that it would take.
    pub fn follow(
        &self,
        way: Way,
        studio: &mut Studio,
        sprite: &mut Sprite,
        facing: &mut Angle,
        drive: &mut Drive,
    ) -> Pos {
        if way.to == Pos::ZERO {
            return Pos::ZERO;
        }
        let flingy = self.tables.flingy_of(self.kind);
        let mut animated = true;
        if !std::mem::replace(&mut drive.walking, true) || sprite.animation() != animation::WALK {
            (sprite.stride, sprite.swinging) = (0, false);
            animated = studio.play(self.tables, sprite, animation::WALK);
        }
        let stride = i32::from(std::mem::take(&mut sprite.stride)) * 256;
        let (lifted, nominal) = (unit::is_lifted(self.kind), self.tables.speed_of(self.kind));
        let scripted = flingy.is_scripted() && !lifted;
        let mut engine = Engine::of(flingy);
        engine.top = match sprite.top_speed {
            _ if lifted => LIFTED_SPEED,
            _ if scripted && animated => stride,
            _ if scripted => nominal * FINE,
            Some(top) if top > 0 => top.into(),
            _ => engine.top,
        };
        // A mod may have changed the speed in the rules.
        engine.top = engine.top * i32::from(self.def.speed) / nominal;
        let tempo = self.stats.speed.cmp(&self.def.speed.into());
        engine = engine.at_tempo(tempo);
        if tempo.is_gt() && matches!(self.kind, unit::SCOUT | unit::MOJO | unit::ARTANIS) {
            engine.top = FAST_SCOUT;
        } else if tempo.is_gt() && self.kind == unit::LURKER {
            engine.top = engine.top.min(FAST_LURKER);
        }
        *facing = facing.turned_toward(Angle::of(way.to), engine.turn);
        if scripted {
            return drive.stride(way.to, *facing, engine.top);
        }
        if self.def.realm == Realm::Air {
            // Its course comes round at half the rate of its nose.
            engine.turn = (engine.turn / 2).max(1);
        }
        drive.steer(engine, way.to, way.stop)
    }
}
