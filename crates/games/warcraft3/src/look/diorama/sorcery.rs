//! The models and the lightning of spells, as they happen.

use bevy_ecs::world::World;
use glam::{Vec2, Vec4};
use muster_math::Pos;
use muster_mechanics::{Target, Units};
use muster_sim::{SimId, Tick};
use muster_view::diorama::{Anchor, Beam, Diorama, Flourish, Level};
use muster_view::terrain::hash;

use super::effects::{guise, listed};
use super::{Vista, place_of, real};
use crate::abilities::{Happening, Happenings};
use crate::data::{Catalog, Id, Row};
use crate::look::stand_ins::Role;
use crate::space::{TICKS, length};

const LEVEL_UP: &str = "Abilities\\Spells\\Other\\Levelup\\LevelupCaster.mdx";
const REVIVAL: &str = "Abilities\\Spells\\Human\\ReviveHuman\\ReviveHuman.mdx";
/// How high a missile leaves the ground, in world units.
const HAND: f32 = 70.0;
/// How many models fall in one wave of a spell.
const SHARDS: u32 = 6;
const BEAM_SECONDS: f32 = 0.9;
/// Where the sheet of lightning is absent: the start of a row's name, and our colour for it.
const GLOWS: [(&str, [f32; 4]); 4] = [
    ("HW", [1.0, 0.9, 0.4, 1.0]),
    ("DR", [0.4, 1.0, 0.4, 1.0]),
    ("AF", [1.0, 0.3, 0.2, 1.0]),
    ("", [0.4, 0.6, 1.0, 1.0]),
];

impl Vista {
    pub(super) fn above(&self, at: Pos, height: f32) -> Anchor {
        let at = place_of(at);
        Anchor::Place(at.extend(self.height(at, Level::Top) + height))
    }

    pub(super) fn beam(&self, sort: &str, ends: [Anchor; 2]) -> Beam {
        let sheet = self.lightning.get_or_init(|| self.depot.listing("Splats\\LightningData.slk"));
        let picture = sheet.path(sort, "dir", "file").filter(|it| self.depot.has(it, "blp"));
        let own = ["r", "g", "b", "a"].map(|it| sheet.number(sort, it).unwrap_or(255.0) / 255.0);
        let ours = GLOWS.iter().find(|it| sort.starts_with(it.0)).filter(|_| picture.is_none());
        Beam {
            ends,
            width: sheet.number(sort, "width").unwrap_or(40.0),
            colour: Vec4::from(ours.map_or(own, |it| it.1)),
            picture: picture.map(Into::into),
        }
    }

    pub(super) fn sorcery(&self, world: &World) -> Vec<Flourish> {
        let (catalog, mut all) = (world.resource::<Catalog>(), Vec::new());
        let anchor = |at: Pos, on: Option<SimId>| {
            on.filter(|&id| world.who(id).is_some()).map_or(self.above(at, 0.0), Anchor::Unit)
        };
        let flash = |rows: &[Row], prefixes: &[&str], anchor| {
            let arts = rows.iter().flat_map(|&row| prefixes.iter().map(move |it| (row, it)));
            let mut arts = arts.map(|(row, prefix)| listed(&self.depot, row, prefix));
            let found = arts.find(|it| !it.is_empty()).into_iter().flatten();
            found.map(move |guise| Flourish::Flash(guise, anchor))
        };
        let fanfare = |path, id| {
            Flourish::Flash(guise(&self.depot, path, Id::default(), Role::Effect), Anchor::Unit(id))
        };
        // Lightning leaps from the caster to each whom it touches in turn.
        let mut live: Option<(Id, Anchor)> = None;
        for &happening in Happenings::last(world) {
            match happening {
                Happening::Cast { caster, ability, target } => {
                    let row = catalog.ability(ability);
                    all.extend(flash(&[row], &["Caster"], Anchor::Unit(caster)));
                    let struck = match target {
                        Some(Target::Ground(at)) => self.above(at, 0.0),
                        Some(Target::Unit(id)) => Anchor::Unit(id),
                        None => Anchor::Unit(caster),
                    };
                    let rows =
                        [row, catalog.buff(row.at(1).first_id("EfctID").unwrap_or_default())];
                    all.extend(flash(&rows, &["Effect", "Areaeffect"], struck));
                    live = Some((ability, Anchor::Unit(caster)));
                }
                Happening::Shown { ability, at, on } => {
                    let (row, anchor) = (catalog.ability(ability), anchor(at, on));
                    let rows =
                        [row, catalog.buff(row.at(1).first_id("EfctID").unwrap_or_default())];
                    all.extend(flash(&rows, &["Target", "Special"], anchor));
                    let from = live.replace((ability, anchor)).filter(|it| it.0 == ability);
                    let leap = row.list("LightningEffect").next().zip(from);
                    let beam = leap.map(|(sort, (_, from))| self.beam(sort, [from, anchor]));
                    all.extend(beam.map(|beam| Flourish::Beam(beam, BEAM_SECONDS)));
                }
                Happening::Pulsed { ability, at } => {
                    let row = catalog.ability(ability).at(1);
                    let rows = [catalog.buff(row.first_id("EfctID").unwrap_or_default()), row];
                    let reach = length(row.int("Area").clamp(0, 2000));
                    let places = (0..SHARDS).filter(|_| reach > 0).map(|number| {
                        let luck = hash(at.cell(), world.resource::<Tick>().0 * SHARDS + number);
                        let far = reach as f32 * ((number as f32 + 0.5) / SHARDS as f32).sqrt();
                        let way = (Vec2::from_angle(luck as u8 as f32) * far).as_ivec2();
                        self.above(at + Pos::new(way.x, way.y), 0.0)
                    });
                    all.extend(places.flat_map(|it| flash(&rows, &["Effect", "Target"], it)));
                }
                Happening::Launched { ability, from, to, target, time } => {
                    let row = catalog.ability(ability);
                    all.push(Flourish::Flight {
                        guise: guise(
                            &self.depot,
                            row.item("Missileart", 0),
                            ability,
                            Role::Missile,
                        ),
                        from: self.above(from, HAND),
                        to: anchor(to, target),
                        seconds: time as f32 / TICKS as f32,
                        arc: real(row, "Missilearc"),
                    });
                }
                Happening::LevelGained(id) => all.push(fanfare(LEVEL_UP, id)),
                Happening::Revived(id) => all.push(fanfare(REVIVAL, id)),
                _ => {}
            }
        }
        all
    }
}
