//! A small 3D studio that turns models into pixel art.
//!
//! A [`Pen`] draws shapes into a [`Model`]; [`render`] photographs it with a [`Camera`]. Lengths
//! are pixels at a zoom of one; x runs east, y north and z up, and whatever lies below z = 0 is
//! hidden by the ground. Light never mixes colours: it only picks a place on the material's
//! [`Ramp`], so a picture keeps the clean look of a hand-picked palette.

mod material;
mod model;
mod noise;
mod ornaments;
mod parts;
mod pen;
mod picture;
mod raster;
mod render;
mod shapes;

pub use material::{Grain, Material, Ramp};
pub use model::{Model, Vertex};
pub use noise::{clouds, dither, hash, noise};
pub use parts::{Part, face_outward};
pub use pen::{Pen, around, v};
pub use picture::{Picture, Pixel};
pub use render::{Camera, render};
pub use shapes::curve;
