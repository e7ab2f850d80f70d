//! The four races' units, and the creeps.

use super::arms::Arms::*;
use super::creatures::*;
use super::heads::{self, BONE};
use super::kin::{Dress::*, Kin};
use super::{Design, Habit};
use crate::art::briar::stag_rider::stag;
use crate::art::crown::horse::{breed, horse};
use crate::art::kit::*;
use crate::art::unit as marches;

const MAN: Kin = Kin::new(SKIN, heads::squire, 1., 0.);
const DWARF: Kin = Kin::new(SKIN, heads::dwarf, 1.3, 0.);
const ORC: Kin = Kin::new(LEAF.tone(-0.04), heads::orc, 1.3, 10.);
const TROLL: Kin = Kin::new(WATER.tone(-0.04), heads::troll, 0.9, 16.);
const BULL: Kin = Kin::new(WOOD.tone(0.04), heads::bull, 1.5, 12.);
const ELF: Kin = Kin::new(VIOLET.tone(0.2), heads::elf, 0.88, 0.);
const BONES: Kin = Kin::new(BONE, heads::skull, 0.9, 4.);
const PALE: Material = DUSK.tone(0.32);
const NIGHT: Material = DUSK.tone(-0.12);
const GHOUL: Kin = Kin::new(PALE, heads::ghoul, 0.9, 34.);
const GOLEM: Kin = Kin::new(CRAG, heads::boulder, 1.7, 12.).with(Paunch, Claws);
const FUR: Material = SMOKE.tone(0.05);

fn on_foot(name: &'static str, size: f32, kin: Kin) -> Design {
    let habit = if matches!(kin.arms, Tool) { Habit::Works } else { Habit::Walks };
    Design::new(name, habit, size, move |pen, pose| _ = kin.stand(pen, pose))
}

fn walker(name: &'static str, size: f32, draw: fn(Pen, Pose)) -> Design {
    Design::new(name, Habit::Walks, size, draw)
}

fn flyer(name: &'static str, size: f32, draw: fn(Pen, Pose)) -> Design {
    Design::new(name, Habit::Flies, size, draw)
}

