//! The night elves.

use super::{Table, length, parts::*, ticks};
use crate::{
    abilities::{Effect::*, Gifts, Rider, Targets, Trait::*, Use, When, grimoire::Buff},
    data::Id,
    space::TICKS,
};

pub const TABLE: Table = &[
    ("AEer", |d| {
        d.at_unit(
            Use::Harm,
            [d.put(d.buff(false, [(Rooted, YES), (Disarmed, YES)]).burning(d.a()))],
        )
    }),
    ("AEfn", |d| {
        let count = (d.a() / 1000).clamp(0, 64);
        d.at_point(Use::Fight, [Trees { radius: d.area(), count, effects: vec![d.summon(1000)] }])
    }),
    // Reign of Chaos gives points where the expansion gives a share.
    ("AEah", |d| match d.b() {
        0 if d.a() >= 1000 => d.aura(on(When::Jabbed, [Damage(d.a())])),
        _ => d.aura([(Thorns, d.a())]),
    }),
    ("AEst", |d| {
        // The first Reign of Chaos names no owl.
        let owl = d.row.first_id("UnitID").unwrap_or(Id::of("nowl"));
        d.at_self(Use::Never, [summon(owl, d.a().max(1000), d.time())])
    }),
    ("AEtq", |d| {
        let rain = each(d.all().buildings(d.share("DataC")), [Heal(d.a())]);
        d.at_self(Use::Mend(d.a().saturating_mul(10)), [channel(ticks(d.b()), d.time(), [rain])])
    }),
    ("AHfa", |d| d.arrows([])),
    ("AEsf", |d| d.at_self(Use::Harm, [d.storm()])),
    ("AEmb", |d| d.at_unit(Use::Harm, [Burn { most: d.a(), share: 1000 }])),
    ("AEim", |d| {
        let flames = [each(d.all_foes(), [Damage(d.a())]), Upkeep(d.b())];
        d.toggle(Use::Harm, on(When::Every(d.time().max(1)), flames))
    }),
    ("AEev", |d| passive([(Evasion, d.a())])),
    ("AEme ANcr", |d| {
        let vigour = if d.is("AEme") { d.e() } else { 0 };
        let form = d.put_for(d.hero_time(), d.buff(true, [(Life, vigour)]).firm());
        let back = After(d.hero_time(), vec![Become(d.normal_form())]);
        match d.hero_time() {
            0 => d.morph(),
            _ => d.at_self(Use::Fight, [Become(d.id("UnitID")), form, back]).delayed(d.time()),
        }
    }),
    ("AEbl", |d| d.at_point(Use::Never, [Blink(length(d.a()))])),
    ("AEfk", |d| {
        let reach = d.all_foes().capped(d.a(), d.b()).most(d.c() / 1000);
        d.at_self(Use::Harm, [each(reach, [d.thrown([Damage(d.a())])])])
    }),
    ("AEsh", |d| {
        let venom = on(When::Every(d.casting().max(1)), [Damage(d.a())]);
        let venom = Gifts { traits: slowed(d.b(), d.c()).into(), ..venom };
        d.at_unit(Use::Harm, [d.thrown([Damage(d.e()), d.bane(venom)])])
    }),
    ("Adtn", |d| {
        let burst = each(d.all(), [Dispel(d.b()), Mana(-d.a())]);
        d.at_point(Use::Never, [OnCaster(vec![burst, Kill])])
    }),
    ("Acoi Acoa Acoh", |d| {
        let mount = IfKind(d.id("DataA"), vec![Couple(d.id("UnitID"))]);
        d.at_unit(Use::Never, [mount]).aimed_at(d.targets().only("player")).within(128)
    }),
    ("Adec", |d| d.at_self(Use::Never, [Split(d.id("DataA"), d.id("DataB"))])),
    ("Ashm Ahid", |d| passive(on(When::Calm { time: ticks(d.a()), by_night: true }, [d.hide()]))),
    ("AIdd", |d| passive([(PierceWard, 1000 - d.a()), (SpellWard, 1000 - d.share("DataE"))])),
    // The original's owl stays until its tree falls.
    ("Aesn", |d| d.at_point(Use::Never, [Reveal { radius: length(d.b()), time: 600 * TICKS }])),
    ("Aadm", |d| d.at_unit(Use::Dispel, [Dispel(d.b()), Mana(-d.a())])),
    ("Acyc", |d| {
        let aloft = d.buff(false, [(Stunned, YES), (Invulnerable, YES)]);
        d.at_unit(Use::Harm, [d.put(Buff { magic: d.share("DataA") > 0, ..aloft })])
    }),
    ("Afae", |d| {
        let mut gifts = d.watched();
        gifts.traits.push((Armour, -d.a()));
        d.at_unit(Use::Harm, [d.bane(gifts)])
    }),
    ("Arej", |d| d.at_unit(Use::Mend(d.a() / 2), [d.boon(d.over_time())])),
    ("Aroa", |d| {
        let roar = [(MeleeMight, d.a()), (RangedMight, d.a()), (Armour, d.b()), (Healing, d.c())];
        d.at_self(Use::Fight, [each(d.all(), [d.boon(roar)])])
    }),
    ("Atau", |d| d.at_self(Use::Harm, [each(d.all_foes().most(d.a() / 1000), [Taunt])]).physical()),
    ("Arsk", |_| passive([(Resistant, YES)])),
    ("Assk", |d| passive([(Hardness, d.c()), (HardnessFloor, d.b())])),
    ("Amfl", |d| {
        let flare = |share, most| [Backlash { share, most }];
        let sting = only("hero", flare(d.b(), d.d()), flare(d.a(), d.c()));
        let watch = Gifts::from([(Armour, d.e())]).on(When::FoeCasts(d.area()), [sting]);
        d.at_self(Use::Never, [channel(PULSE, d.time(), [d.held(d.buff(true, watch))])])
    }),
    ("Apsh", |d| {
        let gone = d.buff(true, [(Untouchable, YES), (Disarmed, YES)]).firm();
        d.at_self(Use::Dodge, [d.put(gone)]).instant()
    }),
    ("Aeat", |d| {
        let sap = d.buff(true, [(Healing, d.c() / (d.time() / TICKS).max(1) as i32)]).firm();
        let meal = OnCaster(vec![d.put(sap)]);
        d.at_point(Use::Never, [Trees { radius: length(128_000), count: 1, effects: vec![meal] }])
            .within(200)
    }),
    ("Agra", |d| {
        let wear = When::Striking(Rider { targets: Targets::default(), ..d.rider() });
        let club = d.buff(true, Gifts::from([(Clubbed, YES)]).on(wear, [Wear])).firm();
        let grab = OnCaster(vec![Hone(d.e()), d.put(club)]);
        d.at_point(Use::Never, [Trees { radius: length(128_000), count: 1, effects: vec![grab] }])
            .within(200)
    }),
    ("Ambt", |d| {
        let drink = Quench { mana: d.a(), life: d.b() };
        d.at_unit(Use::Mend(d.c().saturating_mul(5)), [drink]).within(d.row.int("Area"))
    }),
];
