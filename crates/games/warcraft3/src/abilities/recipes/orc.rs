//! The orcs.

use super::{Table, length, parts::*, ticks};
use crate::{
    abilities::{Effect::*, Gifts, Reach, Rider, Targets, Trait::*, Use, When},
    data::Id,
    space::TICKS,
};

pub const TABLE: Table = &[
    ("AOwk", |d| {
        let stab = Rider { bonus: d.c(), targets: Targets::default(), ..d.rider() };
        let walk = Gifts::from([(Invisible, YES), (Stealthy, YES), (Pace, d.b())])
            .on(When::Striking(stab), [End]);
        d.at_self(Use::Escape, [d.put(d.buff(true, walk).firm())]).instant()
    }),
    ("AOcr ANdb", |d| passive(Gifts::from([(Evasion, d.d())]).on(d.lucky(), []))),
    ("AOmi", |d| d.at_self(Use::Fight, [Dispel(0), d.images(d.a(), d.b(), d.c())])),
    ("AOww", |d| {
        let blades = [each(d.all_foes(), [Damage(d.a() / 2)])];
        let storm =
            Gifts::from([(MagicImmune, YES), (Disarmed, YES)]).on(When::Every(TICKS / 2), blades);
        d.at_self(Use::Harm, [d.put_for(d.time(), d.buff(true, storm).firm())])
    }),
    ("AOsf AIsh", |d| {
        let count = if d.b() > 0 { d.b() } else { d.a() };
        d.at_self(Use::Fight, [d.summon(count).limited(count)])
    }),
    ("AOcl", |d| {
        let reach = d.all_foes().most(d.b() / 1000);
        d.at_unit(Use::Harm, [Chain { reach, loss: d.c(), effects: vec![Damage(d.a())] }])
    }),
    ("AOeq", |d| {
        let shaken =
            only("structure", [Damage(d.b() / 2)], [d.held(d.buff(false, [(Pace, -d.c())]))]);
        d.at_point(
            Use::Never,
            [Fell(d.area()), channel(TICKS / 2, d.time(), [each(d.all(), [shaken])])],
        )
    }),
    ("AOsh AUcs ANbf ACbf", |d| {
        let wave = d.all_foes().wedge(length(d.c()), length(d.d())).capped(d.a(), d.b());
        d.at_point(Use::Harm, [each(wave, [d.thrown([Damage(d.a())])])])
    }),
    ("AOae", |d| d.aura([(Pace, d.a()), (Haste, d.b())])),
    ("AOre ACrn", |d| d.rebirth([Return(0), Mana(1 << 30)])),
    ("AOws", |d| d.at_self(Use::Harm, [each(d.all_foes(), [Damage(d.a()), d.stun()])])),
    ("AOhw", |d| {
        let reach = d.all().most(d.b() / 1000);
        d.at_unit(Use::Mend(d.a()), [Chain { reach, loss: d.c(), effects: vec![Heal(d.a())] }])
    }),
    ("AOwd", |d| d.at_point(Use::Fight, [d.summon(d.a())])),
    ("AOvd", |d| {
        let shield = each(d.all(), [d.held(d.buff(true, [(Invulnerable, YES)]))]);
        d.at_self(Use::Fight, [channel(PULSE, d.time(), [shield])])
    }),
    ("Asal", |d| passive(d.on_hit([Plunder(d.a())]))),
    ("Aens Aweb AIwb", |d| {
        let net = d.put(d.buff(false, [(Rooted, YES), (Grounded, YES)]).firm());
        d.at_unit(Use::Harm, [d.thrown([net])]).physical()
    }),
    ("Awar", |d| {
        let quake = d.blast(d.targets(), [d.c(), d.b()], [d.d(), d.b() / 2], 1000);
        passive(on(
            When::Striking(Rider { chance: d.a() / 100, ..d.rider() }),
            [OnCaster(quake.into())],
        ))
    }),
    ("Absk", |d| {
        let rage = d.buff(true, [(Pace, d.a()), (Haste, d.b()), (Frailty, d.c())]).firm();
        d.at_self(Use::Fight, [d.put(rage)]).instant()
    }),
    ("Abof", |d| passive(d.on_hit([OnGround(d.flames().into())]))),
    ("Aakb AOac AEar", |d| match d.d() {
        // Reign of Chaos does not say who gains.
        _ if d.b() == 0 && d.c() == 0 => {
            d.aura([(MeleeMight, if d.is("AEar") { 0 } else { d.a() }), (RangedMight, d.a())])
        }
        0 => d.aura([(MeleeMight, d.a() * d.b().signum()), (RangedMight, d.a() * d.c().signum())]),
        _ => d.aura([(Force, d.a())]),
    }),
    ("Adev ACdv", |d| {
        let stomach = d.catalog.ability(Id::of("Advc")).at(1).milli("DataB");
        d.at_unit(Use::Harm, [Vanish, Digest(stomach.max(1000))]).physical().up_to_level(d.a())
    }),
    ("Aven Apoi Apo2 Aspo", |d| passive(d.on_hit([d.put(d.poison(d.a(), d.b(), d.c()))]))),
    ("Aliq", |d| {
        passive(d.on_hit([d.put(d.buff(false, slowed(d.b(), d.c())).burning(d.a()).firm())]))
    }),
    ("Auco", |d| {
        let splash = each(Reach::new(length(d.c()), d.targets()).others(), [Damage(d.d())]);
        d.at_unit(Use::Harm, [Damage(d.b()), splash, OnCaster(vec![Kill])]).physical().within(100)
    }),
    ("Aeye AIpm", |d| d.at_point(Use::Never, [d.summon(1000)])),
    ("Ahwd", |d| d.at_point(Use::Mend(100_000), [d.summon(1000)])),
    ("Asta", |d| {
        let stun = d.buff(false, [(Stunned, YES)]).firm();
        let stun = Put { status: d.status(stun), time: ticks(d.d()), hero_time: d.hero_time() };
        let burst = OnCaster(vec![each(Reach::new(length(d.c()), d.foes()), [stun]), Kill]);
        let watch = each(Reach::new(length(d.b()), d.foes().only("enemy")).most(1), [burst]);
        let armed = d.buff(true, on(When::Every(PULSE), [watch])).named("Bstt").firm();
        let arm = After(ticks(d.a()), vec![d.put_for(d.time(), armed)]);
        d.at_point(Use::Never, [d.summon(1000).then(arm)])
    }),
    ("Aoar", |d| d.aura([(if d.b() > 0 { HealingShare } else { Healing }, d.a())])),
    ("Ablo", |d| d.at_unit(Use::Bless, [d.boon([(Haste, d.a()), (Pace, d.b())])])),
    ("Alsh", |d| {
        let sparks =
            each(Reach::new(d.area(), Targets::of(["ground", "notself"])), [Damage(d.a() / 2)]);
        d.at_unit(Use::Never, [d.boon(on(When::Every(TICKS / 2), [sparks]))])
    }),
    ("Aprg", |d| d.at_unit(Use::Dispel, d.purge())),
    ("Acpf", |d| d.morph_with(d.normal_form(), Ethereal)),
    ("Aetf", |d| d.morph_with(d.id("UnitID"), Ethereal)),
    ("Aspl", |d| {
        let reach = d.all().most(d.b() / 1000);
        d.at_unit(Use::Bless, [Chain { reach, loss: 0, effects: vec![d.boon([(Link, d.a())])] }])
    }),
    ("Aast", |d| {
        let (targets, effects) =
            (d.targets().only("tauren"), vec![Raise { time: 0, effects: vec![] }]);
        d.at_self(Use::Fight, [Corpses { radius: d.range(), targets, count: 1, effects }])
    }),
    ("Aspi", |_| passive([(Barbed, YES)])),
];
