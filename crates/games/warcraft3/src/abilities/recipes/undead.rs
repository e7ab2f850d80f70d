//! The undead.

use muster_mechanics::Stock;

use super::{Table, length, parts::*, ticks};
use crate::{
    abilities::{Effect::*, Gifts, Measure, Reach, Recipe, Trait::*, Use, When},
    data::Id,
    space::TICKS,
};

pub const TABLE: Table = &[
    ("AUdc", |d| {
        let (heal, harm) = (only("undead friend", [Heal(d.a())], []), [Damage(d.a() / 2)]);
        d.at_unit(Use::Mend(d.a() / 2), [d.thrown([heal, only("living enemy neutral", harm, [])])])
    }),
    ("AUdp AUdr", |d| {
        let gain = Scaled(Measure::Life, vec![OnCaster(vec![Mana(d.a()), Heal(d.b())])]);
        d.at_unit(if d.b() > 0 { Use::Escape } else { Use::Never }, [gain, Kill])
    }),
    ("AUau", |d| d.aura([(Pace, d.a()), (if d.c() > 0 { HealingShare } else { Healing }, d.b())])),
    ("AUan AIan ACad", |d| {
        let risen = d.buff(true, [(Invulnerable, d.b()), (Silenced, YES)]).firm();
        let raise = Raise { time: d.time().max(1), effects: vec![d.put(risen)] };
        d.at_self(Use::Fight, [d.corpses(d.area(), d.a(), [raise])])
    }),
    ("AUfn", |d| {
        d.at_unit(Use::Harm, [Damage(d.b()), each(d.all_foes(), [Damage(d.a()), d.frost()])])
    }),
    ("AUfa AUfu", |d| {
        let armour = Gifts::from([(Armour, d.b())]).on(When::Jabbed, [d.frost()]);
        d.at_unit(Use::Bless, [d.put_for(ticks(d.a()), d.buff(true, armour))])
    }),
    ("AUdd", |d| {
        let rot = each(
            d.all().buildings(d.share("DataB")),
            [Scaled(Measure::FullLife, vec![Damage(d.a())])],
        );
        d.at_point(Use::Harm, [Fell(d.area()), channel(TICKS, d.time(), [rot])])
    }),
    ("AUav", |d| d.aura([(MeleeLifeSteal, d.a())])),
    ("AUsl", |d| {
        let sleep = Gifts::from([(Stunned, YES), (Asleep, YES)]).on(When::Hurt, [End]);
        d.at_unit(Use::Harm, [d.bane(sleep)])
    }),
    ("AUin ANin", |d| {
        let impact = each(d.all_foes(), [Damage(d.a()), d.stun()]);
        let landing = vec![impact, Fell(d.area()), d.summon_of("UnitID", 1000, ticks(d.b()))];
        d.at_point(Use::Harm, [After(ticks(d.c()), landing)])
    }),
    ("AUim", |d| {
        let spikes = Reach::new(d.area() / 2, d.foes()).wedge(length(d.a()), d.area() / 2);
        d.at_point(Use::Harm, [each(spikes, [Damage(d.c()), d.stun()])])
    }),
    ("AUts", |d| passive([(Thorns, d.a()), (Armour, d.c())])),
    ("AUcb Avng Arai AIrd", |d| {
        let [first, second] = d.two_sorts();
        d.at_self(Use::Fight, [d.corpses(d.range(), 1000, [first.limited(d.e()), second])])
    }),
    ("AUls", |d| {
        // The original's carry the life back, a few bites at a time.
        let feed = [Scaled(Measure::Blow, vec![OnMaster(vec![Heal(d.d())])])];
        let swarming = d.on_hit(feed).on(When::Every(TICKS), [Tether(d.area())]);
        d.at_self(Use::Fight, [d.summon(d.a()).then(d.put(d.buff(true, swarming).firm()))])
    }),
    ("Aloc", |_| passive([(Untouchable, YES)])),
    ("Agho Aeth", |_| passive([(Invisible, YES)])),
    ("Acan", |d| {
        // The ghoul must stand by the corpse: the original would walk to one.
        let meal = OnCaster(vec![channel(TICKS, d.time(), [Heal(d.a())])]);
        d.at_self(Use::Never, [d.corpses(length(300_000), 1000, [meal])])
    }),
    ("Aapl", |d| {
        let plague = d.put_for(ticks(d.a()), d.poison(d.b(), 0, 0));
        let reach = Reach::new(d.area(), d.targets().only("living"));
        passive(on(When::Every(TICKS), [each(reach, [plague])]))
    }),
    ("Apts", |d| passive(d.on_hit([OnGround(vec![d.summon(1000)])]))),
    ("Amel", |d| d.at_self(Use::Gather, [Load { radius: d.area(), room: 8 }]).instant()),
    ("Amed", |d| d.at_self(Use::Never, [Unload])),
    ("Aexh", |d| {
        passive(on(
            When::Every(d.time().max(1)),
            [Exhume { unit: d.id("UnitID"), room: d.a() / 1000 }],
        ))
    }),
    ("Agyd", |d| {
        let dig = Exhume { unit: d.id("UnitID"), room: d.a() / 1000 };
        passive(on(When::Every(ticks(d.row.milli("Cool")).max(1)), [dig]))
    }),
    ("Abur", |d| d.morph_with(d.id("UnitID"), Invisible)),
    ("Astn", |d| {
        let rest = IfKind(d.id("UnitID"), vec![d.held(d.buff(true, [(Healing, d.e())]))]);
        Recipe { gifts: on(When::Every(PULSE), [rest]), ..d.morph() }
    }),
    ("Abrf Arav ANrg", |d| d.morph()),
    ("Aave", |d| {
        let [old, new] = [d.normal_form(), d.id("UnitID")].map(|it| d.catalog.unit(it));
        let [gold, lumber, food] = ["goldcost", "lumbercost", "fused"]
            .map(|it| new.int(it).saturating_sub(old.int(it)).max(0));
        let change = d.at_self(Use::Never, [Become(new.id)]).delayed(d.time());
        change.priced(Stock([gold, lumber, 0, 0]), food.min(255) as u8)
    }),
    ("Aams Aami", |d| match d.c() {
        0 if d.is("Aami") => d.at_self(Use::Fight, [d.boon([(MagicImmune, YES)])]),
        0 => d.at_unit(Use::Never, [d.boon([(MagicImmune, YES)])]),
        _ => d.at_unit(Use::Bless, [Shell(d.c()), d.boon([(Shelled, YES)])]),
    }),
    ("Acrs", |d| d.at_unit(Use::Harm, [d.bane([(Blindness, d.a())])])),
    ("Apos Aps2", |d| {
        d.at_unit(Use::Harm, [Charm, OnCaster(vec![Kill])]).up_to_level(d.a()).delayed(d.time())
    }),
    ("Acri", |d| {
        let lame = [(Pace, -d.a()), (Haste, -d.b()), (MeleeMight, -d.c()), (RangedMight, -d.c())];
        d.at_unit(Use::Harm, [d.bane(lame)])
    }),
    ("Auhf", |d| d.at_unit(Use::Bless, [d.put(d.buff(true, [(Haste, d.a())]).burning(d.b()))])),
    ("Arpl Arpb", |d| {
        let gifts = [Heal(d.a()), only("notself", [Mana(d.b())], [])];
        d.at_self(Use::Mend(d.a()), [each(d.all(), gifts)]).instant()
    }),
    ("Arpm", |d| {
        let others = Reach::new(d.area(), d.targets().only("friend"));
        d.at_self(Use::Refresh, [each(others, [Mana(d.b())])]).instant()
    }),
    ("Advm", |d| {
        let meal = IfEnchanted(vec![OnCaster(vec![Heal(d.a()), Mana(d.b())])]);
        d.at_point(Use::Dispel, [each(d.all(), [meal, Dispel(d.e())])])
    }),
    ("Afak", |d| {
        let splash = Scaled(Measure::Blow, vec![Damage(d.c())]);
        d.arrows([each(d.all_foes().others(), [splash])])
    }),
    ("Aabs", |d| d.at_unit(Use::Never, [Drain { life: d.a(), mana: d.b() }])),
    ("Afrz", |d| passive(d.on_hit([d.stun()]))),
    ("Afra Afrb", |d| passive(d.on_hit([d.frost()]))),
    ("Alam", |d| {
        let pit = IfKind(Id::of("usap"), vec![OnCaster(vec![Become(Id::of("ushd"))])]);
        // The original takes a shade's training time, and has it in no row.
        d.at_unit(Use::Never, [pit]).within(50).delayed(15 * TICKS)
    }),
];
