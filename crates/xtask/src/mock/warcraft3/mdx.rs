//! Writes MDX models of the original version.

use glam::{Vec3, Vec4};
use muster_formats::encode::{section, shorts, words};

use super::coats::Coat;
use super::mesh::{Geoset, geosets};
use super::rigging::{Bone, Motion, Rig, rig};
use crate::studio::{Grain, Part};

const NONE: u32 = u32::MAX;
/// Between one sequence and the next, in milliseconds.
const GAP: u32 = 100;

/// A sequence, whose poses are spread evenly from its first moment to its last.
pub struct Clip {
    pub name: String,
    pub millis: u32,
    pub loops: bool,
    pub poses: Vec<Vec<Part>>,
}

pub struct Film {
    /// The clips of each form, such as the tiers of a hall. One form shows at a time.
    pub forms: Vec<Vec<Clip>>,
    pub grained: bool,
    /// The centre and radius of what a portrait shows.
    pub face: (Vec3, f32),
    /// The number of the texture that takes the place of its leaves.
    pub leaves: Option<u32>,
}

/// The form that a clip belongs to, the number of its first pose in that form, and when it starts.
struct Slot<'a> {
    clip: &'a Clip,
    form: usize,
    first: usize,
    start: u32,
}

fn reals(numbers: impl IntoIterator<Item = f32>) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}

fn text(name: &str, size: usize) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(size).collect()
}

/// A record that starts with its own size.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [words(&[body.len() as u32 + 4]), body].concat()
}

fn list(tag: &[u8; 4], count: usize, items: Vec<u8>) -> Vec<u8> {
    [tag.to_vec(), words(&[count as u32]), items].concat()
}

fn track(tag: &[u8; 4], linear: bool, keys: Vec<Vec<u8>>) -> Vec<u8> {
    match keys.len() {
        0 => Vec::new(),
        count => list(tag, count, [words(&[linear.into(), NONE]), keys.concat()].concat()),
    }
}

fn node(name: &str, id: usize, flags: u32, tracks: &[u8]) -> Vec<u8> {
    sized(&[&text(name, 80), &words(&[id as u32, NONE, flags]), tracks])
}

impl Film {
    /// The file, and the coats whose textures it names.
    pub fn encode(&self) -> (Vec<u8>, Vec<Coat>) {
        let poses =
            |clips: &Vec<Clip>| clips.iter().flat_map(|it| it.poses.clone()).collect::<Vec<_>>();
        let rigs: Vec<Rig> = self.forms.iter().map(|clips| rig(&poses(clips))).collect();
        let (mut slots, mut start) = (Vec::new(), GAP);
        for (form, clips) in self.forms.iter().enumerate() {
            let mut first = 0;
            for clip in clips {
                slots.push(Slot { clip, form, first, start });
                (first, start) = (first + clip.poses.len(), start + clip.millis + GAP);
            }
        }
        let (mut sequences, mut meshes, mut fades, mut bones) = (vec![], vec![], vec![], vec![]);
        let (mut coats, mut pivots) = (Vec::<Coat>::new(), Vec::new());
        for Slot { clip, form, start, .. } in &slots {
            let timing = words(&[*start, start + clip.millis, 0, (!clip.loops).into(), 0, 0]);
            sequences.extend([text(&clip.name, 80), timing, self.extent(*form)].concat());
        }
        for (form, rig) in rigs.iter().enumerate() {
            for geoset in geosets(rig, self.grained) {
                if !coats.contains(&geoset.coat) {
                    coats.push(geoset.coat);
                }
                let material = coats.iter().position(|&it| it == geoset.coat).unwrap_or(0);
                let shown =
                    |it: &Slot| [words(&[it.start]), reals([f32::from(it.form == form)])].concat();
                let alpha = track(b"KGAO", false, slots.iter().map(shown).collect());
                let number = words(&[meshes.len() as u32]);
                fades.push(sized(&[&reals([1., 0., 1., 1., 1.]), &number, &alpha]));
                meshes.push(mesh(&geoset, pivots.len(), material, &self.extent(form), slots.len()));
            }
            for bone in &rig.bones {
                let tracks = motion(bone, slots.iter().filter(|slot| slot.form == form));
                bones.extend(
                    [node("Bone", pivots.len(), 0x100, &tracks), words(&[NONE; 2])].concat(),
                );
                pivots.push(bone.pivot);
            }
        }
        let (top, (face, radius)) = (self.bounds(0).1.z, self.face);
        let mut attachments = Vec::new();
        let heights =
            [("Origin", 0.), ("Chest", top * 0.5), ("Head", face.z), ("Overhead", top + 10.)];
        for (number, (name, height)) in (0..).zip(heights) {
            let node = node(&format!("{name} Ref"), pivots.len(), 0x800, &[]);
            attachments.extend(sized(&[&node, &text("", 260), &words(&[number])]));
            pivots.push(Vec3::Z * height);
        }
        let eye = face + Vec3::new(2.9, 0.9, if self.grained { 1.3 } else { 0.3 }) * radius;
        let lens = [eye.to_array(), [0.7, radius * 12., radius * 0.4], face.to_array()];
        let textures = coats.iter().map(|&coat| match (coat, self.leaves) {
            (Coat::Grained(_, Grain::Leaves, _), Some(number)) => texture(number, "", true),
            _ => texture(0, &coat.path(), matches!(coat, Coat::Grained(..))),
        });
        let chunks = [
            (b"VERS", words(&[800])),
            (b"MODL", [text("Muster", 340), self.extent(0), words(&[150])].concat()),
            (b"SEQS", sequences),
            (
                b"MTLS",
                (1..).zip(&coats).flat_map(|(number, &coat)| material(coat, number)).collect(),
            ),
            (b"TEXS", [texture(1, "", false)].into_iter().chain(textures).flatten().collect()),
            (b"GEOS", meshes.concat()),
            (b"GEOA", if rigs.len() > 1 { fades.concat() } else { Vec::new() }),
            (b"BONE", bones),
            (b"ATCH", attachments),
            (b"PIVT", reals(pivots.iter().flat_map(Vec3::to_array))),
            (b"CAMS", sized(&[&text("Portrait", 80), &reals(lens.concat())])),
        ];
        let chunks =
            chunks.iter().filter(|it| !it.1.is_empty()).flat_map(|(tag, data)| section(tag, data));
        (b"MDLX".iter().copied().chain(chunks).collect(), coats)
    }

