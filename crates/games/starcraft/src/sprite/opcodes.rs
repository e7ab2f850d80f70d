//! What each instruction does. OpenBW's `iscript_execute` is the reference; for the seven that it
//! lacks, which no retail script uses, it is the manual of IceCC.

use muster_formats::iscript::{Instruction, Opcode};
use muster_math::Angle;

use super::{Deed, Host, Image, PIXEL, Sprite, Studio, machine::Place, pixels};
use crate::{
    locomotion::between,
    tables::{Overlay, Tables},
};

/// The first images of a geyser's plumes, with gas and without.
const PLUMES: [u16; 2] = [430, 435];
/// Above every flyer.
const HIGHEST: u8 = 19;
/// Frames between two looks at whether there is still a target.
const VIGIL: u8 = 10;

/// How a script goes on after an instruction.
enum Flow {
    Next,
    Jump(i32),
    Wait(i32),
    /// The image has ended, or has begun another animation.
    Stop,
}

impl Flow {
    fn jump_if(condition: bool, to: i32) -> Flow {
        if condition { Flow::Jump(to) } else { Flow::Next }
    }
}

impl Studio {
    /// Runs one image until it waits or ends.
    pub(super) fn execute(&mut self, tables: &Tables, sprite: &mut Sprite, tag: u8) {
        while let Some(index) = sprite.index_of(tag) {
            let code = tables.scripts.instruction(sprite.images[index].next).ok();
            let Some(code) = code.filter(|_| self.fuel > 0) else {
                self.faults += 1;
                return sprite.images[index].next = 0;
            };
            self.fuel -= 1;
            let flow = self.perform(tables, sprite, index, &code);
            let Some(image) = sprite.index_of(tag).map(|index| &mut sprite.images[index]) else {
                return;
            };
            match flow {
                Flow::Next => image.next = code.next,
                Flow::Jump(to) => image.next = to as u16,
                Flow::Wait(frames) => {
                    return (image.next, image.wait) = (code.next, (frames as u8).wrapping_sub(1));
                }
                Flow::Stop => return,
            }
        }
    }

