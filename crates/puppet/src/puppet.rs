use std::sync::Arc;

use glam::{Affine2, Affine3A, Mat4, Quat, Vec3, Vec3Swizzles, Vec4};
use muster_math::Rng;

use crate::look::uv_transform;
use crate::moment::Moment;
use crate::particles::Swarm;
use crate::ribbon::Trail;
use crate::rig::Source;
use crate::skeleton::Joint;
use crate::{Look, Pass, Quad, Rig, Shape};

/// What nearly all of the retail units have for it.
const BLEND_SECONDS: f32 = 0.15;

/// One moving copy of a rig.
#[derive(Clone)]
pub struct Puppet {
    rig: Arc<Rig>,
    sequence: usize,
    /// In milliseconds: since the sequence began, and since the puppet did.
    elapsed: f64,
    clock: f64,
    /// Where the next step ends in the sequence, if not where its seconds take it.
    cued: Option<f64>,
    /// The seconds until the pose of the sequence before has faded.
    blending: f32,
    root: Joint,
    camera: Quat,
    joints: Vec<Joint>,
    sprites: Vec<Swarm>,
    models: Vec<Swarm>,
    trails: Vec<Trail>,
    rng: Rng,
}

/// Another model that this one carries or has thrown.
pub struct Guest {
    /// The same for as long as the guest lasts.
    pub id: (usize, u32),
    pub path: String,
    pub placement: Affine3A,
}

impl Rig {
    fn moment(&self, sequence: usize, elapsed: f64, clock: f64) -> Moment<'_> {
        let interval = self.model.sequences.get(sequence).map(|each| each.interval);
        let interval = interval.unwrap_or_default().map(|frame| frame as i32);
        let frame = f64::from(interval[0]) + elapsed;
        Moment { interval, frame, clock, global_sequences: &self.model.global_sequences }
    }

    /// How long a sequence lasts.
    pub fn seconds(&self, sequence: usize) -> f32 {
        let [start, end] = self.moment(sequence, 0.0, 0.0).interval;
        end.saturating_sub(start).max(0) as f32 / 1000.0
    }
}

impl Puppet {
    pub fn new(rig: Arc<Rig>, sequence: usize) -> Puppet {
        let (model, root) = (&rig.model, Joint::root(Affine3A::IDENTITY));
        Puppet {
            sequence,
            elapsed: 0.0,
            clock: 0.0,
            cued: None,
            blending: 0.0,
            root,
            camera: Quat::IDENTITY,
            joints: vec![root; model.nodes.len()],
            sprites: vec![Swarm::default(); model.particle_emitters.len()],
            models: vec![Swarm::default(); model.model_emitters.len()],
            trails: vec![Trail::default(); model.ribbon_emitters.len()],
            rng: Rng::new(0),
            rig,
        }
    }

    pub fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    pub fn sequence(&self) -> usize {
        self.sequence
    }

    /// Starts a sequence from its beginning. What is in the air stays there.
    pub fn play(&mut self, sequence: usize) {
        (self.sequence, self.elapsed) = (sequence, 0.0);
        self.sprites.iter_mut().for_each(|swarm| swarm.last_burst = None);
    }

    /// As [`Puppet::play`], but the joints move over smoothly.
    pub fn blend_to(&mut self, sequence: usize) {
        if sequence != self.sequence {
            self.blending = BLEND_SECONDS;
        }
        self.play(sequence);
    }

    /// Makes the next step end so many seconds into the sequence, or else at its end.
    pub fn cue(&mut self, seconds: f32) {
        self.cued = Some(f64::from(seconds) * 1000.0);
    }

    /// Takes a place given from a node's pivot into the world.
    pub fn frame_of(&self, node: u32) -> Affine3A {
        self.joint(node).frame()
    }

    /// Whether a sequence that does not loop has come to its end, where it stays.
    pub fn finished(&self) -> bool {
        let once =
            self.rig.model.sequences.get(self.sequence).is_some_and(|s| s.flags.non_looping());
        once && self.elapsed >= self.length()
    }

    fn length(&self) -> f64 {
        (f64::from(self.rig.seconds(self.sequence)) * 1000.0).round()
    }