fn steed(pen: Pen<'_>, pose: Pose, coat: Material) -> Pen<'_> {
    let beast = breed(coat, 6.6);
    let (mount, _) = horse(pen, pose, &beast, TEAM);
    beast.drape(mount, -9., 5., 5., CLOTH);
    mount.at(v(0, -1, 8))
}

fn winged(pen: Pen, pose: Pose, kin: Kin) {
    let body = kin.stand(pen, pose);
    wings(body.chest.at(v(0, -5, 11)).pitch(-55.), 20. + pose.breath() * 12., 24., NIGHT);
}

#[rustfmt::skip]
pub fn all() -> Vec<Design> {
    vec![
        Design::new("peasant", Habit::Works, 0.95, marches("serf")),
        on_foot("militia", 0.95, MAN.with(Tunic, Axe)),
        on_foot("footman", 1., MAN.head(heads::knight).with(Plate(STEEL), SwordAndShield)),
        on_foot("rifleman", 0.85, DWARF.head(heads::hooded).with(Tunic, Gun).cloaked()),
        walker("knight", 1., marches("lancer")),
        walker("priest", 1., marches("chaplain")),
        on_foot("sorceress", 1., MAN.head(heads::maiden).with(Robe(LINEN), Staff(FOAM))),
        Design::new("catapult", Habit::Rolls, 1.1, marches("mangonel")),
        flyer("gryphon", 1.1, marches("hawk_rider")),
        flyer("gyrocopter", 1., |pen, pose| airship(pen, pose, false)),
        walker("elemental", 1.25, |pen, pose| spirit(pen, pose, WATER.gloss(1.))),
        walker("paladin", 1.1, marches("champion")),
        walker("archmage", 1.1, |pen, pose| MAN.head(heads::wizard).with(Robe(VIOLET), Staff(FOAM)).ride(steed(pen, pose, LINEN), pose)),
        on_foot("mountainking", 1.05, DWARF.with(Plate(STEEL), Hammer).cloaked()),
        on_foot("bloodelf", 1.25, MAN.head(heads::maiden).with(Robe(BLOOD), Staff(FIRE)).cloaked()),

        on_foot("peon", 0.88, ORC.with(Tunic, Tool)),
        on_foot("grunt", 1.08, ORC.head(heads::raider).with(Kilt, Axe)),
        on_foot("troll", 1.1, TROLL.with(Kilt, Spear)),
        on_foot("shaman", 1., ORC.head(heads::seer).with(Robe(LEATHER), Staff(FOAM))),
        on_foot("witchdoctor", 1.1, TROLL.with(Robe(STRAW), Staff(WISP))),
        on_foot("tauren", 1.3, BULL.with(Kilt, Club)),
        walker("wolfrider", 1.15, |pen, pose| ORC.head(heads::raider).with(Kilt, Sword).ride(hound(pen, pose, FUR, 6.2, heads::snout), pose)),
        walker("kotobeast", 1.4, |pen, pose| _ = hound(pen, pose, CRAG, 9.5, heads::bull)),
        flyer("wyvern", 1.1, |pen, pose| ORC.with(Kilt, Spear).ride(drake(pen, pose, STRAW, FIRE), pose)),
        Design::new("ward", Habit::Rolls, 1., |pen, _| totem(pen, WISP)),
        on_foot("blademaster", 1.22, ORC.with(Plate(BLOOD), Sword).cloaked()),
        walker("farseer", 1.2, |pen, pose| ORC.head(heads::seer).with(Robe(LEATHER), Staff(FOAM)).ride(hound(pen, pose, LINEN, 6.2, heads::snout), pose)),
        on_foot("chieftain", 1.45, BULL.with(Plate(IRON), Axe)),

        Design::new("wisp", Habit::Walks, 1., wisp),
        on_foot("archer", 1.05, ELF.with(Tunic, Bow).cloaked()),
        walker("huntress", 1.1, |pen, pose| ELF.with(Plate(STEEL), TwoBlades).ride(hound(pen, pose, NIGHT, 5.6, heads::snout), pose)),
        walker("dryad", 0.95, |pen, pose| ELF.with(Tunic, Spear).ride(stag(pen, pose).at(v(0, -3, 7)), pose)),
        on_foot("druid", 1.15, ELF.head(heads::druid).with(Robe(PINE), Staff(WISP))),
        walker("treant", 0.8, marches("elder_oak")),
        flyer("moth", 1., marches("gloomwing")),
        on_foot("demonhunter", 1.3, ELF.with(Kilt, TwoBlades)).or("Alternate", 1.6, |pen, pose| winged(pen, pose, Kin::new(NIGHT, heads::demon, 1.2, 6.))),
        walker("keeper", 1.2, |pen, pose| ELF.head(heads::druid).with(Kilt, Staff(WISP)).ride(stag(pen, pose).at(v(0, -3, 7)), pose)),
        walker("priestess", 1.25, |pen, pose| ELF.with(Plate(STEEL), Bow).cloaked().ride(hound(pen, pose, LINEN, 5.8, heads::snout), pose)),
        on_foot("warden", 1.25, ELF.head(heads::cowled).with(Plate(PINE), TwoBlades).cloaked()),

        on_foot("acolyte", 0.95, GHOUL.head(heads::cowled).with(Robe(NIGHT), Claws)),
        Design::new("ghoul", Habit::Works, 1., |pen, pose| _ = GHOUL.stand(pen, pose)),
        on_foot("skeleton", 1., BONES.with(Bones, SwordAndShield)),
        on_foot("necromancer", 1.05, BONES.head(heads::cowled).with(Robe(VIOLET.tone(-0.15)), Staff(WISP))),
        on_foot("abomination", 1.5, Kin::new(ROSE.tone(0.25), heads::ghoul, 1.6, 8.).with(Paunch, Axe)),
        walker("spider", 1.15, |pen, pose| spider(pen, pose, NIGHT, false)),
        walker("banshee", 0.95, |pen, pose| spirit(pen, pose, PALE)),
        flyer("gargoyle", 0.75, |pen, pose| _ = drake(pen, pose, MENHIR, FIRE)),
        flyer("frostwyrm", 1.6, |pen, pose| _ = drake(pen, pose, BONE, FOAM)),
        walker("deathknight", 1.15, |pen, pose| BONES.head(heads::crowned).with(Plate(IRON), Sword).cloaked().ride(steed(pen, pose, NIGHT), pose)),
        on_foot("lich", 1.3, BONES.head(heads::crowned).with(Robe(WATER.tone(-0.2)), Staff(FOAM)).cloaked()),
        walker("dreadlord", 1.35, |pen, pose| winged(pen, pose, Kin::new(PALE, heads::demon, 1.15, 4.).with(Plate(IRON), Claws))),
        walker("cryptlord", 1.8, |pen, pose| spider(pen, pose, VIOLET.tone(-0.2).gloss(1.), true)),

        on_foot("gnoll", 0.9, Kin::new(RUSSET, heads::snout, 1., 20.).with(Kilt, Club)),
        on_foot("murloc", 0.8, Kin::new(PINE.tone(0.15), heads::fish, 0.9, 20.).with(Kilt, Spear)),
        on_foot("ogre", 1.4, Kin::new(SKIN.tone(-0.1), heads::ogre, 1.5, 4.).with(Paunch, Club)),
        on_foot("golem", 1.5, GOLEM),
        walker("wolf", 1.05, |pen, pose| _ = hound(pen, pose, FUR, 5.6, heads::snout)),
        walker("bear", 1.2, |pen, pose| _ = hound(pen, pose, WOOD, 8.6, heads::snout)),
        walker("sheep", 0.6, |pen, pose| _ = hound(pen, pose, LINEN, 9., heads::snout)),
        flyer("dragon", 1.4, |pen, pose| _ = drake(pen, pose, BLOOD, LIGHT)),
        flyer("zeppelin", 1.4, |pen, pose| airship(pen, pose, true)),
    ]
}
