//! The classes that `unittype` numbers.

use muster_mechanics::{
    Units,
    rules::{Kind, Realm},
};
use muster_sim::SimId;

use crate::{
    abilities::{self, Trait},
    rulebook,
    script::{native::natives, run::Run, tweaks::Tweaks},
};

const HERO: i32 = 0;
const DEAD: i32 = 1;
const SUMMONED: i32 = 10;
const POLYMORPHED: i32 = 22;
/// Those that the sheets list in a unit's `type`, and that scripts can give and take.
const LISTED: [(i32, &str); 9] = [
    (9, "giant"),
    (SUMMONED, "summoned"),
    (14, "undead"),
    (15, "mechanical"),
    (16, "peon"),
    (17, "sapper"),
    (18, "townhall"),
    (19, "ancient"),
    (20, "tauren"),
];
const CONDITIONS: [(i32, Trait); 6] = [
    (11, Trait::Stunned),
    (13, Trait::Rooted),
    (23, Trait::Asleep),
    (24, Trait::Resistant),
    (25, Trait::Ethereal),
    (26, Trait::MagicImmune),
];

impl Run<'_> {
    fn is_kind_in(&self, kind: Kind, class: i32) -> bool {
        let def = &self.rules()[kind];
        let row = self.catalog().unit(rulebook::id_of(self.rules(), kind));
        match class {
            HERO => row.id.is_hero(),
            2 => rulebook::traits(self.world, kind).is_structure,
            3 => def.realm == Realm::Air,
            4 => def.realm != Realm::Air,
            5 => def.weapon_against(Realm::Air).is_some(),
            6 => def.weapon_against(Realm::Land).is_some(),
            7 => def.weapon.is_some() && row.text("weapTp1") == "normal",
            8 => def.weapon.is_some() && row.text("weapTp1") != "normal",
            _ => LISTED.iter().any(|&(number, word)| number == class && row.lists("type", word)),
        }
    }

    fn is_in(&self, id: SimId, class: i32) -> Option<bool> {
        let (world, kind) = (&*self.world, self.kind(id)?);
        let bit = 1_u32.checked_shl(class as u32)?;
        let [given, lost] = world.unit::<Tweaks>(id).map_or([0; 2], |it| it.classes);
        Some(match class {
            _ if (given | lost) & bit != 0 => given & bit != 0,
            HERO if abilities::is_illusion(world, id) => false,
            DEAD => self.is_dead(id),
            SUMMONED if abilities::is_summoned(world, id) => true,
            POLYMORPHED => abilities::disguise(world, id).is_some(),
            _ if let Some(it) = CONDITIONS.iter().find(|it| it.0 == class) => {
                abilities::is(world, id, it.1)
            }
            _ => self.is_kind_in(kind, class),
        })
    }

    fn classify(&mut self, id: SimId, class: i32, on: bool) -> Option<bool> {
        LISTED.iter().find(|it| it.0 == class && self.is_in(id, class) == Some(!on))?;
        let classes = &mut self.part::<Tweaks>(id)?.classes;
        classes[usize::from(!on)] |= 1 << class;
        classes[usize::from(on)] &= !(1 << class);
        Some(true)
    }
}

natives! { run;
    IsUnitType(it: unit, class: unittype) -> boolean = run.is_in(it, class)?;
    IsUnitIdType(id: integer, class: unittype) -> boolean = run.is_kind_in(rulebook::kind(run.rules(), id.into())?, class);
    UnitAddType(it: unit, class: unittype) -> boolean = run.classify(it, class, true)?;
    UnitRemoveType(it: unit, class: unittype) -> boolean = run.classify(it, class, false)?;
}
