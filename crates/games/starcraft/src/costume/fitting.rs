//! Takes a unit's sprites from one [`Guise`] to the next.

use super::{FLAMES, Growth, Guise, LOADS, MARKS, MATRIX_BACKS, SPORES};
use crate::{
    ids::{status, unit},
    sprite::{Figure, Host, Sprite, Studio, animation::*},
    tables::{Overlay, Tables, UnitRow, flag},
};

const WARP_ANCHOR: u16 = 211;
const GEYSER: u16 = 344;

pub(super) struct Fitting<'a> {
    pub studio: &'a mut Studio,
    pub tables: &'a Tables,
    pub figure: &'a mut Figure,
    pub row: &'a UnitRow,
    pub new: Guise,
}

impl Fitting<'_> {
    fn play(&mut self, animation: u8) -> bool {
        self.studio.play(self.tables, &mut self.figure.body, animation)
    }

    /// Changes the main image if need be, and returns what it is wearing after that.
    pub fn grow(&mut self, old: Guise) -> Guise {
        let (new, row) = (self.new, self.row);
        // Its own image, or the one that it has while it is built.
        let scaffold = |growth| match growth {
            Growth::Rising(_) if row.is_protoss() => Some(WARP_ANCHOR),
            Growth::Rising(fifths) if row.is_zerg() || fifths < 3 => {
                Some(row.construction_image).filter(|&it| it != 0)
            }
            _ => None,
        };
        let afresh = old.growth == Growth::Bare
            || old.kind != new.kind
            || scaffold(old.growth) != scaffold(new.growth);
        if afresh {
            self.dress(scaffold(new.growth));
        }
        let finished = matches!(old.growth, Growth::Rising(_));
        match new.growth {
            _ if old.growth == new.growth && !afresh => {}
            Growth::Rising(_) if row.is_protoss() => {}
            Growth::Rising(1) => _ = self.play(SPECIAL_1),
            Growth::Rising(2) => _ = self.play(SPECIAL_2),
            Growth::Rising(3) if !row.is_zerg() => _ = self.play(ALMOST_BUILT),
            Growth::Whole if row.is(flag::BUILDING) => {
                if finished && row.is_protoss() {
                    self.play(WARP_IN);
                }
                _ = finished && row.is_zerg() && self.play(ALMOST_BUILT) || self.play(BUILT);
            }
            _ => {}
        }
        if afresh {
            Guise { pose: None, load: None, flames: 0, marks: 0, spores: 0, ..new }
        } else {
            old
        }
    }

    fn dress(&mut self, image: Option<u16>) {
        let (tables, body) = (self.tables, &mut self.figure.body);
        body.kind = tables.flingy_of(self.new.kind).sprite;
        (body.elevation, body.host) =
            (self.new.elevation, Host { is_unit: true, ..Host::default() });
        match image.filter(|&image| tables.image(image).is_some()) {
            Some(image) => self.studio.dress_in(tables, body, image),
            None => self.studio.dress(tables, body),
        }
        // An archon's script waits a frame before it guards the making of the layer that attacks.
        if matches!(self.new.kind, unit::ARCHON | unit::DARK_ARCHON | unit::TASSADAR_ZERATUL) {
            self.studio.advance(tables, body);
        }
        self.figure.turret = tables.turret_of(self.new.kind).map(|turret| {
            let mut sprite = Sprite::new(
                tables.flingy_of(turret).sprite,
                self.new.owner,
                body.at,
                body.facing,
                0,
            );
            sprite.host = body.host;
            self.studio.dress(tables, &mut sprite);
            sprite
        });
    }

    /// Sees to what lies under the main image.
    pub fn line(&mut self, old: Guise, worn: Guise) {
        let (new, body) = (self.new, &mut self.figure.body);
        // These two take the geyser's place at once, but do not hide it until they are whole.
        let founded = old.growth == Growth::Bare && new.growth != Growth::Whole;
        if founded && matches!(new.kind, unit::ASSIMILATOR | unit::EXTRACTOR) {
            self.studio.underlay(self.tables, body, GEYSER);
        }
        if worn.marks != new.marks {
            body.remove_images(MATRIX_BACKS);
            if new.bears(status::DEFENSIVE_MATRIX) {
                let back = MATRIX_BACKS.start + self.row.overlay_size();
                self.studio.underlay(self.tables, body, back);
            }
        }
    }

    pub fn adorn(&mut self, old: Guise) {
        let (new, tables, size) = (self.new, self.tables, self.row.overlay_size());
        match (old.pose, new.pose) {
            (was, now) if was == now => {}
            (_, Some(pose)) => _ = self.play(pose),
            (Some(DISABLE), _) => _ = self.play(ENABLE),
            (Some(WORK), _) => _ = self.play(WORK_TO_IDLE),
            _ if self.figure.body.animation() == ALMOST_BUILT => _ = self.play(GROUND_TO_IDLE),
            _ => {}
        }
        let body = &mut self.figure.body;
        (body.owner, body.elevation) = (new.owner, new.elevation);
        if old.load != new.load {
            body.remove_images(LOADS);
            new.load.into_iter().for_each(|load| self.studio.pin(tables, body, load));
        }
        if old.flames != new.flames {
            body.remove_images(FLAMES);
            let half = FLAMES.len() / 2;
            let points: Vec<_> = (0..half)
                .filter_map(|at| Some((at, body.point(tables, Overlay::Damage, at)?)))
                .collect();
            // Each flame is lit small and then grows, before the next is lit.
            let steps = (2 * points.len() * usize::from(new.flames)).div_ceil(8);
            for (lit, &(at, offset)) in points.iter().enumerate().take(steps.div_ceil(2)) {
                let large = if 2 * lit + 1 < steps { half } else { 0 };
                self.studio.overlay(tables, body, FLAMES.start + (at + large) as u16, offset);
            }
        }
        self.figure
            .turret
            .iter_mut()
            .for_each(|it| (it.owner, it.elevation) = (new.owner, new.elevation));
        let top = self.figure.gunner();
        for (bit, (_, first)) in
            MARKS.into_iter().enumerate().filter(|(bit, _)| (old.marks ^ new.marks) >> bit & 1 != 0)
        {
            top.remove_images(first..first + 3);
            if new.marks >> bit & 1 != 0 {
                self.studio.overlay(tables, top, first + size, (0, 0));
            }
        }
        if old.spores != new.spores {
            top.remove_images(SPORES);
            if let Some(thickness) = new.spores.checked_sub(1) {
                self.studio.overlay(
                    tables,
                    top,
                    SPORES.start + 4 * size + u16::from(thickness),
                    (0, 0),
                );
            }
        }
    }
}
