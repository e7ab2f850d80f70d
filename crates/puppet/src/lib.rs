//! Poses 3D models and runs their emitters, for any renderer.
//!
//! A [`Rig`] is a model made ready: its references checked and its layers put in drawing order as
//! [`Pass`]es. A [`Puppet`] is one moving copy. After each step it gives the renderer a matrix for
//! each joint, a [`Look`] for each pass, and the [`Quad`]s of its particles and ribbons.
//!
//! The models' own axes are kept: X is forward and Z is up. Nothing here affects play.

mod look;
mod moment;
mod particles;
mod puppet;
mod repertoire;
mod ribbon;
mod rig;
mod skeleton;
mod skin;
#[cfg(test)]
mod tests;

pub use look::{Blend, Look, Paint, Style};
pub use particles::Quad;
pub use puppet::{Guest, Puppet};
pub use rig::{Pass, Rig, Shape};
pub use skin::Skin;
