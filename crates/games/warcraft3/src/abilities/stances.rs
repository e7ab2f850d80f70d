//! What a unit's traits make of its form and its eagerness to fight.

use bevy_ecs::prelude::*;
use muster_mechanics::{Attacker, Order, Orders, Position, Unit, Units, assign};
use muster_sim::SimId;

use super::{Trait, Traits, effects::change, is};
use crate::{
    data::Catalog,
    races,
    rulebook::{self, Form, form_of},
};

const FORMS: [(Trait, Form); 3] = [
    (Trait::Grounded, Form::Grounded),
    (Trait::Clubbed, Form::Clubbed),
    (Trait::Orbed, Form::Orbed),
];

pub(super) fn keep(
    world: &mut World,
    units: &mut QueryState<(&SimId, &Unit, &Traits), With<Position>>,
) {
    let all = &world.resource::<Catalog>().digest().traits;
    let touched = units.iter(world).filter(|(_, unit, traits)| {
        let form = all.get(usize::from(unit.kind.0)).map(|it| it.form);
        traits.get(Trait::Invisible) > 0
            || FORMS.iter().any(|&(of, it)| (traits.get(of) > 0) != (form == Some(it)))
    });
    let mut touched: Vec<_> = touched.map(|(&id, ..)| id).collect();
    touched.sort_unstable();
    for id in touched {
        take_form(world, id);
        hold_fire(world, id);
    }
}

fn take_form(world: &mut World, id: SimId) -> Option<()> {
    let kind = world.unit::<Unit>(id)?.kind;
    let mut wanted = FORMS.into_iter().filter(|&(of, _)| is(world, id, of));
    if let Some(wanted) = wanted.find_map(|(_, form)| form_of(world, kind, form)) {
        return change(world, id, wanted);
    }
    FORMS.iter().find(|it| it.1 == rulebook::traits(world, kind).form)?;
    let refitted = races::studied(world, id, "renw") > 0;
    change(world, id, form_of(world, kind, if refitted { Form::Refitted } else { Form::Plain })?)
}

/// The unseen do not give themselves away while they hold their ground, nor the stealthy while idle.
fn hold_fire(world: &mut World, id: SimId) -> Option<()> {
    world.unit::<Attacker>(id)?.target.filter(|_| is(world, id, Trait::Invisible))?;
    match world.unit::<Orders>(id)?.current.order {
        Order::Hold => {}
        Order::Stop | Order::Guard(_) if is(world, id, Trait::Stealthy) => {
            assign(world, id, Order::Stop.into(), false);
        }
        _ => return None,
    }
    *world.unit_mut(id)? = Attacker::default();
    Some(())
}
