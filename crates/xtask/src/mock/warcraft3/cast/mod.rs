//! Every model of the mock, and the sequences that each kind has.

mod arms;
mod barrow;
mod buildings;
mod camp;
mod creatures;
pub mod heads;
mod kin;
mod scenery;
mod units;

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat};

use super::mdx::{Clip, Film};
use crate::art::kit::*;
use crate::art::pose::STROKE_STEPS;
use crate::art::unit::FLIGHT;
use crate::studio::{Model, Part};

/// World units to a pixel of the studio, which makes a soldier about 100 tall.
const SCALE: f32 = 2.7;

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    Walks,
    Works,
    Flies,
    /// A machine.
    Rolls,
    /// A building.
    Stands,
    /// A tree.
    Grows,
    /// A doodad.
    Lies,
    /// A missile or a spell.
    Shines,
}

pub struct Form {
    /// Ends the names of its sequences.
    tags: &'static str,
    size: f32,
    pub draw: Box<dyn Fn(Pen, Pose) + Sync>,
}

pub struct Design {
    pub name: &'static str,
    pub habit: Habit,
    pub forms: Vec<Form>,
}

pub fn all() -> Vec<Design> {
    [units::all(), buildings::all(), scenery::all()].into_iter().flatten().collect()
}

impl Design {
    fn new(
        name: &'static str,
        habit: Habit,
        size: f32,
        draw: impl Fn(Pen, Pose) + Sync + 'static,
    ) -> Self {
        Design { name, habit, forms: Vec::new() }.or("", size, draw)
    }

    fn or(
        mut self,
        tags: &'static str,
        size: f32,
        draw: impl Fn(Pen, Pose) + Sync + 'static,
    ) -> Self {
        self.forms.push(Form { tags, size, draw: Box::new(draw) });
        self
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.habit, Habit::Walks | Habit::Works | Habit::Flies | Habit::Rolls)
    }

    /// The form that a unit's `Animprops` ask for.
    pub fn form(&self, props: &str) -> &Form {
        let tags = props.replace(',', " ");
        self.forms.iter().find(|it| it.tags.eq_ignore_ascii_case(&tags)).unwrap_or(&self.forms[0])
    }

    /// A portrait is seen from close by, so it is finer, and it only stands.
    pub fn film(&self, portrait: bool) -> Film {
        let shoot = |form| Shoot { design: self, form, portrait };
        let first = shoot(&self.forms[0]);
        let (model, placing) = (first.model(Pose::REST), first.placing());
        let whole = (v(0, 0, model.top() * 0.45), model.top().max(70.) * 0.62);
        let (face, radius) = model.face.filter(|_| self.is_unit()).unwrap_or(whole);
        Film {
            forms: self.forms.iter().map(|form| shoot(form).clips()).collect(),
            grained: !self.is_unit(),
            face: (placing.transform_point3(face), radius * SCALE * first.form.size),
            leaves: None,
        }
    }
}

struct Shoot<'a> {
    design: &'a Design,
    form: &'a Form,
    portrait: bool,
}

