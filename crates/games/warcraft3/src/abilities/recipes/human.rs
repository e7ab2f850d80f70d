//! The humans.

use super::{Table, parts::*, ticks};
use crate::{
    abilities::{Effect::*, Measure, Targets, Trait::*, Use, When, grimoire::Buff},
    space::TICKS,
};

pub const TABLE: Table = &[
    ("AHhb", |d| {
        let (heal, harm) = (only("living friend", [Heal(d.a())], []), [Damage(d.a() / 2)]);
        d.at_unit(Use::Mend(d.a() / 2), [heal, only("undead enemy neutral", harm, [])])
    }),
    ("AHds AIvu", |d| {
        d.at_self(Use::Escape, [d.put(d.buff(true, [(Invulnerable, YES)]).firm())]).instant()
    }),
    ("AHre AIrs", |d| {
        d.at_self(Use::Fight, [d.corpses(d.area(), d.a(), [Raise { time: 0, effects: vec![] }])])
    }),
    ("AHad", |d| d.aura([(Armour, d.a())])),
    ("AHbz ANrf", |d| {
        let reach = d.all().capped(d.b(), d.f()).buildings(d.share("DataD"));
        let burn = (d.e() > 0).then(|| d.put(d.buff(false, []).burning(d.e())));
        let wave = each(reach, [Damage(d.b())].into_iter().chain(burn).collect::<Vec<_>>());
        let period = d.casting().max(PULSE);
        d.at_point(
            Use::Harm,
            [channel(period, period.saturating_mul(d.a().max(0) as u32 / 1000), [wave])],
        )
    }),
    ("AHab", |d| d.aura([(if d.b() > 0 { ManaHaste } else { ManaFlow }, d.a())])),
    ("AHwe AHpx AEsv ANsg ANsq ANsw ANwm ANlm", |d| d.at_self(Use::Fight, [d.summon(d.a())])),
    ("AHmt", |d| d.at_unit(Use::Never, [d.teleport()]).delayed(ticks(d.b()))),
    ("AHtc ACtc", |d| {
        d.at_self(Use::Harm, [each(d.all_foes(), [Damage(d.a()), d.bane(slowed(d.c(), d.d()))])])
    }),
    ("AHtb ACtb ANfb", |d| d.at_unit(Use::Harm, [d.thrown([Damage(d.a()), d.stun()])])),
    ("AHbh", |d| passive(on(d.lucky(), [d.stun()]))),
    ("AHav", |d| {
        let giant = [(Armour, d.a()), (Life, d.b()), (Force, d.c()), (MagicImmune, YES)];
        d.at_self(Use::Fight, [d.put(d.buff(true, giant).firm())])
    }),
    ("AHfs", |d| d.at_point(Use::Harm, d.flames()).delayed(d.casting())),
    ("AHbn", |d| {
        d.at_unit(Use::Harm, [d.bane([(Ethereal, YES), (Pace, -d.a()), (Haste, -d.b())])])
    }),
    ("AHdr", |d| {
        let gift = [Mana(d.e()), OnCaster(vec![Mana(-d.e())])];
        let drain = only("friend", gift, [Drain { life: d.a(), mana: d.b() }]);
        d.at_unit(Use::Harm, [channel(ticks(d.c()), d.time(), [drain])])
    }),
    ("Adef Amdf", |d| {
        d.toggle(
            Use::Never,
            [(PierceWard, 1000 - d.a()), (Pace, -d.c()), (SpellWard, 1000 - d.share("DataE"))],
        )
    }),
    ("Ahea Anhe", |d| d.at_unit(Use::Mend(d.a() / 2), [Heal(d.a())])),
    ("Ainf", |d| {
        let fire = [(MeleeMight, d.a()), (RangedMight, d.a()), (Armour, d.b()), (Healing, d.d())];
        d.at_unit(Use::Bless, [d.boon(fire)])
    }),
    ("Adis AIdi", |d| d.at_point(Use::Dispel, [each(d.all(), [Dispel(d.b()), Mana(-d.a())])])),
    ("Aivs", |d| d.at_unit(Use::Never, [d.veil()])),
    ("Aply AOhx", |d| {
        // The original's critters walk at 100.
        let meek = d.buff(false, [(Silenced, YES), (Disarmed, YES), (Pace, -1000)]);
        let disguise = ["DataB", "DataC"].map(|column| d.row.first_id(column));
        d.at_unit(Use::Harm, [d.put(Buff { disguise, ..meek })]).up_to_level(d.a())
    }),
    ("Aslo", |d| d.at_unit(Use::Harm, [d.bane(slowed(d.a(), d.b()))])),
    ("Afla AOfs AIta AIfa", |d| d.at_point(Use::Never, d.scry())),
    ("Afsh Aflk", |d| {
        let [middle, rim] = d.blast(d.targets(), [d.a().min(d.b()), d.d()], [d.b(), d.e()], 1000);
        passive(d.on_hit([each(d.all(), [Damage(d.c() - d.d())]), middle, rim]))
    }),
    ("Agyv Adts Atru Adet", |_| passive([(Detects, YES)])),
    ("Aroc", |d| {
        let volley =
            each(d.all().most(d.c() / 1000).capped(d.a(), d.b()), [d.thrown([Damage(d.a())])]);
        passive(on(When::Every(ticks(d.row.milli("Cool")).max(PULSE)), [volley]))
    }),
    ("Acha", |d| passive(on(When::Every(PULSE), [Become(d.id("UnitID"))]))),
    ("Asps", |d| d.at_unit(Use::Dispel, [Steal(d.area())])),
    ("Acmg", |d| {
        let price = Scaled(Measure::Life, vec![OnCaster(vec![Mana(-d.b())])]);
        d.at_unit(Use::Harm, [price, Charm]).aimed_at(d.targets().only("summoned"))
    }),
    ("Amim", |_| passive([(MagicImmune, YES)])),
    ("Afbk", |d| {
        let burn = |most, share| [Burn { most, share }];
        let by_rank = only("hero", burn(d.c(), d.d()), burn(d.a(), d.b()));
        passive(d.on_hit([by_rank, only("summoned", [Damage(d.e())], [])]))
    }),
    ("Aclf", |d| {
        let fog = each(d.all(), [d.held(d.buff(false, [(Disarmed, YES)]))]);
        d.at_point(Use::Never, [channel(PULSE, d.time(), [fog])])
    }),
    ("Amls", |d| {
        let bound = [d.held(d.buff(false, [(Stunned, YES)])), Damage(d.a() / 2)];
        let hold = |time| [channel(TICKS / 2, time, bound.clone())];
        d.at_unit(Use::Harm, [only("hero", hold(d.hero_time()), hold(d.time()))])
    }),
    ("Aphx", |d| {
        let (bird, egg) = (d.id("DataA"), d.id("UnitID"));
        let hatch = After(d.hero_time(), vec![Become(bird), Return(0)]);
        // It is a bird while it flies, and an egg that is broken stays so.
        let rebirth = [Become(egg), Return(0), hatch];
        passive(on(When::Dying(Targets::of(["air"])), rebirth))
    }),
    ("Apxf", |d| {
        let fire = d.thrown([Damage(d.a()), d.put(d.buff(false, []).burning(d.b()))]);
        passive(on(When::Every(ticks(d.row.milli("Cool")).max(1)), [each(d.all().most(1), [fire])]))
    }),
];
