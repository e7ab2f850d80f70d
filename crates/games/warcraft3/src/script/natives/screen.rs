//! Black bars and fades.

use super::bytes;
use crate::{script::native::natives, space};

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
    IsCineFilterDisplayed() -> boolean = run.lens()?.filter.since.is_some();
}
