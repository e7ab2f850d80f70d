//! From the end of a swing to the blows that it deals.

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{
    Strike, Strikes,
    damage::{Blow, Blows, blast},
};
use crate::{
    Body, Crowd, Event, Events, Owner, Players, Rules, Target,
    rules::{Kind, MissileDef, Realm, WeaponDef},
};

/// The target of a missile that was aimed at the ground.
const NOBODY: SimId = SimId(u32::MAX);
const BOUNCE: i32 = CELL * 3 / 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Missile {
    pub shooter: Kind,
    pub owner: Owner,
    pub from: Pos,
    pub at: Pos,
    /// How far it flew in the last tick.
    pub step: Pos,
    pub to: Pos,
    pub target: SimId,
    /// The realm of the target.
    pub realm: Realm,
    pub source: SimId,
    pub damage: i32,
    #[serde(default)]
    piercing: u16,
    #[serde(default)]
    pub bounced: u8,
}

impl Missile {
    fn weapon<'a>(&self, rules: &'a Rules) -> &'a WeaponDef {
        let def = &rules[self.shooter];
        def.weapon_against(self.realm).or(def.weapon.as_ref()).expect("only the armed strike")
    }

    /// None for a blow by hand, which arrives in the tick that it leaves.
    pub fn def<'a>(&self, rules: &'a Rules) -> Option<&'a MissileDef> {
        self.weapon(rules).missile.as_ref()
    }

    /// Flies for one tick, and says whether it has arrived.
    fn fly(&mut self, def: &MissileDef, crowd: &Crowd) -> bool {
        if let Some(target) = crowd.body(self.target).filter(|_| !def.lobbed) {
            self.to = target.at;
        }
        self.step = (self.to - self.at).capped(def.speed.into());
        self.at += self.step;
        self.at == self.to
    }

    fn land(&self, rules: &Rules, players: &Players, crowd: &Crowd, blows: &mut Blows) {
        let weapon = self.weapon(rules);
        let blow = |target, share: i32| Blow {
            admitted: false,
            glancing: target != self.target,
            target,
            amount: self.damage / share,
            piercing: i32::from(self.piercing) / share,
            weapon: Some(self.shooter),
            by: self.owner,
            source: Some(self.source),
        };
        let lobbed = weapon.missile.as_ref().is_some_and(|missile| missile.lobbed);
        let direct = crowd.body(self.target).filter(|body| !lobbed || body.within(0, self.to));
        blows.0.extend(direct.map(|body| blow(body.id, 1)));
        if weapon.splash == 0 {
            return;
        }
        let (foes, splash) = (players.foes(self.owner), i32::from(weapon.splash));
        let exposed = |body: &Body| {
            (body.realm == Realm::Air) == (self.realm == Realm::Air)
                && direct.is_none_or(|hit| hit.id != body.id)
        };
        if weapon.indiscriminate {
            let caught = blast(crowd, self.to, splash);
            let caught = caught.filter(|(body, _)| exposed(body) && body.id != self.source);
            return blows.0.extend(caught.map(|(body, share)| blow(body.id, share)));
        }
        for body in crowd.near(self.to, splash) {
            if foes.contains(body.owner) && exposed(body) {
                blows.0.push(blow(body.id, if body.within(splash / 2, self.to) { 2 } else { 4 }));
            }
        }
    }

    /// Sets off again from where it came down, if it has a bounce left.
    fn bounce(&mut self, def: &MissileDef) -> bool {
        let left = self.bounced < def.bounces;
        if left {
            self.to += (self.to - self.from).with_length(BOUNCE);
            (self.target, self.bounced) = (NOBODY, self.bounced + 1);
        }
        left
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Missiles(pub Vec<Missile>);

/// What has come down in this tick, where the policy has `own_impacts`. The game empties it in
/// [`Impacts`](crate::Impacts).
#[derive(Resource, Default)]
pub struct Landed(pub Vec<Missile>);

pub(crate) fn deliver_strikes(
    (rules, players, crowd): (Res<Rules>, Res<Players>, Res<Crowd>),
    mut strikes: ResMut<Strikes>,
    mut missiles: ResMut<Missiles>,
    (mut blows, mut landed): (ResMut<Blows>, ResMut<Landed>),
    mut events: ResMut<Events>,
) {
    strikes.0.sort_unstable_by_key(|strike| strike.by.id);
    for Strike { by, target, damage, piercing } in strikes.0.drain(..) {
        let (target, to, realm) = match target {
            Target::Ground(at) => (NOBODY, at, Realm::Land),
            Target::Unit(id) if let Some(body) = crowd.body(id) => (id, body.at, body.realm),
            Target::Unit(_) => continue,
        };
        events.0.push(Event::Struck(by));
        missiles.0.push(Missile {
            shooter: by.kind,
            owner: by.owner,
            from: by.at,
            at: by.at,
            step: Pos::ZERO,
            to,
            target,
            realm,
            source: by.id,
            damage,
            piercing,
            bounced: 0,
        });
    }
    missiles.0.retain_mut(|missile| {
        if let Some(def) = missile.def(&rules) {
            if !missile.fly(def, &crowd) {
                return true;
            }
            events.0.push(Event::Impact { shooter: missile.shooter, at: missile.to });
        }
        match rules.policy.own_impacts {
            true => landed.0.push(*missile),
            false => missile.land(&rules, &players, &crowd, &mut blows),
        }
        missile.def(&rules).is_some_and(|def| missile.bounce(def))
    });
}
