//! Items.

use super::{Table, parts::*, ticks};
use crate::{
    abilities::{Effect::*, Gifts, Reach, Rider, Trait::*, Use, When},
    data::Id,
    space::TICKS,
};

pub const TABLE: Table = &[
    ("AInv", |d| passive([(Pockets, d.a()), (DropsItems, d.b()), (UsesItems, d.c())])),
    ("AIab Aamk", |d| passive([(Agility, d.a()), (Intelligence, d.b()), (Strength, d.c())])),
    ("AIde", |d| passive([(Armour, d.a())])),
    ("AIat", |d| passive([(Force, d.a())])),
    ("AIlb AIpb", |d| passive(d.orb())),
    ("AIml", |d| passive([(Life, d.a())])),
    ("AImm", |d| passive([(Energy, d.a())])),
    ("Arel", |d| passive([(Healing, d.a())])),
    ("AIrm", |d| passive([(ManaHaste, d.a())])),
    ("AIas", |d| passive([(Haste, d.a())])),
    ("AIms", |d| passive([(Speed, d.a())])),
    ("AIsr", |d| passive([(SpellWard, d.b())])),
    ("AIva", |d| passive([(LifeSteal, d.a())])),
    ("AIfb", |d| {
        let splash = each(d.all_foes().others(), [Damage(d.a())]);
        passive(d.orb().on(When::Striking(d.rider()), [splash]))
    }),
    ("AIob", |d| passive(d.orb().on(When::Striking(d.rider()), [d.frost()]))),
    ("AIcb", |d| {
        let rust = [d.bane([(Armour, -d.b())])];
        passive(d.orb().on(When::Striking(d.rider()), rust))
    }),
    ("AIlp", |d| passive(d.on_hit(d.purge()))),
    ("AIsb", |d| {
        let proc = |words, chance: i32| {
            When::Striking(Rider {
                chance: chance / 100,
                targets: d.targets().only(words),
                ..d.rider()
            })
        };
        let chances = [("nonhero born", d.b()), ("hero born", d.c()), ("summoned", d.d())];
        passive(chances.into_iter().fold(d.orb(), |gifts, (words, chance)| {
            gifts.on(proc(words, chance), [Invoke(d.id("UnitID"))])
        }))
    }),
    ("ANss", |_| passive(on(When::Targeted, []))),
    ("Aspb", |d| {
        passive(Gifts { abilities: d.row.ids("DataA").take(12).collect(), ..Gifts::default() })
    }),
    ("Aste", |d| d.at_unit(Use::Never, [Drain { life: d.b(), mana: d.a() }])),
    ("Ashs", |d| d.at_unit(Use::Never, [d.bane(d.watched())])),
    ("AIrv", |d| d.at_self(Use::Never, [Survey(d.time())]).instant()),
    ("AIrt AUds", |d| {
        let company = Reach::new(d.area(), d.targets().only("notself")).most(d.a() / 1000);
        d.at_point(Use::Never, [Hither(vec![each(company, [Fetch])])]).delayed(if d.is("AUds") {
            ticks(d.b())
        } else {
            0
        })
    }),
    ("AIsi", |d| passive([(Sight, d.a())])),
    ("AIrc", |d| d.rebirth([Return(d.b())])),
    ("AIhe", |d| d.at_self(Use::Escape, [Heal(d.a())]).instant()),
    ("AIma", |d| d.at_self(Use::Refresh, [Mana(d.a())]).instant()),
    ("AIre", |d| d.at_self(Use::Escape, [Heal(d.a()), Mana(d.b())]).instant()),
    ("AIha", |d| d.at_self(Use::Escape, [each(d.all(), [Heal(d.a())])]).instant()),
    ("AImr", |d| d.at_self(Use::Refresh, [each(d.all(), [Mana(d.a())])]).instant()),
    ("AIra", |d| d.at_self(Use::Escape, [each(d.all(), [Heal(d.a()), Mana(d.b())])]).instant()),
    ("AIrg", |d| {
        let gifts = Gifts::from(d.over_time());
        let salve = d.boon(if d.e() > 0 { gifts.on(When::Hurt, [End]) } else { gifts });
        match (d.area(), d.d()) {
            (0, 0) => d.at_unit(Use::Never, [salve]),
            (0, _) => d.at_self(Use::Never, [salve]).instant(),
            _ => d.at_self(Use::Never, [each(d.all(), [salve])]).instant(),
        }
    }),
    ("AIam AIim AIsm AIxm", |d| {
        let gains = [Gain(Agility, d.a()), Gain(Intelligence, d.b()), Gain(Strength, d.c())];
        d.at_self(Use::Never, gains).instant()
    }),
    ("AIaa", |d| d.at_self(Use::Never, [Gain(Force, d.a())]).instant()),
    ("AImi", |d| d.at_self(Use::Never, [Gain(Life, d.a())]).instant()),
    ("AIem", |d| d.at_self(Use::Never, [Experience(d.a())]).instant()),
    ("AIlm", |d| d.at_self(Use::Never, [Levels(d.a())]).instant()),
    ("Aret", |d| d.at_self(Use::Never, [Retrain]).instant()),
    ("AIgo", |d| d.at_self(Use::Never, [Money { gold: d.a(), lumber: 0 }]).instant()),
    ("AIlu", |d| d.at_self(Use::Never, [Money { gold: 0, lumber: d.a() }]).instant()),
    ("AIfs AIfd AIff AIfh AIfr AIfu", |d| d.at_self(Use::Fight, d.two_sorts()).instant()),
    // The original picks one of the tileset's critters.
    ("Amec", |d| d.at_self(Use::Never, [summon(Id::of("nshe"), d.a(), 0)]).instant()),
    ("AIbl", |d| {
        let rise = Erect { units: d.row.ids("UnitID").collect(), time: d.time() };
        d.at_point(Use::Never, [rise]).within(d.row.int("Rng").max(450))
    }),
    ("Ablp", |d| d.at_point(Use::Never, [Blight(d.area())])),
    ("AIct", |d| d.at_self(Use::Never, [Hour(d.a() + d.b() / 60, d.time())]).instant()),
    ("AItp", |d| {
        let safe =
            d.put_for(d.casting(), d.buff(true, [(Invulnerable, YES), (Stunned, YES)]).firm());
        d.at_point(
            Use::Never,
            [Homeward(vec![OnCaster(vec![safe, After(d.casting(), vec![d.teleport()])])])],
        )
    }),
    ("ANpr ANsa", |d| {
        let mend = Gifts::from([(Healing, d.e())]);
        let rest = d.put_for(20 * TICKS, d.buff(true, mend).firm());
        d.at_unit(Use::Never, [Homeward(vec![Fetch, rest])])
    }),
    ("AIvi", |d| d.at_self(Use::Escape, [d.veil()]).instant()),
    ("AIda", |d| {
        d.at_self(Use::Fight, [each(d.all(), [d.boon([(Armour, d.a())]), Heal(d.b())])]).instant()
    }),
    ("AIsa", |d| d.at_self(Use::Never, [each(d.all(), [d.boon([(Pace, d.a())])])]).instant()),
    ("AIsp", |d| d.at_self(Use::Never, [d.boon([(Pace, d.a())])]).instant()),
    ("AIil", |d| d.at_unit(Use::Never, [d.images(1000, d.a(), d.b())])),
    ("AItb", |d| {
        d.at_self(Use::Never, [each(d.all(), [d.put(d.buff(false, [(Exposed, YES)]).firm())])])
            .instant()
    }),
    ("AIpv", |d| d.at_self(Use::Fight, [d.boon([(Force, d.a()), (LifeSteal, d.b())])]).instant()),
    ("AIdc", |d| {
        let reach = d.all().most(d.c() / 1000);
        d.at_unit(Use::Dispel, [Chain { reach, loss: 0, effects: vec![Dispel(d.b())] }])
    }),
];
