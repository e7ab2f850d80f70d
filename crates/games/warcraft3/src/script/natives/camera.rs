//! The players' cameras. A script is only ever told what it has set itself, since no rule may
//! depend on where somebody is looking.

use std::collections::BTreeMap;

use muster_jass::Handle;

use crate::{
    script::{
        Lens, Move, Shown,
        native::natives,
        run::Run,
        things::{Bounds, Thing},
    },
    world::Landscape,
};

/// The game's own, for each `camerafield`.
const USUAL: [f32; 7] = [1650.0, 5000.0, 304.0, 70.0, 0.0, 90.0, 0.0];
/// Between the camera's bounds and the edge of the playable land: left, right, top and bottom.
const MARGINS: [f32; 4] = [512.0, 512.0, 256.0, 256.0];

/// For a pan that names no time.
const PAN_SECONDS: f32 = 0.4;

impl Run<'_> {
    pub(super) fn adjust(&mut self, change: impl Fn(&mut Lens)) {
        let audience = self.audience();
        audience.iter().for_each(|owner| change(self.shown().lenses.entry(owner).or_default()));
    }

    pub(super) fn lens(&self) -> Option<&Lens> {
        self.get::<Shown>().lenses.get(&self.audience().iter().next()?)
    }

    /// Moves the camera to a target, or else to its fields as they now are.
    fn shoot(&mut self, target: Option<[f32; 2]>, seconds: f32) {
        let (tick, seconds) = (self.now(), if seconds > 0.0 { seconds.min(3600.0) } else { 0.0 });
        self.adjust(|lens| {
            let number = lens.moves.last().map_or(1, |last| last.number.saturating_add(1));
            let fields = target.is_none().then(|| lens.fields.clone());
            let sort = (seconds > 0.0, target.is_some());
            let is_stale = |it: &Move| it.tick != tick && it.target.is_some() == target.is_some();
            let is_repeat = |it: &Move| (it.seconds > 0.0, it.target.is_some()) == sort;
            lens.moves.retain(|it| !is_stale(it) && !is_repeat(it));
            lens.moves.push(Move { number, tick, seconds, target, fields });
            lens.target = target.unwrap_or(lens.target);
        });
    }

    fn pan(&mut self, target: [f32; 2], seconds: f32) {
        self.shoot(Some(target), seconds);
    }

    fn set_field(&mut self, field: i32, value: f32, seconds: f32) {
        self.adjust(|lens| _ = lens.fields.insert(field.clamp(0, 15), value));
        self.shoot(None, seconds);
    }

    fn field(&self, field: i32) -> Option<f32> {
        self.lens().and_then(|it| it.fields.get(&field)).or(USUAL.get(field as usize)).copied()
    }

    fn camera_bounds(&self) -> [f32; 4] {
        let corners = self.get::<Landscape>().map.info.camera_bounds;
        self.lens()
            .and_then(|it| it.bounds)
            .unwrap_or(Bounds::between([corners[0], corners[1]], [corners[2], corners[3]]).0)
    }

    fn setup(&mut self, handle: Handle) -> Option<(&mut [f32; 2], &mut BTreeMap<i32, f32>)> {
        if let Thing::CameraSetup { at, fields } = self.thing(handle)? {
            Some((at, fields))
        } else {
            None
        }
    }

    fn apply(&mut self, setup: Handle, pans: bool, seconds: f32) -> Option<()> {
        let (at, fields) = self.setup(setup).map(|(at, fields)| (*at, fields.clone()))?;
        self.adjust(|lens| lens.fields.clone_from(&fields));
        self.shoot(None, seconds);
        pans.then(|| self.pan(at, seconds))
    }
}

natives! { run;
    SetCameraPosition(x: real, y: real) = run.pan([x, y], 0.0);
    PanCameraTo(x: real, y: real) = run.pan([x, y], PAN_SECONDS);
    PanCameraToTimed(x: real, y: real, seconds: real) = run.pan([x, y], seconds);
    PanCameraToWithZ(x: real, y: real, _: real) = run.pan([x, y], PAN_SECONDS);
    PanCameraToTimedWithZ(x: real, y: real, _: real, seconds: real) = run.pan([x, y], seconds);
    SetCameraTargetController(it: unit, _: real, _: real, _: boolean) = run.adjust(|lens| lens.follows = Some(it));
    ResetToGameCamera(seconds: real) = {
        run.adjust(|lens| (lens.fields, lens.follows) = Default::default());
        run.shoot(None, seconds);
    };
    GetCameraTargetPositionX() -> real = run.lens()?.target[0];
    GetCameraTargetPositionY() -> real = run.lens()?.target[1];
    GetCameraTargetPositionLoc() -> location = run.lens().map(|it| it.target).unwrap_or_default();
    SetCameraField(field: camerafield, value: real, seconds: real) = run.set_field(field, value, seconds);
    AdjustCameraField(field: camerafield, more: real, seconds: real) = run.set_field(field, run.field(field)? + more, seconds);
    // As in the game, angles are set in degrees and read in radians.
    GetCameraField(field: camerafield) -> real = run.field(field).map(|it| if (2..=5).contains(&field) { it.to_radians() } else { it })?;

    SetCameraBounds(x: real, y: real, x2: real, y2: real, x3: real, y3: real, _: real, _: real) = {
        let bounds = Bounds::between([x.min(x2).min(x3), y.min(y2).min(y3)], [x.max(x2).max(x3), y.max(y2).max(y3)]);
        run.adjust(|lens| lens.bounds = Some(bounds.0));
    };
    GetCameraMargin(side: integer) -> real = *MARGINS.get(side as usize)?;
    GetCameraBoundMinX() -> real = run.camera_bounds()[0];
    GetCameraBoundMinY() -> real = run.camera_bounds()[1];
    GetCameraBoundMaxX() -> real = run.camera_bounds()[2];
    GetCameraBoundMaxY() -> real = run.camera_bounds()[3];

    CreateCameraSetup() -> camerasetup = run.make(Thing::CameraSetup { at: [0.0; 2], fields: (0..).zip(USUAL).collect() })?;
    CameraSetupSetField(it: camerasetup, field: camerafield, value: real, _: real) = run.setup(it)?.1.insert(field.clamp(0, 15), value);
    CameraSetupGetField(it: camerasetup, field: camerafield) -> real = *run.setup(it)?.1.get(&field)?;
    CameraSetupSetDestPosition(it: camerasetup, x: real, y: real, _: real) = *run.setup(it)?.0 = [x, y];
    CameraSetupGetDestPositionX(it: camerasetup) -> real = run.setup(it)?.0[0];
    CameraSetupGetDestPositionY(it: camerasetup) -> real = run.setup(it)?.0[1];
    CameraSetupGetDestPositionLoc(it: camerasetup) -> location = *run.setup(it)?.0;
    CameraSetupApply(it: camerasetup, pans: boolean, _: boolean) = run.apply(it, pans, 0.0);
    CameraSetupApplyWithZ(it: camerasetup, _: real) = run.apply(it, true, 0.0);
    CameraSetupApplyForceDuration(it: camerasetup, pans: boolean, seconds: real) = run.apply(it, pans, seconds);
    CameraSetupApplyForceDurationWithZ(it: camerasetup, _: real, seconds: real) = run.apply(it, true, seconds);
}
