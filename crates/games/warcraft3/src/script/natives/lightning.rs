//! Lightning that a script holds up.

use muster_jass::Handle;

use crate::script::{Bolt, native::natives, run::Run};

const MOST_BOLTS: usize = 512;

type Ends = [([f32; 2], Option<f32>); 2];

impl Run<'_> {
    fn bolt(&mut self, handle: Handle) -> Option<&mut Bolt> {
        self.shown().bolts.get_mut(&handle)
    }

    fn add_bolt(&mut self, sort: String, ends: Ends) -> Option<Handle> {
        let (ends, audience) = (ends.map(|(at, z)| (self.pos(at), z)), self.audience());
        let handle = (self.shown().bolts.len() < MOST_BOLTS).then(|| self.new_handle())??;
        self.shown().bolts.insert(handle, Bolt { sort, ends, tint: [1.0; 4], audience });
        Some(handle)
    }

    fn move_bolt(&mut self, handle: Handle, ends: Ends) -> bool {
        let ends = ends.map(|(at, z)| (self.pos(at), z));
        self.bolt(handle).map(|bolt| bolt.ends = ends).is_some()
    }
}

natives! { run;
    AddLightning(sort: string, _: boolean, x: real, y: real, x2: real, y2: real) -> lightning =
        run.add_bolt(sort, [([x, y], None), ([x2, y2], None)])?;
    AddLightningEx(sort: string, _: boolean, x: real, y: real, z: real, x2: real, y2: real, z2: real) -> lightning =
        run.add_bolt(sort, [([x, y], Some(z)), ([x2, y2], Some(z2))])?;
    MoveLightning(it: lightning, _: boolean, x: real, y: real, x2: real, y2: real) -> boolean =
        run.move_bolt(it, [([x, y], None), ([x2, y2], None)]);
    MoveLightningEx(it: lightning, _: boolean, x: real, y: real, z: real, x2: real, y2: real, z2: real) -> boolean =
        run.move_bolt(it, [([x, y], Some(z)), ([x2, y2], Some(z2))]);
    SetLightningColor(it: lightning, red: real, green: real, blue: real, alpha: real) -> boolean =
        run.bolt(it).map(|it| it.tint = [red, green, blue, alpha]).is_some();
    GetLightningColorR(it: lightning) -> real = run.bolt(it)?.tint[0];
    GetLightningColorG(it: lightning) -> real = run.bolt(it)?.tint[1];
    GetLightningColorB(it: lightning) -> real = run.bolt(it)?.tint[2];
    GetLightningColorA(it: lightning) -> real = run.bolt(it)?.tint[3];
    DestroyLightning(it: lightning) -> boolean = run.shown().bolts.remove(&it).map(|_| run.vm.release(it)).is_some();
}
