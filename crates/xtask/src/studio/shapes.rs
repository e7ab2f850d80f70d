//! The shapes that a pen can draw. Every surface has two sides, so winding never matters.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::model::Vertex;
use super::{Material, Pen, noise, v};

impl Pen<'_> {
    pub fn ball(self, centre: Vec3, radius: f32, material: Material) {
        self.egg(centre, Vec3::splat(radius), material);
    }

    pub fn egg(self, centre: Vec3, radii: Vec3, material: Material) {
        self.globe(centre, radii, 0., material);
    }

    /// An uneven egg, for rocks, foliage and smoke. Its centre picks the bumps.
    pub fn lump(self, centre: Vec3, radii: Vec3, material: Material) {
        self.globe(centre, radii, 0.26, material);
    }

    fn globe(self, centre: Vec3, radii: Vec3, bumps: f32, material: Material) {
        let sides =
            self.sides(radii.max_element()) + if bumps > 0. && !self.is_coarse() { 3 } else { 0 };
        let point = |across: f32, up: f32| {
            let ((x, y), (ring, z)) = ((across * TAU).sin_cos(), (up * PI).sin_cos());
            let out = v(x * ring, y * ring, -z);
            let swell = if bumps > 0. { noise(out * 1.9 + centre) * bumps } else { 0. };
            centre + out * radii * (1. + swell)
        };
        self.grid(sides, sides / 2 + 1, &point, true, material);
    }

    /// A box that stands on `foot`.
    pub fn block(self, foot: Vec3, size: Vec3, material: Material) {
        self.taper(foot, size, (size.x, size.y), material);
    }

    /// A box whose top has another width and depth: a pyramid, a hipped roof, a battered wall.
    pub fn taper(self, foot: Vec3, size: Vec3, top: (f32, f32), material: Material) {
        let corners = [v(-0.5, -0.5, 0), v(0.5, -0.5, 0), v(0.5, 0.5, 0), v(-0.5, 0.5, 0)];
        let low = corners.map(|corner| foot + corner * size);
        let high = corners.map(|corner| foot + corner * v(top.0, top.1, 0) + Vec3::Z * size.z);
        self.prism(&low, &high, material);
    }

    /// A square timber.
    pub fn beam(self, from: Vec3, to: Vec3, width: f32, material: Material) {
        self.at(from).aim(to - from).block(
            Vec3::ZERO,
            v(width, width, from.distance(to)),
            material,
        );
    }

    /// A flat outline pushed through `depth`, half to either side.
    pub fn slab(self, outline: &[Vec3], depth: Vec3, material: Material) {
        let shifted = |by: Vec3| outline.iter().map(|&point| point + by).collect::<Vec<_>>();
        self.prism(&shifted(depth * -0.5), &shifted(depth * 0.5), material);
    }

    fn prism(self, low: &[Vec3], high: &[Vec3], material: Material) {
        self.panel(low, material);
        self.panel(high, material);
        for a in 0..low.len() {
            let b = (a + 1) % low.len();
            self.panel(&[low[a], low[b], high[b], high[a]], material);
        }
    }

    /// A flat outline, all of which can be seen from its middle.
    pub fn panel(self, outline: &[Vec3], material: Material) {
        let count = outline.len();
        let middle = outline.iter().sum::<Vec3>() / count as f32;
        let spans =
            (0..count).map(|a| (outline[a] - middle).cross(outline[(a + 1) % count] - middle));
        let normal = spans.sum::<Vec3>().normalize_or(Vec3::Z);
        let level = Vec3::Z.cross(normal).normalize_or(Vec3::X);
        let uphill = normal.cross(level);
        let vertex = |&at: &Vec3| Vertex { at, normal, grain: v(at.dot(level), at.dot(uphill), 0) };
        let vertices: Vec<_> = outline.iter().chain([&middle]).map(vertex).collect();
        let fan: Vec<_> = match self.is_coarse() && count <= 4 {
            true => (2..count).map(|last| [0, last - 1, last]).collect(),
            false => (0..count).map(|a| [a, (a + 1) % count, count]).collect(),
        };
        self.shape(&vertices, &fan, material);
    }

    /// A cylinder.
    pub fn rod(self, from: Vec3, to: Vec3, radius: f32, material: Material) {
        self.cone(from, to, radius, radius, material);
    }

    pub fn spike(self, from: Vec3, tip: Vec3, radius: f32, material: Material) {
        self.cone(from, tip, radius, 0.15, material);
    }

    /// A cylinder with a different radius at each flat end.
    pub fn cone(self, from: Vec3, to: Vec3, start: f32, end: f32, material: Material) {
        let (pen, length) = (self.at(from).aim(to - from), from.distance(to));
        pen.lathe(Vec3::ZERO, &[(start, 0.), (end, length)], material);
        for (radius, z) in [(start, 0.), (end, length)] {
            if radius > if self.is_coarse() { 2. } else { 0.6 } {
                pen.disc(v(0, 0, z), radius, material);
            }
        }
    }

    /// A level disc.
    pub fn disc(self, centre: Vec3, radius: f32, material: Material) {
        let sides = self.sides(radius);
        let rim = |side| centre + super::around(360. * side as f32 / sides as f32, radius, 0.);
        self.panel(&(0..sides).map(rim).collect::<Vec<_>>(), material);
    }

    /// A cone with round ends.
    pub fn limb(self, from: Vec3, to: Vec3, start: f32, end: f32, material: Material) {
        let length = from.distance(to);
        let round = [(0., 1.), (0.6, 0.8), (0.92, 0.4), (1., 0.)];
        let cap = if self.is_coarse() { &[(0., 1.), (1.05, 0.2)] } else { &round[..] };
        let low = cap.iter().map(|&(out, up)| (out * start, -up * start));
        let high = cap.iter().rev().map(|&(out, up)| (out * end, length + up * end));
        self.at(from).aim(to - from).lathe(
            Vec3::ZERO,
            &low.chain(high).collect::<Vec<_>>(),
            material,
        );
    }

    /// A profile of radii and heights, spun round the upright through `foot`.
    pub fn lathe(self, foot: Vec3, profile: &[(f32, f32)], material: Material) {
        let widest = profile.iter().map(|&(radius, _)| radius).fold(0., f32::max);
        let rows = profile.len() - 1;
        let point = |across: f32, up: f32| {
            let (radius, z) = profile[(up * rows as f32).round() as usize];
            foot + super::around(across * 360., radius, z)
        };
        self.grid(self.sides(widest), rows, &point, false, material);
    }

    /// A level ring.
    pub fn hoop(self, centre: Vec3, radius: f32, thickness: f32, material: Material) {
        let steps = (0..=6).step_by(if self.is_coarse() { 2 } else { 1 });
        let section = steps.map(|step| super::around(step as f32 * 60., thickness, 0.));
        let profile: Vec<_> = section.map(|point| (radius + point.x, -point.y)).collect();
        self.lathe(centre, &profile, material);
    }

    /// A tapering tube that curves through the points: a root, a horn, a tail.
    pub fn vine(self, points: &[Vec3], start: f32, end: f32, material: Material) {
        let rows =
            if self.is_coarse() { points.len() } else { (points.len() - 1) * (self.sides(4.) / 2) };
        let mut bearing = Quat::IDENTITY;
        let rings: Vec<_> = (0..=rows)
            .map(|row| {
                let t = row as f32 / rows as f32;
                let ahead =
                    (curve(points, t + 0.01) - curve(points, t - 0.01)).normalize_or(Vec3::Z);
                bearing = (Quat::from_rotation_arc(bearing * Vec3::Z, ahead) * bearing).normalize();
                (curve(points, t), bearing, start + (end - start) * t)
            })
            .collect();
        let point = |across: f32, along: f32| {
            let (centre, bearing, radius) = rings[(along * rows as f32).round() as usize];
            centre + bearing * super::around(across * 360., radius, 0.)
        };
        self.grid(self.sides(start.max(end)), rows, &point, false, material);
        for (centre, _, radius) in [rings[0], rings[rows]] {
            if radius > if self.is_coarse() { 2.2 } else { 0.9 } {
                self.ball(centre, radius * 0.98, material);
            }
        }
    }

    /// Any smooth surface, as a function of two numbers in 0..=1: a sail, a cloak, a hull.
    pub fn surface(self, material: Material, point: impl Fn(f32, f32) -> Vec3) {
        let steps = self.sides(7.) / if self.is_coarse() { 2 } else { 1 };
        self.grid(steps, steps, &point, false, material);
    }

    /// A `solid` grain fills space; any other is wrapped round the surface.
    fn grid(
        self,
        columns: usize,
        rows: usize,
        point: &dyn Fn(f32, f32) -> Vec3,
        solid: bool,
        material: Material,
    ) {
        let stride = columns + 1;
        let place = |index: usize| (index % stride, index / stride);
        let points: Vec<Vec3> = (0..stride * (rows + 1))
            .map(place)
            .map(|(column, row)| point(column as f32 / columns as f32, row as f32 / rows as f32))
            .collect();
        let get = |column: usize, row: usize| points[row * stride + column];
        let closed = get(0, rows / 2).distance(get(columns, rows / 2)) < 0.01;
        let pitch = (0..=rows).map(|row| get(0, row).distance(get(1, row))).fold(0., f32::max);
        let mut along = vec![0.; stride];
        let mut vertices = Vec::with_capacity(points.len());
        let mut triangles = Vec::with_capacity(points.len() * 2);
        for (index, &at) in points.iter().enumerate() {
            let (column, row) = place(index);
            let (left, right) = match closed {
                true => ((column + columns - 1) % columns, (column + 1) % columns),
                false => (column.saturating_sub(1), (column + 1).min(columns)),
            };
            let (below, above) = (row.saturating_sub(1), (row + 1).min(rows));
            // A row that shrinks to a point borrows its neighbours' direction.
            let across: Vec3 =
                [below, row, above].iter().map(|&r| get(right, r) - get(left, r)).sum();
            let normal = across.cross(get(column, above) - get(column, below));
            along[column] += at.distance(get(column, below));
            let grain = if solid { at } else { v(column as f32 * pitch, along[column], 0) };
            vertices.push(Vertex { at, normal, grain });
            if column < columns && row < rows {
                triangles.push([index, index + 1, index + stride]);
                triangles.push([index + 1, index + stride + 1, index + stride]);
            }
        }
        self.shape(&vertices, &triangles, material);
    }
}

/// The point a share `t` of the way along a Catmull-Rom spline.
pub fn curve(points: &[Vec3], t: f32) -> Vec3 {
    let last = points.len() - 1;
    let place = t.clamp(0., 1.) * last as f32;
    let span = (place as usize).min(last - 1);
    let [a, b, c, d] =
        [span.saturating_sub(1), span, span + 1, (span + 2).min(last)].map(|i| points[i]);
    let t = place - span as f32;
    b + 0.5 * t * (c - a + t * (2. * a - 5. * b + 4. * c - d + t * (3. * (b - c) + d - a)))
}
