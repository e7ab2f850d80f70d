//! Black bars, fades, tremors, and what draws the eye to a unit.

use muster_sim::SimId;

use super::bytes;
use crate::script::{Appearance, native::natives, run::Run, story::MOST_AT_ONCE, things::Widget};
use crate::space;

/// In world units.
const WILDEST_QUAKE: f32 = 40.0;
const MOST_PROPERTIES: usize = 8;

impl Run<'_> {
    fn shake(&mut self, size: f32) {
        self.adjust(|lens| lens.quake = if size > 0.0 { size.min(WILDEST_QUAKE) } else { 0.0 });
    }

    fn point_out(&mut self, id: SimId) {
        let now = self.now();
        self.adjust(|lens| {
            lens.marked.retain(|it| it.1 == now);
            lens.marked.extend((lens.marked.len() < MOST_AT_ONCE).then_some((id, now)));
        });
    }
}

natives! { run;
    ShowInterface(on: boolean, _: real) = run.adjust(|lens| lens.letterbox = !on);
    EnableUserControl(on: boolean) = run.adjust(|lens| lens.locked = !on);
    SetCineFilterTexture(path: string) = run.adjust(|lens| lens.filter.texture.clone_from(&path));
    SetCineFilterStartColor(red: integer, green: integer, blue: integer, alpha: integer) =
        run.adjust(|lens| lens.filter.colours[0] = bytes([red, green, blue, alpha]));
    SetCineFilterEndColor(red: integer, green: integer, blue: integer, alpha: integer) =
        run.adjust(|lens| lens.filter.colours[1] = bytes([red, green, blue, alpha]));
    SetCineFilterDuration(seconds: real) = run.adjust(|lens| lens.filter.lasts = space::ticks(seconds));
    DisplayCineFilter(on: boolean) = {
        let since = on.then_some(run.now());
        run.adjust(|lens| lens.filter.since = since);
    };
    CameraSetTargetNoise(size: real, _: real) = run.shake(size);
    CameraSetTargetNoiseEx(size: real, _: real, _: boolean) = run.shake(size);
    SetCameraQuickPosition(x: real, y: real) = run.adjust(|lens| lens.alert = Some([x, y]));
    UnitAddIndicator(it: unit, _: integer, _: integer, _: integer, _: integer) = run.point_out(it);
    AddIndicator(it: widget, _: integer, _: integer, _: integer, _: integer) = if let Widget::Unit(id) = it { run.point_out(id) };
    SetUnitAnimationByIndex(it: unit, number: integer) = run.part::<Appearance>(it)?.animation = Some((format!("#{number}"), run.now()));
    AddUnitAnimationProperties(it: unit, words: string, on: boolean) = {
        let all = &mut run.part::<Appearance>(it)?.properties;
        all.retain(|it| *it != words);
        all.extend((on && all.len() < MOST_PROPERTIES).then_some(words));
    };
    IsCineFilterDisplayed() -> boolean = run.lens()?.filter.since.is_some();
}
