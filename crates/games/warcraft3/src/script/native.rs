//! How a native is written: its JASS signature, and an expression.
//!
//! ```text
//! natives! { run;
//!     GetUnitX(it: unit) -> real = run.point(run.who(it)?.at)[0];
//! }
//! ```
//!
//! Each type's function in [`take`] reads an argument, and its function in [`give`] makes the
//! result. A null unit, player or the like, or a `?` that fails, makes the native give null or zero.

use bevy_ecs::world::World;
use muster_jass::{Call, Value};

#[derive(Clone, Copy)]
pub(super) struct Native {
    pub name: &'static str,
    pub takes: &'static [&'static str],
    /// Empty for nothing.
    pub returns: &'static str,
    pub run: fn(&mut Call, &mut World) -> Option<Value>,
}

macro_rules! natives {
    ($run:ident; $($name:ident($($argument:tt: $ty:ident),*) $(-> $result:ident)? = $body:expr;)*) => {
        #[allow(unused_mut, unused_variables, clippy::let_unit_value)]
        pub(super) const ALL: &[$crate::script::native::Native] = &[$($crate::script::native::Native {
            name: stringify!($name),
            takes: &[$(stringify!($ty)),*],
            returns: concat!($(stringify!($result))?),
            run: |call, world| {
                let mut places = 0_usize..;
                $(let $argument = $crate::script::native::take::$ty(call, world, places.next()?)?;)*
                let $run = &mut $crate::script::run::Run { world, vm: call.vm };
                let result = $body;
                natives!(@give $run result $($result)?)
            },
        }),*];
    };
    (@give $run:ident $value:ident) => { Some(muster_jass::Value::Null) };
    (@give $run:ident $value:ident $ty:ident) => { $crate::script::native::give::$ty($run, $value) };
}
pub(super) use natives;

/// The types that natives have as they come: members of enumerations, and plain handles.
macro_rules! plain_types {
    ($each:ident) => {
        $each!(integer -> i32: integer aidifficulty alliancetype attacktype camerafield damagetype
            effecttype fgamestate fogstate gamedifficulty gameevent gamespeed gamestate gametype igamestate
            itemtype limitop mapcontrol mapflag pathingtype placement playercolor playerevent
            playergameresult playerscore playerslotstate playerstate playerunitevent race racepreference
            startlocprio unitevent unitstate unittype version weapontype);
        $each!(handle -> muster_jass::Handle: boolexpr button camerasetup dialog effect event fogmodifier force
            group itempool leaderboard lightning multiboard multiboarditem quest questitem region sound texttag timer
            timerdialog trigger unitpool weathereffect);
        $each!(real -> f32: real);
        $each!(boolean -> bool: boolean);
    };
}

#[allow(dead_code, reason = "not every type is both taken and given")]
pub(super) mod take {
    use bevy_ecs::world::World;
    use muster_jass::{Call, Code};
    use muster_sim::SimId;

    use crate::{
        items::ItemId,
        script::things::{Bounds, Thing, Things, Widget},
    };

    macro_rules! plain {
        ($read:ident -> $ty:ty: $($name:ident)*) => {$(
            pub fn $name(call: &mut Call, _: &World, place: usize) -> Option<$ty> {
                Some(call.$read(place))
            }
        )*};
    }
    plain_types!(plain);
    plain!(code -> Code: code);

    macro_rules! held {
        ($($name:ident -> $ty:ty: $pattern:pat => $value:expr,)*) => {$(
            pub fn $name(call: &mut Call, world: &World, place: usize) -> Option<$ty> {
                let $pattern = *world.resource::<Things>().get(call.handle(place))? else { return None };
                Some($value)
            }
        )*};
    }
    held! {
        player -> u8: Thing::Player(slot) => slot,
        widget -> Widget: Thing::Widget(it) => it,
        unit -> SimId: Thing::Widget(Widget::Unit(id)) => id,
        item -> ItemId: Thing::Widget(Widget::Item(id)) => id,
        destructable -> u32: Thing::Widget(Widget::Destructable(number)) => number,
    }

    /// With its handle, for those that change it.
    pub fn location(
        call: &mut Call,
        world: &World,
        place: usize,
    ) -> Option<(muster_jass::Handle, [f32; 2])> {
        let handle = call.handle(place);
        let Thing::Location(point) = *world.resource::<Things>().get(handle)? else { return None };
        Some((handle, point))
    }

    pub fn rect(
        call: &mut Call,
        world: &World,
        place: usize,
    ) -> Option<(muster_jass::Handle, Bounds)> {
        let handle = call.handle(place);
        let Thing::Rect(bounds) = *world.resource::<Things>().get(handle)? else { return None };
        Some((handle, bounds))
    }

    pub fn string(call: &mut Call, _: &World, place: usize) -> Option<String> {
        Some(muster_formats::text::decode(&call.string(place)))
    }
}

#[allow(dead_code, reason = "not every type is both taken and given")]
pub(super) mod give {
    use muster_jass::Value;
    use muster_sim::SimId;

    use crate::{
        items::ItemId,
        script::{
            run::Run,
            things::{Bounds, Thing, Things, Widget},
        },
    };

    macro_rules! plain {
        ($read:ident -> $ty:ty: $($name:ident)*) => {$(
            pub fn $name(_: &mut Run, value: $ty) -> Option<Value> {
                Some(value.into())
            }
        )*};
    }
    plain_types!(plain);

    pub fn string(_: &mut Run, text: String) -> Option<Value> {
        Some(text.as_str().into())
    }

    pub fn player(run: &mut Run, slot: u8) -> Option<Value> {
        run.get::<Things>().player(slot).map(Value::from)
    }

    pub fn widget(run: &mut Run, widget: Widget) -> Option<Value> {
        run.handle_of(widget).map(Value::from)
    }

    pub fn unit(run: &mut Run, id: SimId) -> Option<Value> {
        widget(run, Widget::Unit(id))
    }

    pub fn item(run: &mut Run, id: ItemId) -> Option<Value> {
        widget(run, Widget::Item(id))
    }

    pub fn destructable(run: &mut Run, number: u32) -> Option<Value> {
        widget(run, Widget::Destructable(number))
    }

    pub fn location(run: &mut Run, point: [f32; 2]) -> Option<Value> {
        run.make(Thing::Location(point)).map(Value::from)
    }

    pub fn rect(run: &mut Run, bounds: Bounds) -> Option<Value> {
        run.make(Thing::Rect(bounds)).map(Value::from)
    }
}