    fn bounds(&self, form: usize) -> (Vec3, Vec3) {
        let corners = self.forms[form][0].poses[0].iter().flat_map(|part| &part.vertices);
        corners.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), it| (low.min(it.at), high.max(it.at)))
    }

    fn extent(&self, form: usize) -> Vec<u8> {
        let (low, high) = self.bounds(form);
        reals([low.distance(high) / 2.].into_iter().chain(low.to_array()).chain(high.to_array()))
    }
}

fn texture(replaceable: u32, path: &str, repeats: bool) -> Vec<u8> {
    [words(&[replaceable]), text(path, 260), words(&[if repeats { 3 } else { 0 }])].concat()
}

/// Texture 0 is the team's colour.
fn material(coat: Coat, texture: u32) -> Vec<u8> {
    const UNLIT: u32 = 1;
    const TWO_SIDED: u32 = 0x10;
    let [opaque, blended, added] = [0, 2, 3];
    let layer = |filter, flags: u32, texture| {
        sized(&[&words(&[filter, flags | TWO_SIDED, texture, NONE, 0]), &reals([1.])])
    };
    let layers = match coat {
        Coat::Glow => vec![layer(opaque, UNLIT, texture)],
        Coat::Haze => vec![layer(added, UNLIT, texture)],
        _ if coat.is_team() => vec![layer(opaque, 0, 0), layer(blended, 0, texture)],
        _ => vec![layer(opaque, 0, texture)],
    };
    sized(&[&words(&[0, 0]), &list(b"LAYS", layers.len(), layers.concat())])
}

/// Each bone is a group of its own.
fn mesh(
    geoset: &Geoset,
    first_bone: usize,
    material: usize,
    extent: &[u8],
    clips: usize,
) -> Vec<u8> {
    const TRIANGLES: u32 = 4;
    let mut used = geoset.bones.clone();
    used.sort_unstable();
    used.dedup();
    let groups = geoset.bones.iter().map(|bone| used.partition_point(|it| it < bone) as u8);
    let ids: Vec<_> = used.iter().map(|&bone| first_bone as u32 + u32::from(bone)).collect();
    let (count, corners) = (geoset.places.len(), geoset.corners.len());
    sized(&[
        &list(b"VRTX", count, reals(geoset.places.iter().flat_map(Vec3::to_array))),
        &list(b"NRMS", count, reals(geoset.normals.iter().flat_map(Vec3::to_array))),
        &list(b"PTYP", 1, words(&[TRIANGLES])),
        &list(b"PCNT", 1, words(&[corners as u32])),
        &list(b"PVTX", corners, shorts(&geoset.corners)),
        &list(b"GNDX", count, groups.collect()),
        &list(b"MTGC", ids.len(), words(&vec![1; ids.len()])),
        &list(b"MATS", ids.len(), words(&ids)),
        &words(&[material as u32, 0, 0]),
        extent,
        &words(&[clips as u32]),
        &extent.repeat(clips),
        &list(
            b"UVAS",
            1,
            list(b"UVBS", count, reals(geoset.uvs.iter().flat_map(|it| it.to_array()))),
        ),
    ])
}

/// A key that changes nothing is left out.
fn motion<'a>(bone: &Bone, slots: impl Iterator<Item = &'a Slot<'a>> + Clone) -> Vec<u8> {
    let channels: [(_, usize, fn(Motion) -> Vec4); 3] = [
        (b"KGTR", 3, |it| (it.shift * 2.).round().extend(0.) / 2.),
        (b"KGRT", 4, |it| (Vec4::from(it.turn) * 256.).round() / 256.),
        (b"KGSC", 3, |it| Vec4::splat(((it.size * 16.).round() / 16.).max(1. / 256.))),
    ];
    let tracks = channels.map(|(tag, width, value)| {
        let mut keys = Vec::new();
        for Slot { clip, first, start, .. } in slots.clone() {
            let values: Vec<_> = bone.motions[*first..][..clip.poses.len()]
                .iter()
                .map(|&it| value(it) + 0.)
                .collect();
            if values.iter().all(|&it| it == value(Motion::STILL)) {
                continue;
            }
            // A loop ends as it began, and a single pose is held.
            let last = if clip.loops { values.len() } else { (values.len() - 1).max(1) };
            let at = |step: usize| values[step % values.len()];
            for step in 0..=last {
                if step == 0 || step == last || at(step - 1) != at(step) || at(step + 1) != at(step)
                {
                    let time = start + clip.millis * step as u32 / last as u32;
                    keys.push(
                        [words(&[time]), reals(at(step).to_array().into_iter().take(width))]
                            .concat(),
                    );
                }
            }
        }
        track(tag, true, keys)
    });
    tracks.concat()
}
