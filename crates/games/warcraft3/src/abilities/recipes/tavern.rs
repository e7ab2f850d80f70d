//! The heroes for hire.

use super::{Table, length, parts::*, ticks};
use crate::{
    abilities::{Effect::*, Gifts, Measure, Reach, Rider, Trait::*, Use, When},
    space::TICKS,
};

pub const TABLE: Table = &[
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
    ("ANto", |d| d.at_point(Use::Fight, [d.summon(1000)])),
    ("Atdg", |d| {
        let rings = d.blast(d.targets(), [d.b(), d.c()], [d.row.milli("Area"), d.a()], 1000);
        passive(on(When::Every(TICKS), rings))
    }),
    ("Atsp", |d| {
        let aloft = d.bane([(Stunned, YES), (Invulnerable, YES)]);
        passive(on(When::Every(ticks(d.b()).max(PULSE)), [each(d.all().most(1), [aloft])]))
    }),
    ("ANef", |d| {
        // The original's hero is back only if one of them lives.
        let spirits = d.row.ids("DataA").take(8).map(|unit| summon(unit, 1000, d.time()));
        let away = [Vanish, After(d.time(), vec![Return(0)])];
        d.at_self(Use::Fight, spirits.chain(away).collect::<Vec<_>>())
    }),
    ("ANst", |d| {
        // The original sends beasts, which burst on the first whom they meet.
        let burst = each(Reach::new(length(d.d()), d.foes()), [Damage(d.c())]);
        let herd = Reach::new(d.area() / 4, d.foes()).wedge(d.area(), d.area() / 4).most(1);
        d.at_point(
            Use::Harm,
            [channel(ticks(1_000_000 / d.a().max(100)), d.time(), [each(herd, [burst])])],
        )
    }),
    ("ANtm", |d| {
        let gold = Scaled(Measure::Gold, vec![Money { gold: d.a(), lumber: 0 }]);
        d.at_unit(Use::Harm, [gold, Kill]).up_to_level(d.c())
    }),
    ("ANsy", |d| {
        let work =
            on(When::Every(ticks(d.a()).max(PULSE)), [d.summon_of("DataB", 1000, ticks(d.c()))]);
        d.at_point(Use::Fight, [d.summon(1000).then(d.put(d.buff(true, work).firm()))])
    }),
    ("ANcs", |d| {
        let all = d.all_foes().buildings(d.share("DataE"));
        let volley = each(all.capped(d.a(), d.d()), [Damage(d.a())]);
        d.at_point(Use::Harm, [each(all, [d.stun()]), repeat(ticks(d.b()), ticks(d.f()), [volley])])
    }),
    // The original also swaps the hero's other skills for better ones.
    ("ANeg", |d| passive([(Pace, d.a()), (Force, d.b())])),
    ("ANde", |d| {
        let rider = Rider { chance: d.a() / 100, factor: d.b().max(1000), ..d.rider() };
        passive(on(When::Striking(rider), []))
    }),
    ("ANia ANic", |d| {
        // The original's damage grows from blow to blow.
        let burst = on(When::Died, d.blast(d.targets(), [d.c(), d.b()], [d.e(), d.d()], 1000));
        let rider = Rider { bonus: d.a(), ..d.rider() };
        passive(on(When::Striking(rider), [d.put(d.buff(false, burst).firm())]))
    }),
    ("ANvc", |d| {
        let rocks = each(d.all().buildings(d.d()), [Damage(d.e()), d.stun()]);
        let period = ticks(d.c()).max(PULSE);
        let time = period.saturating_mul(d.b().max(0) as u32 / 1000);
        d.at_point(Use::Harm, [Fell(d.area()), channel(period, time, [rocks])])
    }),
];