impl Shoot<'_> {
    fn model(&self, pose: Pose) -> Model {
        let detail = match self.design.habit {
            _ if self.portrait => 1.6,
            Habit::Grows => 0.11,
            Habit::Stands | Habit::Lies => 0.2,
            _ => 0.4,
        };
        Model::coarse(detail, |pen| (self.form.draw)(pen, pose))
    }

    /// A model faces along x. A building shows a corner too, and the game itself lifts a flyer.
    fn placing(&self) -> Affine3A {
        let (turn, drop) = match self.design.habit {
            Habit::Stands => (FRAC_PI_2 - 0.5, 0.),
            Habit::Lies => (FRAC_PI_2, 0.),
            Habit::Flies => (-FRAC_PI_2, FLIGHT),
            _ => (-FRAC_PI_2, 0.),
        };
        let size = Vec3::splat(SCALE * self.form.size);
        Affine3A::from_scale_rotation_translation(
            size,
            Quat::from_rotation_z(turn),
            size * v(0, 0, -drop),
        )
    }

    fn parts(&self, pose: Pose) -> Vec<Part> {
        let mut parts = self.model(pose).parts();
        if self.design.habit == Habit::Stands {
            // Trodden earth, smoke and specks are for sprites.
            parts.retain(|it| (it.material.outlined || it.material.glows) && it.radius() > 2.);
        } else if !self.portrait {
            parts.retain(|it| it.radius() > 1.05 || it.material.weight > 1.);
        }
        parts.into_iter().map(|part| part.moved(self.placing())).collect()
    }

    fn clip(&self, name: &str, millis: u32, poses: Vec<Vec<Part>>) -> Clip {
        let loops =
            !["Attack", "Spell", "Death", "Decay", "Birth"].iter().any(|it| name.starts_with(it));
        Clip { name: format!("{name} {}", self.form.tags).trim().into(), millis, loops, poses }
    }

    fn acted(
        &self,
        name: &str,
        millis: u32,
        action: Action,
        steps: u16,
        load: Option<Load>,
    ) -> Clip {
        let poses = (0..steps).map(|step| self.parts(Pose { action, load, step, steps }));
        let rest = [self.parts(Pose::REST)];
        let (before, after) = match action {
            Action::Idle | Action::Walk => (&[][..], &[][..]),
            Action::Death => (&rest[..], &[][..]),
            _ if name.starts_with("Stand") => (&rest[..], &[][..]),
            _ => (&rest[..], &rest[..]),
        };
        self.clip(name, millis, [before, &poses.collect::<Vec<_>>(), after].concat())
    }

    /// The whole body moves as one: each step gives how far it has sunk and leant, and its size.
    fn moved(&self, name: &str, millis: u32, pose: Pose, steps: &[[f32; 3]]) -> Clip {
        let body = self.parts(pose);
        let top = body.iter().flat_map(|it| &it.vertices).map(|it| it.at.z).fold(30., f32::max);
        let step = |&[sunk, lean, size]: &[f32; 3]| {
            let (turn, shift) = (Quat::from_rotation_x(lean.to_radians()), v(0, 0, -sunk * top));
            let change = Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, shift);
            body.iter().map(|part| part.clone().moved(change)).collect()
        };
        self.clip(name, millis, steps.iter().map(step).collect())
    }

    fn clips(&self) -> Vec<Clip> {
        const WHOLE: [f32; 3] = [0., 0., 1.];
        const GONE: [f32; 3] = [0., 0., 0.01];
        let idle = |name, millis, steps| self.acted(name, millis, Action::Idle, steps, None);
        let stroke = |name, action| self.acted(name, 1000, action, STROKE_STEPS, None);
        let rigid = |name, millis, steps: &[[f32; 3]]| self.moved(name, millis, Pose::REST, steps);
        let walk = |name, load| self.acted(name, 700, Action::Walk, 6, load);
        let collapse =
            || rigid("Death", 2000, &[WHOLE, [0.1, 4., 1.], [0.45, -7., 1.], [1.3, 10., 1.]]);
        let mut clips = match self.design.habit {
            _ if self.portrait => vec![idle("Portrait", 2400, 4), idle("Portrait Talk", 700, 2)],
            Habit::Stands => {
                let birth = rigid("Birth", 60_000, &[[0.6, 0., 0.85], WHOLE]);
                vec![idle("Stand", 2400, 4), birth, collapse()]
            }
            Habit::Grows => vec![
                idle("Stand", 1000, 1),
                rigid("Stand Hit", 300, &[WHOLE, [0., 3., 1.]]),
                rigid("Death", 1600, &[WHOLE, [0., 20., 1.], [0., 85., 1.], [0.5, 90., 1.]]),
            ],
            Habit::Lies => vec![idle("Stand", 1000, 1), collapse()],
            Habit::Shines => {
                let birth = Clip { loops: false, ..idle("Birth", 800, 6) };
                vec![idle("Stand", 800, 6), birth, rigid("Death", 200, &[WHOLE, GONE])]
            }
            Habit::Flies => vec![idle("Stand", 900, 6), collapse()],
            Habit::Rolls => vec![idle("Stand", 1000, 1), collapse()],
            Habit::Walks | Habit::Works => vec![
                idle("Stand", 1600, 4),
                self.acted("Death", 1100, Action::Death, 4, None),
                self.moved(
                    "Decay Flesh",
                    8000,
                    Pose::of(Action::Death, 3, 4),
                    &[WHOLE, [1.2, 0., 1.]],
                ),
            ],
        };
        if self.design.is_unit() && !self.portrait {
            clips.extend([walk("Walk", None), stroke("Attack", Action::Attack)]);
            clips.push(stroke("Spell", Action::Cast));
        }
        if self.design.habit == Habit::Works && !self.portrait {
            clips.extend([
                stroke("Stand Work", Action::Build),
                stroke("Attack Lumber", Action::Work),
            ]);
            for (name, load) in [("Gold", Some(Load::Gold)), ("Lumber", Some(Load::Lumber))] {
                clips.push(self.acted(&format!("Stand {name}"), 1000, Action::Idle, 1, load));
                clips.push(self.acted(&format!("Walk {name}"), 700, Action::Walk, 6, load));
            }
        }
        clips
    }
}