    fn now(&self) -> Moment<'_> {
        self.rig.moment(self.sequence, self.elapsed, self.clock)
    }

    fn joint(&self, id: u32) -> Joint {
        self.rig.skeleton.find(id).map_or(self.root, |at| self.joints[at])
    }

    /// `placement` puts the model in the world. `camera` is the rotation of a camera that looks
    /// along its own negative Z, which billboards and particles turn to.
    pub fn advance(&mut self, seconds: f32, placement: Affine3A, camera: Quat) {
        let (step, length) = (f64::from(seconds) * 1000.0, self.length());
        (self.clock, self.elapsed) = (self.clock + step, self.elapsed + step);
        if let Some(cued) = self.cued.take() {
            self.elapsed = cued.min(length);
        } else if self.finished() {
            self.elapsed = length;
        } else if self.elapsed > length {
            let into_next = self.elapsed % length.max(1.0);
            self.play(self.sequence);
            self.elapsed = into_next;
        }
        (self.root, self.camera) = (Joint::root(placement), camera);
        let rig = self.rig.clone();
        let (model, now) = (&rig.model, rig.moment(self.sequence, self.elapsed, self.clock));
        let kept = if self.blending > seconds { 1.0 - seconds / self.blending } else { 0.0 };
        self.blending -= seconds.min(self.blending);
        rig.skeleton.pose(model, &now, self.root, camera, kept, &mut self.joints);
        for (at, emitter) in model.particle_emitters.iter().enumerate() {
            let joint = self.joint(emitter.node.object_id);
            self.sprites[at].emit_sprites(emitter, &joint, &now, seconds, &mut self.rng);
        }
        for (at, emitter) in model.model_emitters.iter().enumerate() {
            let joint = self.joint(emitter.node.object_id);
            self.models[at].emit_models(emitter, &joint, &now, seconds, &mut self.rng);
        }
        for (at, emitter) in model.ribbon_emitters.iter().enumerate() {
            let joint = self.joint(emitter.node.object_id);
            self.trails[at].advance(emitter, &joint, &now, seconds);
        }
    }

    /// For each of a skin's joints, the matrix that takes its vertices into the world.
    pub fn joint_matrices(&self, skin: usize) -> impl Iterator<Item = Affine3A> {
        self.rig.skins[skin].groups.iter().map(|group| {
            if let [node] = group[..] {
                return self.joints[node].matrix;
            }
            let sum: Mat4 = group.iter().map(|&node| Mat4::from(self.joints[node].matrix)).sum();
            if group.is_empty() {
                self.root.matrix
            } else {
                Affine3A::from_mat4(sum / group.len() as f32)
            }
        })
    }

    pub fn look(&self, pass: &Pass) -> Look {
        let (model, now) = (&self.rig.model, self.now());
        let (layer, animation) = match pass.source {
            Source::Paint(paint) => return Look { paint, tint: Vec4::ONE, uv: Affine2::IDENTITY },
            Source::Layer { material, layer, geoset_animation } => {
                (&model.materials[material].layers[layer], geoset_animation)
            }
        };
        let mut tint = Vec3::ONE.extend(now.value(&layer.alpha));
        if let Some(animation) = animation.map(|at| &model.geoset_animations[at]) {
            let coloured = animation.flags.color() || animation.color.track().is_some();
            let colour =
                if coloured { Vec3::from(now.value(&animation.color)).zyx() } else { Vec3::ONE };
            tint *= colour.extend(now.value(&animation.alpha));
        }
        let uv = model.texture_animations.get(layer.texture_animation_id as usize);
        Look {
            paint: now.value(&layer.texture_id) as usize,
            tint,
            uv: uv.map_or(Affine2::IDENTITY, |animation| uv_transform(animation, &now)),
        }
    }

    /// The particles or the ribbon of a pass, in the world.
    pub fn quads(&self, pass: &Pass) -> Vec<Quad> {
        let model = &self.rig.model;
        match pass.shape {
            Shape::Geoset { .. } => Vec::new(),
            Shape::Ribbon(at) => {
                self.trails[at].quads(&model.ribbon_emitters[at], &self.now(), pass.cells)
            }
            Shape::Particles(at) => {
                let emitter = &model.particle_emitters[at];
                self.sprites[at].quads(
                    emitter,
                    &self.joint(emitter.node.object_id),
                    pass.cells,
                    self.camera,
                )
            }
        }
    }

    pub fn guests(&self) -> Vec<Guest> {
        let (model, now, mut guests) = (&self.rig.model, self.now(), Vec::new());
        for (at, point) in model.attachments.iter().enumerate() {
            if !point.path.text().is_empty() && now.shows(&point.visibility) {
                let placement = self.joint(point.node.object_id).frame();
                guests.push(Guest { id: (at, 0), path: point.path.text().into(), placement });
            }
        }
        let first = model.attachments.len();
        for (at, (emitter, swarm)) in (first..).zip(model.model_emitters.iter().zip(&self.models)) {
            guests.extend(swarm.particles.iter().map(|particle| Guest {
                id: (at, particle.serial),
                path: emitter.path.text().into(),
                placement: particle.placement(),
            }));
        }
        guests
    }

    /// Every corner of what a pass now draws, in the world.
    pub fn outline(&self, pass: &Pass) -> Vec<Vec3> {
        match pass.shape {
            _ if self.look(pass).tint.w <= 0.0 => Vec::new(),
            Shape::Geoset { index, .. } => {
                let (skin, matrices) =
                    (&self.rig.skins[index], Vec::from_iter(self.joint_matrices(index)));
                let place = |(&at, &joint): (&[f32; 3], &u8)| {
                    matrices[usize::from(joint)].transform_point3(at.into())
                };
                skin.positions.iter().zip(&skin.joints).map(place).collect()
            }
            _ => self.quads(pass).iter().flat_map(|quad| quad.corners).collect(),
        }
    }
}
