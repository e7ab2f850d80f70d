//! What part of the map the window shows. Places are in map pixels unless they say otherwise.

use glam::Vec2;
use muster_console::Cvars;
use muster_math::Pos;
use muster_view::diorama::{Eye, Level};
pub(crate) use muster_view::scene::{pixels, position};
use muster_view::{art::CELL_PIXELS, scene::Lens};

use crate::perspective::Perspective;

/// The side of a cell.
pub(crate) const SIDE: f32 = CELL_PIXELS as f32;
/// Window pixels to one map pixel. Each makes a cell a whole number of pixels.
const ZOOMS: [f32; 11] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
/// How far a tree is taken to rise above its cell, in map pixels, and in cells on a diorama.
const CANOPY: f32 = 20.0;
const CANOPY_CELLS: [f32; 3] = [3.0, 2.0, 1.0];

#[derive(Clone)]
pub(crate) struct Camera {
    /// In window pixels.
    pub window: Vec2,
    /// What the HUD covers on the left and at the top, in window pixels.
    pub covered: Vec2,
    pub covered_below: f32,
    extent: Vec2,
    /// Of the part that is not covered. It may lie too near the rim to be obeyed.
    wished_centre: Vec2,
    /// Where it is going by itself, and the seconds that are left for that.
    voyage: Option<(Vec2, f32)>,
    /// In place of a diorama's own.
    pub bounds: Option<[Vec2; 2]>,
    /// Until one is chosen, the zoom follows the size of the window.
    chosen_zoom: Option<f32>,
    /// The least, the usual and the most cells from the window's top to its bottom.
    distances: [f32; 3],
    /// Over a diorama, it takes the place of the zoom and the distances.
    pub perspective: Option<Perspective>,
}

impl Camera {
    pub fn new(extent: Vec2, centre: Vec2, perspective: Option<Perspective>) -> Camera {
        Camera {
            window: Vec2::new(1280.0, 720.0),
            covered: Vec2::ZERO,
            covered_below: 0.0,
            extent,
            wished_centre: centre,
            voyage: None,
            bounds: None,
            chosen_zoom: None,
            distances: [20.0; 3],
            perspective,
        }
    }

    pub fn obey(&mut self, cvars: &Cvars) {
        self.distances = ["camera_min_distance", "camera_distance", "camera_max_distance"]
            .map(|name| cvars.float(name));
    }

    pub fn zoom(&self) -> f32 {
        if let Some(perspective) = &self.perspective {
            return perspective.zoom();
        }
        let [closest, usual, furthest] = self.distances.map(|cells| self.window.y / (cells * SIDE));
        let misfit = |zoom: &f32| (zoom / usual).ln().abs();
        let fitting = ZOOMS.into_iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        self.chosen_zoom.or(fitting).unwrap_or(1.0).min(closest).max(furthest).max(ZOOMS[0])
    }

    /// The next step in or out that the distances allow.
    pub fn next_zoom(&self, inward: bool) -> f32 {
        if let Some(perspective) = &self.perspective {
            return perspective.next_zoom(inward);
        }
        let (now, [closest, _, furthest]) = (self.zoom(), self.distances);
        let allowed = |zoom: &f32| (closest..=furthest).contains(&(self.window.y / (zoom * SIDE)));
        let mut steps = ZOOMS.into_iter().filter(allowed);
        let next = if inward { steps.find(|&it| it > now) } else { steps.rfind(|&it| it < now) };
        next.unwrap_or(now)
    }

    /// Keeps what is under a window pixel there, or else what is in the middle.
    pub fn set_zoom(&mut self, zoom: Option<f32>, about: Option<Vec2>) {
        if let Some(perspective) = &mut self.perspective {
            return perspective.set_zoom(zoom.unwrap_or(1.0));
        }
        let pixel = about.unwrap_or(self.middle());
        let held = self.to_map(pixel);
        self.chosen_zoom = zoom;
        self.pin(held, pixel);
    }

    /// Brings a point of the map under a window pixel.
    pub fn pin(&mut self, point: Vec2, pixel: Vec2) {
        self.wished_centre = match self.solid() {
            // On the level of the point, so that hills in between do not shake the view.
            Some((perspective, eye)) => {
                let held = perspective.diorama.lift(point, Level::Top);
                let slip = held - eye.trace(pixel, |_| held.z);
                self.centre() + perspective.diorama.optics().to_map(slip.truncate())
            }
            None => point + (self.middle() - pixel) / self.zoom(),
        };
    }

    pub fn look_at(&mut self, point: Vec2) {
        if point.is_finite() {
            (self.wished_centre, self.voyage) = (point, None);
        }
    }

