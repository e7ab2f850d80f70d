//! Doodads and destructables.

use std::{borrow::Cow, collections::BTreeMap, sync::Mutex};

use bevy_ecs::world::World;
use glam::{Affine3A, Quat, Vec3, Vec4};
use muster_math::{Area, Cell, Grid};
use muster_view::diorama::{Anchor, BLOCK, Extra, Guise, Known, Library, Shown};

use muster_view::terrain::hash;

use super::decks::Decks;
use super::depot::Depot;
use super::paving::Paving;
use super::roster::tint;
use super::survey::Survey;
use super::{CELL, Series, place_of, shadows};
use crate::data::{Catalog, Id, Sort};
use crate::look::stand_ins::{FOLDER, Role};
use crate::space;
use crate::world::{Destructable, Destructables, Landscape};

pub struct Scenery {
    catalog: Catalog,
    /// By the block that they stand in.
    doodads: Grid<Vec<Extra>>,
    guises: Mutex<BTreeMap<(Sort, Id, u32), Guise>>,
}

fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(BLOCK), cell.y.div_euclid(BLOCK))
}

impl Scenery {
    pub fn new(land: &Landscape, catalog: Catalog, survey: &Survey, depot: &Depot) -> Scenery {
        let far = block_of(land.space.cells.max);
        let mut doodads = Grid::filled(far.x + 1, far.y + 1, Vec::new());
        let scenery = Scenery { catalog, doodads: doodads.clone(), guises: Mutex::default() };
        for (doodad, number) in land.doodads().zip(0..) {
            let placed = &doodad.placement;
            let ([x, y, z], scale) = (placed.position, Vec3::from(placed.scale));
            let at = survey.locate([x, y]).extend(z);
            if at.is_finite() && scale.is_finite() && placed.facing.is_finite() {
                let guise = scenery.guise(depot, Sort::Doodad, Id(placed.kind), placed.variation);
                let extra =
                    standing(Series::Doodad.id(number), guise, at, scale, placed.facing, survey);
                doodads[block_of(land.space.pos(x, y).cell())].push(extra);
            }
        }
        Scenery { doodads, ..scenery }
    }

    fn guise(&self, depot: &Depot, sort: Sort, id: Id, variation: u32) -> Guise {
        let mut guises = self.guises.lock().expect("nothing panics while it holds the guises");
        let variation = variation.min(u8::MAX.into());
        guises
            .entry((sort, id, variation))
            .or_insert_with(|| {
                let row = self.catalog.row(sort, id);
                let count = row.int("numVar").max(1) as u32;
                let (variation, is_tree) =
                    (variation.min(count - 1), row.lists("targType", "tree"));
                let endings = [&variation.to_string(), "0"];
                // The first edition's sheets give the folder apart.
                let file = match (row.text("dir"), row.text("file")) {
                    (dir, file) if dir.len() > 1 && !file.contains(['\\', '/']) => {
                        format!("{dir}\\{file}\\{file}")
                    }
                    (_, file) => file.into(),
                };
                let path = depot.model(
                    &file,
                    &endings[..if count > 1 { 2 } else { 0 }],
                    id,
                    Role::Scenery,
                );
                let own = ["R", "G", "B"].map(|part| match sort {
                    Sort::Doodad => format!("vert{part}{:02}", variation + 1),
                    _ => format!("color{part}"),
                });
                let shadow = shadows::fixed(depot, row.text("shadow"));
                Guise {
                    tint: tint(row, own.each_ref().map(String::as_str)),
                    skin: row
                        .has("texFile")
                        .then(|| (row.int("texID") as u32, row.text("texFile").into())),
                    casts_shadow: shadow.is_none() && (is_tree || path.starts_with(FOLDER)),
                    decals: shadow
                        .or(is_tree.then(|| shadows::soft(1.7 * CELL)))
                        .into_iter()
                        .collect(),
                    ..Guise::new(&path)
                }
            })
            .clone()
    }

