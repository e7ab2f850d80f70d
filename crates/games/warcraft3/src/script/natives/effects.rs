//! Special effects and floating text.

use muster_jass::Handle;
use muster_math::Pos;
use muster_sim::SimId;

use super::bytes;
use crate::{
    script::{Effect, Tag, native::natives, run::Run, story::words, things::Widget},
    space,
};

/// Maps leak effects. Beyond this many, the first goes.
const MOST_EFFECTS: usize = 4096;
/// As in the game.
const MOST_TAGS: usize = 100;
/// The sheet's column for each `effecttype`.
const ART: [&str; 6] =
    ["EffectArt", "TargetArt", "CasterArt", "SpecialArt", "AreaEffectArt", "MissileArt"];

impl Run<'_> {
    fn add_effect(
        &mut self,
        model: String,
        at: Pos,
        on: Option<(SimId, String)>,
    ) -> Option<Handle> {
        let effect =
            Effect { model, at, on, began: self.now(), ended: None, audience: self.audience() };
        let (handle, effects) = (self.new_handle()?, &mut self.shown().effects);
        let dropped = (effects.len() >= MOST_EFFECTS).then(|| effects.pop_first()).flatten();
        effects.insert(handle, effect);
        dropped.into_iter().for_each(|(handle, _)| self.vm.release(handle));
        Some(handle)
    }

    fn attach_effect(&mut self, model: String, to: Widget, place: String) -> Option<Handle> {
        let on = if let Widget::Unit(id) = to { Some((id, place)) } else { None };
        self.add_effect(model, self.place_of(to)?, on)
    }

    fn art(&self, ability: i32, sort: i32) -> Option<String> {
        Some(self.catalog().ability(ability.into()).item(ART.get(sort as usize)?, 0).into())
    }

    fn tag(&mut self, handle: Handle) -> Option<&mut Tag> {
        self.shown().tags.get_mut(&handle)
    }

    fn place_tag(&mut self, handle: Handle, at: Pos, height: f32) -> Option<()> {
        self.tag(handle).map(|tag| (tag.at, tag.height) = (at, height))
    }

    fn new_tag(&mut self) -> Option<Handle> {
        let tag = Tag {
            text: "".into(),
            size: 0.0,
            at: Pos::ZERO,
            height: 0.0,
            colour: [u8::MAX; 4],
            velocity: [0.0; 2],
            began: self.now(),
            fades: 0,
            lasts: space::ticks(100.0),
            permanent: true,
            audience: self.audience(),
        };
        let (handle, tags) = (self.new_handle()?, &mut self.shown().tags);
        let oldest = tags
            .iter()
            .min_by_key(|(_, it)| it.began)
            .map(|it| *it.0)
            .filter(|_| tags.len() >= MOST_TAGS);
        tags.insert(handle, tag);
        oldest.into_iter().for_each(|it| self.drop_tag(it));
        Some(handle)
    }

    fn drop_tag(&mut self, handle: Handle) {
        self.shown().tags.remove(&handle).into_iter().for_each(|_| self.vm.release(handle));
    }
}

natives! { run;
    AddSpecialEffect(model: string, x: real, y: real) -> effect = run.add_effect(model, run.pos([x, y]), None)?;
    AddSpecialEffectLoc(model: string, at: location) -> effect = run.add_effect(model, run.pos(at.1), None)?;
    AddSpecialEffectTarget(model: string, to: widget, place: string) -> effect = run.attach_effect(model, to, place)?;
    AddSpellEffectById(id: integer, sort: effecttype, x: real, y: real) -> effect = run.add_effect(run.art(id, sort)?, run.pos([x, y]), None)?;
    AddSpellEffectByIdLoc(id: integer, sort: effecttype, at: location) -> effect = run.add_effect(run.art(id, sort)?, run.pos(at.1), None)?;
    AddSpellEffectTargetById(id: integer, sort: effecttype, to: widget, place: string) -> effect = run.attach_effect(run.art(id, sort)?, to, place)?;
    BlzSetSpecialEffectPosition(it: effect, x: real, y: real, _: real) = run.shown().effects.get_mut(&it)?.at = run.pos([x, y]);
    DestroyEffect(it: effect) = {
        run.shown().effects.get_mut(&it).filter(|it| it.ended.is_none())?.ended = Some(run.now());
        run.vm.release(it);
    };

    CreateTextTag() -> texttag = run.new_tag()?;
    DestroyTextTag(it: texttag) = run.drop_tag(it);
    SetTextTagText(it: texttag, text: string, size: real) = run.tag(it).map(|it| (it.text, it.size) = (words(&text), size));
    SetTextTagPos(it: texttag, x: real, y: real, height: real) = run.place_tag(it, run.pos([x, y]), height);
    SetTextTagPosUnit(it: texttag, over: unit, height: real) = run.place_tag(it, run.who(over)?.at, height + 100.0);
    SetTextTagColor(it: texttag, red: integer, green: integer, blue: integer, alpha: integer) = run.tag(it)?.colour = bytes([red, green, blue, alpha]);
    SetTextTagVelocity(it: texttag, x: real, y: real) = run.tag(it)?.velocity = [x, y];
    SetTextTagPermanent(it: texttag, on: boolean) = run.tag(it)?.permanent = on;
    SetTextTagLifespan(it: texttag, seconds: real) = run.tag(it)?.lasts = space::ticks(seconds);
    SetTextTagFadepoint(it: texttag, seconds: real) = run.tag(it)?.fades = space::ticks(seconds);
    SetTextTagAge(it: texttag, seconds: real) = run.tag(it)?.began = run.now().saturating_sub(space::ticks(seconds));
    SetTextTagVisibility(it: texttag, on: boolean) = {
        let these = run.audience();
        run.tag(it)?.audience.set(these, on);
    };
}