    fn perform(
        &mut self,
        tables: &Tables,
        sprite: &mut Sprite,
        index: usize,
        code: &Instruction,
    ) -> Flow {
        use Opcode::*;
        let ([a, b, c], host) = (code.operands, sprite.host);
        let (this, main) = (sprite.images[index], sprite.main().copied().unwrap_or_default());
        let image = &mut sprite.images[index];
        let shifted = |x: i32, y: i32| {
            (this.offset.0.wrapping_add(x as i16), this.offset.1.wrapping_add(y as i16))
        };
        let point = |list: i32, index: i32| {
            this.point(tables, list as usize, index as usize).unwrap_or_default()
        };
        let new = |kind: i32, offset| Image { kind: kind as u16, offset, ..Image::default() };
        let pinned = Image { pinned: true, ..new(a, (0, 0)) };
        let (over, under) = (Place::Over(this.tag), Place::Under(this.tag));
        match code.opcode {
            Wait => return Flow::Wait(a),
            WaitBetween => return Flow::Wait(self.rng.between(a.min(b), b.max(a))),
            Goto => return Flow::Jump(a),
            Call => {
                image.resume = code.next;
                return Flow::Jump(a);
            }
            Return => return Flow::jump_if(this.resume != 0, this.resume.into()),
            End => {
                sprite.images.remove(index);
                return Flow::Stop;
            }
            JumpByChance => return Flow::jump_if(self.rng.below(256) <= a as u32, b),
            JumpIfCarried => return Flow::jump_if(this.tag != main.tag, a),
            JumpIfLifted => return Flow::jump_if(host.flying, a),
            JumpIfInRange => {
                return Flow::jump_if(
                    host.target.is_some_and(|at| at.within(a * PIXEL, sprite.at)),
                    b,
                );
            }
            JumpIfInArc => {
                let bearing = host.target.map(|at| Angle::of(at - sprite.at));
                return Flow::jump_if(bearing.is_some_and(|it| in_arc(it, a, b)), c);
            }
            JumpIfFacing => return Flow::jump_if(host.is_unit && in_arc(sprite.facing, a, b), c),
            AwaitOrders => return self.await_orders(tables, sprite, index),

            Frame => self.show_frame(tables, sprite, index, a as u16),
            TilesetFrame => {
                let frame = (a as u16).saturating_add(self.tileset.into());
                if frame < tables.frame_count(this.kind) {
                    self.show_frame(tables, sprite, index, frame);
                }
            }
            FollowMain => {
                (image.set, image.turn, image.flipped) = (main.set, main.turn, main.flipped)
            }
            EngineFrame => {
                (image.set, image.turn, image.flipped) = (a as u16, main.turn, main.flipped)
            }
            EngineSet => {
                let set =
                    main.set.wrapping_add(tables.frame_count(main.kind).wrapping_mul(a as u16));
                (image.set, image.turn, image.flipped) = (set, main.turn, main.flipped);
            }
            SetX => image.offset.0 = a as i16,
            // A cloaked unit does not bob.
            SetY => image.offset.1 = if host.cloaked { this.offset.1 } else { a as i16 },
            SetOffset => image.offset = (a as i16, b as i16),
            SpawnFrame => {
                image.offset =
                    main.point(tables, Overlay::Special as usize, a as usize).unwrap_or_default()
            }
            Flip => image.flipped = a != 0,
            Hide => image.hidden = true,
            Show => image.hidden = false,
            WarpFrame => image.warp = a as u16,

            ImageOver => self.add(tables, sprite, new(a, shifted(b, c)), over),
            ImageUnder => self.add(tables, sprite, new(a, shifted(b, c)), under),
            PinnedImageOver => self.add(tables, sprite, pinned, over),
            PinnedImageUnder => self.add(tables, sprite, pinned, under),
            ImageOverAtPoint => self.add(tables, sprite, new(a, point(b, c)), over),
            ImageUnderAtPoint => self.add(tables, sprite, new(a, point(b, c)), under),
            NextImageUnder => {
                self.add(tables, sprite, new(i32::from(this.kind) + 1, shifted(a, b)), under)
            }
            GasPlume => {
                let (x, y) = point(Overlay::Special as i32, a);
                let plume = i32::from(PLUMES[usize::from(host.depleted)]) + a;
                self.add(tables, sprite, new(plume, shifted(x.into(), y.into())), over);
            }

            SpriteOver | HighSprite | LowSprite | SpriteBeside | SpriteUnder | GroundSprite => {
                self.shed(tables, sprite, code.opcode, a as u16, shifted(b, c));
            }
            SpriteAtPoint => {
                let (x, y) = point(b, 0);
                self.shed(tables, sprite, code.opcode, a as u16, shifted(x.into(), y.into()));
            }
            StrayFlingy => {
                let offset = shifted(self.rng.between(-32, 32), self.rng.between(-32, 32));
                let kind = tables.flingies.get(a as usize).map_or(u16::MAX, |row| row.sprite);
                self.shed(tables, sprite, code.opcode, kind, offset);
            }

            Sound => self.sound(a as u16, sprite.at),
            SoundBetween => {
                let sound = self.rng.between(a.min(b), b.max(a));
                self.sound(sound as u16, sprite.at);
            }
            AnySound | Melee => {
                let sound = code.sound(self.rng.below(a as u32) as usize);
                sound.into_iter().for_each(|sound| self.sound(sound, sprite.at));
                sprite.deeds.extend((code.opcode == Melee).then_some(Deed::Melee));
            }

            Face => sprite.turn_by(tables, 8 * a - i32::from(sprite.facing.0)),
            TurnLeft => sprite.turn_by(tables, -8 * a),
            TurnRight => sprite.turn_by(tables, 8 * a),
            TurnIfIdle => sprite.turn_by(tables, if host.target.is_none() { 8 } else { 0 }),
            TurnEitherWay => {
                sprite.turn_by(tables, if self.rng.below(4) == 1 { -8 * a } else { 8 * a })
            }
            Move => sprite.stride = a as u8,
            TopSpeed => sprite.top_speed = Some(a as u16),

            Attack => sprite.deeds.push(Deed::Fire { air: None, ahead: None }),
            AttackWith => sprite.deeds.push(Deed::Fire { air: Some(a != 1), ahead: None }),
            AttackAhead => sprite.deeds.push(Deed::Fire { air: Some(false), ahead: Some(a as u8) }),
            CastSpell => sprite.deeds.push(Deed::Cast),
            UseWeapon => sprite.deeds.push(Deed::Use(a as u8)),
            MissileDamage | GroundDamage => sprite.deeds.push(Deed::Hit),
            AttackOver => sprite.swinging = false,
            Unbreakable => sprite.unbreakable = true,
            Breakable => sprite.unbreakable = false,
            Signal => sprite.signals |= a as u8,
            ClearSignal => sprite.signals &= !(a as u8),
            // These do nothing to a sprite in the retail game either.
            Unused0C | HideCursor | Unused3E | Unused43 => {}
        }
        Flow::Next
    }

