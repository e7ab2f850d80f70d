//! How single units behave: their way through others, their sleep, their work and their end.

use muster_mechanics::{Expiry, Gait, Health, Item, Motion, Owners, Producer, Site, Stats, Units};
use muster_sim::SimId;

use crate::{
    abilities,
    creeps::{self, Creep},
    data::Id,
    script::{
        captives::Captive,
        fog::Fog,
        native::natives,
        run::Run,
        things::Widget,
        tweaks::{Ghostly, Tweaks},
    },
    space,
};

/// Maps give it to the unseen units that cast their spells.
const LOCUST: Id = Id::of("Aloc");

impl Run<'_> {
    pub(super) fn is_locust(&self, id: SimId) -> bool {
        abilities::level(self.world, id, LOCUST) > 0
    }

    /// For a unit that is new, or has a new ability.
    pub(super) fn mind_locust(&mut self, id: SimId) {
        self.is_locust(id).then(|| self.set_pathing(id, false));
    }

    fn set_pathing(&mut self, id: SimId, on: bool) -> Option<()> {
        if !on {
            self.world.attach(id, Ghostly);
            return Some(());
        }
        self.world.detach::<Ghostly>(id)?;
        self.world.unit_mut::<Motion>(id).filter(|it| it.gait == Gait::Slipping)?.gait =
            Gait::Loose;
        Some(())
    }

    fn pause_life(&mut self, id: SimId, on: bool) -> Option<()> {
        if on {
            let left = self.world.detach::<Expiry>(id)?.0.saturating_sub(self.now());
            return self.tweak(id, |it| it.respite = Some(left));
        }
        let left = self.world.unit_mut::<Tweaks>(id)?.respite.take()?;
        self.world.attach(id, Expiry(self.now().saturating_add(left)));
        Some(())
    }

    fn set_construction(&mut self, id: SimId, percent: i32) -> Option<()> {
        let (rules, kind) = (self.rules().clone(), self.kind(id)?);
        let gain =
            self.world.unit_mut::<Site>(id)?.set_percent(&rules[kind], percent.max(0) as u32);
        let full = self.world.unit::<Stats>(id)?.health;
        self.world.unit_mut::<Health>(id).map(|health| health.heal(gain.max(0), full))
    }

    fn set_upgrade(&mut self, id: SimId, percent: i32) -> Option<()> {
        let rules = self.rules().clone();
        let producer = self.world.unit_mut::<Producer>(id)?;
        let time = producer.queue.front().filter(|it| matches!(it, Item::Become(_)))?.time(&rules);
        let done = (i32::from(time) * percent.clamp(0, 100) / 100) as u16;
        producer.progress = done.min(time.saturating_sub(1));
        Some(())
    }
}

natives! { run;
    SetUnitPathing(it: unit, on: boolean) = run.set_pathing(it, on);
    // Turning takes no time here, so only a window of nothing makes a difference.
    SetUnitPropWindow(it: unit, angle: real) = run.tweak(it, |it| it.anchored = angle <= 0.0);
    GetUnitPropWindow(it: unit) -> real = match run.world.unit::<Tweaks>(it) {
        Some(Tweaks { anchored: true, .. }) => 0.0,
        _ => (run.row(it)?.int("propWin").max(1) as f32).to_radians(),
    };
    GetUnitDefaultPropWindow(it: unit) -> real = run.row(it)?.int("propWin").max(1) as f32;
    GetUnitDefaultTurnSpeed(it: unit) -> real = run.row(it)?.milli("turnRate") as f32 / 1000.0;

    UnitAddSleep(it: unit, on: boolean) = run.world.unit_mut::<Creep>(it)?.sleeps = on;
    UnitCanSleep(it: unit) -> boolean = run.world.unit::<Creep>(it)?.sleeps;
    SetUnitCreepGuard(it: unit, on: boolean) = {
        _ = if on { creeps::post(run.world, it) } else { run.world.detach::<Creep>(it).map(drop) };
        muster_mechanics::refresh_stats(run.world, it);
    };
    SetUnitRescuable(it: unit, by: player, on: boolean) = {
        let these = Owners::of(run.owner(by));
        run.part::<Captive>(it)?.rescuers.set(these, on);
    };
    SetUnitRescueRange(it: unit, reach: real) = run.part::<Captive>(it)?.reach = space::distance(reach.max(0.0));
    UnitShareVision(it: unit, with: player, on: boolean) = {
        let (pair, lent) = ((it, run.owner(with)), &mut run.get_mut::<Fog>().lent);
        if on { lent.insert(pair) } else { lent.remove(&pair) }
    };

    UnitSetConstructionProgress(it: unit, percent: integer) = run.set_construction(it, percent);
    UnitSetUpgradeProgress(it: unit, percent: integer) = run.set_upgrade(it, percent);

    UnitApplyTimedLife(it: unit, _: integer, seconds: real) = run.world.attach(it, Expiry(run.now() + space::ticks(seconds)));
    UnitPauseTimedLife(it: unit, on: boolean) = run.pause_life(it, on);
    BlzUnitCancelTimedLife(it: unit) = run.world.unit_mut::<Expiry>(it)?.0 = 0;
    SetUnitExploded(it: unit, on: boolean) = run.record(Widget::Unit(it))?.bursts = on;
    UnitSuspendDecay(it: unit, on: boolean) = run.record(Widget::Unit(it))?.is_embalmed = on;
}
