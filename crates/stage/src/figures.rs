//! Units and buildings: those in sight as they are, and buildings under fog as last seen.

use bevy_ecs::world::EntityRef;
use glam::Vec2;
use muster_math::{Angle, Area, Cell};
use muster_mechanics::rules::{Kind, Realm, StatusId, UnitDef};
use muster_mechanics::{Body, Gait, Health, Motion, Owner, Remembered, Site, Stats, Statuses};
use muster_sim::SimId;
use muster_view::art::CELL_PIXELS;
use muster_view::scene::{FLYING_HEIGHT, Paint};
use muster_view::terrain::hash;

use crate::canvas::{Canvas, Storey, pixels};
use crate::pose::Pose;
use crate::wardrobe::{Costume, Moment};
use crate::witness::Witness;
use crate::{fires, layers, states};

/// How many cells outside the view a figure can stand and still reach into it.
pub const OVERHANG: i32 = 4;
const WOUND_FLASH_TICKS: u32 = 2;

pub struct Figure<'a> {
    pub id: SimId,
    pub kind: Kind,
    pub def: &'a UnitDef,
    pub owner: Owner,
    /// On the ground.
    pub at: Vec2,
    pub health: i32,
    pub site: Option<Site>,
    /// None for a building that is only remembered.
    pub live: Option<EntityRef<'a>>,
    pub costume: &'a Costume,
    pub facing: Angle,
    /// For a building, a clip that its state calls for, and the step of it.
    pub state: Option<(&'static str, Moment)>,
    pub cloaked: bool,
    /// The tick of its last wound.
    hurt: Option<u32>,
    statuses: Option<&'a Statuses>,
}

pub fn in_view<'a>(witness: &Witness<'a>, view: Area) -> Vec<Figure<'a>> {
    let near = view.grown(OVERHANG);
    let bodies = witness.crowd.rows(near.min.corner(), near.max.centre()).flatten();
    let mut seen: Vec<_> =
        bodies.filter(|body| body.gait != Gait::Inside && witness.vision.sees(body)).collect();
    // Components lie in about this order, and a crowd's are too many for the cache.
    seen.sort_by_cached_key(|body| body.id.slot());
    let unseen = |id| witness.in_sight(id).is_none();
    let known = witness.vision.remembered(witness.memory);
    let known = known.filter(|&(id, known)| near.contains(known.at.cell()) && unseen(id));
    let mut figures = Vec::with_capacity(seen.len());
    figures.extend(seen.into_iter().filter_map(|body| Figure::seen(witness, body)));
    figures.extend(known.filter_map(|(id, known)| Figure::remembered(witness, id, known)));
    states::assign(witness, &mut figures);
    figures
}

