//! Creeps, heroes for hire and neutral buildings.

use super::{Table, length, parts::*, ticks};
use crate::abilities::{Effect::*, Gifts, Measure, Trait::*, Use, When};

pub const TABLE: Table = &[
    ("Avul", |_| passive([(Invulnerable, YES)])),
    ("Apiv", |d| {
        let hide = d.put_for(PULSE + 2, d.buff(true, [(Invisible, YES)]).firm().fragile());
        passive(on(When::Calm { time: d.time(), by_night: false }, [hide]))
    }),
    ("ANpi Apig AIcf", |d| {
        passive(on(When::Every(d.time().max(1)), [each(d.all_foes(), [Damage(d.a())])]))
    }),
    ("Aarm", |d| d.aura([(if d.b() > 0 { ManaFlowShare } else { ManaFlow }, d.a())])),
    ("Asds", |d| {
        let blast = d.blast(d.targets().only("notself"), [d.a(), d.b()], [d.c(), d.d()], d.e());
        let boom = blast.into_iter().chain([Fell(length(d.c())), Kill]).collect();
        d.at_point(Use::Never, [OnCaster(boom)]).physical().within(64)
    }),
    ("Adda", |d| {
        passive(on(When::Died, d.blast(d.targets(), [d.a(), d.b()], [d.c(), d.d()], 1000)))
    }),
    // Maps build their own spells on it, and carry them out by script.
    ("ANcl", |d| {
        let stay: Vec<_> = (d.a() > 0).then(|| channel(1, ticks(d.a()), [])).into_iter().collect();
        let aimed = match d.b() / 1000 {
            0 => d.at_self(Use::Never, stay),
            1 => d.at_unit(Use::Never, stay),
            _ => d.at_point(Use::Never, stay),
        };
        aimed.delayed(d.casting())
    }),
    ("ANms", |d| d.toggle(Use::Fight, [(ManaShield, d.a())])),
    ("ANsi ANdh", |d| {
        // A bit each for melee, ranged and special attacks, and one for spells.
        let barred = d.a() / 1000;
        let hush = [
            (Silenced, barred & 8),
            (Disarmed, barred & 3),
            (Blindness, d.b()),
            (Pace, -d.c()),
            (Haste, -d.d()),
        ];
        d.at_point(Use::Harm, [each(d.all_foes(), [d.bane(hush)])])
    }),
    ("AHca", |d| d.arrows([d.bane(slowed(d.b(), d.c()))])),
    ("ANba", |d| {
        let rise = on(When::Died, [d.summon_of("UnitID", d.b(), ticks(d.c()))]);
        d.arrows([d.put_for(d.time(), d.buff(false, rise).firm())])
    }),
    ("ANch AIco", |d| d.at_unit(Use::Harm, [Charm]).up_to_level(d.a())),
    ("ANfl", |d| {
        let fork = d.all_foes().wedge(length(d.c()), length(d.d())).most(d.b() / 1000);
        d.at_unit(Use::Harm, [each(fork, [Damage(d.a())])])
    }),
    ("ANht", |d| d.at_self(Use::Harm, [each(d.all_foes(), [d.bane(might(-d.a()))])])),
    ("ANca", |d| {
        passive(d.on_hit([each(d.all().others(), [Scaled(Measure::Blow, vec![Damage(d.a())])])]))
    }),
    ("ANdo", |d| {
        let rise = [d.summon_of("UnitID", d.b(), ticks(d.c()))];
        let doom = d.buff(false, Gifts::from([(Silenced, YES)]).on(When::Died, rise));
        d.at_unit(Use::Harm, [d.put(doom.burning(d.a()).firm())])
    }),
    ("ANhs", |d| {
        let spray = each(d.all().capped(d.a(), d.d()), [Heal(d.a())]);
        let period = ticks(d.b()).max(1);
        d.at_point(
            Use::Mend(d.a()),
            [channel(period, period.saturating_mul(d.f().max(0) as u32 / 1000), [spray])],
        )
    }),
    ("ANab", |d| {
        let acid =
            d.buff(false, [(Pace, -d.a()), (Haste, -d.b()), (Armour, -d.c())]).burning(d.d());
        d.at_unit(Use::Harm, [d.thrown([each(d.all_foes(), [d.put(acid)])])])
    }),
    ("ANso", |d| {
        let burn = [(Silenced, YES), (MeleeMight, -d.c()), (RangedMight, -d.c())];
        d.at_unit(Use::Harm, [d.put(d.buff(false, burn).burning(d.a()))])
    }),
    ("ANfd", |d| d.at_unit(Use::Harm, [Damage(d.c())])),
];
