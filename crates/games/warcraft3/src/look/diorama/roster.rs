//! How each kind of unit looks, from its rows in the sheets.

use std::sync::OnceLock;

use glam::{Vec3, Vec4};
use muster_formats::mdx::Model;
use muster_mechanics::Rules;
use muster_mechanics::rules::{Realm, UnitDef};
use muster_view::diorama::{Guise, Level, Library, Stature, Turn, stem_of};

use super::depot::{Depot, Listing};
use super::{CELL, real, shadows};
use crate::data::{Catalog, Edition, Row};
use crate::look::stand_ins;
use crate::rulebook::id_in;

/// `ScaleFactor` of `UI\MiscData.txt`: the width of a selection circle whose scale is one.
const RING: f32 = 72.0;
/// Of a flyer whose row gives none.
const ALTITUDE: f32 = 240.0;

pub struct Roster {
    rules: Rules,
    catalog: Catalog,
    splats: OnceLock<Listing>,
    /// By kind, each worked out when first wanted.
    kinds: Vec<OnceLock<(Turn, Stature)>>,
}

/// From three columns that run to 255.
pub fn tint(row: Row, columns: [&str; 3]) -> Vec4 {
    let part = |column| if row.has(column) { real(row, column) / 255.0 } else { 1.0 };
    Vec3::from(columns.map(part)).clamp(Vec3::ZERO, Vec3::ONE).extend(1.0)
}

impl Roster {
    pub fn new(rules: Rules, catalog: Catalog) -> Roster {
        Roster {
            kinds: vec![OnceLock::new(); rules.units.len()],
            rules,
            catalog,
            splats: OnceLock::new(),
        }
    }

    pub fn get(&self, kind: u16, depot: &Depot) -> &(Turn, Stature) {
        let kind = usize::from(kind);
        self.kinds[kind].get_or_init(|| self.cast(&self.rules.units[kind], depot))
    }

    fn cast(&self, def: &UnitDef, depot: &Depot) -> (Turn, Stature) {
        let row = self.catalog.unit(id_in(&def.id));
        // The expansion has its own model of some of the first game's units.
        let revised =
            self.catalog.edition() == Edition::FrozenThrone && row.int("fileVerFlags") & 2 != 0;
        let endings: &[_] = if revised { &["_V1"] } else { &[] };
        let path = depot.model(row.text("file"), endings, row.id, stand_ins::role_of(row));
        let [width, height] = depot.shelf.model(&path).map_or([0.0; 2], |model| measure(&model));
        let side = f32::from(def.size.min(def.rows())) * CELL;
        let scale = match Some(real(row, "modelScale")).filter(|&it| it > 0.0).unwrap_or(1.0) {
            own if !path.starts_with(stand_ins::FOLDER) => own,
            _ if row.flag("isbldg") && width > 0.0 => (side * 0.95 / width).clamp(0.5, 2.5),
            own => own.clamp(0.6, 1.8),
        };
        let least = if def.is_building() { side * 0.42 } else { RING / 4.0 };
        let radius = (real(row, "scale") * RING / 2.0).max(least);

        let splats = self.splats.get_or_init(|| depot.listing("Splats\\UberSplatData.slk"));
        let soft = (height > 0.0)
            .then(|| shadows::soft(radius * if def.is_building() { 1.35 } else { 1.0 }));
        let decals = shadows::earth(depot, splats, row).into_iter();
        let own = shadows::of_unit(depot, row);
        let casts_shadow = own.is_none() && def.realm != Realm::Air;
        let decals = decals.chain(own.or(soft)).collect();
        let guise = Guise {
            scale: Vec3::splat(scale),
            tint: tint(row, ["red", "green", "blue"]),
            words: words(def, row).into(),
            decals,
            casts_shadow,
            ..Guise::new(&path)
        };
        let (level, altitude) = match (def.realm, real(row, "moveHeight")) {
            (Realm::Air, height) => (Level::Swell, if height > 0.0 { height } else { ALTITUDE }),
            // It is held down by a net.
            _ if row.text("movetp") == "fly" => (Level::Footing, 0.0),
            (_, height) if ["hover", "float", "amph"].contains(&row.text("movetp")) => {
                (Level::Top, height)
            }
            (_, height) => (Level::Footing, height),
        };
        let portrait = format!("{}_Portrait.mdx", stem_of(&path));
        let decay =
            if def.is_building() { ("StructureDecayTime", 30.0) } else { ("BoneDecayTime", 88.0) };
        let rots = def.is_building() || row.int("deathType") & 2 != 0;
        let decay =
            Some(real(self.catalog.constants(), decay.0)).filter(|&it| it > 0.0).unwrap_or(decay.1);
        let muzzle = Vec3::new(real(row, "launchY"), -real(row, "launchX"), real(row, "launchZ"));
        let turn = Turn {
            face: if depot.has(&portrait, "mdx") { portrait.into() } else { guise.model.clone() },
            guise,
            altitude,
            stride: real(row, "walk") * scale,
            colour: u8::try_from(row.int("teamColor")).ok().filter(|_| row.has("teamColor")),
            act: None,
            spell: ("spell".into(), false),
            pace: 1.0,
            mark: Vec4::ONE,
            glows: row.id.is_hero() && path.starts_with(stand_ins::FOLDER),
            muzzle: if row.has("launchZ") { muzzle } else { Vec3::Z * height * scale * 0.6 },
            arc: if row.has("Missilearc") { real(row, "Missilearc") } else { 0.12 },
            decay_seconds: if rots { decay } else { 0.0 },
        };
        (turn, Stature { radius, height: (height * scale * 0.85).max(radius), level, altitude })
    }
}

/// A tree that can walk stands rooted in its `alternate` animations.
fn words(def: &UnitDef, row: Row) -> String {
    let roots = row.ids("abilList").any(|id| id.0.starts_with(b"Aro"));
    let words = row.list("Animprops").chain((roots && def.is_building()).then_some("alternate"));
    words.collect::<Vec<_>>().join(" ")
}

/// Its width and its height. Much that is in a model shows only now and then, so where it has a
/// point for what hangs overhead, that is its top.
fn measure(model: &Model) -> [f32; 2] {
    let points = model.geosets.iter().flat_map(|geoset| geoset.vertices());
    let size = points.map(|&at| Vec3::from(at).abs()).fold(Vec3::ZERO, Vec3::max);
    let mut nodes = model.attachments.iter().map(|point| &point.node);
    let overhead = nodes.find(|node| node.name.text().to_lowercase().starts_with("overhead"));
    let overhead = overhead.and_then(|node| model.pivots.get(node.object_id as usize));
    [2.0 * size.x.max(size.y), overhead.map_or(size.z, |pivot| pivot[2].min(size.z))]
}