    fn destructable(
        &self,
        number: u32,
        it: &Destructable,
        survey: &Survey,
        depot: &Depot,
    ) -> Extra {
        let mut guise = self.guise(depot, Sort::Destructable, it.id, it.variation);
        let at = place_of(it.at);
        let at = at.extend(it.z.unwrap_or_else(|| survey.height(at)));
        let mut facing = space::degrees(it.facing).to_radians();
        // A forest of stand-ins has only one shape, so each gets a turn and a shade of its own.
        if guise.model.starts_with(FOLDER) && guise.model.ends_with("tree.mdx") {
            let [turn, light, warmth, _] =
                hash(it.at.cell(), 0).to_le_bytes().map(|it| f32::from(it) / 255.0);
            facing += turn * std::f32::consts::TAU;
            guise.tint *=
                (Vec3::new(0.8 + 0.35 * warmth, 1.0, 0.95) * (0.78 + 0.3 * light)).extend(1.0);
        }
        standing(Series::Destructable.id(number), guise, at, it.scale.into(), facing, survey)
    }

    pub fn near(
        &self,
        world: &World,
        near: Area,
        known: Known,
        (survey, depot): (&Survey, &Depot),
    ) -> Vec<Extra> {
        let mut extras = Vec::new();
        let blocks = Area { min: block_of(near.min), max: block_of(near.max) };
        extras.extend(
            blocks.clipped(self.doodads.area()).cells().flat_map(|it| &self.doodads[it]).cloned(),
        );
        for (number, it) in world.resource::<Destructables>().within(near).filter(|it| !it.1.hidden)
        {
            let mut extra = self.destructable(number, it, survey, depot);
            // The rules remember for each player which trees are gone. The stage remembers the rest.
            let is_tree = || self.catalog.destructable(it.id).lists("targType", "tree");
            if it.stands() {
                extra.act = it.animation.clone().map_or(extra.act, Cow::Owned);
            } else if !is_tree() || known(it.at.cell()).wood == 0 {
                // A gate that is opened dies in another way than one that is broken.
                let own = it.animation.clone().filter(|name| name.starts_with("death"));
                extra.act = own.map_or("death".into(), Cow::Owned);
                (extra.guise.decals, extra.guise.casts_shadow) = Default::default();
                extra.shown = if is_tree() || it.since.is_none() {
                    Shown::Charted
                } else {
                    Shown::Remembered
                };
            }
            extras.push(extra);
        }
        extras
    }

    /// Of all that stands as the match is opened.
    pub fn decks(&self, world: &World, land: &Landscape, survey: &Survey, depot: &Depot) -> Decks {
        let walkable = |sort, id| self.catalog.row(sort, id).flag("walkable");
        let bridges = world.resource::<Destructables>().iter();
        let bridges = bridges.filter(|(_, it)| walkable(Sort::Destructable, it.id));
        let bridges = bridges.map(|(number, it)| self.destructable(number, it, survey, depot));
        let kinds: Vec<_> = land.doodads().map(|it| Id(it.placement.kind)).collect();
        let floors = self.doodads.values().iter().flatten();
        let floors =
            floors.filter(|it| walkable(Sort::Doodad, kinds[it.id as u32 as usize])).cloned();
        let (mut decks, mut models) = (Decks::default(), BTreeMap::new());
        for Extra { guise, anchor, facing, .. } in bridges.chain(floors) {
            let model = models
                .entry(guise.model.clone())
                .or_insert_with(|| depot.shelf.model(&guise.model));
            if let (Some(model), Anchor::Place(at)) = (model, anchor) {
                let turn = Quat::from_rotation_z(facing);
                decks.add(model, Affine3A::from_scale_rotation_translation(guise.scale, turn, at));
            }
        }
        decks
    }
}

fn standing(id: u64, guise: Guise, at: Vec3, scale: Vec3, facing: f32, survey: &Survey) -> Extra {
    let light = Vec4::splat(Paving::bounded(survey, at.truncate())).with_w(1.0);
    let guise = Guise { scale, tint: guise.tint * light, ..guise };
    Extra {
        id,
        guise,
        anchor: Anchor::Place(at),
        facing,
        act: "stand".into(),
        since: None,
        shown: Shown::Charted,
    }
}