    fn show_frame(&mut self, tables: &Tables, sprite: &mut Sprite, index: usize, frame: u16) {
        sprite.images[index].set = frame;
        if sprite.images.iter().any(|image| image.pinned) {
            sprite.align(tables);
        }
    }

    /// Holds a pose while there is a target, and goes back to idling once there is none.
    fn await_orders(&mut self, tables: &Tables, sprite: &mut Sprite, index: usize) -> Flow {
        let this = sprite.images[index];
        (sprite.swinging, sprite.unbreakable) = (false, false);
        if !sprite.host.is_unit || sprite.host.target.is_some() {
            sprite.images[index].wait = VIGIL;
            return Flow::Stop;
        }
        self.relax(tables, sprite);
        let unchanged = |image: &Image| image.tag == this.tag && image.animation == this.animation;
        if sprite.images.iter().any(unchanged) { Flow::Next } else { Flow::Stop }
    }

    /// Leaves a loose sprite behind.
    fn shed(
        &mut self,
        tables: &Tables,
        from: &Sprite,
        opcode: Opcode,
        kind: u16,
        offset: (i16, i16),
    ) {
        let (elevation, turned) = match opcode {
            Opcode::HighSprite => (HIGHEST, false),
            Opcode::LowSprite => (1, false),
            Opcode::SpriteBeside => (from.elevation, true),
            Opcode::SpriteUnder => (from.elevation.saturating_sub(1), true),
            _ => (from.elevation.saturating_add(1), opcode == Opcode::SpriteAtPoint),
        };
        let image = tables.image_of_sprite(kind).and_then(|image| tables.image(image));
        let telltale = matches!(opcode, Opcode::SpriteBeside | Opcode::SpriteUnder);
        if telltale && from.host.cloaked && image.is_none_or(|row| !row.drawn_cloaked) {
            return;
        }
        let (owner, at) = (from.owner, from.at + pixels(offset));
        let facing = if turned { from.facing } else { Angle(0) };
        let host = Host { needs_ground: opcode == Opcode::GroundSprite, ..Host::default() };
        self.release(
            tables,
            Sprite { kind, owner, at, facing, elevation, host, ..Sprite::default() },
        );
    }
}

impl Sprite {
    /// Only units turn by script.
    fn turn_by(&mut self, tables: &Tables, steps: i32) {
        if self.host.is_unit {
            self.face(tables, Angle(self.facing.0.wrapping_add(steps as u8)));
        }
    }
}

fn in_arc(angle: Angle, middle: i32, half_width: i32) -> bool {
    i32::from(between(Angle(middle as u8), angle)) < half_width
}