impl<'a> Figure<'a> {
    /// In sight, or else as it is remembered.
    pub fn find(witness: &Witness<'a>, id: SimId) -> Option<Figure<'a>> {
        match witness.in_sight(id) {
            Some(body) => Figure::seen(witness, body),
            None => Figure::remembered(witness, id, witness.memory.building(witness.viewer, id)?),
        }
    }

    fn seen(witness: &Witness<'a>, body: &Body) -> Option<Figure<'a>> {
        let unit = witness.world.entity(witness.ids.entity(body.id)?);
        let health = unit.get::<Health>()?;
        Some(Figure {
            id: body.id,
            kind: body.kind,
            def: &witness.rules[body.kind],
            owner: body.owner,
            at: witness.between_ticks(body.at, unit.get::<Motion>()?.step),
            health: health.now,
            hurt: health.hurt,
            statuses: unit.get(),
            site: unit.get().copied(),
            live: Some(unit),
            costume: witness.costume_of(body.kind)?,
            facing: body.facing,
            state: None,
            cloaked: body.cloaked,
        })
    }

    fn remembered(witness: &Witness<'a>, id: SimId, known: &Remembered) -> Option<Figure<'a>> {
        Some(Figure {
            id,
            kind: known.kind,
            def: &witness.rules[known.kind],
            owner: known.owner,
            at: pixels(known.at),
            health: known.health,
            hurt: None,
            statuses: None,
            site: known.site,
            live: None,
            costume: witness.costume_of(known.kind)?,
            facing: Angle::SOUTH,
            state: None,
            cloaked: false,
        })
    }

    /// Half its side, in map pixels.
    pub fn radius(&self) -> f32 {
        f32::from(self.def.size) * CELL_PIXELS as f32 / 2.0
    }

    /// The middle of its top.
    pub fn crown(&self, witness: &Witness) -> Vec2 {
        // A low building's far wall lies higher in the picture than its roof.
        let height = self.costume.height().max(self.radius());
        self.at.round() - Vec2::Y * (witness.altitude(self.def.realm) + height)
    }

    pub fn paint(&self, witness: &Witness, canvas: &mut Canvas) {
        if self.paint_layers(witness, canvas) {
            return;
        }
        // Each has a clock of its own, so that a crowd does not move as one. Memories stand still.
        let clock = self.live.map_or(0, |_| witness.millis.wrapping_add(self.roll(0) % 4096));
        let pose = match self.live.filter(|_| !self.def.is_building()) {
            Some(unit) => Pose::of_unit(witness, unit, self.def, self.costume, clock),
            None if let Some((clip, moment)) = self.state => Pose::new(clip, moment),
            None => Pose::of_building(self.def, self.health, self.site, clock),
        };
        let sprite =
            |at, paint| self.costume.sprite(&pose.clip, pose.moment, self.facing, at, paint);
        let paint = self.livery(witness);
        let (mut storey, mut at) =
            (if self.def.flat { Storey::Floor } else { Storey::Ground }, self.at);
        if self.def.realm == Realm::Air {
            let fall = FLYING_HEIGHT - witness.altitude(Realm::Air);
            canvas.cast_shadow(sprite(self.at + Vec2::Y * fall, paint));
            let bob = (clock as f32 / 320.0).sin() * 1.5;
            (storey, at) = (Storey::Air, self.at - Vec2::Y * (witness.altitude(Realm::Air) + bob));
        }
        canvas.stand(storey, self.at.y, sprite(at, paint));

        // A status without a sheet looks like the spell that gives it, unless that is too large.
        for status in self.statuses() {
            let spells = witness.rules.abilities.iter();
            let spell = spells.filter(|it| it.status.as_deref() == Some(&status));
            let aura = spell.filter_map(|it| witness.wardrobe.costume(&it.id)).next();
            let own = witness.wardrobe.costume(&format!("status/{}", witness.rules[status].id));
            if let Some(aura) = own.or(aura.filter(|aura| aura.height() <= CELL_PIXELS as f32)) {
                let sprite = aura.playing(Moment::Looping(clock), at, witness.paint_of(self.owner));
                canvas.stand(storey, self.at.y, sprite);
            }
        }
        if self.def.is_building() && witness.taste.particles {
            fires::paint(witness, self, clock, canvas);
        }
    }

    /// Whether the game's animator has a picture of it.
    fn paint_layers(&self, witness: &Witness, canvas: &mut Canvas) -> bool {
        let Some((animator, unit)) = witness.wardrobe.look.animator.as_ref().zip(self.live) else {
            return false;
        };
        let mut chosen = Vec::new();
        animator.unit(witness.world, unit, &mut chosen);
        let usual = if self.def.realm == Realm::Air { Storey::Air } else { Storey::Ground };
        let storey = animator.storey(witness.world, self.id).unwrap_or(usual);
        for &layer in &chosen {
            layers::paint(witness, layer, (self.at, storey), self.owner, canvas);
        }
        !chosen.is_empty()
    }

    pub fn full_health(&self) -> i32 {
        let stats = self.live.and_then(|unit| unit.get::<Stats>());
        stats.map_or(self.def.health.into(), |stats| stats.health).max(1)
    }

    pub fn statuses(&self) -> impl Iterator<Item = StatusId> {
        self.statuses.into_iter().flat_map(|statuses| &statuses.0).map(|held| held.status)
    }

    fn livery(&self, witness: &Witness) -> Paint {
        let paint = witness.paint_of(self.owner);
        if self.cloaked {
            paint.cloaked()
        } else if !self.def.is_building()
            && self.hurt.is_some_and(|tick| witness.tick.0 <= tick + WOUND_FLASH_TICKS)
        {
            Paint { tint: [255, 240, 220, 80], ..paint }
        } else if self.statuses().any(|status| witness.rules[status].damage_per_second > 0) {
            Paint { tint: [150, 200, 40, 80], ..paint }
        } else {
            paint
        }
    }

    pub fn roll(&self, salt: u32) -> u32 {
        hash(Cell::new(self.id.0 as i32, 0), salt)
    }
}