    pub fn pan(&mut self, point: Vec2, seconds: f32) {
        self.look_at(if seconds > 0.0 { self.centre() } else { point });
        self.voyage = (seconds > 0.0).then_some((point, seconds));
    }

    /// Lets real time pass.
    pub fn glide(&mut self, seconds: f32) {
        self.perspective.iter_mut().for_each(|it| it.glide(seconds));
        if let Some((goal, left)) = self.voyage {
            self.wished_centre = self.wished_centre.lerp(goal, (seconds / left).min(1.0));
            self.voyage = (left > seconds).then_some((goal, left - seconds));
        }
    }

    pub fn centre(&self) -> Vec2 {
        if let Some(perspective) = &self.perspective {
            let [low, high] = self.bounds.unwrap_or(perspective.diorama.optics().bounds);
            return self.wished_centre.max(low).min(high);
        }
        let half = ((self.far_corner() - self.middle()) / self.zoom()).min(self.extent / 2.0);
        self.wished_centre.max(half).min(self.extent - half)
    }

    /// The corners of the part that is not covered.
    pub fn view(&self) -> [Vec2; 2] {
        [self.covered, self.far_corner()].map(|pixel| self.to_map(pixel))
    }

    /// All four of them, clockwise. Hills do not bend it.
    pub fn outline(&self) -> [Vec2; 4] {
        let (low, high) = (self.covered, self.far_corner());
        let corners = [low, low.with_x(high.x), high, high.with_x(low.x)];
        corners.map(|pixel| match self.solid() {
            Some((perspective, eye)) => {
                let level = perspective.diorama.lift(self.centre(), Level::Swell).z;
                perspective.diorama.optics().to_map(eye.trace(pixel, |_| level).truncate())
            }
            None => self.to_map(pixel),
        })
    }

    /// How many map pixels the window is high.
    pub fn span(&self) -> f32 {
        match self.perspective {
            Some(_) => {
                let [a, b, c, d] = self.outline();
                a.midpoint(b).distance(c.midpoint(d))
            }
            None => self.window.y / self.zoom(),
        }
    }

    pub fn shows(&self, at: Pos) -> bool {
        let pixel = self.to_window(pixels(at));
        pixel.cmpge(self.covered).all() && pixel.cmple(self.far_corner()).all()
    }

    pub fn solid(&self) -> Option<(&Perspective, Eye)> {
        let (perspective, free) = (self.perspective.as_ref()?, [self.covered, self.far_corner()]);
        Some((perspective, perspective.eye(self.centre(), free, self.window)))
    }

    /// Where a tree may stand that hides a point, the nearest first.
    pub fn trunks(&self, point: Vec2) -> Vec<Pos> {
        let Some((perspective, eye)) = self.solid() else {
            return vec![self.place(point + Vec2::Y * CANOPY)];
        };
        let (pixel, cell) = (self.to_window(point), perspective.diorama.optics().cell);
        let under = |cells: f32| self.place(perspective.to_map(&eye, pixel, cells * cell));
        CANOPY_CELLS.map(under).into()
    }

    /// The nearest place that is on the map.
    pub fn place(&self, point: Vec2) -> Pos {
        position(point.min(self.extent - 1.0).max(Vec2::ZERO))
    }

    pub fn to_map(&self, pixel: Vec2) -> Vec2 {
        match self.solid() {
            Some((perspective, eye)) => perspective.to_map(&eye, pixel, 0.0),
            None => self.origin() + pixel / self.zoom(),
        }
    }

    pub fn to_window(&self, point: Vec2) -> Vec2 {
        match self.solid() {
            Some((perspective, eye)) => eye.project(perspective.diorama.lift(point, Level::Top)).0,
            None => (point - self.origin()) * self.zoom(),
        }
    }

    /// In perspective it only comes close, which is enough to tell what is heard.
    pub fn lens(&self) -> Lens {
        if self.perspective.is_some() {
            let zoom = (self.far_corner().y - self.covered.y).max(1.0) / self.span().max(1.0);
            let origin = self.centre() - self.middle() / zoom;
            return Lens { origin: origin.into(), zoom, size: self.window.into() };
        }
        Lens { origin: self.origin().into(), zoom: self.zoom(), size: self.window.into() }
    }

    /// It lies on a whole window pixel, so that the picture does not shimmer as it scrolls.
    fn origin(&self) -> Vec2 {
        (self.centre() * self.zoom() - self.middle()).round() / self.zoom()
    }

    fn middle(&self) -> Vec2 {
        (self.covered.min(self.window) + self.far_corner()) / 2.0
    }

    /// Of the part that is not covered, in window pixels.
    fn far_corner(&self) -> Vec2 {
        self.window - Vec2::Y * self.covered_below.min(self.window.y / 2.0)
    }
}
