//! The tree of nodes. A node's matrix takes the model at rest to where that node has moved it.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3, Vec4};
use muster_formats::mdx::Model;
use wc3::model::scene::Node;

use crate::moment::Moment;

pub struct Skeleton {
    /// Each node with its parent, parents first.
    order: Vec<(usize, Option<usize>)>,
    by_id: BTreeMap<u32, usize>,
}

#[derive(Clone, Copy)]
pub struct Joint {
    pub matrix: Affine3A,
    pub rotation: Quat,
    pub scale: Vec3,
    pub pivot: Vec3,
    /// Its own shift and turn.
    pose: (Vec3, Quat),
}

impl Joint {
    pub fn root(matrix: Affine3A) -> Joint {
        let (scale, rotation, _) = matrix.to_scale_rotation_translation();
        Joint { matrix, rotation, scale, pivot: Vec3::ZERO, pose: Default::default() }
    }

    /// Takes a place given from the pivot into the world.
    pub fn frame(&self) -> Affine3A {
        self.matrix * Affine3A::from_translation(self.pivot)
    }
}

impl Skeleton {
    /// A node whose parent is missing, or is its own descendant, hangs from the root.
    pub fn new(model: &Model) -> Skeleton {
        let ids = model.nodes.iter().enumerate().rev().map(|(at, node)| (node.object_id, at));
        let by_id: BTreeMap<_, _> = ids.filter(|&(id, _)| id != u32::MAX).collect();
        let parent = |at: usize| by_id.get(&model.nodes[at].parent_id).copied();
        let (mut order, mut seen, mut placed) =
            (Vec::new(), vec![false; model.nodes.len()], vec![false; model.nodes.len()]);
        for start in 0..model.nodes.len() {
            let line = std::iter::successors(Some(start), |&at| parent(at));
            let line: Vec<_> =
                line.take_while(|&at| !std::mem::replace(&mut seen[at], true)).collect();
            for &at in line.iter().rev() {
                order.push((at, parent(at).filter(|&parent| placed[parent])));
                placed[at] = true;
            }
        }
        Skeleton { order, by_id }
    }

    pub fn find(&self, id: u32) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    /// `camera` is the rotation of a camera that looks along its own negative Z. `kept` is how
    /// much of their last pose the joints keep.
    pub fn pose(
        &self,
        model: &Model,
        now: &Moment,
        root: Joint,
        camera: Quat,
        kept: f32,
        joints: &mut [Joint],
    ) {
        for &(at, parent) in &self.order {
            let node = &model.nodes[at];
            let pivot = model.pivots.get(node.object_id as usize).copied().unwrap_or_default();
            let parent = parent.map_or(root, |parent| joints[parent]);
            let mut pose = pose_of(node, now);
            if kept > 0.0 {
                let (shift, turn) = joints[at].pose;
                pose = (pose.0.lerp(shift, kept), pose.1.lerp(turn, kept));
            }
            joints[at] = place(node, pivot.into(), pose, now, &parent, &root, camera);
        }
    }
}

fn pose_of(node: &Node, now: &Moment) -> (Vec3, Quat) {
    let shift = now.track(node.translation.as_ref()).map_or(Vec3::ZERO, Vec3::from);
    let turn = now.track(node.rotation.as_ref()).and_then(|it| Vec4::from(it).try_normalize());
    (shift, turn.map_or(Quat::IDENTITY, Quat::from_vec4))
}

fn place(
    node: &Node,
    pivot: Vec3,
    pose: (Vec3, Quat),
    now: &Moment,
    parent: &Joint,
    root: &Joint,
    camera: Quat,
) -> Joint {
    let (shift, mut turn) = pose;
    let mut scale = now.track(node.scaling.as_ref()).map_or(Vec3::ONE, Vec3::from);
    let (flags, undo_parent) = (node.flags, parent.rotation.conjugate());
    if flags.dont_inherit_scaling() {
        scale *= root.scale / parent.scale.max(Vec3::splat(f32::EPSILON));
    }
    if flags.dont_inherit_rotation() {
        turn = undo_parent * root.rotation * turn;
    }
    // A billboard turns its X to the camera, about one axis if it is locked to that.
    let eye = turn.conjugate() * undo_parent * camera * Vec3::Z;
    if flags.billboarded() {
        let facing = Quat::from_mat3(&Mat3::from_cols(Vec3::Z, Vec3::X, Vec3::Y));
        turn = undo_parent * camera * facing * turn;
    } else if flags.billboard_lock_x() {
        turn *= Quat::from_rotation_x(eye.z.atan2(eye.y));
        scale.z = -scale.z;
    } else if flags.billboard_lock_y() {
        turn *= Quat::from_rotation_y((-eye.z).atan2(eye.x));
    } else if flags.billboard_lock_z() {
        turn *= Quat::from_rotation_z(eye.y.atan2(eye.x));
    }
    let mut frame =
        parent.matrix * Affine3A::from_scale_rotation_translation(scale, turn, pivot + shift);
    if flags.dont_inherit_translation() {
        frame.translation = root.matrix.transform_point3(pivot + shift).into();
    }
    let matrix = frame * Affine3A::from_translation(-pivot);
    Joint { matrix, rotation: parent.rotation * turn, scale: parent.scale * scale, pivot, pose }
}
