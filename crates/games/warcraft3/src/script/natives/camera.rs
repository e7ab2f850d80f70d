//! The players' cameras. A script is only ever told what it has set itself, since no rule may
//! depend on where somebody is looking.

use std::collections::BTreeMap;

use muster_jass::Handle;
use muster_triggers::Mark;

use crate::{
    script::{
        Lens, Shown,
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

impl Run<'_> {
    fn adjust(&mut self, change: impl Fn(&mut Lens)) {
        let audience = self.audience();
        audience.iter().for_each(|owner| change(self.shown().lenses.entry(owner).or_default()));
    }

    fn lens(&self) -> Option<&Lens> {
        self.get::<Shown>().lenses.get(&self.audience().iter().next()?)
    }

    fn pan(&mut self, target: [f32; 2]) {
        let mark = Mark { at: self.pos(target).cell(), tick: self.now() };
        self.tell(self.audience(), |journal| journal.look = Some(mark));
        self.adjust(|lens| lens.target = target);
    }

    fn set_field(&mut self, field: i32, value: f32) {
        self.adjust(|lens| _ = lens.fields.insert(field.clamp(0, 15), value));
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

    fn apply(&mut self, setup: Handle, pans: bool) -> Option<()> {
        let (at, fields) = self.setup(setup).map(|(at, fields)| (*at, fields.clone()))?;
        self.adjust(|lens| lens.fields.clone_from(&fields));
        pans.then(|| self.pan(at))
    }
}

natives! { run;
    SetCameraPosition(x: real, y: real) = run.pan([x, y]);
    PanCameraTo(x: real, y: real) = run.pan([x, y]);
    PanCameraToTimed(x: real, y: real, _: real) = run.pan([x, y]);
    PanCameraToWithZ(x: real, y: real, _: real) = run.pan([x, y]);
    PanCameraToTimedWithZ(x: real, y: real, _: real, _: real) = run.pan([x, y]);
    SetCameraTargetController(it: unit, _: real, _: real, _: boolean) = run.adjust(|lens| lens.follows = Some(it));
    ResetToGameCamera(_: real) = run.adjust(|lens| (lens.fields, lens.follows) = Default::default());
    GetCameraTargetPositionX() -> real = run.lens()?.target[0];
    GetCameraTargetPositionY() -> real = run.lens()?.target[1];
    GetCameraTargetPositionLoc() -> location = run.lens().map(|it| it.target).unwrap_or_default();
    SetCameraField(field: camerafield, value: real, _: real) = run.set_field(field, value);
    AdjustCameraField(field: camerafield, more: real, _: real) = run.set_field(field, run.field(field)? + more);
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
    CameraSetupApply(it: camerasetup, pans: boolean, _: boolean) = run.apply(it, pans);
    CameraSetupApplyWithZ(it: camerasetup, _: real) = run.apply(it, true);
    CameraSetupApplyForceDuration(it: camerasetup, pans: boolean, _: real) = run.apply(it, pans);
    CameraSetupApplyForceDurationWithZ(it: camerasetup, _: real, _: real) = run.apply(it, true);
}
